//! A one-off modifier, or fortune, on the check of an action.

use super::{ActionRules, CastOdds, Caster, CasterAction};
use crate::rules::dice::{Adjustment, Step, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Adjusted(Box<CasterAction>, Adjustment);

impl CasterAction {
    pub(crate) fn adjusted(self, adjustment: Adjustment) -> Self {
        Self::Adjusted(Adjusted(Box::new(self), adjustment))
    }
}

impl ActionRules for Adjusted {
    fn title(&self) -> String {
        self.0.title()
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        let mut caster = caster.clone();
        caster.adjustment = self.1;
        caster.cast_odds(&self.0)
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        caster.adjustment = self.1;
        let step = caster.perform(&self.0, table);
        caster.adjustment = Adjustment::default();
        step
    }

    fn takes_a_waking_caster(&self) -> bool {
        self.0.rules().takes_a_waking_caster()
    }
}
