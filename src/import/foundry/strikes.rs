//! Turns weapons into strikes, with all that rules add to their attack and damage.

use super::{
    arsenal, blasts, damage,
    engine::{Engine, Truth},
    statistics::terms_of,
    switches::{self, Switches},
    terms::{self, RuleTerm, Statistic, TermKind},
    weapon::{Weapon, WeaponKind},
};
use crate::{
    import::{
        draft::{Draft, StrikeForm, add_damage},
        published,
    },
    rules::{
        ModifierType, Ranged, Rank,
        character::{
            Attribute, ChosenStrikes, NamedModifier, Proficiency, Stat, Strike, StrikeKind,
        },
        dice::{DamageCategory, DamagePart},
    },
};

pub(super) fn read(engine: &Engine<'_>, switches: &mut Switches, draft: &mut Draft) {
    let mut weapons = arsenal::weapons(engine, draft);
    weapons.extend(blasts::weapons(engine, draft));
    for mut weapon in weapons {
        if engine.is_spent() {
            return;
        }
        let statistic = weapon.statistic(engine, Stat::Damage, None);
        damage::alter_dice(engine, &mut weapon, &statistic, draft);
        let mut strike = plain_strike(&weapon, draft);
        add_terms(engine, &weapon, &mut strike, switches, draft);
        add_magic(engine, &weapon, &mut strike, draft);
        if weapon.rank == Rank::Untrained && may_hide_training(engine) {
            let text = format!(
                "No training was found for {}. A feat or a deity may give it.",
                weapon.name
            );
            draft.doubt(text, [Stat::Attack.into()]);
        }
        draft.sheet.build.strikes.push(strike);
    }
}

/// Property runes, materials and critical specialization.
pub(super) fn add_magic(
    engine: &Engine<'_>,
    weapon: &Weapon,
    strike: &mut Strike,
    draft: &mut Draft,
) {
    published::add_runes(strike, &weapon.runes, draft);
    for material in &weapon.materials {
        material.add_to_strike(strike, draft);
    }
    let (options, mut truth) = (weapon.options(engine), Truth::No);
    for rule in engine.rules("CriticalSpecialization") {
        match engine.test(rule, &[&options]) {
            None => rule.not_understood(&[Stat::Damage.into()], draft),
            Some(Truth::No) => {}
            Some(_) if rule.at("alternate").flag() == Some(true) || weapon.group.is_empty() => {
                draft.leave_out("Other effects of a critical hit", rule.item.name())
            }
            Some(by_this) => truth = truth.or(by_this),
        }
    }
    if let Some(when) = truth.circumstances() {
        let is_grievous = weapon.runes.iter().any(|rune| rune == "grievous");
        let when = switches::in_words(&when);
        published::add_critical_specialization(strike, &weapon.group, is_grievous, &when);
    }
}

/// Files from Foundry 9 and before have no rules for some training, and a cleric's needs a deity.
fn may_hide_training(engine: &Engine<'_>) -> bool {
    !engine.actor.whole.at("system").exists()
        || (engine.has("class:cleric") && !engine.has("deity"))
}

fn plain_strike(weapon: &Weapon, draft: &mut Draft) -> Strike {
    let is_nimble = weapon.is_ranged() && !weapon.has("brutal");
    let usual = if is_nimble { Attribute::Dexterity } else { Attribute::Strength };
    let item =
        draft.limited(&weapon.name, weapon.potency.max(weapon.item_bonus), &[Stat::Attack.into()]);
    // The sheet knows three grades of striking, and a mythic rune is a fourth.
    let striking = Ranged::new(if weapon.sides == 0 { 0 } else { weapon.striking });
    let beyond = if weapon.sides == 0 { 0 } else { weapon.striking - striking.get() };
    let mut strike = Strike {
        name: weapon.name.clone(),
        imported_as: draft.strike_key(&weapon.plain_name()),
        attribute: weapon.attribute.unwrap_or(usual),
        proficiency: Proficiency { item, ..Proficiency::of(weapon.rank) },
        strength_damage: !weapon.is_ranged(),
        striking,
        ranged: weapon.is_ranged(),
        ..Strike::default()
    };
    let own = Weapon { dice: weapon.dice + beyond, ..weapon.clone() }.own_damage();
    for part in own.into_iter().chain(weapon.more_damage.iter().cloned()) {
        add_damage(&mut strike.damage, part);
    }
    for name in &weapon.traits {
        published::add_trait(&mut strike, name, weapon.hands_held != 1);
    }
    strike.in_two_hands = weapon.hands_held == 2 && strike.two_hand.is_some();
    if weapon.is_ranged() {
        strike.add_trait(&format!("range {} ft", weapon.range));
    }
    if weapon.is_oversized {
        strike.add_trait("oversized (Clumsy 1 while wielded)");
    }
    strike
}

