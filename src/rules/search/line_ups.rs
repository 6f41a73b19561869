//! The line-ups that a suggestion may choose from.

use std::{cmp::Reverse, ops::ControlFlow};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::rules::circus::{
    Act, ClownPolicy, Id, Kind, Member, PerformerId, Place, Role, Show, ShowContext, Slot,
    SlotPlan, Trait, roles,
};

/// All that the odds of an untuned line-up depend on. Who holds a role matters only for the
/// Ringmaster, and a role that does nothing does not matter at all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Essence {
    pub(super) slots: Vec<(Slot, PerformerId)>,
    pub(super) roles: Vec<(Id, Option<PerformerId>)>,
}

pub(super) struct Casting<'a> {
    context: &'a ShowContext,
    /// The show with only its pinned cards.
    pinned: Show,
    /// Those who are here and not pinned, the highest level first.
    free: Vec<&'a Member>,
}

impl<'a> Casting<'a> {
    pub(super) fn new(show: &Show, context: &'a ShowContext) -> Self {
        let is_here = |member: &&Member| context.absence(show, member).is_none();
        let (kept, mut free): (Vec<_>, Vec<_>) =
            context.members.iter().map(AsRef::as_ref).filter(is_here).partition(|member| {
                show.pinned.contains(&member.id) && show.places_of(&member.id).next().is_some()
            });
        free.sort_by_key(|member| Reverse(member.level));
        let mut pinned = show.clone();
        for (_, id) in show.places().filter(|(_, id)| kept.iter().all(|member| member.id != **id)) {
            pinned.remove(id);
        }
        (pinned.clowns, pinned.barker_raises) = (ClownPolicy::default(), true);
        Act::all().for_each(|act| pinned.act_mut(act).ringmaster = Default::default());
        Self { context, pinned, free }
    }

    pub(super) fn size(&self) -> usize {
        self.free.len()
    }

    pub(super) fn pinned(&self) -> &Show {
        &self.pinned
    }

    /// The places of `show` that a suggestion could have given, with default checks.
    pub(super) fn untuned(&self, show: &Show) -> Show {
        let mut untuned = self.pinned.clone();
        for (place, id) in show.places() {
            if self
                .free
                .iter()
                .any(|member| member.id == *id && self.may_take(&untuned, member, &place))
            {
                untuned.fill(&place, SlotPlan::new(id.clone()));
            }
        }
        untuned
    }

    pub(super) fn essence(&self, show: &Show) -> Essence {
        let roles =
            show.roles.iter().filter(|(id, _)| !self.context.role(id).is_some_and(is_inert));
        Essence {
            slots: show.filled_slots().map(|(slot, plan)| (slot, plan.performer.clone())).collect(),
            roles: roles
                .map(|(id, holder)| {
                    (id.clone(), (id.as_str() == "ringmaster").then(|| holder.clone()))
                })
                .collect(),
        }
    }

    fn may_take(&self, show: &Show, member: &Member, place: &Place) -> bool {
        (member.kind == Kind::Pc || !matches!(place, Place::Role(_)))
            && show.admits(&member.id, place, self.context).is_ok()
    }

