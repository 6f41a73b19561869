//! The line-ups that a search may choose from, and the moves between them.

use std::{cmp::Reverse, collections::BTreeMap};

use rayon::prelude::*;

use super::turns::Turns;
use crate::rules::circus::{
    Act, Bill, Id, Kind, Member, PerformerId, Place, Plan, Roll, Show, ShowContext, Slot, SlotPlan,
    Wish, roles,
};

/// Of a larger troupe, the NPC acts that earn the least are left on the bench.
const MOST_NPC_ACTS: usize = 30;
/// And PCs past this many, in the same order, only take what role is left.
const MOST_PCS: usize = 20;
/// How many of the strongest on the bench are tried in a slot that a move has emptied.
const STAND_INS: usize = 2;

/// What tells one line-up from another. The order within an act is left to tuning, and who holds a
/// role matters only if they roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LineUpKey {
    acts: Vec<(Act, PerformerId)>,
    roles: Vec<(Id, Option<PerformerId>)>,
    purchases: Vec<Id>,
    idle_wishes: usize,
}

/// Someone who is here and not pinned.
struct Candidate<'a> {
    member: &'a Member,
    /// How they would go on, if they can.
    slot_plan: Option<SlotPlan>,
}

pub(super) struct LineUps<'a> {
    context: &'a ShowContext,
    /// The show with only its pinned cards.
    pub(super) pinned: Show,
    /// The strongest first.
    free: Vec<Candidate<'a>>,
    /// With no one in its queue, unless turns are taken.
    turns: Turns,
}

impl<'a> LineUps<'a> {
    pub(super) fn new(show: &Show, context: &'a ShowContext) -> Self {
        let mut pinned = Show { other_plans: Vec::new(), ..show.clone() };
        pinned.set_plan(Plan::default());
        (pinned.preparation, pinned.pinned) = (show.preparation.clone(), show.pinned.clone());
        for (place, id) in show.places().filter(|(_, id)| show.pinned.contains(id)) {
            let plan = if let Place::Slot(slot) = place { show.slot(slot).cloned() } else { None };
            pinned.fill(&place, plan.unwrap_or_else(|| SlotPlan::new(id.clone())));
        }
        pinned.drop_stale_references();

        let is_free = |member: &&Member| {
            context.absence(show, member).is_none() && !pinned.pinned.contains(&member.id)
        };
        let free = context.members.iter().map(AsRef::as_ref).filter(is_free);
        let mut rated: Vec<_> =
            free.map(|member| (member, audition(member, &pinned, context))).collect();
        let strength = |audition: &Option<(SlotPlan, f64)>| {
            audition.as_ref().map_or(f64::MIN, |(_, mean)| *mean)
        };
        rated.sort_by(|one, other| strength(&other.1).total_cmp(&strength(&one.1)));
        rated.retain(|(member, audition)| member.kind == Kind::Pc || audition.is_some());
        let rated = with_at_most(MOST_NPC_ACTS, rated, |(member, _)| member.kind == Kind::Npc);
        let candidate = |(member, audition): (_, Option<(_, _)>)| Candidate {
            member,
            slot_plan: audition.map(|(plan, _)| plan),
        };
        Self { context, pinned, free: rated.map(candidate).collect(), turns: Turns::default() }
    }

    pub(super) fn take_turns(&mut self, shows_off_stage: &BTreeMap<PerformerId, usize>) {
        let wishing = |wish| {
            let able = self.able_pcs().filter(move |member| member.wish == wish);
            able.map(|member| &member.id)
        };
        let slots =
            empty_slots(&self.pinned).count().saturating_sub(wishing(Some(Wish::Perform)).count());
        self.turns = Turns::new(wishing(None), shows_off_stage, slots);
    }

    /// The free PCs who can go on.
    fn able_pcs(&self) -> impl Iterator<Item = &Member> {
        let able = self.free.iter().filter(|one| one.slot_plan.is_some()).map(|one| one.member);
        able.filter(|member| member.kind == Kind::Pc)
    }

    /// The turns that `show` fails to give, and the second slots that it gives before them.
    pub(super) fn turns_missed(&self, show: &Show) -> usize {
        if self.turns.are_all_on(show) {
            return 0;
        }
        let is_on_twice = |member: &&Member| show.places_of(&member.id).count() > 1;
        self.turns.missed(show) + self.able_pcs().filter(is_on_twice).count()
    }

    pub(super) fn size(&self) -> usize {
        self.free.len()
    }

    fn is_a_pc(&self, id: &PerformerId) -> bool {
        self.context.member(id).is_some_and(|member| member.kind == Kind::Pc)
    }

    pub(super) fn pcs_on_stage(&self, show: &Show) -> usize {
        let is_first = |(slot, plan): &(Slot, &SlotPlan)| {
            show.places_of(&plan.performer).next() == Some(Place::Slot(*slot))
        };
        show.filled_slots()
            .filter(is_first)
            .filter(|(_, plan)| self.is_a_pc(&plan.performer))
            .count()
    }

