//! Jobs off the stage.
//!
//! Most roles are nothing but their effects, in `assets/circus/roles.json`. One that does more is
//! also a [`RoleProcedure`], in a file of its own.

mod animal_handler;
mod barker;
mod clown_coordinator;
mod procedure;
mod ringmaster;
mod staff;
mod table;

#[cfg(test)]
pub(crate) use self::ringmaster::Aim;
pub(crate) use self::{
    procedure::{Opening, PlanOption, RoleProcedure},
    ringmaster::RingmasterPlan,
    staff::{Staff, Staffed},
    table::{Role, all, is_inert, is_standard, standard},
};
pub(super) use self::{
    staff::{RoleSet, StaffKey},
    table::apart_from_effects,
};
use super::{Act, Id, Show};

/// In the order in which they act, when two can at once.
const PROCEDURES: [&dyn RoleProcedure; 4] = [
    &ringmaster::Ringmaster,
    &animal_handler::AnimalHandler,
    &barker::Barker,
    &clown_coordinator::ClownCoordinator,
];

/// What a plan tells its roles to do.
#[derive(Clone, Debug)]
struct RolePlans {
    ringmaster: [RingmasterPlan; 4],
    barker_raises: bool,
}

impl RolePlans {
    fn of(show: &Show) -> Self {
        let acts = [Act::Opener, Act::BuildUp, Act::BigNumber, Act::Finale];
        Self {
            ringmaster: acts.map(|act| show.act(act).ringmaster.clone()),
            barker_raises: show.barker_raises,
        }
    }
}

pub(crate) fn procedures() -> impl Iterator<Item = &'static dyn RoleProcedure> {
    PROCEDURES.into_iter()
}

pub(crate) fn procedure(role: &Id) -> Option<&'static dyn RoleProcedure> {
    procedures().find(|procedure| procedure.id() == role.as_str())
}
