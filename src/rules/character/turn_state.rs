//! What a sheet keeps from one moment of a fight to the next.

use serde::{Deserialize, Serialize};

use crate::rules::{
    Ranged,
    dice::{Damage, DamagePart},
    is_default,
};

/// A turn that has started and not yet ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CombatTurn {
    pub(crate) actions: Ranged<0, 4>,
    pub(crate) left: Ranged<0, 4>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) attacks: Ranged<0, 9>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spells: Ranged<0, 9>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) was_delayed: bool,
}

impl CombatTurn {
    pub(crate) fn with_actions(self, actions: i32) -> Self {
        Self { actions: Ranged::new(actions), left: Ranged::new(actions), ..self }
    }

    pub(crate) fn less(self, spent: i32) -> Self {
        Self { left: Ranged::new(self.left.get() - spent), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PersistentDamage {
    pub(crate) damage: Damage,
    /// Whether someone helps with the next flat check.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) helped: bool,
}

impl PersistentDamage {
    pub(crate) fn rule(&self) -> String {
        format!("Taken as each turn ends. Then a DC {} flat check ends it.", self.dc())
    }

    pub(crate) fn dc(&self) -> i32 {
        if self.helped { 10 } else { 15 }
    }

    pub(super) fn part(&self) -> &DamagePart {
        &self.damage.parts()[0]
    }
}
