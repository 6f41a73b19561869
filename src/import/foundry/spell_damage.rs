//! A spell's dice at every level, with what rules add to them.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    actor::ActorItem,
    alterations::item_options,
    damage,
    engine::{Engine, Truth},
    figures,
    markup::Meaning,
    spell_rolls,
    terms::{self, RuleTerm, Statistic, TermKind},
};
use crate::{
    import::{
        Node,
        draft::{Draft, add_damage},
    },
    rules::{
        Keyword, ModifierType, Ranged,
        casting::{AsPublished, Heightening, OtherDice, Spell, SpellKind, SpellLevel},
        character::Stat,
        dice::{Damage, DamageCategory, DamagePart, DamageType, Dice, Formula},
        words::{actions, join},
    },
};

const MOST_FORMS: usize = 12;

/// `modifier` is that of the casting attribute, which some older spells add.
pub(super) fn read(
    engine: &Engine<'_>,
    item: ActorItem<'_>,
    modifier: i32,
    spell: &mut Spell,
    draft: &mut Draft,
) {
    let has_dice =
        |form: &Node<'_>| form.at("system.damage").items().any(|part| part.at("formula").exists());
    let forms = item.at("overlays").items().take(MOST_FORMS).filter(has_dice);
    let mut forms = forms.sorted_by_key(|form| form.at("sort").or_zero());
    let base =
        SpellDice { engine, item, system: item.system, modifier: Some(modifier), kind: spell.kind };
    // Lay on Hands has dice only in each of its forms, so the first stands for the usual one.
    let usual = item.at("damage").items().next().is_none().then(|| forms.next()).flatten();
    let usual = usual.map(|form| base.in_form(form)).or_else(|| base.as_described(draft));
    let dice = SpellDice { system: usual.as_ref().map_or(item.system, Node::new), ..base };
    spell.dice = dice.at(spell.level.get(), draft);
    let own_level = SpellLevel::new(item.at("level").or_zero());
    let as_published = SpellDice { modifier: None, ..dice }.at(own_level.get(), draft);
    if !engine.actor.is_npc() && (own_level, &as_published) != (spell.level, &spell.dice) {
        spell.as_published = Some(AsPublished { level: own_level, dice: as_published });
    }
    if !spell.kind.is_fixed() {
        spell.heightening = dice.heightening(draft).filter(|_| spell.dice.is_some());
        for level in spell.level.get() + 1..=10 {
            let (level, exact) = (SpellLevel::new(level), dice.at(level, draft));
            if let Some(exact) = exact.filter(|exact| spell.dice_at(level).as_ref() != Some(exact))
            {
                spell.dice_from.insert(level, exact);
            }
        }
    }
    let others: Vec<_> =
        forms.filter_map(|form| base.other_dice(form, spell.level, draft)).collect();
    let mut others = others.into_iter();
    spell.other_dice = others.next().unwrap_or_default();
    for other in others {
        draft.leave_out(
            "Further ways to cast a spell",
            &format!("{}, {}", spell.name, other.name()),
        );
    }
}

/// Foundry states only what differs in another way to cast a spell.
fn overlay(base: &mut Value, changes: Node<'_>) {
    match base.as_object_mut().filter(|_| changes.0.is_object()) {
        Some(fields) => {
            for (key, change) in changes.entries() {
                overlay(fields.entry(key).or_insert(Value::Null), change);
            }
        }
        None => *base = changes.0.clone(),
    }
}

struct SpellDice<'a> {
    engine: &'a Engine<'a>,
    item: ActorItem<'a>,
    /// The item's own, or that of one way to cast it.
    system: Node<'a>,
    /// `None` for the dice as no caster's attribute or feats have changed them.
    modifier: Option<i32>,
    kind: SpellKind,
}