    /// The most PCs that can be on stage at once.
    pub(super) fn most_pcs_on_stage(&self) -> usize {
        self.pcs_on_stage(&self.pinned)
            + self.able_pcs().count().min(empty_slots(&self.pinned).count())
    }

    /// Those whose wish `show` sets aside.
    pub(super) fn wishes_set_aside(&self, show: &Show) -> Vec<PerformerId> {
        let is_denied =
            |one: &&Candidate<'_>| match one.member.wish.filter(|_| one.member.kind == Kind::Pc) {
                Some(Wish::Perform) => {
                    one.slot_plan.is_some() && !show.has_on_stage(&one.member.id)
                }
                Some(Wish::Role) => !show.roles.values().any(|holder| *holder == one.member.id),
                None => false,
            };
        self.free.iter().filter(is_denied).map(|one| one.member.id.clone()).collect()
    }

    /// The idle PCs and the empty slots, which are to be avoided where that costs nothing.
    pub(super) fn loose_ends(&self, show: &Show) -> usize {
        self.idle(show).filter(|one| one.member.kind == Kind::Pc).count()
            + empty_slots(show).count()
    }

    /// Whether `show` gives no role to an NPC act who is not pinned there.
    pub(super) fn keeps_roles_for_pcs(&self, show: &Show) -> bool {
        show.roles
            .values()
            .all(|holder| self.is_a_pc(holder) || self.pinned.pinned.contains(holder))
    }

    pub(super) fn key(&self, show: &Show) -> LineUpKey {
        let mut acts: Vec<_> =
            show.filled_slots().map(|(slot, plan)| (slot.act(), plan.performer.clone())).collect();
        acts.sort_unstable();
        let at_work =
            show.roles.iter().filter(|(id, _)| !self.context.role(id).is_some_and(roles::is_inert));
        let roles = at_work.map(|(id, holder)| {
            let rolls = roles::procedure(id).is_some_and(|role| role.check().is_some());
            (id.clone(), rolls.then(|| holder.clone()))
        });
        let mut purchases: Vec<_> = show.preparation.bought().cloned().collect();
        purchases.sort_unstable();
        LineUpKey {
            acts,
            roles: roles.collect(),
            purchases,
            idle_wishes: self.wishes_set_aside(show).len(),
        }
    }

    fn idle(&self, show: &Show) -> impl Iterator<Item = &Candidate<'a>> {
        let placed: Vec<_> = show.places().map(|(_, id)| id.clone()).collect();
        self.free.iter().filter(move |one| !placed.contains(&one.member.id))
    }

    /// Where a search starts: from the line-up of `show`, and from the strongest acts.
    pub(super) fn starts(&self, show: &Show) -> Vec<Show> {
        let mut own = self.pinned.clone();
        for (place, id) in show.places() {
            if let Some(one) = self.free.iter().find(|one| one.member.id == *id) {
                self.place(&mut own, one, &place);
            }
        }
        let mut by_wish: Vec<_> =
            self.free.iter().filter(|one| one.member.wish != Some(Wish::Role)).collect();
        by_wish.sort_by_key(|one| {
            Reverse((one.member.wish == Some(Wish::Perform), self.turns.is_owed_to(&one.member.id)))
        });
        let fill = |mut show: Show| {
            for place in empty_slots(&show).collect::<Vec<_>>() {
                for one in &by_wish {
                    if self.place(&mut show, one, &place) {
                        break;
                    }
                }
            }
            self.with_spare_roles(show)
        };
        vec![fill(own), fill(self.pinned.clone())]
    }

    /// Puts `one` in the empty `place` if they may have it, and says whether it did.
    fn place(&self, show: &mut Show, one: &Candidate<'_>, place: &Place) -> bool {
        let plan = match place {
            Place::Slot(_) => one.slot_plan.clone(),
            _ => (one.member.kind == Kind::Pc).then(|| SlotPlan::new(one.member.id.clone())),
        };
        let is_open = show.occupant(place).is_none()
            && show.admits(&one.member.id, place, self.context).is_ok();
        let Some(plan) = plan.filter(|_| is_open) else { return false };
        show.fill(place, plan);
        true
    }

    /// Gives idle PCs the roles that change nothing.
    fn with_spare_roles(&self, mut show: Show) -> Show {
        let idle: Vec<_> = self.idle(&show).filter(|one| one.member.kind == Kind::Pc).collect();
        let spare = self
            .context
            .roles
            .iter()
            .filter(|role| roles::is_inert(role) && !show.roles.contains_key(&role.id));
        let (wishing, others): (Vec<_>, Vec<_>) =
            idle.into_iter().partition(|one| one.member.wish == Some(Wish::Role));
        let given: Vec<_> = spare
            .zip(wishing.into_iter().chain(others))
            .map(|(role, one)| (role.id.clone(), one.member.id.clone()))
            .collect();
        show.roles.extend(given);
        show
    }

    /// The line-ups that are one move from `show`.
    pub(super) fn neighbours(&self, show: &Show) -> Vec<Show> {
        let roles = self.context.roles.iter().filter(|role| !roles::is_inert(role));
        let places =
            Slot::all().map(Place::Slot).chain(roles.map(|role| Place::Role(role.id.clone())));
        let targets: Vec<_> = places
            .filter(|place| self.pinned.occupant(place).is_none())
            .chain([Place::Bench])
            .collect();
        let mut movers = Vec::new();
        for one in with_at_most(MOST_PCS, &self.free, |one| one.member.kind == Kind::Pc) {
            let held: Vec<_> = show.places_of(&one.member.id).collect();
            if held.is_empty()
                || (held.len() == 1 && show.allows_a_second_slot(one.member, self.context))
            {
                movers.push((one, Place::Bench));
            }
            movers.extend(held.into_iter().map(|place| (one, place)));
        }
        let moves = |(one, from): &(&Candidate<'_>, Place)| {
            let others = targets.iter().filter(|to| *to != from);
            others.flat_map(|to| self.moved(show, one, from, to)).collect::<Vec<_>>()
        };
        movers.par_iter().flat_map_iter(moves).collect()
    }

    /// `show` with `one` moved. Whoever was at `to` takes their place if they can. A slot that is
    /// left empty stays so, or goes to one of the strongest who are free.
    fn moved(&self, show: &Show, one: &Candidate<'_>, from: &Place, to: &Place) -> Vec<Show> {
        let is_possible = match to {
            Place::Slot(_) => one.slot_plan.is_some(),
            Place::Role(_) => one.member.kind == Kind::Pc,
            Place::Bench => true,
        };
        if !is_possible {
            return Vec::new();
        }
        let mut show = show.clone();
        let displaced =
            show.occupant(to).and_then(|id| self.free.iter().find(|other| other.member.id == *id));
        let (own_plan, their_plan) = (show.vacate(from), show.vacate(to));
        if *to != Place::Bench && !self.place(&mut show, one, to) {
            return Vec::new();
        }
        let has_swapped = displaced
            .is_some_and(|other| *from != Place::Bench && self.place(&mut show, other, from));
        // From one slot to another, each keeps the checks that were tuned for them.
        if let (Place::Slot(left), Place::Slot(taken)) = (from, to) {
            show.set_slot(*taken, own_plan);
            show.set_slot(*left, their_plan.filter(|_| has_swapped));
        }
        show.drop_stale_references();

        let mut shows = Vec::new();
        if matches!(from, Place::Slot(_)) && !has_swapped {
            let could_go_on = |other: &&Candidate<'_>| {
                let has_room = !show.has_on_stage(&other.member.id)
                    || show.allows_a_second_slot(other.member, self.context);
                other.member.id != one.member.id && other.slot_plan.is_some() && has_room
            };
            let filled = self.free.iter().filter(could_go_on).filter_map(|other| {
                let mut filled = show.clone();
                filled.roles.retain(|id, holder| {
                    *holder != other.member.id
                        || !self.context.role(id).is_some_and(roles::is_inert)
                });
                self.place(&mut filled, other, from).then_some(filled)
            });
            shows.extend(filled.take(STAND_INS));
        }
        shows.push(show);
        shows.into_iter().map(|show| self.with_spare_roles(show)).collect()
    }
}

