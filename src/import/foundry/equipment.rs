//! A character's armour, and the runes on any gear.

use super::{Actor, ranks::Ranks};
use crate::{
    import::{
        Node,
        draft::{Draft, HAMPERED, modifier_of_score, rune_grade, skill_targets},
    },
    rules::{
        Bonus, ModifierType, Ranged, Rank, Skill,
        character::{Attribute, NamedModifier, Proficiency, Stat},
    },
};

pub(super) fn read(actor: Actor<'_>, ranks: &Ranks, draft: &mut Draft) {
    match worn_armor(actor) {
        Some(armor) => wear(actor, armor, ranks.get(category(armor)), draft),
        None => draft.sheet.build.armor.rank = ranks.get("unarmored"),
    }
}

pub(super) fn category(armor: Actor<'_>) -> &str {
    armor.system.first_of(&["category", "armorType"]).text()
}

pub(super) fn worn_armor(actor: Actor<'_>) -> Option<Actor<'_>> {
    actor.all("armor").find(|&armor| {
        armor.is_in_use()
            && !armor.at("equipped.carryType").is("held")
            && category(armor) != "shield"
    })
}

/// A rune's grade: a number in new files, a name in old ones.
pub(super) fn rune(item: Node<'_>, paths: [&str; 2]) -> i32 {
    let rune = item.first_of(&paths);
    rune.number().unwrap_or_else(|| rune_grade(rune.text()))
}

fn wear(actor: Actor<'_>, armor: Actor<'_>, rank: Rank, draft: &mut Draft) {
    let field = |new, old| armor.system.first_of(&[new, old]).number();
    let bonus = field("acBonus", "armor").unwrap_or(0)
        + rune(armor.system, ["runes.potency", "potencyRune"]);
    draft.sheet.build.armor =
        Proficiency { rank, item: Bonus::new(bonus), ..Proficiency::default() };
    draft.sheet.build.dex_cap = field("dexCap", "dex").map(Ranged::new);
    draft.resilient_rune(rune(armor.system, ["runes.resilient", "resiliencyRune"]));

    // Old files give the Strength needed as a score.
    let needed = armor.at("strength").or_zero();
    let needed = if needed >= 8 { modifier_of_score(needed) } else { needed };
    let is_strong = draft.attribute(Attribute::Strength) >= needed;
    let hampered = HAMPERED.into_iter().filter(|skill| match skill {
        Skill::Stealth => !is_strong || armor.has_trait("noisy"),
        Skill::Acrobatics | Skill::Athletics => !is_strong && !armor.has_trait("flexible"),
        _ => !is_strong,
    });
    let checks = -field("checkPenalty", "check").unwrap_or(0).abs();
    let speed = -field("speedPenalty", "speed").unwrap_or(0).abs() + if is_strong { 5 } else { 0 };
    let is_lifted = |slug| {
        actor.rules("AdjustModifier").any(|(_, rule)| {
            rule.at("slug").is(slug)
                && rule.at("suppress").flag() == Some(true)
                && !rule.at("predicate").exists()
        })
    };
    for (slug, to, penalty) in [
        ("armor-check-penalty", skill_targets(hampered), checks),
        ("armor-speed-penalty", vec![Stat::Speed.into()], speed),
    ] {
        if penalty < 0 && !to.is_empty() && !is_lifted(slug) {
            draft.sheet.build.modifiers.push(NamedModifier::new(
                armor.name(),
                to,
                ModifierType::Untyped,
                penalty,
            ));
        }
    }
}
