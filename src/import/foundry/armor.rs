//! The armour that is worn and the shield that is carried.

use super::{
    actor::{ActorItem, Carried},
    alterations::{self, item_options},
    engine::Engine,
    switches,
    terms::{RuleTerm, TermKind, UNTYPED},
};
use crate::{
    import::{
        draft::{Draft, modifier_of_score},
        published::{self, Material},
    },
    rules::{
        Check, Keyword, ModifierType, Ranged, Save,
        character::{Amount, Attribute, Proficiency, Scope, Shield, Stat},
    },
};

/// What armour and a shield add to other numbers, before rules adjust it.
#[derive(Default)]
pub(super) struct Armor {
    terms: Vec<(Scope, RuleTerm)>,
    /// Those that the sheet already has.
    counted: Vec<(Scope, RuleTerm)>,
}

impl Armor {
    pub(super) fn read(engine: &Engine<'_>, draft: &mut Draft) -> Self {
        let mut armor = Self::default();
        // A stat block's numbers already hold its armour.
        if !engine.actor.is_npc() {
            draft.sheet.build.armor.rank = engine.values.rank("unarmored");
            if let Some(worn) = engine.actor.worn_armor() {
                armor.wear(engine, worn, draft);
            }
            cap_dexterity(engine, draft);
        }
        armor.take_shield(engine, draft);
        if draft.can_parry() {
            let kind = TermKind::Modifier(ModifierType::Circumstance);
            armor.add(
                Stat::Ac,
                RuleTerm::new("Parry", "parry-bonus", kind, 1).only_when("parrying"),
            );
        }
        armor
    }

    pub(super) fn terms(&self, scope: &Scope) -> Vec<RuleTerm> {
        self.terms.iter().filter(|(to, _)| to == scope).map(|(_, term)| term.clone()).collect()
    }

    pub(super) fn counted(&self, scope: &Scope) -> Vec<RuleTerm> {
        let is_for_it = |(to, term): &&(Scope, RuleTerm)| to.covers(scope) && term.value != 0;
        self.counted.iter().filter(is_for_it).map(|(_, term)| term.clone()).collect()
    }

    fn add(&mut self, scope: impl Into<Scope>, term: RuleTerm) {
        self.terms.push((scope.into(), term));
    }

    fn wear(&mut self, engine: &Engine<'_>, worn: ActorItem<'_>, draft: &mut Draft) {
        let name = worn.name();
        let field = |new, old| worn.system.first_of(&[new, old]).number();
        let mut altered = |property, stated, about: &[Scope]| {
            alterations::number(engine, worn, property, stated, about, draft)
        };
        let (ac, speed) = ([Stat::Ac.into()], [Stat::Speed.into()]);
        let hampered = published::HAMPERED.map(|skill| Check::Skill(skill).into());
        let rune = |name| if worn.is_uninvested() { 0 } else { worn.rune(name) };

        let bonus = altered("ac-bonus", field("acBonus", "armor").unwrap_or(0), &ac)
            + altered("potency", rune("potency"), &ac);
        let cap = field("dexCap", "dex").map(|cap| altered("dex-cap", cap, &ac));
        let material = worn.material();
        let lightness = i32::from(material.as_ref().is_some_and(Material::is_light));
        let runes = worn.property_runes();
        let resilient = altered("resilient", rune("resilient"), &[Stat::Saves.into()]);
        let on_checks =
            altered("check-penalty", -field("checkPenalty", "check").unwrap_or(0).abs(), &hampered)
                .min(0);
        let on_speed = 5 * lightness - field("speedPenalty", "speed").unwrap_or(0).abs();
        let on_speed = altered("speed-penalty", on_speed.min(0), &speed).min(0);
        // Old files give the Strength needed as a score.
        let needed = worn.at("strength").or_zero();
        let needed = if needed >= 8 { modifier_of_score(needed) } else { needed };
        let needed = needed - lightness + published::strength_for_runes(&runes);
        let needed = altered("strength", needed, &hampered);

        let category = alterations::word(engine, worn, "category", &ac, draft)
            .unwrap_or(worn.category().into());
        let own_rank = engine.values.rank(&category);
        let rank =
            alterations::best_rank(engine, own_rank, &item_options(engine, worn), Stat::Ac, draft);
        let item = draft.limited::<-100, 100>("The armour’s bonus", bonus, &ac);
        draft.sheet.build.armor = Proficiency { item, ..Proficiency::of(rank) };
        draft.sheet.build.dex_cap = cap.map(Ranged::new);
        draft.resilient_rune(resilient);
        let slug = worn.at("baseItem").texts().next().map_or(worn.slug(), String::from);
        self.counted.push((Stat::Ac.into(), RuleTerm::item_bonus(name, &slug, bonus)));
        self.counted.push((Stat::Saves.into(), RuleTerm::item_bonus(name, "resilient", resilient)));
        if worn.is_uninvested() {
            draft.leave_out("The magic of what is not invested", name);
        } else {
            published::add_armor_runes(name, &runes, draft);
        }
        if let Some(material) = material {
            material.add_to_wearer(name, draft);
        }

        let traits = alterations::traits(engine, worn, &hampered, draft);
        let has = |name: &str| traits.iter().any(|one| one == name);
        let is_strong = draft.attribute(Attribute::Strength) >= needed;
        let is_noisy = has("noisy") && !engine.has("armor:ignore-noisy-penalty");
        for skill in published::hampered_skills(is_strong, has("flexible"), is_noisy) {
            if !engine.has_for("armor:ignore-check-penalty", &[skill.key(), "skill-check"]) {
                self.add(
                    Check::Skill(skill),
                    RuleTerm::new(name, "armor-check-penalty", UNTYPED, on_checks),
                );
            }
        }
        if !engine.has("armor:ignore-speed-penalty") {
            let penalty = (on_speed + if is_strong { 5 } else { 0 }).min(0);
            self.add(Stat::Speed, RuleTerm::new(name, "armor-speed-penalty", UNTYPED, penalty));
        }
        if has("hindering") {
            self.add(Stat::Speed, RuleTerm::new("Hindering", "hindering", UNTYPED, -5));
        }
        if has("ponderous") {
            let penalty = if is_strong { -1 } else { on_checks.min(-1) };
            self.add(Stat::Initiative, RuleTerm::new("Ponderous", "ponderous", UNTYPED, penalty));
        }
        if has("bulwark") {
            let kind = TermKind::Attribute { which: None, is_forced: false };
            let bulwark = RuleTerm::new("Bulwark", "bulwark", kind, published::BULWARK);
            self.add(Check::Save(Save::Reflex), bulwark.only_when("damaging-effect"));
        }
    }

