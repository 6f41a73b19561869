//! Whose turn it is to be in the ring.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::rules::circus::{PerformerId, Show};

pub(crate) const ABOUT_TURNS: &str = "At least half of the PCs go on, starting with those who have waited the \
    longest, and none goes on twice while another waits. Wishes and pins come first.";

/// The turns that one show owes to the PCs who have no wish and no pin, and can go on.
#[derive(Default)]
pub(super) struct Turns {
    /// Each with the shows that they have waited, the longest first.
    queue: Vec<(PerformerId, usize)>,
    /// How many of them must go on.
    owed: usize,
}

impl Turns {
    /// `slots` are those that the wishes and the pins leave.
    pub(super) fn new<'a>(
        pcs: impl Iterator<Item = &'a PerformerId>,
        shows_off_stage: &BTreeMap<PerformerId, usize>,
        slots: usize,
    ) -> Self {
        let waited = |id| shows_off_stage.get(id).copied().unwrap_or(usize::MAX);
        let mut queue: Vec<_> = pcs.map(|id| (id.clone(), waited(id))).collect();
        queue.sort_by_key(|(_, waited)| Reverse(*waited));
        Self { owed: queue.len().div_ceil(2).min(slots), queue }
    }

    /// Whether `who` is among those of one way to give every turn.
    pub(super) fn is_owed_to(&self, who: &PerformerId) -> bool {
        self.queue[..self.owed].iter().any(|(id, _)| id == who)
    }

    /// How many turns `show` fails to give. Of those who have waited alike, any will do.
    pub(super) fn missed(&self, show: &Show) -> usize {
        let mut left = self.owed;
        let missed = |equals: &[(PerformerId, usize)]| {
            let owed = left.min(equals.len());
            left -= owed;
            owed.saturating_sub(equals.iter().filter(|(id, _)| show.has_on_stage(id)).count())
        };
        self.queue.chunk_by(|one, other| one.1 == other.1).map(missed).sum()
    }

    /// Until then no PC may go on twice.
    pub(super) fn are_all_on(&self, show: &Show) -> bool {
        self.queue.iter().all(|(id, _)| show.has_on_stage(id))
    }
}
