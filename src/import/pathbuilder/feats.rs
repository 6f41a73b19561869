//! The few feats and features that change a number, of which the file has only the name.

use crate::{
    import::draft::Draft,
    rules::{
        Check, ModifierType, Rank, Skill,
        character::{Attribute, NamedModifier, Scope, Stat},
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

/// Whether there is a feat of this name, with or without a choice after it.
pub(super) fn has(draft: &Draft, name: &str) -> bool {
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
    ease_multiple_attacks(draft);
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
