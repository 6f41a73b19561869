//! A show before it is played: who goes where, what it depends on, and the bill that follows.

mod bill;
mod context;
mod placement;
mod show;
mod validation;

pub(super) use self::context::{Rating, ban, effects};
pub(crate) use self::{
    bill::{Bill, BilledTrick, Start, flat_check_dc},
    context::{Absence, Member, ShowContext},
    placement::{Place, Refusal},
    show::{Aim, ClownPolicy, Show, SlotPlan},
    validation::Fault,
};
