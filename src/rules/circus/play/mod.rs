//! A show as it is played, one move at a time.

mod night;
mod policy;
mod roll;
mod state;
mod step;

pub(crate) use self::{
    night::{FinalScores, Moment, Night, NightEntry, Replay, ReplayedEntry, Stretch, Verdict},
    roll::Roll,
    state::{ACTIONS, Move, Payer, ShowState},
};
pub(super) use self::{
    state::{Performance, Phase},
    step::{costar_bonus, opener_dc_change},
};
