//! Every weapon and unarmed attack that a character has, as rules leave it.

use super::{
    actor::{ActorItem, Carried, slug},
    alterations,
    engine::{ChangeMode, Engine, RuleElement},
    weapon::{FIST_ID, Weapon, WeaponKind, sides},
};
use crate::{
    import::{
        draft::{Draft, rank},
        published::{KnownWeapon, Material},
    },
    rules::{Rank, character::Stat, dice::DamageType},
};

pub(super) fn weapons(engine: &Engine<'_>, draft: &mut Draft) -> Vec<Weapon> {
    let mut weapons = Vec::new();
    for item in engine.actor.all("weapon").filter(|item| !item.is_handwraps()) {
        let weapon = Weapon::of_item(engine, item);
        let usage = item.at("meleeUsage");
        let melee = usage.exists().then(|| weapon.melee_usage(usage));
        weapons.push(weapon);
        weapons.extend(melee);
    }
    for shield in engine.actor.items.iter().filter(|item| item.is_shield()) {
        weapons.extend(integrated(engine, *shield));
    }
    granted(engine, &mut weapons, draft);
    if !weapons.iter().any(|weapon| weapon.id == FIST_ID) {
        weapons.push(Weapon::fist());
    }
    let handwraps: Vec<_> = engine.actor.all("weapon").filter(|item| item.is_handwraps()).collect();
    let is_working =
        |item: &&ActorItem<'_>| item.carried == Carried::InUse && !item.is_uninvested();
    let working = handwraps.iter().filter(is_working).max_by_key(|item| item.rune("potency"));
    if let (Some(idle), None) = (handwraps.first(), working) {
        draft.leave_out("The magic of what is not invested", idle.name());
    }
    for weapon in &mut weapons {
        if !engine.spend(5_000) {
            break;
        }
        if let Some(&handwraps) = working.filter(|_| weapon.category == "unarmed") {
            weapon.take_runes(handwraps);
        }
        // An alteration may ask for the rank, and may change the group that the rank goes by.
        weapon.rank = best_rank(engine, weapon, draft);
        alter(engine, weapon, draft);
        set_runes(engine, weapon, draft);
        weapon.rank = best_rank(engine, weapon, draft);
    }
    weapons
}

/// The blade or spike that is part of some shields, such as `integrated-1d6-s`.
fn integrated(engine: &Engine<'_>, shield: ActorItem<'_>) -> Option<Weapon> {
    let mut parts = shield.traits().find_map(|one| one.strip_prefix("integrated-1"))?.split('-');
    let runes = shield.at("traits.integrated.runes");
    Some(Weapon {
        category: "martial".into(),
        group: "shield".into(),
        traits: Vec::new(),
        sides: sides(parts.next()?),
        damage_type: DamageType::read(parts.next()?)?,
        potency: runes.at("potency").or_zero(),
        striking: runes.at("striking").or_zero(),
        ..Weapon::of_item(engine, shield)
    })
}

fn granted(engine: &Engine<'_>, weapons: &mut Vec<Weapon>, draft: &mut Draft) {
    let about = [Stat::Attack.into(), Stat::Damage.into()];
    let mut granted: Vec<Weapon> = Vec::new();
    for rule in engine.rules("Strike") {
        let when = engine.test(rule, &[]).and_then(|truth| truth.circumstances());
        // An attack that a rage or a stance gives is listed whether or not that is on.
        let is_listed = match when {
            Some(when) if when.iter().all(|one| one.effect().is_some()) => true,
            Some(when) if when.iter().any(|one| one.option.starts_with("holding:")) => false,
            _ => engine.applies(rule, &[], &about, draft),
        };
        match Weapon::of_rule(engine, rule) {
            _ if !is_listed => {}
            Some(weapon) => {
                granted.retain(|old| old.slug != weapon.slug);
                granted.push(weapon);
            }
            None => rule.not_understood(&about, draft),
        }
    }
    // A stance's rules are in its effect, which the file has only while the stance is on.
    for feat in engine.actor.all("feat") {
        if let Some(attack) = KnownWeapon::of_stance(&feat.slug()).map(Weapon::unarmed)
            && !granted.iter().any(|old| old.slug == attack.slug)
        {
            granted.push(attack);
        }
    }
    weapons.append(&mut granted);
}

