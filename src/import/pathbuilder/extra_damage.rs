//! The features that add to some strikes' damage, of which the file has only the name.

use super::{feats::has, strikes::WeaponFacts};
use crate::{
    import::{
        draft::{Draft, StrikeForm, add_damage, chosen_strikes},
        published,
    },
    rules::{
        ModifierType, Rank,
        character::{ChosenStrikes, ExtraDamage, NamedModifier, Stat, Strike, StrikeKind},
        dice::{DamageCategory, DamagePart, DamageType, Dice, Formula},
    },
};

/// Rage's damage: at first, with weapon specialization, and with greater specialization.
const INSTINCTS: [(&str, [i32; 3]); 9] = [
    ("animal", [2, 5, 12]),
    ("decay", [6, 10, 18]),
    ("dragon", [4, 8, 16]),
    ("elemental", [4, 6, 12]),
    ("fury", [3, 7, 13]),
    ("giant", [6, 10, 18]),
    ("ligneous", [6, 10, 18]),
    ("spirit", [3, 7, 13]),
    ("superstition", [3, 7, 13]),
];
const PLAIN_RAGE: i32 = 2;

/// `weapons` go with the first strikes on the sheet.
pub(super) fn apply(weapons: &[WeaponFacts], draft: &mut Draft) {
    add_sneak_attack(weapons, draft);
    add_precision_damage(weapons, draft);
    add_precise_strike(weapons, draft);
    let build = &draft.sheet.build;
    if has(draft, "Rage") || has(draft, "Barbarian Dedication") || build.class.contains("Barbarian")
    {
        add_rage(weapons, draft);
    }
    for (index, weapon) in weapons.iter().enumerate() {
        if let Some(when) = specialization(weapon, &draft.sheet.build.strikes[index], draft) {
            let strike = &mut draft.sheet.build.strikes[index];
            published::add_critical_specialization(strike, weapon.group, weapon.is_grievous, when);
        }
    }
}

/// Whether one of the features here accounts for the precision damage that the file lists.
pub(super) fn knows_precision(draft: &Draft) -> bool {
    ["Sneak Attack", "Hunter's Edge: Precision", "Precise Strike", "Strategic Strike"]
        .iter()
        .any(|name| has(draft, name))
}

/// The strikes, in each of their forms, that `is_for` takes.
fn strikes(
    weapons: &[WeaponFacts],
    draft: &Draft,
    is_for: impl Fn(&WeaponFacts, &Strike, StrikeKind) -> bool,
) -> Vec<ChosenStrikes> {
    let (build, is_for) = (&draft.sheet.build, &is_for);
    let forms = weapons.iter().zip(&build.strikes).flat_map(|(weapon, strike)| {
        StrikeForm::all_of(strike).filter(move |form| is_for(weapon, strike, form.kind))
    });
    chosen_strikes(&forms.collect::<Vec<_>>(), build)
}

fn reached(levels: &[i32], draft: &Draft) -> usize {
    levels.iter().filter(|&&level| level <= draft.level).count()
}

fn precision(formula: Formula) -> DamagePart {
    DamagePart { formula, kind: DamageType::Untyped, category: DamageCategory::Precision }
}

fn add_switch(name: &str, formula: Formula, chosen: Vec<ChosenStrikes>, draft: &mut Draft) {
    for strikes in chosen {
        let damage = precision(formula.clone()).into();
        draft.effect(name, false).damage.push(ExtraDamage { damage, strikes });
    }
}

fn is_sneaky(weapon: &WeaponFacts, strike: &Strike, draft: &Draft) -> bool {
    let largest = match weapon.category.as_str() {
        _ if !has(draft, "Ruffian Racket") => 0,
        "simple" => 8,
        "martial" | "advanced" => 6,
        _ => 0,
    };
    strike.agile || strike.finesse || strike.ranged || (1..=largest).contains(&sides(strike))
}

/// The weapon's die, as it is held.
fn sides(strike: &Strike) -> i32 {
    let own = strike.damage.as_ref().and_then(|damage| damage.dice().next());
    let two_hand = strike.two_hand.filter(|_| strike.in_two_hands);
    two_hand.map_or(own.map_or(0, |dice| dice.sides), |sides| sides.get())
}

