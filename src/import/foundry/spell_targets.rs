//! Whom a spell is for. In doubt it goes to all whom the GM picks.

use super::{
    actor::ActorItem,
    figures,
    markup::{Description, Meaning},
};
use crate::{import::Node, rules::casting::SpellLevel};

pub(super) fn one_target_up_to(
    item: ActorItem<'_>,
    description: &Description,
) -> Option<SpellLevel> {
    let mut forms = item.at("overlays").items().map(|form| form.at("system"));
    if !is_one(item.at("target").text()) || !figures::area(item).is_empty() || forms.any(widens) {
        return None;
    }
    let stated = item.at("heightening.levels").entries().filter(|(_, changes)| widens(*changes));
    let stated = stated.filter_map(|(level, _)| level.parse().ok());
    let told = description.paragraphs.iter().filter(|one| tells_of_more(&one.after_heading()));
    let told = told.filter_map(|one| first_level(one.heading(), item.at("level").or_zero()));
    SpellLevel::checked(stated.chain(told).min().map_or(10, |first: i32| first.min(11) - 1))
}

/// Whether it is only ever for its caster or a friend. Any save is then a later matter,
/// such as that of whoever a poisoned claw cuts.
pub(super) fn is_a_boon(item: ActorItem<'_>, description: &Description) -> bool {
    let paragraphs = || description.paragraphs.iter();
    let target = item.at("target").text().to_lowercase();
    let is_for_the_caster =
        target.is_empty() && item.at("range").scalar().is_none_or(|range| range.is_empty());
    let is_for_a_friend =
        ["your companion", "your eidolon"].iter().any(|own| target.starts_with(own));
    let mut pieces = paragraphs().flat_map(|paragraph| &paragraph.pieces);
    (is_for_the_caster || is_for_a_friend)
        && figures::area(item).is_empty()
        && paragraphs().all(|paragraph| paragraph.degree().is_none())
        && pieces.any(|piece| matches!(piece.meaning, Meaning::Effect(_)))
}

/// `1 living creature`, and not `1 or 2 creatures` or `1 foe, and 1 ally`.
fn is_one(target: &str) -> bool {
    let target = target.to_lowercase();
    ["1 ", "one ", "the triggering "].iter().any(|start| target.starts_with(start))
        && !["1 or ", "one or ", " and ", " plus ", "up to", " per "]
            .iter()
            .any(|more| target.contains(more))
}

/// Whether a form or a higher level gives it an area or more targets.
fn widens(changes: Node<'_>) -> bool {
    let target = changes.at("target").text();
    changes.at("area").or_zero() > 0 || !(target.is_empty() || is_one(target))
}

fn tells_of_more(words: &str) -> bool {
    let words = words.to_lowercase();
    ["target", "creature"].iter().any(|whom| words.contains(whom))
        && ["up to", "additional", "number of"].iter().any(|more| words.contains(more))
}

/// That `Heightened (6th)` or `Heightened (+2)` applies at.
fn first_level(heading: &str, own: i32) -> Option<i32> {
    let level = heading.strip_prefix("Heightened (")?;
    let number: i32 = level.trim_matches(|it: char| !it.is_ascii_digit()).parse().ok()?;
    Some(if level.starts_with('+') { own.saturating_add(number) } else { number })
}
