//! The few feats and features that change a number, of which the file has only the name.

use crate::{
    import::{
        draft::{Draft, StrikeForm, chosen_strikes},
        published,
    },
    rules::{
        Check, ModifierType, Rank, Skill,
        character::{
            Attribute, ChosenStrikes, ExtraDamage, NamedModifier, Scope, Stat, Strike, StrikeKind,
        },
        dice::{DamageCategory, DamagePart, DamageType, Dice, Formula},
    },
};

/// Circumstance bonuses: the feat, what to, the bonus and a master's, and when. All but those
/// to initiative arrive switched off.
const BONUSES: [(&str, &str, [i32; 2], &str); 16] = [
    ("Incredible Initiative", "initiative", [2, 2], ""),
    ("Battlefield Surveyor", "initiative", [2, 2], "with Perception"),
    ("Elven Instincts", "initiative", [2, 2], "with Perception"),
    ("Ageless Patience", "skills perception", [2, 2], "taking twice as long"),
    ("Cooperative Nature", "all_checks", [4, 4], "to Aid"),
    ("Forlorn", "saves", [1, 1], "against emotion effects"),
    ("Intimidating Prowess", "intimidation", [1, 1], "looming over the target"),
    ("Keen Eyes", "perception", [2, 2], "seeking the hidden within 30 feet"),
    ("Natural Medicine", "nature", [2, 2], "treating wounds in the wild"),
    ("Oddity Identification", "occultism", [2, 2], "identifying magic of the mind"),
    ("Nimble Dodge", "ac", [2, 2], "as a reaction to one attack"),
    ("Specialty Crafting", "crafting", [1, 2], "in the specialty"),
    ("Stylish Combatant", "skills", [1, 1], "with the bravado trait"),
    ("Terrain Expertise", "survival", [1, 1], "in the terrain"),
    ("Virtuosic Performer", "performance", [1, 2], "in the specialty"),
    ("Watchful Halfling", "perception", [2, 2], "sensing an enchantment"),
];
/// Each gives the level, or nearly, to untrained skills.
const IMPROVISERS: [&str; 3] = ["Untrained Improvisation", "Clever Improviser", "Eclectic Skill"];
/// Rage's damage: at first, with weapon specialization, and with greater specialization.
const INSTINCTS: [(&str, [i32; 3]); 7] = [
    ("animal", [2, 5, 12]),
    ("dragon", [4, 8, 16]),
    ("elemental", [4, 6, 12]),
    ("fury", [3, 7, 13]),
    ("giant", [6, 10, 18]),
    ("spirit", [3, 7, 13]),
    ("superstition", [3, 7, 13]),
];

/// Whether there is a feat of this name, with or without a choice after it.
fn has(draft: &Draft, name: &str) -> bool {
    let is_it = |feat: &String| {
        feat.strip_prefix(name)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(':') || rest.starts_with(" ("))
    };
    draft.sheet.build.feats.iter().map(|feat| &feat.name).any(is_it)
}

/// After the strikes are read.
pub(super) fn apply(draft: &mut Draft) {
    for (name, to, values, when) in BONUSES {
        if has(draft, name) {
            add_bonus(name, to, values, when, draft);
        }
    }
    if draft.can_parry() {
        add_bonus("Parry", "ac", [1, 1], "parrying", draft);
    }
    draft.sheet.build.untrained_improvisation = IMPROVISERS.iter().any(|name| has(draft, name));
    // At any other level the two agree.
    if draft.sheet.build.untrained_improvisation && [2, 5, 6].contains(&draft.level) {
        let untrained = draft
            .sheet
            .build
            .skills()
            .filter(|skill| draft.sheet.build.proficiency(skill).rank == Rank::Untrained);
        let about: Vec<_> = untrained.map(Scope::from).collect();
        draft.doubt("Untrained Improvisation is counted as in the remaster. The older feat gives half the level.", about);
    }
    add_precision_damage(draft);
    ease_multiple_attacks(draft);
    if has(draft, "Rage")
        || has(draft, "Barbarian Dedication")
        || draft.sheet.build.class.contains("Barbarian")
    {
        add_rage(draft);
    }
}

fn add_bonus(name: &str, to: &str, [usual, masterly]: [i32; 2], when: &str, draft: &mut Draft) {
    let to: Vec<Scope> = to.split(' ').filter_map(|key| key.to_owned().try_into().ok()).collect();
    let is_master = |check: &Check| draft.sheet.build.proficiency(check).rank >= Rank::Master;
    let looms =
        draft.attribute(Attribute::Strength) >= 5 && is_master(&Check::Skill(Skill::Intimidation));
    let value = match &to[..] {
        _ if name == "Intimidating Prowess" && looms => 2,
        [Scope::Check(check)] if is_master(check) => masterly,
        _ => usual,
    };
    let off = to != [Stat::Initiative.into()];
    let modifier = NamedModifier::new(name, to, ModifierType::Circumstance, value);
    draft.sheet.build.modifiers.push(NamedModifier { off, when: when.into(), ..modifier });
}

