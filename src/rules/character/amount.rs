use crate::rules::Ranged;

/// Hit Points, feet, or a count on a track.
pub(crate) type Amount = Ranged<0, 9999>;
