//! What makes a plan illegal.

use crate::rules::Check;
use crate::rules::circus::{
    Act, Id, Member, PerformerId, Place, Show, ShowContext, Slot, SlotPlan, roles,
};

/// A way in which a plan breaks the rules. Such a plan has no odds until it is mended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("No performer has the id “{0}”.")]
    UnknownPerformer(PerformerId),
    #[error("There is no role called “{0}”.")]
    UnknownRole(Id),
    #[error("{name} is already {first}, so cannot be {second} too.")]
    Twice { name: String, first: String, second: String },
    #[error("{0} has no trick to perform. Design one in the Roster.")]
    NoTrick(String),
    #[error("{name} has no {check} modifier.")]
    NoModifier { performer: PerformerId, name: String, check: Check },
    #[error("{check} is not a check of {name}’s trick.")]
    NotInTrick { name: String, check: Check },
    #[error("{0} is planned for more than three checks.")]
    TooManyChecks(String),
    #[error("{helper} cannot Costar for {name}: a helper is another performer in the same act.")]
    CostarElsewhere { helper: String, name: String },
    #[error("{helper} has one reaction, so cannot Costar twice in the {act}.")]
    CostarTwice { helper: String, act: Act },
}

impl Show {
    pub(crate) fn faults(&self, context: &ShowContext) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut seen: Vec<(Place, &PerformerId)> = Vec::new();
        for (place, id) in self.places() {
            let Some(member) = context.member(id) else {
                faults.push(Fault::UnknownPerformer(id.clone()));
                continue;
            };
            faults.extend(member.unfit_for(&place, context));
            let earlier = seen.iter().filter(|(_, other)| *other == id).map(|(place, _)| place);
            faults.extend(self.clash(member, &place, earlier, context));
            seen.push((place, id));
        }
        for (slot, plan) in self.filled_slots() {
            if let Some(member) = context.member(&plan.performer) {
                faults.extend(check_fault(plan, member));
                faults.extend(self.costar_fault(slot, plan, context));
            }
        }
        faults
    }

    /// Whether a role lets `member` take two slots, in different acts.
    pub(crate) fn allows_a_second_slot(&self, member: &Member, context: &ShowContext) -> bool {
        roles::procedures().any(|role| {
            role.allows_a_second_slot(member) && context.holder(self, role.id()).is_some()
        })
    }

    /// Why `member`, who has the places `held`, cannot have `place` as well.
    pub(in crate::rules::circus) fn clash<'a>(
        &self,
        member: &Member,
        place: &Place,
        mut held: impl Iterator<Item = &'a Place>,
        context: &ShowContext,
    ) -> Option<Fault> {
        let first = held.next()?;
        let is_allowed = matches!((first, place), (Place::Slot(a), Place::Slot(b)) if a.act() != b.act())
            && held.next().is_none()
            && self.allows_a_second_slot(member, context);
        (!is_allowed).then(|| Fault::Twice {
            name: member.name.clone(),
            first: first.describe(context),
            second: place.describe(context),
        })
    }

    fn costar_fault(&self, slot: Slot, plan: &SlotPlan, context: &ShowContext) -> Option<Fault> {
        let (id, act) = (plan.costar.as_ref()?, slot.act());
        let helper = || context.name_of(id);
        let also_helped =
            |other: Slot| self.slot(other).is_some_and(|other| other.costar == plan.costar);
        if *id == plan.performer || self.slot_in(act, id).is_none() {
            Some(Fault::CostarElsewhere {
                helper: helper(),
                name: context.name_of(&plan.performer),
            })
        } else if act.slots().iter().take(slot.position()).any(also_helped) {
            Some(Fault::CostarTwice { helper: helper(), act })
        } else {
            None
        }
    }

    /// Those who may be planned as the Costar for `slot`.
    pub(crate) fn possible_costars(&self, slot: Slot) -> impl Iterator<Item = &PerformerId> {
        let others =
            move || slot.act().slots().without(slot).iter().filter_map(|other| self.slot(other));
        others()
            .map(|plan| &plan.performer)
            .filter(move |id| others().all(|plan| plan.costar.as_ref() != Some(id)))
    }
}

fn check_fault(plan: &SlotPlan, member: &Member) -> Option<Fault> {
    if plan.checks.len() > crate::rules::circus::ACTIONS {
        return Some(Fault::TooManyChecks(member.name.clone()));
    }
    let stranger = plan.checks.iter().find(|check| !member.trick_checks().contains(check))?;
    Some(Fault::NotInTrick { name: member.name.clone(), check: stranger.clone() })
}

impl Member {
    /// What this performer lacks for `place`, whatever else is planned.
    pub(crate) fn unfit_for(&self, place: &Place, context: &ShowContext) -> Option<Fault> {
        let role_check;
        let needed = match place {
            Place::Bench => return None,
            Place::Slot(_) if self.trick_checks().is_empty() => {
                return Some(Fault::NoTrick(self.name.clone()));
            }
            Place::Slot(_) => self.trick_checks(),
            Place::Role(id) if context.role(id).is_none() => {
                return Some(Fault::UnknownRole(id.clone()));
            }
            Place::Role(id) => {
                role_check = roles::procedure(id)?.check();
                role_check.as_slice()
            }
        };
        let check = needed.iter().find(|check| !self.ratings.contains_key(check))?.clone();
        Some(Fault::NoModifier { performer: self.id.clone(), name: self.name.clone(), check })
    }
}
