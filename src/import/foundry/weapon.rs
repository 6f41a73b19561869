//! A weapon or an unarmed attack, from an item or from a rule, and what rules can ask about it.

use super::{
    actor::{ActorItem, slug, spaced},
    engine::{Engine, KnownOptions, RuleElement, SIZES},
    terms::Statistic,
};
use crate::{
    import::{
        Node,
        published::{KnownWeapon, Material, without_runes},
    },
    rules::{
        Keyword, Rank,
        character::{Attribute, Stat},
        dice::{DamageCategory, DamagePart, DamageType, Dice, Formula},
        words::capitalised,
    },
};

/// What rules call the fist that a feature gives, such as a monk's.
pub(super) const FIST_ID: &str = "xxxxxxFISTxxxxxx";
/// Old predicates name these with no prefix.
const BARE_WORDS: [&str; 9] =
    ["agile", "finesse", "melee", "ranged", "thrown", "unarmed", "alchemical", "bomb", "oversized"];

/// What is rolled as a strike, by the type of item that Foundry keeps it as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum WeaponKind {
    #[default]
    Wielded,
    /// A line of a stat block, whose numbers already count its traits.
    StatBlock,
    Blast,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Weapon {
    pub(super) kind: WeaponKind,
    pub(super) id: String,
    pub(super) name: String,
    pub(super) slug: String,
    /// The plain weapon that it is a form of, such as `longsword`.
    pub(super) base: String,
    pub(super) group: String,
    pub(super) category: String,
    pub(super) traits: Vec<String>,
    pub(super) tags: Vec<String>,
    pub(super) level: i32,
    /// Before striking. With no `sides` it is a flat amount.
    pub(super) dice: i32,
    pub(super) sides: i32,
    /// A die is stepped up only once, however many rules would.
    pub(super) is_stepped_up: bool,
    pub(super) damage_type: DamageType,
    pub(super) bonus_damage: i32,
    /// Persistent damage, and a stat block's other parts.
    pub(super) more_damage: Vec<DamagePart>,
    pub(super) splash: i32,
    /// A bomb's or a specific weapon's, which does not add to a potency rune.
    pub(super) item_bonus: i32,
    pub(super) potency: i32,
    pub(super) striking: i32,
    pub(super) runes: Vec<String>,
    /// What it is made of, or counts as.
    pub(super) materials: Vec<Material>,
    /// Further options that hold of it, such as `reload:0`.
    pub(super) facts: Vec<String>,
    /// The increment. A melee weapon has none.
    pub(super) range: i32,
    pub(super) hands_needed: i32,
    pub(super) hands_held: i32,
    pub(super) is_oversized: bool,
    /// A melee weapon as it is thrown.
    pub(super) is_thrown_melee: bool,
    pub(super) attribute: Option<Attribute>,
    pub(super) rank: Rank,
}

/// The 8 in `d8`.
pub(super) fn sides(die: &str) -> i32 {
    die.trim_start_matches('d').parse().ok().filter(|sides| (2..=100).contains(sides)).unwrap_or(0)
}

fn range(node: Node<'_>) -> i32 {
    [node.at("increment"), node, node.at("max")].into_iter().find_map(Node::number).unwrap_or(0)
}

impl Weapon {
    pub(super) fn of_item(engine: &Engine<'_>, item: ActorItem<'_>) -> Self {
        let size = |key: &str| SIZES.iter().position(|(one, _)| *one == key).unwrap_or(0).max(2);
        let two_handed = item.at("usage").text().contains("two-hands");
        let mut weapon = Self {
            id: item.id(),
            name: item.name().into(),
            slug: item.slug(),
            base: item.at("baseItem").text().into(),
            group: item.at("group").text().into(),
            category: item.category().into(),
            traits: item.traits().map(String::from).collect(),
            tags: item.at("traits.otherTags").texts().map(String::from).collect(),
            level: engine.level_of(item),
            dice: item.at("damage.dice").number().unwrap_or(1),
            sides: sides(item.at("damage.die").text()),
            damage_type: DamageType::read(item.at("damage.damageType").text()).unwrap_or_default(),
            bonus_damage: item.at("bonusDamage").or_zero() + item.at("damage.modifier").or_zero(),
            more_damage: persistent(item.at("damage.persistent")).into_iter().collect(),
            splash: item.at("splashDamage").or_zero(),
            item_bonus: item.at("bonus").or_zero(),
            range: range(item.at("range")),
            materials: item.material().into_iter().collect(),
            facts: facts_of(engine, item),
            hands_needed: if two_handed { 2 } else { 1 },
            hands_held: item.at("equipped.handsHeld").or_zero(),
            is_oversized: size(item.at("size").text()) > size(engine.actor.size()),
            attribute: Attribute::parse(item.system.first_of(&["attribute", "ability"]).text()),
            ..Self::default()
        };
        weapon.take_runes(item);
        if weapon.has("thrown") && weapon.range == 0 {
            weapon.range = 10;
        }
        weapon
    }

