//! Moving people between the bench, the slots and the roles.

use std::sync::Arc;

use crate::rules::circus::{
    Absence, Act, Fault, Id, Member, Performer, PerformerId, Show, ShowContext, Slot, SlotPlan, ban,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place {
    Bench,
    Slot(Slot),
    Role(Id),
}

impl Place {
    /// Finishes "Mordaine is …".
    pub(crate) fn describe(&self, context: &ShowContext) -> String {
        match self {
            Self::Bench => "on the bench".into(),
            Self::Slot(slot) => format!("in the {}", slot.act()),
            Self::Role(_) => format!("the {}", self.name(context)),
        }
    }

    pub(crate) fn name(&self, context: &ShowContext) -> String {
        match self {
            Self::Bench => "Bench".into(),
            Self::Slot(slot) => slot.to_string(),
            Self::Role(id) => {
                context.role(id).map_or_else(|| id.to_string(), |role| role.name.clone())
            }
        }
    }
}

/// Why someone cannot be put in a place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{name} is {absence}.")]
    Absent { name: String, absence: Absence },
    #[error("{name} cannot perform: {cause}.")]
    Banned { name: String, cause: String },
    #[error(transparent)]
    Illegal(#[from] Fault),
}

impl Show {
    /// Every filled role and slot, with who is in it.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Place, &PerformerId)> {
        let slots = self.filled_slots().map(|(slot, plan)| (Place::Slot(slot), &plan.performer));
        slots.chain(self.roles.iter().map(|(role, id)| (Place::Role(role.clone()), id)))
    }

    pub(crate) fn places_of(&self, performer: &PerformerId) -> impl Iterator<Item = Place> {
        self.places().filter(move |(_, id)| *id == performer).map(|(place, _)| place)
    }

    /// Those whom the plan names apart from their places: the away, Costars and the Ringmaster's cues.
    pub(crate) fn others_named(&self) -> impl Iterator<Item = &PerformerId> {
        let cued = Act::all().filter_map(|act| self.act(act).ringmaster.performer.as_ref());
        let costars = self.filled_slots().filter_map(|(_, plan)| plan.costar.as_ref());
        self.away.iter().chain(cued).chain(costars)
    }

    pub(crate) fn mentions(&self, performer: &PerformerId) -> bool {
        self.everyone_named().any(|id| id == performer)
    }

    /// In the chosen plan and the week before, some of them more than once.
    pub(crate) fn everyone_named(&self) -> impl Iterator<Item = &PerformerId> {
        let placed = self.places().map(|(_, id)| id).chain(self.others_named());
        let week = self.preparation.people_named().chain(self.preparation.recoveries.keys());
        placed.chain(week).chain(&self.pinned).chain(self.gm_modifiers.keys())
    }

    pub(crate) fn has_on_stage(&self, performer: &PerformerId) -> bool {
        self.filled_slots().any(|(_, plan)| plan.performer == *performer)
    }

    pub(crate) fn occupant(&self, place: &Place) -> Option<&PerformerId> {
        match place {
            Place::Bench => None,
            Place::Slot(slot) => self.slot(*slot).map(|plan| &plan.performer),
            Place::Role(role) => self.roles.get(role),
        }
    }

    /// Those who are here and could take a place, or a second one.
    pub(crate) fn bench<'a>(&self, context: &'a ShowContext) -> Vec<&'a Arc<Member>> {
        let has_room = |member: &Member| match self.places_of(&member.id).collect::<Vec<_>>()[..] {
            [] => true,
            [Place::Slot(_)] => self.allows_a_second_slot(member, context),
            _ => false,
        };
        let here = context.members.iter().filter(|member| context.absence(self, member).is_none());
        here.filter(|member| has_room(member)).collect()
    }

    /// This show with `performer` moved. Whoever was at `to` takes their old place if they can,
    /// and otherwise goes to the bench.
    pub(crate) fn moved(
        &self,
        performer: &PerformerId,
        from: &Place,
        to: &Place,
        context: &ShowContext,
    ) -> Result<Self, Refusal> {
        let mut show = self.clone();
        if from == to {
            return Ok(show);
        }
        let moving = show.vacate(from).unwrap_or_else(|| SlotPlan::new(performer.clone()));
        let displaced = show.vacate(to).filter(|plan| plan.performer != *performer);
        show.admits(performer, to, context)?;
        show.fill(to, moving);
        if let Some(plan) =
            displaced.filter(|plan| show.admits(&plan.performer, from, context).is_ok())
        {
            show.fill(from, plan);
        }
        show.drop_stale_references();
        Ok(show)
    }

    /// Whether `performer` may take the empty `place`, on top of any that they hold.
    pub(crate) fn admits(
        &self,
        performer: &PerformerId,
        place: &Place,
        context: &ShowContext,
    ) -> Result<(), Refusal> {
        if *place == Place::Bench {
            return Ok(());
        }
        let member =
            context.member(performer).ok_or_else(|| Fault::UnknownPerformer(performer.clone()))?;
        if let Some(absence) = context.absence(self, member) {
            return Err(Refusal::Absent { name: member.name.clone(), absence });
        }
        if let Place::Slot(slot) = place
            && let Some(cause) = ban(&context.influences_on(self), *slot, member)
        {
            return Err(Refusal::Banned { name: member.name.clone(), cause: cause.name.clone() });
        }
        let held: Vec<_> = self.places_of(performer).collect();
        let fault = self.clash(member, place, held.iter(), context);
        fault.or_else(|| member.unfit_for(place, context)).map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Takes `performer` out of every slot and role.
    pub(crate) fn remove(&mut self, performer: &PerformerId) {
        for place in self.places_of(performer).collect::<Vec<_>>() {
            self.vacate(&place);
        }
        self.drop_stale_references();
    }

    /// Frees `performer`'s places, and their tries at promotion.
    pub(crate) fn retire(&mut self, performer: &PerformerId) {
        self.remove(performer);
        self.preparation.drop_tries_of(performer);
    }

    /// For someone who is no longer in the roster at all.
    pub(crate) fn forget(&mut self, performer: &PerformerId) {
        self.retire(performer);
        self.away.remove(performer);
        self.gm_modifiers.remove(performer);
        self.preparation.forget(performer);
    }

    /// Drops the planned checks that are no longer in `performer`'s trick.
    pub(crate) fn keep_checks_of(&mut self, performer: &Performer) {
        let checks = performer.trick.as_ref().map_or(&[][..], |trick| &trick.checks);
        for slot in Slot::all() {
            if let Some(plan) = self.slot_mut(slot).filter(|plan| plan.performer == performer.id) {
                plan.checks.retain(|check| checks.contains(check));
            }
        }
    }

    /// Being away frees a performer's place.
    pub(crate) fn set_away(&mut self, performer: &PerformerId, away: bool) {
        if away {
            self.remove(performer);
            self.away.insert(performer.clone());
        } else {
            self.away.remove(performer);
        }
    }

    pub(crate) fn vacate(&mut self, place: &Place) -> Option<SlotPlan> {
        match place {
            Place::Bench => None,
            Place::Slot(slot) => self.set_slot(*slot, None),
            Place::Role(role) => self.roles.remove(role).map(SlotPlan::new),
        }
    }

    pub(crate) fn fill(&mut self, place: &Place, plan: SlotPlan) {
        match place {
            Place::Bench => {}
            Place::Slot(slot) => drop(self.set_slot(*slot, Some(plan))),
            Place::Role(role) => drop(self.roles.insert(role.clone(), plan.performer)),
        }
    }

    /// Forgets Costars and Ringmaster's targets who have left their act, and pins on the bench.
    pub(crate) fn drop_stale_references(&mut self) {
        let mut pinned = std::mem::take(&mut self.pinned);
        pinned.retain(|id| self.places_of(id).next().is_some());
        self.pinned = pinned;
        for act in Act::all() {
            let plan = self.act_mut(act);
            let present: Vec<_> =
                plan.slots.iter().flatten().map(|slot| slot.performer.clone()).collect();
            if plan.ringmaster.performer.as_ref().is_some_and(|target| !present.contains(target)) {
                plan.ringmaster.performer = None;
            }
            let mut free = present;
            for slot in plan.slots.iter_mut().flatten() {
                let is_stale = |helper| !free.contains(helper) || *helper == slot.performer;
                if slot.costar.as_ref().is_some_and(is_stale) {
                    slot.costar = None;
                }
                free.retain(|id| Some(id) != slot.costar.as_ref());
            }
        }
    }
}