fn add_sneak_attack(weapons: &[WeaponFacts], draft: &mut Draft) {
    let dice = if has(draft, "Sneak Attacker") {
        Dice::new(1, if draft.level >= 6 { 6 } else { 4 })
    } else if has(draft, "Sneak Attack") {
        Dice::new(reached(&[1, 5, 11, 17], draft), 6)
    } else {
        return;
    };
    let chosen = strikes(weapons, draft, |weapon, strike, _| is_sneaky(weapon, strike, draft));
    add_switch("Sneak Attack", dice.into(), chosen, draft);
}

fn add_precision_damage(weapons: &[WeaponFacts], draft: &mut Draft) {
    for (feature, name, levels, sides) in [
        ("Hunter's Edge: Precision", "Precision edge", &[1, 11, 19][..], 8),
        ("Strategic Strike", "Strategic Strike", &[1, 5, 9, 13, 17], 6),
    ] {
        if has(draft, feature) {
            let chosen = strikes(weapons, draft, |weapon, strike, _| {
                feature != "Strategic Strike" || is_sneaky(weapon, strike, draft)
            });
            add_switch(name, Dice::new(reached(levels, draft), sides).into(), chosen, draft);
        }
    }
    let all = draft.sheet.build.strikes.clone();
    for strike in all.iter().filter(|strike| strike.notes.contains("backstabber")) {
        let chosen = vec![ChosenStrikes { kind: None, names: vec![strike.key().into()] }];
        let damage = published::backstabber(strike.proficiency.item.get());
        add_switch("Backstabber", damage.into(), chosen, draft);
    }
    for name in ["Overdrive", "Implement's Empowerment", "Exploit Vulnerability"] {
        if has(draft, name) {
            draft.leave_out("Extra damage, which you can add as an effect", name);
        }
    }
}

/// A finisher's dice take the place of the flat damage. Before the remaster, both needed panache.
fn add_precise_strike(weapons: &[WeaponFacts], draft: &mut Draft) {
    if !has(draft, "Precise Strike") {
        return;
    }
    let amount = 1 + reached(&[1, 5, 9, 13, 17], draft);
    let is_precise = |strike: &Strike| !strike.ranged && (strike.agile || strike.finesse);
    let chosen =
        strikes(weapons, draft, |_, strike, kind| is_precise(strike) && kind == StrikeKind::Melee);
    let (flat, dice) = (amount as i32, Formula::from(Dice::new(amount, 6)));
    for strikes in chosen.clone() {
        let damage = precision(flat.into()).into();
        let is_always = has(draft, "Stylish Combatant");
        draft.effect("Precise Strike", is_always).damage.push(ExtraDamage { damage, strikes });
    }
    if let Ok(gain) = dice.plus(-flat) {
        add_switch("Precise Strike (finisher)", gain, chosen, draft);
    }
}

/// A gunslinger's, which is on every shot. Returns whether `part` is that.
pub(super) fn add_slingers_precision(
    part: &DamagePart,
    strike: &mut Strike,
    draft: &Draft,
) -> bool {
    let mut own = strike.damage.iter().flat_map(|damage| damage.parts());
    let is_it = has(draft, "Slinger's Precision")
        && strike.ranged
        && part.formula.dice_count() <= 1
        && !own.any(|part| part.category == DamageCategory::Precision);
    if is_it {
        let kind = strike.damage.as_ref().map(|damage| damage.parts()[0].kind).unwrap_or_default();
        add_damage(&mut strike.damage, DamagePart { kind, ..part.clone() });
    }
    is_it
}