    fn take_shield(&mut self, engine: &Engine<'_>, draft: &mut Draft) {
        let Some(item) = engine.actor.shield() else {
            let stated = engine.actor.at("attributes.shield");
            let [bonus, hardness, hp] =
                ["ac", "hardness", "max"].map(|key| stated.at(key).or_zero());
            draft.sheet.build.shield = (hp > 0).then(|| Shield::new("Shield", bonus, hardness, hp));
            return;
        };
        let stated_hp = item.system.first_of(&["hp.max", "maxHp"]).or_zero();
        let (hardness, hp) =
            by_material(item, draft).unwrap_or((item.at("hardness").or_zero(), stated_hp));
        let (hardness, hp) = published::reinforced(item.rune("reinforcing"), hardness, hp);
        let hardness = hardness + engine.values.number("attributes.shield.hardness").unwrap_or(0);
        let mut altered =
            |property, stated| alterations::number(engine, item, property, stated, &[], draft);
        let bonus = altered("ac-bonus", item.system.first_of(&["acBonus", "armor"]).or_zero());
        let penalty = altered(
            "speed-penalty",
            -item.system.first_of(&["speedPenalty", "speed"]).or_zero().abs(),
        );
        let mut shield =
            Shield::new(item.name(), bonus, altered("hardness", hardness), altered("hp-max", hp));
        // A shield that was never hit may still store the HP that it had without its rune or material.
        if let Some(left) = item.at("hp").number().filter(|&left| left != stated_hp) {
            shield.damage = Amount::new(shield.hp.get() - left);
        }
        shield.raised = engine.has("self:effect:raise-a-shield");
        draft.sheet.build.shield = Some(shield);

        if penalty < 0 && !engine.actor.is_npc() && !engine.has("self:shield:ignore-speed-penalty")
        {
            let term = RuleTerm::new(item.name(), "shield-speed-penalty", UNTYPED, penalty);
            self.add(
                Stat::Speed,
                if item.carried == Carried::InUse {
                    term
                } else {
                    term.only_when(&item.holding_option())
                },
            );
        }
    }
}

/// The Hardness and HP of a precious shield. A specific magic one states its own.
fn by_material(shield: ActorItem<'_>, draft: &mut Draft) -> Option<(i32, i32)> {
    let material = shield.material().filter(|_| !shield.is_specific())?;
    let numbers = material.shield(shield.at("acBonus").number() == Some(1));
    if numbers.is_none() {
        let (material, name) = (material.name, shield.name());
        draft.doubt(format!("The {material} in {name} is not counted in its Hardness and HP."), []);
    }
    numbers
}

/// A stance's cap comes and goes with the stance.
fn cap_dexterity(engine: &Engine<'_>, draft: &mut Draft) {
    let about = [Stat::Ac.into()];
    for rule in engine.rules("DexterityModifierCap") {
        let cap = engine.number(rule, rule.at("value"), &[]).map(Ranged::new);
        let when = engine.test(rule, &[]).and_then(|truth| truth.circumstances());
        let capped = match when.as_deref().and_then(switches::only_effect) {
            Some(only) => &mut switches::effect(engine.actor, only, draft).dex_cap,
            _ if engine.applies(rule, &[], &about, draft) => &mut draft.sheet.build.dex_cap,
            _ => continue,
        };
        *capped = capped.iter().chain(&cap).min().copied();
        if cap.is_none() {
            rule.not_understood(&about, draft);
        }
    }
}
