//! How an export writes names, blanks and ranks.

use crate::{
    import::{Node, draft::rank},
    rules::character::Proficiency,
};

pub(super) fn text(node: Node<'_>) -> &str {
    if node.is("Not set") { "" } else { node.text() }
}

/// A weapon's or an armour's, with its runes.
pub(super) fn full_name(item: Node<'_>) -> &str {
    item.at("display").texts().chain(item.at("name").texts()).next().unwrap_or_default()
}

/// Pathbuilder writes a rank as its bonus: 0, 2, 4, 6 or 8.
pub(super) fn proficiency(bonus: i32) -> Proficiency {
    Proficiency::of(rank(bonus / 2))
}
