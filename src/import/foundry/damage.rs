//! The dice and modifiers that rules add to a strike's damage, or change in it.

use super::{
    actor::ActorItem,
    alterations,
    engine::{ChangeMode, Engine, RuleElement},
    statistics::terms_of,
    terms::{self, RuleTerm, Statistic, TermKind, UNTYPED},
    weapon::{Weapon, WeaponKind, sides},
};
use crate::{
    import::{Node, draft::Draft, published},
    rules::{
        ModifierType,
        dice::{DamageCategory, DamageType},
        words::capitalised,
    },
};

/// Applies the rules that change the weapon's own dice.
pub(super) fn alter_dice(
    engine: &Engine<'_>,
    weapon: &mut Weapon,
    statistic: &Statistic,
    draft: &mut Draft,
) {
    let kind = TermKind::Dice { sides: weapon.sides };
    let mut own = RuleTerm::new("", "base", kind, weapon.dice + weapon.striking);
    own.damage_type = Some(weapon.damage_type);
    alter(engine, &mut own, statistic, draft);
    if let TermKind::Dice { sides } = own.kind {
        (weapon.dice, weapon.sides) = (own.value - weapon.striking, sides);
        weapon.damage_type = own.damage_type.unwrap_or_default();
    }
    for rule in engine.selecting("DamageDice", &statistic.domains) {
        let change = field(engine, rule, "override");
        if !change.exists()
            || !engine.applies(rule, &[&statistic.options], statistic.about(), draft)
        {
            continue;
        }
        if rule.at("critical").flag() == Some(true) {
            rule.not_understood(statistic.about(), draft);
            continue;
        }
        let text = |key| engine.fill(rule, change.at(key).text()).unwrap_or_default();
        match sides(&text("dieSize")) {
            0 if change.at("upgrade").flag() == Some(true) => weapon.step_up(),
            0 if change.at("downgrade").flag() == Some(true) => weapon.step_down(),
            0 => {}
            sides => weapon.sides = sides,
        }
        weapon.damage_type = DamageType::read(&text("damageType")).unwrap_or(weapon.damage_type);
        if let Some(dice) = engine.number(rule, change.at("diceNumber"), &[]) {
            weapon.dice = dice - weapon.striking;
        }
    }
}

/// Applies each `DamageAlteration` that is for `term`.
pub(super) fn alter(
    engine: &Engine<'_>,
    term: &mut RuleTerm,
    statistic: &Statistic,
    draft: &mut Draft,
) {
    for rule in engine.selecting("DamageAlteration", &statistic.domains) {
        if !["", &term.slug].contains(&rule.at("slug").text()) || !engine.spend(20) {
            continue;
        }
        let subject = [&term.options(), &statistic.options];
        if !engine.applies(rule, &subject, statistic.about(), draft) {
            continue;
        }
        let mut change =
            |number| alterations::change(engine, rule, number, &subject, statistic.about(), draft);
        match (rule.at("property").text(), &mut term.kind) {
            ("damage-type", _) => {
                term.damage_type =
                    DamageType::read(&engine.text(rule, "value")).or(term.damage_type)
            }
            ("dice-faces", TermKind::Dice { sides: sides @ 1.. }) => match rule.mode() {
                _ if rule.at("value").exists() => change(sides),
                Some(ChangeMode::Downgrade) => *sides = (*sides - 2).max(4),
                _ => *sides = (*sides + 2).min(12),
            },
            ("dice-number", TermKind::Dice { .. }) => change(&mut term.value),
            ("dice-faces" | "dice-number" | "tags", _) => {}
            _ => rule.not_understood(statistic.about(), draft),
        }
    }
}

/// Old rules keep their dice in a bracket under `value`.
fn field<'a>(engine: &Engine<'_>, rule: &RuleElement<'a>, name: &str) -> Node<'a> {
    let bracketed = engine.bracket(rule, rule.at("value"), &[]).map(|value| value.at(name));
    bracketed.filter(|value| value.exists()).unwrap_or(rule.at(name))
}

/// All that is added to the weapon's own dice. A switch also takes away what it replaces, as a
/// finisher's dice do a precise strike's flat damage.
pub(super) fn terms(
    engine: &Engine<'_>,
    weapon: &Weapon,
    statistic: &Statistic,
    draft: &mut Draft,
) -> Vec<RuleTerm> {
    let mut found = additions(engine, weapon, statistic, draft);
    let usual: Vec<_> = found.iter().filter(|term| term.when.is_empty()).cloned().collect();
    let mut switched: Vec<RuleTerm> = Vec::new();
    for term in found.iter().filter(|term| term.when.iter().any(|one| one.is_on == Some(false))) {
        if !usual.is_empty() && !switched.iter().any(|other| other.when == term.when) {
            switched.push(term.clone());
        }
    }
    for RuleTerm { name, when, .. } in switched {
        let mut assumed = statistic.clone();
        assumed.options.add_all("", when.iter().map(|one| &one.option));
        let then = additions(engine, weapon, &assumed, draft);
        for gone in usual.iter().filter(|term| {
            !then.iter().any(|other| other.slug == term.slug && other.when.is_empty())
        }) {
            match gone.kind {
                UNTYPED => found.push(RuleTerm {
                    name: name.clone(),
                    when: when.clone(),
                    value: -gone.value,
                    ..gone.clone()
                }),
                _ => draft
                    .leave_out("What a switch takes away", &format!("{}, under {name}", gone.name)),
            }
        }
    }
    found
}