    /// The melee half of a combination weapon.
    pub(super) fn melee_usage(&self, usage: Node<'_>) -> Self {
        Self {
            name: format!("{} (melee)", self.name),
            group: usage.at("group").text().into(),
            traits: usage.at("traits").texts().map(String::from).collect(),
            sides: sides(usage.at("damage.die").text()),
            damage_type: DamageType::read(usage.at("damage.type").text()).unwrap_or_default(),
            range: 0,
            ..self.clone()
        }
    }

    /// `None` if its dice are a formula that is not understood.
    pub(super) fn of_rule(engine: &Engine<'_>, rule: &RuleElement<'_>) -> Option<Self> {
        if rule.at("fist").flag() == Some(true) {
            return Some(Self::fist());
        }
        let (name, stated) = (strike_name(rule), rule.at("damage.base.dice"));
        let text = |field| engine.text(rule, field);
        let or = |text: String, usual: &str| if text.is_empty() { usual.into() } else { text };
        Some(Self {
            id: rule.item.id(),
            slug: or(text("slug"), &slug(&name)),
            name,
            base: text("baseType"),
            group: text("group"),
            category: or(text("category"), "unarmed"),
            traits: rule.at("traits").texts().map(String::from).collect(),
            facts: vec![format!("granter:id:{}", rule.item.id())],
            tags: rule.at("otherTags").texts().map(String::from).collect(),
            dice: if stated.exists() { engine.number(rule, stated, &[])? } else { 1 },
            sides: sides(&or(text("damage.base.die"), "d4")),
            damage_type: DamageType::read(&text("damage.base.damageType"))
                .unwrap_or(DamageType::Bludgeoning),
            bonus_damage: rule.at("damage.base.modifier").or_zero(),
            range: range(rule.at("range")),
            hands_held: rule.at("handsHeld").or_zero(),
            attribute: Attribute::parse(&text("ability")),
            ..Self::default()
        })
    }

    /// An unarmed attack that the file names and does not describe.
    pub(super) fn unarmed(known: &KnownWeapon) -> Self {
        Self {
            id: slug(known.name),
            name: known.name.into(),
            slug: slug(known.name),
            group: known.group.into(),
            category: "unarmed".into(),
            traits: known.traits().map(String::from).collect(),
            dice: 1,
            sides: known.die,
            damage_type: known.damage_type,
            range: known.range,
            ..Self::default()
        }
    }

    pub(super) fn fist() -> Self {
        Self { id: FIST_ID.into(), base: "fist".into(), ..Self::unarmed(&KnownWeapon::FIST) }
    }

    /// Keeps the better of its own runes and those of `item`.
    pub(super) fn take_runes(&mut self, item: ActorItem<'_>) {
        if !item.is_uninvested() {
            self.potency = self.potency.max(item.rune("potency"));
            self.striking = self.striking.max(item.rune("striking"));
            self.runes.extend(item.property_runes());
        }
    }

    /// Its name without runes or a material, which it keeps when they change.
    pub(super) fn plain_name(&self) -> String {
        let words: Vec<_> = self.name.split_whitespace().collect();
        let last = words[words.len().saturating_sub(self.base.split('-').count())..].join(" ");
        let is_carried = self.category != "unarmed" && !self.base.is_empty();
        if is_carried && slug(&last) == self.base { last } else { without_runes(&self.name) }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.traits.iter().any(|one| one == name)
    }

    pub(super) fn is_ranged(&self) -> bool {
        self.range > 0
    }

