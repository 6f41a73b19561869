use serde::{Deserialize, Serialize};

use super::Amount;
use crate::rules::{Bonus, Modifier, ModifierType, dice::Table, is_default, refuse, words::Signed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shield {
    pub(crate) name: String,
    pub(crate) ac_bonus: Bonus,
    pub(crate) hardness: Amount,
    /// The maximum.
    pub(crate) hp: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) damage: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) raised: bool,
}

impl Default for Shield {
    fn default() -> Self {
        Self::new("Steel shield", 2, 5, 20)
    }
}

impl Shield {
    pub(crate) fn new(name: impl Into<String>, ac_bonus: i32, hardness: i32, hp: i32) -> Self {
        Self {
            name: name.into(),
            ac_bonus: Bonus::new(ac_bonus),
            hardness: Amount::new(hardness),
            hp: Amount::new(hp),
            damage: Amount::default(),
            raised: false,
        }
    }

    pub(crate) fn hp_left(&self) -> i32 {
        (self.hp.get() - self.damage.get()).max(0)
    }

    pub(crate) fn broken_threshold(&self) -> i32 {
        self.hp.get() / 2
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.damage.get() > 0 && self.hp_left() <= self.broken_threshold()
    }

    /// `+2 AC, Hardness 5, HP 14 / 20, broken at 10`.
    pub(crate) fn summary(&self) -> String {
        let state = match self.hp_left() {
            0 if self.is_broken() => "destroyed".into(),
            _ if self.is_broken() => "broken".into(),
            _ => format!("broken at {}", self.broken_threshold()),
        };
        let bonus = Signed(self.ac_bonus.get());
        format!(
            "{bonus} AC, Hardness {}, HP {} / {}, {state}",
            self.hardness,
            self.hp_left(),
            self.hp
        )
    }

    pub(super) fn can_raise(&self) -> Result<(), String> {
        refuse(self.is_broken(), format!("{} is broken.", self.name))
    }

    pub(crate) fn can_block(&self) -> Result<(), String> {
        self.can_raise()?;
        refuse(!self.raised, "Raise the shield first.")
    }

    pub(super) fn bonus(&self) -> Option<Modifier> {
        self.can_block().ok()?;
        Some(Modifier::new("raised shield", ModifierType::Circumstance, self.ac_bonus.get()))
    }

    pub(super) fn block(&mut self, amount: i32, table: &mut Table<'_>) {
        let rest = (amount - self.hardness.get()).max(0);
        table.note(format!("Shield Block, Hardness {}: {amount} → {rest}.", self.hardness));
        self.change_hp(-rest, table);
    }

    pub(super) fn change_hp(&mut self, change: i32, table: &mut Table<'_>) {
        let before = self.hp_left();
        self.damage = Amount::new(self.hp.get() - (before + change).clamp(0, self.hp.get()));
        let report = format!("Shield HP {before} → {}", self.hp_left());
        if self.is_broken() {
            self.raised = false;
            let state = if self.hp_left() == 0 { "destroyed" } else { "broken" };
            table.alarm(format!("{report}: it is {state}."));
        } else if before != self.hp_left() {
            table.note(format!("{report}."));
        }
    }
}