fn add_rage(weapons: &[WeaponFacts], draft: &mut Draft) {
    let names_it = |instinct: &str| {
        let mut feats = draft.sheet.build.feats.iter().map(|feat| feat.name.to_lowercase());
        feats.any(|feat| feat.contains(instinct) && feat.contains("instinct"))
    };
    let is_barbarian = draft.sheet.build.class.contains("Barbarian");
    let step = if is_barbarian { reached(&[7, 15], draft) } else { 0 };
    let instinct = INSTINCTS.into_iter().find(|(name, _)| names_it(name));
    if instinct.is_none() && step > 0 {
        let text = "Rage adds 2 damage here. The barbarian’s instinct may raise that.";
        draft.doubt(text, [Stat::Damage.into()]);
    }
    let (instinct, damage) = instinct
        .filter(|_| is_barbarian || has(draft, "Instinct Ability"))
        .map_or(("", PLAIN_RAGE), |(name, damage)| (name, damage[step]));
    // Two instincts raise the damage of their own weapons alone.
    let is_its_own = |weapon: &WeaponFacts, strike: &Strike| match instinct {
        "animal" => weapon.category == "unarmed" && (strike.key() != "Fist" || sides(strike) >= 10),
        "giant" => weapon.is_oversized,
        _ => true,
    };
    let plain = |weapon: &WeaponFacts, strike: &Strike| !is_its_own(weapon, strike);
    if damage == PLAIN_RAGE {
        add_rage_damage("Rage", [damage, 0], |_, _| true, weapons, draft);
    } else {
        add_rage_damage("Rage", [damage, 0], is_its_own, weapons, draft);
        add_rage_damage("Rage", [PLAIN_RAGE, 0], plain, weapons, draft);
    }
    // The file gives a weapon's size only if the player has put it in the name.
    if instinct == "giant" && !weapons.iter().any(|weapon| weapon.is_oversized) {
        let is_wielded = |weapon: &WeaponFacts, _: &Strike| weapon.category != "unarmed";
        add_rage_damage(
            "Rage, with an oversized weapon",
            [damage, PLAIN_RAGE],
            is_wielded,
            weapons,
            draft,
        );
        let text = "A giant’s Rage needs an oversized weapon, and the file does not say which is. \
            It has a switch of its own.";
        draft.doubt(text, [Stat::Damage.into()]);
    }
    if !is_barbarian && has(draft, "Barbarian Dedication") {
        let penalty = NamedModifier::new("", vec![Stat::Ac.into()], ModifierType::Untyped, -1);
        draft.effect("Rage", false).modifiers.push(penalty);
    }
    published::complete_rage(draft);
}

/// Adds what `damage` is above the `counted` part of it. Both are halved for an agile strike.
fn add_rage_damage(
    effect: &str,
    [damage, counted]: [i32; 2],
    is_for: impl Fn(&WeaponFacts, &Strike) -> bool,
    weapons: &[WeaponFacts],
    draft: &mut Draft,
) {
    let throws = has(draft, "Raging Thrower");
    for (is_agile, value) in [(false, damage - counted), (true, damage / 2 - counted / 2)] {
        let chosen = strikes(weapons, draft, |weapon, strike, kind| {
            let reaches = kind == StrikeKind::Melee || (throws && strike.thrown.is_some());
            reaches && strike.agile == is_agile && is_for(weapon, strike)
        });
        for strikes in chosen {
            let bonus =
                NamedModifier::new("", vec![Stat::Damage.into()], ModifierType::Untyped, value);
            draft.effect(effect, false).modifiers.push(NamedModifier { strikes, ..bonus });
        }
    }
}

/// When a class feature gives the strike its critical specialization: blank for always.
fn specialization(weapon: &WeaponFacts, strike: &Strike, draft: &Draft) -> Option<&'static str> {
    const OFF_GUARD: &str = "target off guard";
    let (rank, is_unarmed) = (strike.proficiency.rank, weapon.category == "unarmed");
    let is_swashbuckler = draft.sheet.build.class.contains("Swashbuckler");
    let features = [
        ("Fighter Weapon Mastery", rank >= Rank::Master, ""),
        ("Gunslinger Weapon Mastery", ["crossbow", "firearm"].contains(&weapon.group), ""),
        ("Expert Strikes", is_unarmed, ""),
        ("Brawling Focus", weapon.group == "brawling", ""),
        ("Weapon Expertise", is_swashbuckler && rank >= Rank::Expert, ""),
        ("Brutality", !strike.ranged, "rage"),
        ("Ranger Weapon Expertise", weapon.category != "advanced", "hunted prey"),
        ("Weapon Tricks", strike.agile || strike.finesse, OFF_GUARD),
        ("Ruffian Racket", !is_unarmed && is_sneaky(weapon, strike, draft), OFF_GUARD),
    ];
    features.into_iter().find(|&(name, fits, _)| fits && has(draft, name)).map(|(.., when)| when)
}