    fn is_thrown(&self) -> bool {
        self.is_thrown_melee || self.has("thrown") || self.group == "bomb"
    }

    pub(super) fn when_thrown(&self) -> Option<Self> {
        let throwable =
            !self.is_ranged() && self.traits.iter().any(|one| one.starts_with("thrown"));
        throwable.then(|| Self { range: 10, is_thrown_melee: true, ..self.clone() })
    }

    pub(super) fn sides_as_held(&self) -> i32 {
        let two_hand = self.traits.iter().find_map(|one| one.strip_prefix("two-hand-"));
        two_hand.filter(|_| self.hands_held == 2).map_or(self.sides, sides)
    }

    pub(super) fn step_up(&mut self) {
        if !self.is_stepped_up && self.sides > 0 {
            (self.sides, self.is_stepped_up) = ((self.sides + 2).min(12), true);
        }
    }

    pub(super) fn step_down(&mut self) {
        if self.sides > 4 {
            self.sides -= 2;
        }
    }

    /// Its own dice, before striking.
    pub(super) fn own_damage(&self) -> Option<DamagePart> {
        let dice: Formula = match (self.dice, self.sides) {
            (..=0, _) if self.bonus_damage <= 0 => return None,
            (..=0, _) => return Some(DamagePart::new(self.bonus_damage.into(), self.damage_type)),
            (flat, 0) => flat.into(),
            (count, sides) => Dice::new(count as usize, sides).into(),
        };
        Some(DamagePart::new(dice.plus(self.bonus_damage).ok()?, self.damage_type))
    }

    /// Its base weapon, and the one that this counts as: a composite longbow is a longbow.
    pub(super) fn bases(&self) -> [&str; 2] {
        [&self.base, self.base.trim_start_matches("composite-")]
    }

    pub(super) fn options(&self, engine: &Engine<'_>) -> KnownOptions {
        let is_favored = self
            .bases()
            .iter()
            .any(|base| engine.has(&format!("deity:primary:favored-weapon:{base}")));
        let mut facts = vec![
            match self.kind {
                WeaponKind::Wielded => "type:weapon".into(),
                WeaponKind::StatBlock => "type:melee".into(),
                WeaponKind::Blast => "type:action".into(),
            },
            // Older predicates name a weapon by its slug alone.
            self.slug.clone(),
            "equipped".into(),
            format!("id:{}", self.id),
            format!("slug:{}", self.slug),
            format!("category:{}", self.category),
            format!("group:{}", self.group),
            format!("damage:type:{}", self.damage_type.key()),
        ];
        for (prefix, words) in
            [("trait", &self.traits), ("tag", &self.tags), ("rune:property", &self.runes)]
        {
            facts.extend(words.iter().map(|word| format!("{prefix}:{word}")));
        }
        facts.extend(self.bases().map(|base| format!("base:{base}")));
        facts.extend(self.materials.iter().map(|one| format!("material:{}", slug(&one.name))));
        facts.extend(self.facts.iter().cloned());
        // `thrown-10` is also `thrown`.
        let numbered =
            self.traits.iter().filter(|one| one.ends_with(|last: char| last.is_ascii_digit()));
        facts.extend(numbered.filter_map(|one| Some(format!("trait:{}", one.rsplit_once('-')?.0))));
        for (fact, holds) in [
            ("melee", !self.is_ranged()),
            ("ranged", self.is_ranged()),
            ("thrown", self.is_thrown()),
            ("thrown-melee", self.is_thrown_melee),
            ("oversized", self.is_oversized),
            ("deity-favored", is_favored),
            ("magical", self.potency > 0 || self.has("magical")),
            ("trait:unarmed", self.category == "unarmed"),
            ("unarmed", self.category == "unarmed"),
            ("damage:category:physical", self.damage_type.is_physical()),
            ("damage:category:energy", self.damage_type.is_energy()),
        ] {
            if holds {
                facts.push(fact.into());
            }
        }
        let mut options = KnownOptions::default();
        for word in BARE_WORDS {
            options.set(word, facts.iter().any(|fact| fact.trim_start_matches("trait:") == word));
        }
        for prefix in ["item:", "weapon:"] {
            options.complete(&[prefix]);
            options.add_all(prefix, &facts);
            for (name, number) in [
                ("level", self.level),
                ("proficiency:rank", self.rank as i32),
                ("damage:die:faces", self.sides),
                ("damage:die:number", self.dice + self.striking),
                ("damage-dice", self.dice + self.striking),
                ("usage:hands", self.hands_needed),
                ("hands-held", self.hands_held.max(self.hands_needed)),
                ("range-increment", self.range),
                ("rune:potency", self.potency),
            ] {
                options.set_number(format!("{prefix}{name}"), number);
            }
        }
        for (path, number) in [
            ("level", self.level),
            ("damage.dice", self.dice + self.striking),
            ("runes.potency", self.potency),
            ("runes.striking", self.striking),
            ("splashDamage.value", self.splash),
            ("flags.pf2e.attackItemBonus", self.potency.max(self.item_bonus)),
        ] {
            options.set_number(format!("weapon.{path}"), number);
        }
        // Its numbers on the sheet are for when it is drawn.
        options.add(format!("holding:{}", self.id));
        options.add(format!("proficiency:{}", self.rank.key()));
        options.complete(&["proficiency:"]);
        if self.kind == WeaponKind::Blast {
            options.add_all("self:", ["action:slug:elemental-blast", "effect:kinetic-aura"]);
        }
        options
    }

