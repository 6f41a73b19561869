//! A show in the table's words: its rules, its warnings and the story of its night.

mod explain;
mod narration;
mod warnings;
