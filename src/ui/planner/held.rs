use crate::rules::circus::{PerformerId, Place};

/// A performer, and where they were picked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Held {
    pub(super) performer: PerformerId,
    pub(super) from: Place,
}
