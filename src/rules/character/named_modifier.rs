use serde::{Deserialize, Serialize};

use super::{ChosenStrikes, Scope, Stat, scope::Purpose};
use crate::rules::{
    Bonus, Modifier, ModifierType, Traits, is_default,
    words::{Signed, join, list},
};

/// A bonus or penalty with a name, which can be switched off. In an effect it has the effect's name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NamedModifier {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) name: String,
    pub(crate) to: Vec<Scope>,
    #[serde(rename = "type")]
    pub(crate) kind: ModifierType,
    pub(crate) value: Bonus,
    /// Narrows what it adds to attacks and damage.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) strikes: ChosenStrikes,
    /// Narrows it to what has, or stands against, any of these traits or types of damage.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) with: Traits,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) off: bool,
    /// When a situational one applies, in a few words.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) when: String,
    /// Switched on for the moment, so that its switch stays at hand.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) for_now: bool,
}

impl NamedModifier {
    pub(crate) fn new(name: &str, to: Vec<Scope>, kind: ModifierType, value: i32) -> Self {
        Self { name: name.into(), to, kind, value: Bonus::new(value), ..Self::default() }
    }

    /// `+1 status to Will and AC`.
    pub(crate) fn summary(&self) -> String {
        let value = Signed(self.value.get());
        let when = if self.when.is_empty() { String::new() } else { format!(": {}", self.when) };
        let mut narrowed = self.strikes.aside();
        if !self.with.is_empty() {
            narrowed += &format!(" ({})", join(self.with.iter(), " or "));
        }
        format!("{value} {} to {}{narrowed}{when}", self.kind, list(&self.to))
    }

    /// Whether it depends on the moment.
    pub(crate) fn is_a_switch(&self) -> bool {
        self.off || self.for_now || !self.when.is_empty()
    }

    pub(crate) fn switch(&mut self) {
        self.off = !self.off;
        self.for_now = !self.off;
    }

    pub(crate) fn reaches_strikes(&self) -> bool {
        [Stat::Attack, Stat::MultipleAttack, Stat::Damage]
            .into_iter()
            .any(|stat| self.reaches(&stat.into()))
    }

    fn reaches(&self, number: &Scope) -> bool {
        self.to.iter().any(|target| target.covers(number))
    }

    /// What it adds to the number that is wanted.
    pub(super) fn on(&self, purpose: Purpose<'_>) -> Option<Modifier> {
        let applies = !self.off
            && self.to.iter().any(|scope| purpose.is_within(scope))
            && purpose.strike.is_none_or(|strike| strike.is_among(&self.strikes))
            && (self.with.is_empty() || purpose.has_any(&self.with));
        applies.then(|| Modifier::new(self.name.clone(), self.kind, self.value.get()))
    }
}
