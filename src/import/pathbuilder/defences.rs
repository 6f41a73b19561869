//! A weakness, which the file lists among the resistances.

use super::feats::has;
use crate::{import::draft::Draft, rules::character::Defence};

/// A warrior of legend is weak to one type of physical damage, which is among their features.
pub(super) fn find_cursed_weakness(draft: &mut Draft) {
    const TYPES: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
    if !draft.sheet.build.class.contains("Warrior of Legend")
        && !has(draft, "Warrior of Legend Dedication")
    {
        return;
    }
    let value = (draft.level / 2).max(1);
    let build = &mut draft.sheet.build;
    let is_listed = |to: &&str| build.defences.resistances.contains(&Defence::new(*to, value));
    match TYPES.into_iter().find(|to| build.has_feat(to)).or(TYPES.into_iter().find(is_listed)) {
        Some(to) => {
            build.defences.resistances.retain(|resistance| !resistance.to.eq_ignore_ascii_case(to));
            build.defences.weaknesses.push(Defence::new(to, value));
        }
        None => draft.doubt("The file does not name the cursed weakness. Add it under Edit.", []),
    }
}
