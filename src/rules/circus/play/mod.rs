//! A show as it is played, one move at a time.

mod movers;
mod night;
mod open_moves;
mod policy;
mod roll;
mod state;
mod step;
mod support;
mod trick_key;

pub(super) use self::state::{Performance, Phase};
pub(crate) use self::{
    night::{FinalScores, Moment, Night, NightEntry, Replay, ReplayedEntry, Stretch, Verdict},
    roll::Roll,
    state::{ACTIONS, Payer, ShowMove, ShowState},
    step::{Stepped, costar_bonus, opener_dc_change},
    support::{Support, SupportRoll},
    trick_key::{Handover, TrickKey},
};
