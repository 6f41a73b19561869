//! Roll options: the facts, such as `class:monk` or `item:trait:agile`, that predicates ask about.

use std::collections::HashMap;

/// Something that may come and go, on which a rule depends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Circumstance {
    pub(crate) option: String,
    /// How a toggle or an effect stands in the file. `None` for what only a roll can tell.
    pub(crate) is_on: Option<bool>,
}

impl Circumstance {
    /// The slug of the effect that it is, such as `rage`.
    pub(crate) fn effect(&self) -> Option<&str> {
        self.option.strip_prefix("self:effect:")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    Yes,
    No,
    /// True whenever all of these hold.
    Depends(Vec<Circumstance>),
}

impl Truth {
    pub(crate) fn depends_on(option: &str, is_on: Option<bool>) -> Self {
        Self::Depends(vec![Circumstance { option: option.into(), is_on }])
    }

    /// What must hold for it to be true, or `None` if it never is.
    pub(crate) fn circumstances(self) -> Option<Vec<Circumstance>> {
        match self {
            Self::Yes => Some(Vec::new()),
            Self::No => None,
            Self::Depends(circumstances) => Some(circumstances),
        }
    }

    /// Whether it is true as the file stands.
    pub(crate) fn holds_now(&self) -> bool {
        match self {
            Self::Depends(all) => all.iter().all(|one| one.is_on == Some(true)),
            settled => *settled == Self::Yes,
        }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No, _) | (_, Self::No) => Self::No,
            (Self::Yes, other) | (other, Self::Yes) => other,
            (Self::Depends(mut all), Self::Depends(mut more)) => {
                more.retain(|one| !all.contains(one));
                all.append(&mut more);
                Self::Depends(all)
            }
        }
    }

    /// Of two ways to be true, it keeps one that holds now, or else the first.
    pub(crate) fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Yes, _) | (_, Self::Yes) => Self::Yes,
            (Self::No, other) => other,
            (first, second) if second.holds_now() && !first.holds_now() => second,
            (first, _) => first,
        }
    }

    /// "Unless raging" is simply true of a character who is not raging.
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Yes => Self::No,
            Self::No => Self::Yes,
            Self::Depends(all) if all.iter().any(|one| one.is_on == Some(false)) => Self::Yes,
            Self::Depends(all) => {
                let is_on = all.iter().all(|one| one.is_on.is_some()).then_some(false);
                let first = all.first().map_or("", |one| &one.option);
                Self::depends_on(&format!("not:{first}"), is_on)
            }
        }
    }
}

impl From<bool> for Truth {
    fn from(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }
}

/// What is known about one thing: the character, a weapon, a modifier.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownOptions {
    facts: HashMap<String, Truth>,
    /// Options that end in a number, such as `self:level`, and references such as `weapon.level`.
    numbers: HashMap<String, i32>,
    /// Beginnings of options that are all listed here, so that any other is false.
    complete: Vec<String>,
}

impl KnownOptions {
    /// Takes these circumstances as given.
    pub(crate) fn assuming(circumstances: &[Circumstance]) -> Self {
        let mut options = Self::default();
        options.add_all("", circumstances.iter().map(|one| &one.option));
        options
    }

    pub(crate) fn set(&mut self, option: impl Into<String>, truth: impl Into<Truth>) {
        self.facts.insert(option.into(), truth.into());
    }

    pub(crate) fn add(&mut self, option: impl Into<String>) {
        self.set(option, true);
    }

    pub(crate) fn add_all(
        &mut self,
        prefix: &str,
        endings: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        for ending in endings {
            self.add(format!("{prefix}{}", ending.as_ref()));
        }
    }

    pub(crate) fn set_number(&mut self, option: impl Into<String>, number: i32) {
        self.numbers.insert(option.into(), number);
    }

    /// Says that every true option which starts with one of `prefixes` is here.
    pub(crate) fn complete(&mut self, prefixes: &[&str]) {
        self.complete.extend(prefixes.iter().map(|&prefix| prefix.to_owned()));
    }

    pub(super) fn truth(&self, option: &str) -> Option<Truth> {
        let numbered = || {
            let (name, number) = option.rsplit_once(':')?;
            Some(Truth::from(number.parse::<i32>().ok()? == self.number(name)?))
        };
        self.facts.get(option).cloned().or_else(numbered)
    }

    /// What follows `prefix` in each option that always holds.
    pub(super) fn endings<'o>(&'o self, prefix: &'o str) -> impl Iterator<Item = &'o str> {
        let held = self.facts.iter().filter(|(_, truth)| **truth == Truth::Yes);
        held.filter_map(move |(option, _)| option.strip_prefix(prefix))
    }

    pub(super) fn number(&self, option: &str) -> Option<i32> {
        self.numbers.get(option).copied()
    }

    pub(super) fn rules_out(&self, option: &str) -> bool {
        self.complete.iter().any(|prefix| option.starts_with(prefix))
    }
}
