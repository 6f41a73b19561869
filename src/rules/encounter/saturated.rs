use serde::{Deserialize, Serialize};

use super::Area;
use crate::rules::{
    Ranged,
    casting::{Element, shaman},
    dice::{Step, Table},
};

/// What the place of an encounter is already steeped in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Saturated {
    pub(crate) element: Element,
    pub(crate) level: Ranged<1, 4>,
}

impl Area {
    /// As a fight starts. A Saturation that is higher already stays.
    pub(crate) fn saturate(
        &mut self,
        Saturated { element, level }: Saturated,
        table: &mut Table<'_>,
    ) -> Step {
        let is_due = self.fight.is_none() && self.surroundings.saturation(element) < level.get();
        let Some(anyone) = self.scene.ids().next().filter(|_| is_due) else { return Ok(()) };
        let correction = shaman::saturation(element).correction(level.get());
        self.as_caster(&anyone, |caster| caster.perform(&correction, table))
    }
}