    /// The attack roll or the damage, with `attribute` behind it.
    pub(super) fn statistic(
        &self,
        engine: &Engine<'_>,
        stat: Stat,
        attribute: Option<Attribute>,
    ) -> Statistic {
        let reach = if self.is_ranged() { "ranged" } else { "melee" };
        let kind = if self.category == "unarmed" { "unarmed" } else { "weapon" };
        let (attribute, group) = (attribute.map_or("", Attribute::key), &self.group);
        let mut names = vec![
            format!("{reach}-strike"),
            format!("{group}-group"),
            format!("{group}-weapon-group"),
            format!("{}-base", self.base),
            format!("{}-base-type", self.base),
        ];
        let plain = [
            "strike",
            &self.id,
            &self.slug,
            reach,
            kind,
            &self.category,
            attribute,
            self.rank.key(),
        ];
        names.extend(plain.into_iter().chain(self.bases()).map(String::from));
        if self.kind == WeaponKind::Blast {
            names = ["impulse", "elemental-blast"].map(String::from).into();
        }
        let (general, endings) = match stat {
            Stat::Damage => ("damage attack-damage".into(), &["damage"][..]),
            _ => (
                format!("all check attack attack-roll mundane-attack {attribute}-based"),
                &["attack", "attack-roll"][..],
            ),
        };
        let mut statistic = Statistic::new(stat, &general);
        for name in names {
            statistic.domains.extend(endings.iter().map(|ending| format!("{name}-{ending}")));
        }
        Statistic { options: self.options(engine), ..statistic }
    }
}

fn facts_of(engine: &Engine<'_>, item: ActorItem<'_>) -> Vec<String> {
    let mut facts = Vec::new();
    facts.extend(item.at("reload").number().map(|actions| format!("reload:{actions}")));
    facts.extend(match item.at("bulk").decimal() {
        Some(0.0) => Some("bulk:negligible".into()),
        Some(..1.0) => Some("bulk:light".into()),
        _ => None,
    });
    if let Some(granter) = engine.actor.granter_of(item) {
        facts.extend([
            format!("granter:id:{}", granter.id()),
            format!("granter:slug:{}", granter.slug()),
        ]);
    }
    facts
}

fn persistent(node: Node<'_>) -> Option<DamagePart> {
    let number = node.at("number").number().filter(|&number| number > 0)?;
    let formula = match node.at("faces").number() {
        Some(sides) => Dice::new(number as usize, sides).into(),
        None => number.into(),
    };
    let kind = DamageType::read(node.at("type").text()).unwrap_or_default();
    Some(DamagePart { formula, kind, category: DamageCategory::Persistent })
}

/// A label is often a key into Foundry's translations, which ends in the English words.
fn strike_name(rule: &RuleElement<'_>) -> String {
    let key = rule.at("label").text().strip_prefix("PF2E.").filter(|key| !key.contains('{'));
    match key.and_then(|key| key.rsplit('.').find(|part| *part != "Label")) {
        Some(words) => capitalised(&spaced(words).replace('-', " ")),
        None => rule.name().into(),
    }
}
