//! The conditions under which a rule applies: true, false, or depending on the moment.

use super::options::{KnownOptions, Truth};
use crate::import::Node;

const MOST_VALUES: usize = 400;
const DEEPEST: usize = 16;
/// These come and go, and do not hold now unless the file says so.
const PASSING: [&str; 8] = [
    "self:effect:",
    "self:condition:",
    "self:flanking",
    "self:shield:raised",
    "self:shield:broken",
    "self:shield:destroyed",
    "self:participant:",
    "self:action:",
];

/// Answers predicates from what is known.
pub(super) struct PredicateReader<'a> {
    /// The first that knows an option decides it.
    pub(super) known: &'a [&'a KnownOptions],
    /// Outside a roll there is no target or action, so an option about one is false.
    pub(super) is_roll: bool,
    /// Fills in the `{item|…}` references in an option.
    pub(super) fill: &'a dyn Fn(&str) -> Option<String>,
}

impl PredicateReader<'_> {
    /// `None` if `predicate` is malformed or past the limits.
    pub(super) fn test(&self, predicate: Node<'_>) -> Option<Truth> {
        if predicate.size() > MOST_VALUES {
            return None;
        }
        if !predicate.0.is_object() {
            return if predicate.0.is_string() {
                self.statement(predicate, 0)
            } else {
                self.all(predicate, 0)
            };
        }
        // Old files have three lists in place of one.
        if !predicate.entries().all(|(key, _)| ["all", "any", "not", "label"].contains(&key)) {
            return self.statement(predicate, 0);
        }
        let any = predicate.at("any");
        let any = if any.items().next().is_some() { self.any(any, 0)? } else { Truth::Yes };
        let none = self.any(predicate.at("not"), 0)?.negated();
        Some(self.all(predicate.at("all"), 0)?.and(any).and(none))
    }

    fn all(&self, list: Node<'_>, depth: usize) -> Option<Truth> {
        list.items()
            .try_fold(Truth::Yes, |so_far, next| Some(so_far.and(self.statement(next, depth)?)))
    }

    fn any(&self, list: Node<'_>, depth: usize) -> Option<Truth> {
        list.items()
            .try_fold(Truth::No, |so_far, next| Some(so_far.or(self.statement(next, depth)?)))
    }

    fn statement(&self, statement: Node<'_>, depth: usize) -> Option<Truth> {
        if let Some(option) = statement.0.as_str() {
            // A choice that was never made matches nothing.
            return Some((self.fill)(option).map_or(Truth::No, |option| self.option(&option)));
        }
        if depth == DEEPEST {
            return None;
        }
        let (depth, (operator, operands)) = (depth + 1, statement.entries().next()?);
        let part = |node| self.statement(node, depth);
        Some(match operator {
            "and" => self.all(operands, depth)?,
            "or" => self.any(operands, depth)?,
            "nand" => self.all(operands, depth)?.negated(),
            "nor" => self.any(operands, depth)?.negated(),
            "not" => part(operands)?.negated(),
            "if" | "then" => part(statement.at("if"))?.negated().or(part(statement.at("then"))?),
            "xor" => exactly_one(&operands.items().map(part).collect::<Option<Vec<_>>>()?),
            "iff" => self.all(operands, depth)?.or(self.any(operands, depth)?.negated()),
            _ => self.comparison(operator, operands)?,
        })
    }

    fn comparison(&self, operator: &str, operands: Node<'_>) -> Option<Truth> {
        let holds: fn(&i32, &i32) -> bool = match operator {
            "eq" => i32::eq,
            "gt" => i32::gt,
            "gte" => i32::ge,
            "lt" => i32::lt,
            "lte" => i32::le,
            _ => return None,
        };
        let mut numbers = Vec::new();
        for operand in [operands.cell(0), operands.cell(1)] {
            let text = (self.fill)(operand.text())?;
            let stated = operand.number().or(text.parse().ok());
            match stated.or_else(|| self.known.iter().find_map(|known| known.number(&text))) {
                Some(number) => numbers.push(number),
                None if text.is_empty() => return None,
                None => return Some(self.unlisted(&text)),
            }
        }
        Some(holds(&numbers[0], &numbers[1]).into())
    }

    pub(super) fn option(&self, option: &str) -> Truth {
        let listed = self.known.iter().find_map(|known| known.truth(option));
        listed.unwrap_or_else(|| self.unlisted(option))
    }

    fn unlisted(&self, option: &str) -> Truth {
        if PASSING.iter().any(|prefix| option.starts_with(prefix)) {
            Truth::depends_on(option, Some(false))
        } else if self.known.iter().any(|known| known.rules_out(option)) {
            Truth::No
        } else if self.is_roll || option.starts_with("self:") {
            Truth::depends_on(option, None)
        } else {
            Truth::No
        }
    }
}