/// What always counts goes on the strike, and the rest under a switch.
pub(super) fn add_terms(
    engine: &Engine<'_>,
    weapon: &Weapon,
    strike: &mut Strike,
    switches: &mut Switches,
    draft: &mut Draft,
) {
    let usual = terms_by_stat(engine, weapon, strike, draft);
    let thrown = weapon.when_thrown().filter(|_| strike.thrown.is_some());
    let thrown = thrown.map(|thrown| {
        let mut as_thrown = Strike {
            attribute: Attribute::Dexterity,
            finesse: false,
            ranged: true,
            damage_attribute: None,
            ..strike.clone()
        };
        terms_by_stat(engine, &thrown, &mut as_thrown, draft)
    });
    let own_kind = if strike.ranged { StrikeKind::Ranged } else { StrikeKind::Melee };
    let forms =
        [Some((own_kind, &usual)), thrown.as_ref().map(|terms| (StrikeKind::Ranged, terms))];
    for (kind, found) in forms.into_iter().flatten() {
        for entry @ (stat, term) in found {
            let is_shared = thrown
                .as_ref()
                .is_none_or(|thrown| thrown.contains(entry) && usual.contains(entry));
            if term.when.is_empty() && is_shared && kind != own_kind {
                continue;
            }
            if term.critical == Some(true) && !(term.when.is_empty() && is_shared) {
                tell_of_critical_damage(term, strike, draft);
            } else if !term.when.is_empty() || !(is_shared || term.is_modifier()) {
                let form = StrikeForm { key: strike.key().into(), kind };
                switches.add_to_strike(term.clone(), *stat, form);
            } else if term.is_modifier() {
                let strikes =
                    ChosenStrikes { kind: (!is_shared).then_some(kind), names: Vec::new() };
                strike
                    .modifiers
                    .push(NamedModifier { strikes, ..term.as_modifier(vec![(*stat).into()]) });
            } else {
                add_extra_damage(term, weapon, strike, draft);
            }
        }
    }
}

/// A switch cannot add to critical hits alone, so such a hit says what to add.
fn tell_of_critical_damage(term: &RuleTerm, strike: &mut Strike, draft: &mut Draft) {
    let when = switches::in_words(&term.when);
    let when = if when.is_empty() { when } else { format!(" ({when})") };
    let words = format!("{}{when}: {} more.", term.name, term.as_damage());
    let text = &mut strike.critical_hit.text;
    if !text.contains(&words) {
        *text = format!("{text} {words}").trim().into();
    }
    if term.when.iter().all(|one| one.is_on == Some(true)) {
        let reason = format!("What {} adds to a critical hit is not counted", term.name);
        draft.doubt_about(&reason, &[Stat::Damage.into()]);
    }
}

fn add_extra_damage(term: &RuleTerm, weapon: &Weapon, strike: &mut Strike, draft: &mut Draft) {
    let part =
        DamagePart { kind: term.damage_type.unwrap_or(weapon.damage_type), ..term.as_damage() };
    if term.critical == Some(true) {
        return add_damage(&mut strike.on_critical, part);
    }
    if term.critical == Some(false) && part.category != DamageCategory::Splash {
        let text = format!(
            "The damage from {} should not be doubled on a critical hit, and is.",
            term.name
        );
        draft.doubt(text, [Stat::Damage.into()]);
    }
    add_damage(&mut strike.damage, part);
}

