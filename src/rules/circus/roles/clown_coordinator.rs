//! The Clown Coordinator, whose reaction pays for the first call of each act.

use super::RoleProcedure;
use crate::rules::circus::{Bill, Show, ShowState};

pub(super) struct ClownCoordinator;

impl RoleProcedure for ClownCoordinator {
    fn id(&self) -> &'static str {
        "clown_coordinator"
    }

    fn pays_for_the_clowns(&self, state: &ShowState) -> bool {
        state.calls_made == 0
    }

    fn is_useful(&self, bill: &Bill, _: &Show) -> bool {
        bill.uses_the_clowns()
    }
}