    fn idle(&self, show: &Show) -> impl Iterator<Item = &'a Member> {
        let placed: Vec<_> = show.places().map(|(_, id)| id.clone()).collect();
        self.free.iter().copied().filter(move |member| !placed.contains(&member.id))
    }

    /// The free roles, with one standing for all that do nothing.
    fn free_roles(&self, show: &Show) -> Vec<Place> {
        let free = || self.context.roles.iter().filter(|role| !show.roles.contains_key(&role.id));
        let distinct =
            free().filter(|role| !is_inert(role)).chain(free().find(|role| is_inert(role)));
        distinct.map(|role| Place::Role(role.id.clone())).collect()
    }

    /// Whether `show` has no one in it who should not be, no empty slot that someone could fill,
    /// and no idle PC who could take a role.
    pub(super) fn is_complete(&self, show: &Show) -> bool {
        let could_perform = |member: &Member, place: &Place| {
            let has_role = show.roles.values().any(|holder| *holder == member.id);
            self.may_take(if has_role { &self.pinned } else { show }, member, place)
        };
        let belongs = |(place, id): (Place, &PerformerId)| {
            self.pinned.occupant(&place) == Some(id)
                || self.free.iter().any(|member| {
                    member.id == *id
                        && (member.kind == Kind::Pc || !matches!(place, Place::Role(_)))
                })
        };
        let mut empty = Slot::all().filter(|&slot| show.slot(slot).is_none()).map(Place::Slot);
        let roles = self.free_roles(show);
        show.places().all(belongs)
            && !empty.any(|place| self.free.iter().any(|member| could_perform(member, &place)))
            && !self
                .idle(show)
                .any(|member| roles.iter().any(|role| self.may_take(show, member, role)))
    }

    /// Up to `most` different ways to complete `show`, and whether that is all of them.
    pub(super) fn completions(&self, show: Show, most: usize) -> (Vec<Show>, bool) {
        /// Many ways differ only in who holds which role, so more are looked at than are kept.
        const LOOKS_PER_FIND: usize = 6;
        let (mut found, mut seen, mut looks) = (Vec::new(), FxHashSet::default(), 0);
        let mut visit = |show: &Show| {
            looks += 1;
            if found.len() >= most || looks > LOOKS_PER_FIND * most.max(50) {
                return ControlFlow::Break(());
            }
            if self.is_complete(show) && seen.insert(self.essence(show)) {
                found.push(show.clone());
            }
            ControlFlow::Continue(())
        };
        // A handler lets someone take a second slot, so that role is settled first.
        let handler = Place::Role("animal_handler".into());
        let matters = show.occupant(&handler).is_none()
            && self.free.iter().any(|member| member.kind == Kind::Pc && member.has(Trait::Animal));
        let handled =
            self.idle(&show).filter(|member| matters && self.may_take(&show, member, &handler));
        let handled: Vec<_> = handled.map(|member| with(&show, member, &handler)).collect();
        let slots: Vec<_> = Slot::all().filter(|&slot| show.slot(slot).is_none()).collect();
        let is_all = [show]
            .iter()
            .chain(&handled)
            .try_for_each(|show| self.fill_slots(show, &slots, &mut visit))
            .is_continue();
        (found, is_all)
    }

    fn fill_slots(&self, show: &Show, slots: &[Slot], visit: &mut Visit<'_>) -> ControlFlow<()> {
        let Some((&slot, later)) = slots.split_first() else {
            let idle: Vec<_> = self.idle(show).filter(|member| member.kind == Kind::Pc).collect();
            return self.give_roles(show, &idle, visit);
        };
        let place = Place::Slot(slot);
        for member in self.free.iter().filter(|member| self.may_take(show, member, &place)) {
            self.fill_slots(&with(show, member, &place), later, visit)?;
        }
        let waiting = self.idle(show).filter(|member| self.may_take(show, member, &place));
        if waiting.count() <= later.len() {
            self.fill_slots(show, later, visit)?;
        }
        ControlFlow::Continue(())
    }

    fn give_roles(&self, show: &Show, idle: &[&Member], visit: &mut Visit<'_>) -> ControlFlow<()> {
        let (Some((member, rest)), roles @ [_, ..]) =
            (idle.split_first(), &self.free_roles(show)[..])
        else {
            return visit(show);
        };
        let open: Vec<_> = roles.iter().filter(|role| self.may_take(show, member, role)).collect();
        for role in &open {
            self.give_roles(&with(show, member, role), rest, visit)?;
        }
        // One role may be left over: a Ringmaster's, which not everyone can take.
        if open.is_empty() || rest.len() + 1 >= self.context.roles.len() - show.roles.len() {
            self.give_roles(show, rest, visit)?;
        }
        ControlFlow::Continue(())
    }

    /// The line-ups that are one move from `show`.
    pub(super) fn neighbours(&self, show: &Show) -> Vec<Show> {
        /// A move can push a PC out, who then has a choice of roles.
        const MOST_SEQUELS: usize = 12;
        let is_movable = |place: &Place| self.pinned.occupant(place).is_none();
        let held = show.roles.keys().cloned().map(Place::Role);
        let targets: Vec<_> = Slot::all()
            .map(Place::Slot)
            .chain(held)
            .chain(self.free_roles(show))
            .filter(is_movable)
            .collect();
        let placed = show.places().filter(|(place, _)| is_movable(place));
        let bench =
            show.bench(self.context).into_iter().filter(|member| !show.pinned.contains(&member.id));
        let movers: Vec<_> = placed.chain(bench.map(|member| (Place::Bench, &member.id))).collect();

        let moves = movers
            .par_iter()
            .flat_map_iter(|(from, id)| targets.iter().map(move |to| (from, *id, to)));
        let moved = moves.filter_map(|(from, id, to)| {
            let is_npc = |id: &PerformerId| {
                self.context.member(id).is_some_and(|member| member.kind == Kind::Npc)
            };
            if from == to || (is_npc(id) && matches!(to, Place::Role(_))) {
                return None;
            }
            let mut moved = show.moved(id, from, to, self.context).ok()?;
            // A swap may have handed a role to an NPC.
            moved.roles.retain(|_, holder| !is_npc(holder) || show.pinned.contains(holder));
            Some(moved)
        });
        moved.flat_map_iter(|moved| self.completions(moved, MOST_SEQUELS).0).collect()
    }
}

type Visit<'a> = dyn FnMut(&Show) -> ControlFlow<()> + 'a;

fn is_inert(role: &Role) -> bool {
    role.effects.is_empty() && roles::procedure(&role.id).is_none()
}

fn with(show: &Show, member: &Member, place: &Place) -> Show {
    let mut show = show.clone();
    show.fill(place, SlotPlan::new(member.id.clone()));
    show
}