/// Sets the attributes that rules put in place of the strike's own.
fn terms_by_stat(
    engine: &Engine<'_>,
    weapon: &Weapon,
    strike: &mut Strike,
    draft: &mut Draft,
) -> Vec<(Stat, RuleTerm)> {
    let [own, dexterity] = [strike.attribute, Attribute::Dexterity].map(|one| draft.attribute(one));
    let attribute =
        if strike.finesse && dexterity > own { Attribute::Dexterity } else { strike.attribute };
    let mut attack = weapon.statistic(engine, Stat::Attack, Some(attribute));
    attack.counted.push(RuleTerm::of_attribute(attribute, draft.attribute(attribute)));
    if weapon.potency > 0 {
        attack.counted.push(RuleTerm::item_bonus("Potency", "weapon-potency", weapon.potency));
    }
    let mut built_in = Vec::new();
    let is_braced =
        weapon.kind == WeaponKind::StatBlock || draft.attribute(Attribute::Strength) >= 2;
    if weapon.has("kickback") && !is_braced {
        let kind = TermKind::Modifier(ModifierType::Circumstance);
        built_in.push(RuleTerm::new("Kickback", "kickback", kind, -2));
    }
    for tag in weapon.tags.iter().filter(|tag| ["improvised", "shoddy"].contains(&tag.as_str())) {
        built_in.push(RuleTerm::new(tag, tag, TermKind::Modifier(ModifierType::Item), -2));
    }
    let mut on_attack = terms_of(engine, &attack, built_in, draft);
    let trained = draft.trained_bonus(weapon.rank);
    if let Some(better) = terms::settle(&mut on_attack, draft.attribute(attribute), trained) {
        strike.attribute = better;
    }
    let eased = eased_multiple_attacks(engine, &attack, strike, draft);

    let from_strength = draft.stats().damage_attribute(strike).map(|(_, modifier)| modifier.value);
    let mut damage =
        weapon.statistic(engine, Stat::Damage, from_strength.map(|_| Attribute::Strength));
    damage
        .counted
        .extend(from_strength.map(|value| RuleTerm::of_attribute(Attribute::Strength, value)));
    let mut on_damage = damage::terms(engine, weapon, &damage, draft);
    match terms::settle(&mut on_damage, from_strength.unwrap_or(0), 0) {
        Some(better) if strike.ranged => {
            let gain = draft.attribute(better) - from_strength.unwrap_or(0);
            on_damage.push(RuleTerm::new(better.short(), "attribute", terms::UNTYPED, gain));
        }
        better => strike.damage_attribute = better,
    }
    let by_stat =
        [(Stat::Attack, on_attack), (Stat::MultipleAttack, eased), (Stat::Damage, on_damage)];
    by_stat
        .into_iter()
        .flat_map(|(stat, found)| found.into_iter().map(move |term| (stat, term)))
        .collect()
}

/// Each rule offers another penalty, and the best counts: so they are bonuses of one type.
fn eased_multiple_attacks(
    engine: &Engine<'_>,
    attack: &Statistic,
    strike: &Strike,
    draft: &mut Draft,
) -> Vec<RuleTerm> {
    let mut found = Vec::new();
    for rule in engine.selecting("MultipleAttackPenalty", &attack.domains) {
        let Some(when) = terms::circumstances(engine, rule, attack, draft) else { continue };
        match engine.number(rule, rule.at("value"), &[&attack.options]) {
            Some(penalty) if penalty > strike.multiple_attack_penalty() => {
                let (kind, gain) = (
                    TermKind::Modifier(ModifierType::Circumstance),
                    penalty - strike.multiple_attack_penalty(),
                );
                found.push(RuleTerm {
                    when,
                    ..RuleTerm::new(rule.name(), &rule.slug(), kind, gain)
                });
            }
            Some(_) => {}
            None => terms::not_counted(rule, &when, attack, draft),
        }
    }
    found
}
