use std::fmt;

use crate::rules::words::count;

/// What an action takes of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cost {
    /// Or too long to be counted in actions.
    #[default]
    Free,
    Actions(i32),
    Reaction,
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
            _ => Some(Self::Free),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Free => f.write_str("no action"),
            Self::Actions(actions) => f.write_str(&count(actions, "action")),
            Self::Reaction => f.write_str("a reaction"),
        }
    }
}
