//! A show before it is played: who goes where, what it depends on, and the bill that follows.

mod bill;
mod billed_trick;
mod context;
mod legal_bill;
mod named_plans;
mod placement;
mod preparation;
mod show;
mod stand_ins;
mod start;
mod validation;

pub(crate) use self::{
    bill::Bill,
    billed_trick::BilledTrick,
    context::{Absence, Member, ShowContext},
    legal_bill::{LegalBill, Unplayable},
    named_plans::{Goal, Plan},
    placement::{Place, Refusal},
    preparation::{
        Advertisement, Draws, PaperTry, PlannedTry, Preparation, Price, Promoter, Promotion,
        Purchase,
    },
    show::{ClownPolicy, Show, SlotPlan},
    start::Start,
    validation::Fault,
};
pub(super) use self::{
    bill::EffectTotals,
    billed_trick::TrickCheck,
    context::{Rating, ban, effects},
};
