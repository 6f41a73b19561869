use std::fmt;

use crate::rules::words::count;

/// What an action takes of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cost {
    #[default]
    Free,
    Actions(i32),
    Reaction,
    /// Too long to be counted in actions: so many of a unit of time.
    Longer(i32, &'static str),
}

impl Cost {
    /// From a spell's or an ability's `2`, `1 to 3`, `reaction` or `10 minutes`. Of a range, the least.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let mut words = text.split([' ', '-', '–']);
        match (words.next()?, words.next()) {
            ("reaction", _) => Some(Self::Reaction),
            (
                number @ ("1" | "2" | "3"),
                None | Some("to" | "or" | "action" | "actions" | "2" | "3"),
            ) => number.parse().ok().map(Self::Actions),
            ("", _) => None,
            (amount, unit) => Some(Self::longer(amount, unit).unwrap_or_default()),
        }
    }

    fn longer(amount: &str, unit: Option<&str>) -> Option<Self> {
        let unit = unit?.trim_end_matches('s');
        let known = ["round", "minute", "hour", "day", "week"].into_iter().find(|&one| one == unit);
        Some(Self::Longer(amount.parse().ok()?, known?))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Free => f.write_str("no action"),
            Self::Actions(actions) => f.write_str(&count(actions, "action")),
            Self::Reaction => f.write_str("a reaction"),
            Self::Longer(amount, unit) => f.write_str(&count(*amount, unit)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_takes_minutes_is_not_free() {
        let read = |text| Cost::read(text).unwrap().to_string();
        assert_eq!(
            ["10 minutes", "1 Hour", "free", "1 to 3"].map(read),
            ["10 minutes", "1 hour", "no action", "1 action"]
        );
    }
}
