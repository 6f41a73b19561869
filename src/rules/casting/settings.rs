//! The house rules that settle what the casting text leaves open.

use serde::{Deserialize, Serialize};

use super::System;
use crate::rules::{Keyword, fold, words};

/// A departure from a default ruling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    /// Its spelling in a file.
    pub(super) key: &'static str,
    pub(crate) question: &'static str,
    /// The default answer, then the one that this setting gives.
    pub(crate) answers: [&'static str; 2],
}

pub(super) const FLAT_DC_ONE_SUCCEEDS: Setting = Setting {
    key: "flat_dc_1_succeeds",
    question: "A flat check of DC 1",
    answers: ["Fails on a natural 1", "Always succeeds"],
};

impl Setting {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let own = System::ALL.iter().flat_map(|system| system.rules().settings());
        [FLAT_DC_ONE_SUCCEEDS].into_iter().chain(own.copied())
    }
}

impl Serialize for Setting {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key)
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        let key = fold(&text);
        Self::all().find(|setting| setting.key == key).ok_or_else(|| {
            let expected = words::join(Self::all().map(|setting| setting.key), ", ");
            serde::de::Error::custom(format!(
                "“{text}” is not a casting setting; expected one of {expected}"
            ))
        })
    }
}

/// The settings that the table has switched on, in the order of [`Setting::all`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Setting>")]
pub(crate) struct CastingRules(Vec<Setting>);

impl From<Vec<Setting>> for CastingRules {
    fn from(on: Vec<Setting>) -> Self {
        Self(Setting::all().filter(|setting| on.contains(setting)).collect())
    }
}

impl CastingRules {
    pub(crate) fn has(&self, setting: Setting) -> bool {
        self.0.contains(&setting)
    }

    pub(crate) fn set(&mut self, setting: Setting, on: bool) {
        self.0 = Setting::all()
            .filter(|&each| if each == setting { on } else { self.has(each) })
            .collect();
    }
}
