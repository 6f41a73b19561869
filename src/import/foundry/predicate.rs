//! The conditions under which a rule element applies.

use super::{Actor, equipment};
use crate::import::Node;

/// What a file says for certain about its character.
pub(super) struct Facts<'a> {
    class: &'a str,
    level: i32,
    is_armored: bool,
}

impl<'a> Facts<'a> {
    pub(super) fn new(actor: Actor<'a>, level: i32) -> Self {
        let is_armored = equipment::worn_armor(actor)
            .is_some_and(|armor| equipment::category(armor) != "unarmored");
        Self { class: actor.one("class").at("slug").text(), level, is_armored }
    }

    /// Whether `rule` applies, or `None` if that depends on anything else.
    pub(super) fn allow(&self, rule: Node<'_>) -> Option<bool> {
        let answers: Vec<_> = rule.at("predicate").items().map(|part| self.confirm(part)).collect();
        if answers.contains(&Some(false)) {
            Some(false)
        } else {
            answers.iter().all(Option::is_some).then_some(true)
        }
    }

    fn confirm(&self, statement: Node<'_>) -> Option<bool> {
        let (at_least, denied) = (statement.at("gte"), statement.at("not"));
        match statement.text().strip_prefix("class:") {
            Some(wanted) => Some(wanted == self.class),
            None if statement.is("self:armored") => Some(self.is_armored),
            None if denied.exists() => self.confirm(denied).map(|is_so| !is_so),
            None if at_least.cell(0).is("self:level") => {
                Some(self.level >= at_least.cell(1).number()?)
            }
            None => None,
        }
    }
}