/// The strikes, in each of their forms, that `is_for` takes.
fn strikes(draft: &Draft, is_for: impl Fn(&Strike, StrikeKind) -> bool) -> Vec<ChosenStrikes> {
    let build = &draft.sheet.build;
    let is_for = &is_for;
    let forms = build.strikes.iter().flat_map(|strike| {
        StrikeForm::all_of(strike).filter(move |form| is_for(strike, form.kind))
    });
    chosen_strikes(&forms.collect::<Vec<_>>(), build)
}

fn add_precision_damage(draft: &mut Draft) {
    let reached = |levels: &[i32], draft: &Draft| {
        levels.iter().filter(|&&level| level <= draft.level).count()
    };
    let is_sneaky = |strike: &Strike, _| strike.agile || strike.finesse || strike.ranged;
    if has(draft, "Sneak Attack") {
        let is_ruffian = has(draft, "Ruffian Racket");
        let is_small = |strike: &Strike| {
            strike
                .damage
                .as_ref()
                .and_then(|damage| damage.dice().next())
                .is_some_and(|dice| dice.sides <= 6)
        };
        let chosen = strikes(draft, |strike, kind| {
            is_sneaky(strike, kind) || (is_ruffian && is_small(strike))
        });
        add_precision(
            "Sneak Attack",
            Dice::new(reached(&[1, 5, 11, 17], draft), 6).into(),
            chosen,
            draft,
        );
    } else if has(draft, "Sneak Attacker") {
        let dice = Dice::new(1, if draft.level >= 6 { 6 } else { 4 });
        add_precision("Sneak Attack", dice.into(), strikes(draft, is_sneaky), draft);
    }
    if has(draft, "Hunter's Edge: Precision") {
        let dice = Dice::new(reached(&[1, 11, 19], draft), 8);
        add_precision("Precision edge", dice.into(), vec![ChosenStrikes::default()], draft);
    }
    for strike in draft
        .sheet
        .build
        .strikes
        .clone()
        .iter()
        .filter(|strike| strike.notes.contains("backstabber"))
    {
        let chosen = vec![ChosenStrikes { kind: None, names: vec![strike.key().into()] }];
        add_precision(
            "Backstabber",
            published::backstabber(strike.proficiency.item.get()).into(),
            chosen,
            draft,
        );
    }
    for name in [
        "Precise Strike",
        "Strategic Strike",
        "Overdrive",
        "Implement's Empowerment",
        "Exploit Vulnerability",
    ] {
        if has(draft, name) {
            draft.leave_out("Extra damage, which you can add as an effect", name);
        }
    }
}

fn add_precision(name: &str, formula: Formula, chosen: Vec<ChosenStrikes>, draft: &mut Draft) {
    let part =
        DamagePart { formula, kind: DamageType::Untyped, category: DamageCategory::Precision };
    for strikes in chosen {
        draft.effect(name, false).damage.push(ExtraDamage { damage: part.clone().into(), strikes });
    }
}

fn ease_multiple_attacks(draft: &mut Draft) {
    let eased = |name, by| {
        NamedModifier::new(name, vec![Stat::MultipleAttack.into()], ModifierType::Circumstance, by)
    };
    if has(draft, "Hunter's Edge: Flurry") {
        let by = if has(draft, "Masterful Hunter") { 3 } else { 2 };
        draft
            .effect("Flurry", false)
            .modifiers
            .push(NamedModifier { when: "hunted prey".into(), ..eased("", by) });
    }
    if has(draft, "Agile Grace") {
        for strike in draft.sheet.build.strikes.iter_mut().filter(|strike| strike.agile) {
            strike.modifiers.push(eased("Agile Grace", 1));
        }
    }
}

fn add_rage(draft: &mut Draft) {
    let names_it = |instinct: &str| {
        let mut feats = draft.sheet.build.feats.iter().map(|feat| feat.name.to_lowercase());
        feats.any(|feat| feat.contains(instinct) && feat.contains("instinct"))
    };
    let is_barbarian = draft.sheet.build.class.contains("Barbarian");
    let step = [7, 15].into_iter().filter(|&level| is_barbarian && level <= draft.level).count();
    let instinct = INSTINCTS.into_iter().find(|(name, _)| names_it(name));
    let damage = instinct
        .filter(|_| is_barbarian || has(draft, "Instinct Ability"))
        .map_or(2, |(_, damage)| damage[step]);
    if instinct.is_none() && step > 0 {
        draft.doubt(
            "Rage adds 2 damage here. The barbarian’s instinct may raise that.",
            [Stat::Damage.into()],
        );
    }
    let throws = has(draft, "Raging Thrower");
    for (is_agile, value) in [(false, damage), (true, damage / 2)] {
        let is_for = |strike: &Strike, kind| {
            strike.agile == is_agile
                && (kind == StrikeKind::Melee || (throws && strike.thrown.is_some()))
        };
        for strikes in strikes(draft, is_for) {
            let modifier =
                NamedModifier::new("", vec![Stat::Damage.into()], ModifierType::Untyped, value);
            draft.effect("Rage", false).modifiers.push(NamedModifier { strikes, ..modifier });
        }
    }
    published::complete_rage(draft);
}