impl SpellDice<'_> {
    fn growth(&self) -> Node<'_> {
        self.system.first_of(&["heightening", "scaling"])
    }

    /// Each part of the damage at `level`, under its key.
    fn stated(&self, level: i32) -> Vec<(&str, Node<'_>)> {
        let mut fixed =
            (1..=level).rev().map(|level| self.growth().at(&format!("levels.{level}.damage")));
        let damage = fixed.find(|damage| damage.exists()).unwrap_or(self.system.at("damage"));
        if damage.at("value").exists() { damage.at("value") } else { damage }
            .entries()
            .take(8)
            .collect()
    }

    fn part(&self, stated: Node<'_>, formula: Formula) -> DamagePart {
        let kind = DamageType::read(stated.at("type").text()).unwrap_or_default();
        let heals = stated.at("kinds").lists("healing")
            || stated.at("type").is("healing")
            || self.item.at("spellType").is("heal");
        if heals {
            return DamagePart {
                formula,
                kind: DamageType::Untyped,
                category: DamageCategory::Healing,
            };
        }
        let category = DamageCategory::parse(stated.first_of(&["category", "type.subtype"]).text());
        DamagePart { formula, kind, category: category.unwrap_or_default() }
    }

    fn heightening(&self, draft: &mut Draft) -> Option<Heightening> {
        let own = self.item.at("level").or_zero();
        let mut adds = None;
        for (key, stated) in self.stated(own) {
            if let Ok(more) = self.growth().at("damage").at(key).text().parse() {
                add_damage(&mut adds, self.part(stated, more));
            }
        }
        let statistic = self.statistic(own, adds.as_ref()?.parts());
        let adds = adds?.map(|part| self.altered(part, &statistic, draft).formula);
        Some(Heightening { every: Ranged::checked(self.growth().at("interval").or_zero())?, adds })
    }

    fn in_form(&self, form: Node<'_>) -> Value {
        let mut system = self.system.0.clone();
        overlay(&mut system, form.at("system"));
        system
    }

    /// Its `system` with the dice of a basic save, where only its description has them.
    fn as_described(&self, draft: &Draft) -> Option<Value> {
        let level = self.item.at("level").or_zero();
        let (_, is_basic) = spell_rolls::save(self.item)?.save()?;
        if !is_basic || !self.stated(level).is_empty() {
            return None;
        }
        let description = figures::description(self.item, level, draft);
        let first = description.sentences().find_map(|one| figures::dice_in_words(&one))?;
        // A link that starts with the same dice has the rest of them.
        let mut pieces = description.paragraphs.iter().flat_map(|one| &one.pieces);
        let whole = pieces.find_map(|piece| match &piece.meaning {
            Meaning::Damage(dice) if dice.parts().starts_with(first.parts()) => Some(dice),
            _ => None,
        });
        let growth = figures::heightening(&description, "increases");
        let mut system = self.system.0.clone();
        (system["damage"], system["heightening"]) = (json!({}), json!({}));
        for (place, part) in whole.unwrap_or(&first).parts().iter().enumerate() {
            let key = place.to_string();
            system["damage"][&key] = json!({ "formula": part.formula.to_string(), "type": part.kind.key(), "category": part.category.key() });
            if let Some(Heightening { every, adds }) = &growth {
                system["heightening"]["interval"] = json!(every);
                system["heightening"]["damage"][&key] = json!(adds);
            }
        }
        Some(system)
    }

    /// A way to cast it that has other dice, such as Heal with two actions.
    fn other_dice(
        &self,
        form: Node<'_>,
        level: SpellLevel,
        draft: &mut Draft,
    ) -> Option<OtherDice> {
        let system = self.in_form(form);
        let changed = SpellDice { system: Node::new(&system), ..*self };
        let dice = changed.at(level.get(), draft)?;
        let growth = changed.heightening(draft).filter(|_| !self.kind.is_fixed());
        let name = form.at("name").text();
        let when = match form.at("system.time").scalar() {
            Some(time) => actions(&time),
            None => name.split_once('(').map_or(name, |(_, how)| how.trim_end_matches(')')).into(),
        };
        Some(OtherDice { when, dice: Some(dice), adds: growth.map(|growth| growth.adds) })
    }

    fn at(&self, level: i32, draft: &mut Draft) -> Option<Damage> {
        let steps = (level - self.item.at("level").or_zero().max(1))
            .checked_div(self.growth().at("interval").or_zero());
        let mut parts = Vec::new();
        for (key, stated) in self.stated(level) {
            let mut terms =
                vec![stated.first_of(&["formula", "value"]).scalar().unwrap_or_default()];
            for more in self.growth().at("damage").at(key).texts() {
                terms.extend(vec![more.to_owned(); steps.unwrap_or(0).clamp(0, 10) as usize]);
            }
            if stated.at("applyMod").flag() == Some(true) {
                terms.extend(self.modifier.map(|modifier| modifier.to_string()));
            }
            terms.retain(|term| !term.is_empty() && term != "0");
            match join(&terms, " + ").parse::<Formula>() {
                Ok(sum) => parts.push(self.part(stated, sum.gathered())),
                Err(_) if terms.is_empty() => {}
                Err(_) => draft.leave_out("Spell dice that are a formula", self.item.name()),
            }
        }
        if parts.is_empty() || !self.engine.spend(200) {
            return None;
        }
        if self.modifier.is_none() {
            return Damage::new(parts).ok();
        }
        let statistic = self.statistic(level, &parts);
        let mut parts: Vec<_> =
            parts.iter().map(|part| self.altered(part, &statistic, draft)).collect();
        self.add_bonuses(&mut parts, &statistic, draft);
        Damage::new(parts).ok()
    }

    /// A sheet has no mark for a spell's dice, so a rule that is not understood marks its attack.
    fn statistic(&self, level: i32, parts: &[DamagePart]) -> Statistic {
        let heals = parts.iter().any(|part| part.category == DamageCategory::Healing);
        let (id, slug, what) =
            (self.item.id(), self.item.slug(), if heals { "healing" } else { "damage" });
        let mut statistic = Statistic::new(
            Stat::SpellAttack,
            &format!("{what} spell-{what} {id}-{what} {slug}-{what}"),
        );
        if self.item.has_trait("attack") {
            statistic.domains.extend(["attack-damage", "attack-spell-damage"].map(String::from));
        }
        let mut options = item_options(self.engine, self.item);
        options.add_all("", self.item.traits());
        options.add_all("item:damage:type:", parts.iter().map(|part| part.kind.key()));
        options.set("item:spell-slot", self.kind == SpellKind::Levelled);
        options.set("item:duration:0", self.item.at("duration").text().is_empty());
        options.set("damaging-effect", !heals);
        for name in ["item:level", "item:rank", "spell.level"] {
            options.set_number(name, level);
        }
        Statistic { options, ..statistic }
    }

    /// Such as the d10 that Healing Hands gives Heal.
    fn overriding_die(&self, statistic: &Statistic) -> Option<i32> {
        let rules = self.engine.selecting("DamageDice", &statistic.domains).into_iter();
        let mut rules =
            rules.filter(|rule| self.engine.test(rule, &[&statistic.options]) == Some(Truth::Yes));
        rules.find_map(|rule| rule.at("override.dieSize").text().strip_prefix('d')?.parse().ok())
    }

    fn altered(&self, part: &DamagePart, statistic: &Statistic, draft: &mut Draft) -> DamagePart {
        let mut kind = part.kind;
        let formula = part.formula.with_first_dice(|dice| {
            let sides = self.overriding_die(statistic).unwrap_or(dice.sides);
            let mut term = RuleTerm::new("", "base", TermKind::Dice { sides }, dice.count as i32);
            term.damage_type = Some(kind);
            damage::alter(self.engine, &mut term, statistic, draft);
            kind = term.damage_type.unwrap_or(kind);
            match term.kind {
                TermKind::Dice { sides: sides @ 1..=100 } => {
                    Dice::new(term.value.max(1) as usize, sides)
                }
                _ => dice,
            }
        });
        DamagePart {
            formula: formula.unwrap_or_else(|_| part.formula.clone()),
            kind,
            category: part.category,
        }
    }

    /// Those that count as the file's toggles stand. An effect's has a switch only on strikes.
    fn add_bonuses(&self, parts: &mut [DamagePart], statistic: &Statistic, draft: &mut Draft) {
        let mut found = terms::gather(self.engine, statistic, Vec::new(), draft);
        found.sort_by_key(|term| -term.value);
        let mut counted = Vec::new();
        for term in found {
            let fits = |part: &DamagePart| {
                term.damage_type.is_none_or(|kind| kind == part.kind)
                    && part.is_at_once() == term.as_damage().is_at_once()
            };
            let Some(index) = parts.iter().position(fits) else { continue };
            if term.when.iter().any(|one| one.is_on != Some(true) || one.effect().is_some()) {
                draft.leave_out("Situational bonuses to a spell’s dice", &term.name);
            } else if term.kind == TermKind::Modifier(ModifierType::Untyped)
                || !counted.contains(&(index, term.kind))
            {
                counted.push((index, term.kind));
                if let Ok(sum) = parts[index].formula.plus(term.value) {
                    parts[index].formula = sum.gathered();
                }
            }
        }
        for rule in self.engine.selecting("DamageDice", &statistic.domains) {
            let when = terms::circumstances(self.engine, rule, statistic, draft);
            if when.is_some_and(|when| !when.is_empty() || !rule.at("override.dieSize").exists()) {
                draft.leave_out("Extra dice on a spell", rule.item.name());
            }
        }
    }
}
