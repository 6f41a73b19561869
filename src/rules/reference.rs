//! The rules in words, each point marked with where it comes from.

use std::sync::LazyLock;

use serde::Deserialize;

use super::keywords;

keywords! {
    pub(crate) enum Authority: "a source" {
        Text = "text", "Table’s text";
        Published = "published", "Published";
        Ruling = "ruling", "Ruling";
    }
}

#[derive(Deserialize)]
pub(crate) struct Topic {
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) points: Vec<RuleNote>,
}

#[derive(Deserialize)]
pub(crate) struct RuleNote {
    pub(crate) source: Authority,
    /// Its first sentence is its name.
    pub(crate) text: String,
}

/// The circus first, then casting, then fights.
pub(crate) fn topics() -> &'static [Topic] {
    static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
        let files = [
            include_str!("../../assets/circus/reference.json"),
            include_str!("../../assets/casting/reference.json"),
            include_str!("../../assets/encounter/reference.json"),
        ];
        let read =
            |file| serde_json::from_str::<Vec<_>>(file).expect("the built-in reference is valid");
        files.into_iter().flat_map(read).collect()
    });
    &TOPICS
}
