//! What happens between shows: promotion, upgrades, events and recovery.
//!
//! All of it reaches a show as [`Influence`](super::circus::Influence)s, just as roles do.

mod circus;
mod draws;
mod events;
mod money;
mod preparation;
mod promotion;
mod tables;
mod upgrade;
mod wording;

pub(crate) use self::{
    circus::Circus, draws::Draw, money::Money, preparation::CarryOver, tables::SeasonTables,
    upgrade::Upgrade,
};
pub(crate) use super::circus::Promoter;
