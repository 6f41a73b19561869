//! Bonuses and penalties, and how they stack.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Score, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum ModifierType: "a type of modifier" {
        #[default]
        Circumstance = "circumstance", "circumstance";
        Status = "status", "status";
        Item = "item", "item";
        Untyped = "untyped", "untyped";
    }
}

/// A bonus or a penalty, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Modifier {
    pub(crate) source: Cow<'static, str>,
    #[serde(rename = "type")]
    pub(crate) kind: ModifierType,
    #[serde(deserialize_with = "within_limits")]
    pub(crate) value: i32,
}

fn within_limits<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
    Score::deserialize(input).map(Score::get)
}

impl Modifier {
    pub(crate) fn new(
        source: impl Into<Cow<'static, str>>,
        kind: ModifierType,
        value: i32,
    ) -> Self {
        Self { source: source.into(), kind, value }
    }

    pub(crate) fn untyped(source: impl Into<Cow<'static, str>>, value: i32) -> Self {
        Self::new(source, ModifierType::Untyped, value)
    }
}

/// A running total under the stacking rule: of each type only the best bonus and the worst
/// penalty count, and everything untyped does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stack {
    bonuses: [i32; 4],
    penalties: [i32; 4],
}

impl Stack {
    pub(crate) fn with(mut self, modifier: &Modifier) -> Self {
        let (kind, value) = (modifier.kind as usize, modifier.value);
        if modifier.kind == ModifierType::Untyped {
            self.bonuses[kind] = Score::new(self.bonuses[kind] + value).get();
        } else {
            self.bonuses[kind] = self.bonuses[kind].max(value);
            self.penalties[kind] = self.penalties[kind].min(value);
        }
        self
    }

    /// With all that is in `other`.
    pub(crate) fn joined(mut self, other: Self) -> Self {
        let untyped = ModifierType::Untyped as usize;
        for kind in 0..untyped {
            self.bonuses[kind] = self.bonuses[kind].max(other.bonuses[kind]);
            self.penalties[kind] = self.penalties[kind].min(other.penalties[kind]);
        }
        self.bonuses[untyped] = Score::new(self.bonuses[untyped] + other.bonuses[untyped]).get();
        self
    }

    pub(crate) fn total(self) -> i32 {
        self.bonuses.iter().chain(&self.penalties).sum()
    }
}

/// Everything that applies to one roll, the modifiers that did not stack too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Modifiers(Vec<Modifier>);

impl Modifiers {
    pub(crate) fn push(&mut self, modifier: Modifier) {
        self.0.push(modifier);
    }

    pub(crate) fn stack(&self) -> Stack {
        self.0.iter().fold(Stack::default(), Stack::with)
    }

    pub(crate) fn total(&self) -> i32 {
        self.stack().total()
    }

    /// Each modifier, and whether it counts. Of two equals, the first does.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Modifier, bool)> {
        let whole = self.stack();
        self.0.iter().scan(Stack::default(), move |counted, modifier| {
            let kind = modifier.kind as usize;
            let is_strongest =
                [whole.bonuses[kind], whole.penalties[kind]].contains(&modifier.value);
            let adds = counted.with(modifier).total() != counted.total();
            let counts = modifier.kind == ModifierType::Untyped || (is_strongest && adds);
            if counts {
                *counted = counted.with(modifier);
            }
            Some((modifier, counts))
        })
    }
}

impl FromIterator<Modifier> for Modifiers {
    fn from_iter<I: IntoIterator<Item = Modifier>>(modifiers: I) -> Self {
        Self(modifiers.into_iter().collect())
    }
}

impl Extend<Modifier> for Modifiers {
    fn extend<I: IntoIterator<Item = Modifier>>(&mut self, modifiers: I) {
        self.0.extend(modifiers);
    }
}

/// `+7 Nature, +2 Animal Handler`: the modifiers that count.
impl std::fmt::Display for Modifiers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let counted = self.iter().filter(|(_, counts)| *counts).map(|(modifier, _)| {
            format!("{} {}", super::words::Signed(modifier.value), modifier.source)
        });
        f.write_str(&super::words::join(counted, ", "))
    }
}

#[cfg(test)]
mod tests {
    use super::{ModifierType::*, *};

    #[test]
    fn only_the_strongest_of_a_type_counts() {
        let modifiers: Modifiers = [
            (Untyped, 7),
            (Circumstance, 1),
            (Circumstance, 2),
            (Circumstance, 2),
            (Circumstance, -1),
            (Status, -1),
            (Status, -2),
            (Untyped, -5),
        ]
        .into_iter()
        .map(|(kind, value)| Modifier::new("", kind, value))
        .collect();
        assert_eq!(modifiers.total(), 7 + 2 - 1 - 2 - 5);
        let counts: Vec<_> = modifiers.iter().map(|(_, counts)| counts).collect();
        assert_eq!(counts, [true, false, true, false, true, false, true, true]);
    }
}
