use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Serialize};

use super::words;

/// The traits of a creature, a spell or a blow, such as `undead`, `fear` or `cold iron`. Any word
/// can be one, in any letter case, and with hyphens for spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>")]
pub(crate) struct Traits(BTreeSet<String>);

impl Traits {
    pub(crate) const NONE: &'static Self = &Self(BTreeSet::new());

    /// `word` as a trait is kept.
    pub(crate) fn spelling(word: &str) -> String {
        word.replace(['-', '_'], " ").trim().to_lowercase()
    }

    /// Takes the name in its [`Self::spelling`].
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(crate) fn with(mut self, more: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let more = more.into_iter().map(|word| Self::spelling(word.as_ref()));
        self.0.extend(more.filter(|word| !word.is_empty()));
        self
    }
}

impl<T: AsRef<str>> FromIterator<T> for Traits {
    fn from_iter<I: IntoIterator<Item = T>>(words: I) -> Self {
        Self::default().with(words)
    }
}

impl From<Vec<String>> for Traits {
    fn from(words: Vec<String>) -> Self {
        words.into_iter().collect()
    }
}

impl fmt::Display for Traits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::join(&self.0, ", "))
    }
}
