//! A bill whose plan keeps the rules.

use std::ops::Deref;

use super::{Bill, Fault, Show, ShowContext};
use crate::rules::words::join;

/// What starting a show, its odds and the search all require.
#[derive(Clone, Debug)]
pub(crate) struct LegalBill(Bill);

/// Why a plan cannot be played, and has no odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error("No one is on the bill.")]
    Empty,
    #[error("{}", join(.0, " "))]
    Illegal(Vec<Fault>),
}

impl LegalBill {
    pub(crate) fn new(show: &Show, context: &ShowContext) -> Result<Self, Unplayable> {
        show.check_playable(context)?;
        Ok(Self(Bill::new(show, context)))
    }
}

impl Show {
    /// A bill that an event or an injury empties is still played and scored.
    pub(crate) fn check_playable(&self, context: &ShowContext) -> Result<(), Unplayable> {
        let faults = self.faults(context);
        if !faults.is_empty() {
            return Err(Unplayable::Illegal(faults));
        }
        let is_empty = self.filled_slots().all(|(_, plan)| self.away.contains(&plan.performer));
        if is_empty && self.night.is_none() { Err(Unplayable::Empty) } else { Ok(()) }
    }
}

impl Deref for LegalBill {
    type Target = Bill;

    fn deref(&self) -> &Bill {
        &self.0
    }
}
