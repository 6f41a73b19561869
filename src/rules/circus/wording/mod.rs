//! A show in the table's words: its rules, its warnings and the story of its night.

mod by_name;
mod explain;
mod gm_rulings;
mod narration;
mod story;
mod warnings;

pub(crate) use self::story::{LineKind, RolledDie, StoryLine};
