//! Those on the bench who could take the place of a trick that cannot go on.

use std::{cmp::Reverse, sync::Arc};

use super::{Bill, Member, Show, ShowContext, SlotPlan};
use crate::rules::circus::{AppliesTo, Slot};

impl Show {
    /// Those who are here with a trick and no place, from the highest level.
    pub(crate) fn stand_ins<'a>(&self, context: &'a ShowContext) -> Vec<&'a Arc<Member>> {
        let mut bench = self.bench(context);
        bench.retain(|member| member.trick.is_some() && !self.has_on_stage(&member.id));
        bench.sort_by_key(|member| Reverse(member.level));
        bench
    }
}

impl Bill {
    /// A bill with `member` in the slot given, and the numbers that they would have in any other:
    /// no act's bonus, and nothing that falls on a slot. `None` if their trick cannot go on.
    pub(crate) fn standing_in(
        member: &Member,
        show: &Show,
        context: &ShowContext,
    ) -> Option<(Self, Slot)> {
        let (mut show, mut context, opener) = (show.clone(), context.clone(), Slot::all().next()?);
        show.set_slot(opener, Some(SlotPlan::new(member.id.clone())));
        for source in context.roles.iter_mut().chain(&mut context.influences) {
            source.effects.retain(|effect| !matches!(effect.target(), Some(AppliesTo::Slot(_))));
        }
        let bill = Self::before_the_draws(&show, &context);
        bill.trick_in(opener).is_some().then_some((bill, opener))
    }
}