/// `items`, without those past the first `most` that are `counted`.
fn with_at_most<T>(
    most: usize,
    items: impl IntoIterator<Item = T>,
    counted: impl Fn(&T) -> bool,
) -> impl Iterator<Item = T> {
    let mut seen = 0;
    items.into_iter().filter(move |item| {
        seen += usize::from(counted(item));
        seen <= most || !counted(item)
    })
}

fn empty_slots(show: &Show) -> impl Iterator<Item = Place> {
    Slot::all().filter(|&slot| show.slot(slot).is_none()).map(Place::Slot)
}

/// How `member` would go on, and the Excitement that they would earn. They roll their best checks,
/// but stop before one that loses more than it gains.
fn audition(member: &Member, pinned: &Show, context: &ShowContext) -> Option<(SlotPlan, f64)> {
    let slot = Slot::all()
        .rev()
        .find(|&slot| pinned.admits(&member.id, &Place::Slot(slot), context).is_ok())?;
    let (mut show, mut plan) = (pinned.clone(), SlotPlan::new(member.id.clone()));
    show.set_slot(slot, Some(plan.clone()));
    let bill = Bill::new(&show, context);
    let trick = bill.trick_in(slot)?;
    let mean = |(_, roll): &(u8, Roll)| -> f64 {
        roll.odds()
            .iter()
            .map(|(degree, chance)| chance * f64::from(trick.gain(degree).excitement))
            .sum()
    };
    let means: Vec<_> = bill.planned_rolls(slot).iter().map(mean).collect();
    let worthwhile = means.iter().take_while(|mean| **mean > 0.0).count().max(1);
    if worthwhile < means.len() {
        plan.checks = bill.planned_checks(slot)[..worthwhile].to_vec();
    }
    Some((plan, means[..worthwhile].iter().sum()))
}
