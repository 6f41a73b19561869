//! The roles with a procedure that someone holds in one show.

use std::sync::Arc;

use super::{Opening, PROCEDURES, RolePlans, RoleProcedure};
use crate::rules::circus::{Bill, Member, Rating, Show, ShowContext, ShowMove, Slot};

/// Some of the roles with a procedure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::rules::circus) struct RoleSet(u8);

impl RoleSet {
    pub(in crate::rules::circus) fn with(self, role: Staffed<'_>) -> Self {
        Self(self.0 | 1 << role.index)
    }

    pub(in crate::rules::circus) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

const _: () = assert!(PROCEDURES.len() <= u8::BITS as usize, "a set has a bit for each role");

/// A role with a procedure, and who holds it.
#[derive(Clone, Copy)]
pub(crate) struct Staffed<'a> {
    index: usize,
    pub(crate) procedure: &'static dyn RoleProcedure,
    pub(crate) holder: &'a Arc<Member>,
}

impl<'a> Staffed<'a> {
    /// How good the holder is at the role's check.
    pub(in crate::rules::circus) fn rating(self) -> Option<&'a Rating> {
        self.holder.ratings.get(&self.procedure.check()?)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Staff {
    holders: [Option<Arc<Member>>; PROCEDURES.len()],
    /// Who acts at each [`Opening`], so that a show with no one to ask does not pay for asking.
    by_opening: [RoleSet; Opening::ALL.len()],
    pub(super) plans: RolePlans,
}

/// All that the staff bring to one trick: who is there, who rolls, and what the plan has them do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules::circus) struct StaffKey {
    staffed: RoleSet,
    /// The total of each who is to roll.
    totals: [Option<i32>; PROCEDURES.len()],
    planned: [[Option<ShowMove>; Opening::ALL.len()]; PROCEDURES.len()],
}

impl Staff {
    /// Leaves out a holder who is not here, or has no modifier for the role's check.
    pub(in crate::rules::circus) fn new(show: &Show, context: &ShowContext) -> Self {
        let holders = PROCEDURES.map(|procedure| {
            let holder = context.holder(show, procedure.id())?;
            let is_able = procedure.check().is_none_or(|check| holder.ratings.contains_key(&check));
            is_able.then(|| Arc::clone(holder))
        });
        let mut staff =
            Self { holders, by_opening: Default::default(), plans: RolePlans::of(show) };
        staff.by_opening = Opening::ALL.map(|opening| {
            let acting = staff.iter().filter(|role| role.procedure.acts_at(opening));
            acting.fold(RoleSet::default(), RoleSet::with)
        });
        staff
    }

    fn get(&self, index: usize) -> Option<Staffed<'_>> {
        let holder = self.holders.get(index)?.as_ref()?;
        Some(Staffed { index, procedure: PROCEDURES[index], holder })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Staffed<'_>> {
        (0..PROCEDURES.len()).filter_map(|index| self.get(index))
    }

    /// Those who act at `opening`, less the `excluded`.
    pub(in crate::rules::circus) fn acting_at(
        &self,
        opening: Opening,
        excluded: RoleSet,
    ) -> impl Iterator<Item = Staffed<'_>> {
        let mut left = self.by_opening[opening as usize].0 & !excluded.0;
        std::iter::from_fn(move || {
            let next = self.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(next)
        })
    }

    /// Whose move `played` is, if it is a role's.
    pub(crate) fn owner_of(&self, played: ShowMove) -> Option<Staffed<'_>> {
        self.iter().find(|role| role.procedure.owns(played))
    }

    pub(in crate::rules::circus) fn key(&self, bill: &Bill, slot: Slot) -> StaffKey {
        let mut key = StaffKey {
            staffed: self.iter().fold(RoleSet::default(), RoleSet::with),
            totals: Default::default(),
            planned: Default::default(),
        };
        for opening in Opening::ALL {
            for role in self.acting_at(opening, RoleSet::default()) {
                let planned = role.procedure.planned_move(bill, opening, slot);
                key.planned[role.index][opening as usize] = planned;
                if planned.and_then(ShowMove::slot).is_some() {
                    key.totals[role.index] = role.rating().map(|rating| rating.modifiers.total());
                }
            }
        }
        key
    }
}
