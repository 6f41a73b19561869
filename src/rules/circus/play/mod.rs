//! A show as it is played, one move at a time.

mod movers;
mod night;
mod open_moves;
mod policy;
mod roll;
mod state;
mod step;
mod trick_key;

pub(crate) use self::{
    night::{FinalScores, Moment, Night, NightEntry, Replay, ReplayedEntry, Stretch, Verdict},
    roll::Roll,
    state::{ACTIONS, Move, Payer, ShowState},
    step::Stepped,
    step::costar_bonus,
    trick_key::{Handover, TrickKey},
};
pub(super) use self::{
    state::{Performance, Phase},
    step::opener_dc_change,
};