fn exactly_one(parts: &[Truth]) -> Truth {
    let only = |chosen: usize| {
        let signed = parts.iter().cloned().enumerate();
        signed
            .map(|(index, part)| if index == chosen { part } else { part.negated() })
            .fold(Truth::Yes, Truth::and)
    };
    (0..parts.len()).map(only).fold(Truth::No, Truth::or)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn of_a_level_5_monk(predicate: &Value, is_roll: bool) -> Option<Truth> {
        let mut monk = KnownOptions::default();
        monk.add("class:monk");
        monk.set_number("self:level", 5);
        monk.complete(&["class:", "feat:"]);
        PredicateReader { known: &[&monk], is_roll, fill: &|text| Some(text.into()) }
            .test(Node::new(predicate))
    }

    #[test]
    fn the_file_settles_what_is_about_the_character() {
        for (predicate, is_so) in [
            (json!(null), true),
            (json!(["class:monk", "self:level:5"]), true),
            (json!(["class:monk", "feat:fleet"]), false),
            (json!([{ "or": ["class:bard", "class:monk", "action:seek"] }]), true),
            (json!([{ "and": ["class:bard", "action:seek"] }]), false),
            (json!([{ "nor": ["class:bard", "feat:fleet"] }]), true),
            (json!([{ "nand": ["class:monk", { "gte": ["self:level", 5] }] }]), false),
            (json!([{ "xor": ["class:monk", { "lt": ["self:level", 6] }] }]), false),
            (json!([{ "if": "class:bard", "then": "feat:fleet" }]), true),
            (json!([{ "not": "self:effect:rage" }]), true),
            (json!({ "all": ["class:monk"], "any": [], "not": ["feat:fleet"] }), true),
            (json!({ "any": ["class:bard"] }), false),
        ] {
            assert_eq!(of_a_level_5_monk(&predicate, true), Some(is_so.into()), "{predicate}");
        }
    }

    #[test]
    fn the_rest_depends_on_the_moment() {
        for (predicate, option) in [
            (json!(["class:monk", "action:seek"]), "action:seek"),
            (json!([{ "or": ["class:bard", "fear"] }]), "fear"),
            (json!([{ "lt": ["target:level", "self:level"] }]), "target:level"),
        ] {
            assert_eq!(of_a_level_5_monk(&predicate, true), Some(Truth::depends_on(option, None)));
            assert_eq!(of_a_level_5_monk(&predicate, false), Some(Truth::No));
        }
    }

    #[test]
    fn a_malformed_or_oversized_predicate_has_no_answer() {
        let deep = (0..=DEEPEST).fold(json!("fear"), |inner, _| json!({ "not": inner }));
        let long = json!(vec!["fear"; MOST_VALUES]);
        for predicate in
            [json!([7]), json!([{ "near": ["a", 1] }]), json!([{ "gt": [] }]), json!([deep]), long]
        {
            assert_eq!(of_a_level_5_monk(&predicate, true), None, "{predicate}");
        }
    }
}