/// Each rule sees the weapon as those before it have left it.
pub(super) fn alter(engine: &Engine<'_>, weapon: &mut Weapon, draft: &mut Draft) {
    let about = [Stat::Damage.into()];
    let mut options = weapon.options(engine);
    let kind = if weapon.kind == WeaponKind::StatBlock { "melee" } else { "weapon" };
    let alterations = alterations::aimed_at(engine, kind, &weapon.id);
    for rule in alterations.into_iter().chain(engine.rules("AdjustStrike")) {
        rule.is_read.set(true);
        let property = alterations::property(rule);
        let about = if changes_a_number(engine, rule, property) { &about[..] } else { &[] };
        let is_for_it = engine.defines(rule, &[&options]).unwrap_or_else(|| {
            rule.not_understood(about, draft);
            false
        });
        if !is_for_it
            || property == "description"
            || !engine.applies(rule, &[&options], about, draft)
            || !engine.spend(200)
        {
            continue;
        }
        let mut change =
            |number| alterations::change(engine, rule, number, &[&options], about, draft);
        match (property, rule.mode()) {
            ("traits" | "weapon-traits", _) => {
                alterations::change_list(engine, rule, &mut weapon.traits)
            }
            ("other-tags", _) => alterations::change_list(engine, rule, &mut weapon.tags),
            ("property-runes", _) => match alterations::word_of(engine, rule) {
                Some(rune) => weapon.runes.push(slug(&rune)),
                None => rule.not_understood(about, draft),
            },
            ("materials" | "material-type", _) => {
                weapon.materials.extend(Material::read(&engine.text(rule, "value")))
            }
            ("category", _) => weapon.category = engine.text(rule, "value"),
            ("group", _) => weapon.group = engine.text(rule, "value"),
            ("damage-type", _) => {
                let changed = DamageType::read(&engine.text(rule, "value"));
                weapon.damage_type = changed.unwrap_or(weapon.damage_type);
            }
            ("damage-dice-faces", Some(ChangeMode::Override)) => change(&mut weapon.sides),
            ("damage-dice-faces", Some(ChangeMode::Downgrade)) => weapon.step_down(),
            ("damage-dice-faces", _) => weapon.step_up(),
            ("damage-dice-number", _) => change(&mut weapon.dice),
            ("potency", _) => change(&mut weapon.potency),
            ("striking", _) => change(&mut weapon.striking),
            ("range-increment", _) if weapon.is_ranged() => change(&mut weapon.range),
            ("bulk", _) => rule.not_understood(&[], draft),
            _ if about.is_empty() => {}
            _ => rule.not_understood(about, draft),
        }
        options = weapon.options(engine);
    }
}

fn set_runes(engine: &Engine<'_>, weapon: &mut Weapon, draft: &mut Draft) {
    for (key, stat) in [("WeaponPotency", Stat::Attack), ("Striking", Stat::Damage)] {
        let statistic = weapon.statistic(engine, stat, None);
        let grade = if stat == Stat::Attack { &mut weapon.potency } else { &mut weapon.striking };
        for rule in engine.selecting(key, &statistic.domains) {
            if engine.applies(rule, &[&statistic.options], statistic.about(), draft) {
                match engine.number(rule, rule.at("value"), &[]) {
                    Some(value) => *grade = value.max(*grade),
                    None => rule.not_understood(statistic.about(), draft),
                }
            }
        }
    }
}

/// A property that is not known may.
fn changes_a_number(engine: &Engine<'_>, rule: &RuleElement<'_>, property: &str) -> bool {
    const TRAITS: &str =
        "agile deadly fatal finesse kickback propulsive scatter tearing thrown two-hand venomous";
    const OTHERS: &str = "bulk damage-type description group hardness hp-max material-type materials name \
        other-tags range-increment range-max rarity reload";
    match property {
        "traits" | "weapon-traits" => {
            TRAITS.split(' ').any(|one| engine.text(rule, "value").starts_with(one))
        }
        _ => !OTHERS.split(' ').any(|other| other == property),
    }
}

fn best_rank(engine: &Engine<'_>, weapon: &Weapon, draft: &mut Draft) -> Rank {
    let options = weapon.options(engine);
    let mut best = engine
        .values
        .rank(&weapon.category)
        .max(engine.values.rank(&format!("weapon-group-{}", weapon.group)));
    for base in weapon.bases() {
        best = best.max(engine.values.rank(&format!("weapon-base-{base}")));
        if engine.has(&format!("deity:primary:favored-weapon:{base}")) {
            let stated = engine.values.number("flags.pf2e.favoredWeaponRank").unwrap_or(0);
            best = best.max(rank(stated.max(engine.has("class:cleric").into())));
        }
    }
    alterations::best_rank(engine, best, &options, Stat::Attack, draft)
}
