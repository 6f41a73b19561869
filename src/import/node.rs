//! A forgiving view of JSON, in which anything may be absent.

use serde_json::Value;

use super::ImportError;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node<'a>(pub(super) &'a Value);

/// A key without the spaces that a wrapped paste leaves in it, and in lower case.
pub(super) fn squeezed(key: &str) -> String {
    letters(key).collect()
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    key.chars().filter(|letter| !letter.is_whitespace()).map(|letter| letter.to_ascii_lowercase())
}

impl<'a> Node<'a> {
    pub(super) const NONE: Self = Self(&Value::Null);
    /// Far above any real figure, and low enough that sums of them cannot overflow.
    pub(super) const LARGEST_NUMBER: f64 = 100_000.0;

    pub(super) fn new(value: &'a Value) -> Self {
        Self(value)
    }

    /// Follows a path such as `details.level`.
    pub(super) fn at(self, path: &str) -> Self {
        path.split('.').fold(self, Self::child)
    }

    fn child(self, key: &str) -> Self {
        if self.0.is_array() {
            return key.parse().map_or(Self::NONE, |index| self.cell(index));
        }
        let damaged = || self.entries().find(|(other, _)| letters(other).eq(letters(key)));
        self.0.get(key).map(Self).or_else(|| Some(damaged()?.1)).unwrap_or(Self::NONE)
    }

    /// The first of `paths` that leads anywhere.
    pub(super) fn first_of(self, paths: &[&str]) -> Self {
        paths.iter().map(|path| self.at(path)).find(|node| node.exists()).unwrap_or(Self::NONE)
    }

    pub(super) fn exists(self) -> bool {
        !self.0.is_null()
    }

    /// Foundry wraps a field in `{ "value": … }` in some versions and not in others.
    fn bare(self) -> &'a Value {
        self.0.get("value").unwrap_or(self.0)
    }

    /// Any number, even one written as text.
    pub(super) fn decimal(self) -> Option<f64> {
        self.bare().as_f64().or_else(|| self.text().parse().ok())
    }

    /// A whole number. One too large for any sheet stays so, and is marked where it is used.
    pub(super) fn number(self) -> Option<i32> {
        let number = self.decimal().filter(|number| number.fract() == 0.0)?;
        Some(number.clamp(-Self::LARGEST_NUMBER, Self::LARGEST_NUMBER) as i32)
    }

    /// A text, a number or a flag, written out.
    pub(super) fn scalar(self) -> Option<String> {
        match self.bare() {
            Value::String(text) => Some(text.trim().into()),
            other @ (Value::Number(_) | Value::Bool(_)) => Some(other.to_string()),
            _ => None,
        }
    }

    pub(super) fn or_zero(self) -> i32 {
        self.number().unwrap_or(0)
    }

    /// The number at `path`, without which there is no character.
    pub(super) fn required(self, path: &str) -> Result<i32, ImportError> {
        let missing = || ImportError::Missing { path: path.into(), expected: "a whole number" };
        self.at(path).number().ok_or_else(missing)
    }

    /// The number at `path`, or 0 if there is nothing there.
    pub(super) fn optional(self, path: &str) -> Result<i32, ImportError> {
        if self.at(path).exists() { self.required(path) } else { Ok(0) }
    }

    /// Trimmed, and blank for anything that is not text.
    pub(super) fn text(self) -> &'a str {
        self.bare().as_str().unwrap_or_default().trim()
    }

    pub(super) fn is(self, word: &str) -> bool {
        self.text().eq_ignore_ascii_case(word)
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.bare().as_bool()
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        self.0.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), Self(value)))
    }

    /// The members of a list, or of an object that is used as one.
    pub(super) fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.0
            .as_array()
            .into_iter()
            .flatten()
            .map(Self)
            .chain(self.entries().map(|(_, node)| node))
    }

    /// A row's cell. Plain text counts as a row of one.
    pub(super) fn cell(self, index: usize) -> Self {
        if self.0.is_string() && index == 0 { self } else { Self(&self.0[index]) }
    }

    /// The texts in a list, or this one text.
    pub(super) fn texts(self) -> impl Iterator<Item = &'a str> {
        Self(self.bare()).items().chain([self]).map(Self::text).filter(|text| !text.is_empty())
    }

    pub(super) fn lists(self, word: &str) -> bool {
        self.texts().any(|text| text == word)
    }

    /// How many values there are, at any depth.
    pub(super) fn size(self) -> usize {
        1 + self.items().map(Self::size).sum::<usize>()
    }

    pub(super) fn longest_list(self) -> usize {
        self.items().map(Self::longest_list).fold(self.items().count(), usize::max)
    }
}