/// What the weapon's own traits add.
fn by_traits(weapon: &Weapon) -> Vec<RuleTerm> {
    use DamageCategory::{Direct, Persistent, Precision, Splash};
    let term = |slug: &str, value, category, damage_type| RuleTerm {
        category,
        damage_type,
        ..RuleTerm::new(&capitalised(slug), slug, UNTYPED, value)
    };
    let mut found = Vec::new();
    if weapon.splash > 0 {
        found.push(term("splash", weapon.splash, Splash, None));
    }
    let lasting = if weapon.striking >= 2 { 2 } else { 1 };
    for name in &weapon.traits {
        found.push(match name.as_str() {
            "backstabber" => term(name, published::backstabber(weapon.potency), Precision, None)
                .only_when("target:condition:off-guard"),
            _ if weapon.kind == WeaponKind::StatBlock => continue,
            "kickback" => term(name, 1, Direct, None),
            "tearing" => term(name, lasting, Persistent, Some(DamageType::Bleed)),
            "venomous" => term(name, lasting, Persistent, Some(DamageType::Poison)),
            _ if name.starts_with("scatter") => {
                term("scatter", weapon.dice + weapon.striking, Splash, None)
            }
            _ => continue,
        });
    }
    found
}

fn additions(
    engine: &Engine<'_>,
    weapon: &Weapon,
    statistic: &Statistic,
    draft: &mut Draft,
) -> Vec<RuleTerm> {
    let mut built_in = by_traits(weapon);
    // Older files name these features, and leave their rules to Foundry itself.
    let is_unwritten = |feat: &ActorItem<'_>| {
        feat.at("rules").items().next().is_none() && feat.slug() == "weapon-specialization"
    };
    if engine.has("feature:weapon-specialization")
        && engine.actor.all("feat").any(|feat| is_unwritten(&feat))
    {
        let is_greater = engine.has("feature:greater-weapon-specialization")
            && engine
                .offered("AdjustModifier")
                .all(|rule| !rule.at("slug").is("weapon-specialization"));
        let bonus = published::weapon_specialization(weapon.rank, is_greater);
        built_in.push(RuleTerm::new(
            "Weapon Specialization",
            "weapon-specialization",
            UNTYPED,
            bonus,
        ));
    }
    let mut found = terms_of(engine, statistic, built_in, draft);
    for rule in engine.selecting("DamageDice", &statistic.domains) {
        let number = field(engine, rule, "diceNumber");
        if !number.exists() {
            continue;
        }
        let Some(when) = terms::circumstances(engine, rule, statistic, draft) else { continue };
        let die = field(engine, rule, "dieSize");
        let sides = if die.exists() {
            sides(&engine.fill(rule, die.text()).unwrap_or_default())
        } else {
            weapon.sides_as_held()
        };
        match engine.number(rule, number, &[&statistic.options]) {
            Some(..=0) => {}
            Some(count) if sides > 0 => {
                found.push(RuleTerm {
                    when,
                    ..RuleTerm::of_rule(engine, rule, TermKind::Dice { sides }, count)
                });
            }
            // The weapon has no die to add more of.
            Some(_) if !die.exists() => {}
            _ => terms::not_counted(rule, &when, statistic, draft),
        }
    }
    for term in &mut found {
        alter(engine, term, statistic, draft);
        term.damage_type = term.damage_type.filter(|&kind| kind != weapon.damage_type);
    }
    found.retain(|term| has_something_to_add_to(term, weapon));
    found
}

/// A bonus to fire damage is nothing to a weapon that deals none.
fn has_something_to_add_to(term: &RuleTerm, weapon: &Weapon) -> bool {
    let is_bonus = matches!(term.kind, TermKind::Modifier(kind) if kind != ModifierType::Untyped);
    let wanted = (term.damage_type.unwrap_or(weapon.damage_type), term.category);
    !is_bonus
        || term.critical == Some(true)
        || (term.damage_type.is_none() && term.category != DamageCategory::Persistent)
        || weapon.more_damage.iter().any(|part| (part.kind, part.category) == wanted)
}
