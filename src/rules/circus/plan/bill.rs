//! A plan with every number worked out.

use std::sync::Arc;

use itertools::Itertools;

use super::{BilledTrick, ClownPolicy, Show, ShowContext, Start, effects};
use crate::rules::{
    Modifier, Modifiers, Score,
    circus::{
        ACTIONS, Act, AppliesTo, Effect, HouseRules, Influence, Slot, SlotSet, Terms, Trait,
        roles::Staff,
    },
    words::clipped,
};

const INJURY_DC: i32 = 15;
/// Keeps stacked multipliers within what the exact odds can hold.
const LARGEST_MULTIPLIER: i32 = 10;

/// Whatever is at fault in the plan is left out, so that a broken plan can still be shown. Odds
/// and play start from a [`super::LegalBill`].
#[derive(Clone, Debug)]
pub(crate) struct Bill {
    pub(in crate::rules::circus) tricks: [Option<BilledTrick>; Slot::COUNT],
    pub(crate) staff: Arc<Staff>,
    pub(crate) start: Start,
    pub(crate) terms: Terms,
    pub(crate) rules: HouseRules,
    pub(crate) clowns: ClownPolicy,
    pub(in crate::rules::circus) totals: EffectTotals,
    /// With the changes that raise it for the payout.
    pub(in crate::rules::circus) raised_prestige: i32,
    /// The sum of the changes that lower it.
    pub(in crate::rules::circus) prestige_penalty: i32,
    /// For saying where a number comes from. The numbers themselves do not depend on it.
    pub(in crate::rules::circus) sources: Arc<[Influence]>,
}

/// What the effects come to for every trick alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::rules::circus) struct EffectTotals {
    pub(in crate::rules::circus) dc_change: i32,
    pub(in crate::rules::circus) extra_calls: i32,
    pub(in crate::rules::circus) no_clowns: bool,
    pub(in crate::rules::circus) flat_check_dc: Option<i32>,
    pub(in crate::rules::circus) no_injury: bool,
}

impl Bill {
    /// A modifier whose target in each act is still to be drawn falls on the act's first slot.
    pub(crate) fn new(show: &Show, context: &ShowContext) -> Self {
        Self::under(show, context, context.influences_on(show).into_iter().cloned().collect())
    }

    /// Without any effect whose target is still to be drawn.
    pub(crate) fn before_the_draws(show: &Show, context: &ShowContext) -> Self {
        Self::with_draws(show, context, |_| Vec::new())
    }

    /// For a plan on screen or on paper: a draw counts only where it is [`Self::foregone`].
    pub(crate) fn as_far_as_known(show: &Show, context: &ShowContext) -> Self {
        let undrawn = Self::before_the_draws(show, context);
        Self::with_draws(show, context, |effect| {
            let slots = Act::all().filter_map(|act| undrawn.foregone(effect, act));
            slots.map(|slot| effect.aimed_at(AppliesTo::Slot(slot))).collect()
        })
    }

    /// Where `effect` must fall, if it is drawn in each act and `act` has only one trick. A ban
    /// waits for its draw, so that the trick keeps its place until then.
    pub(crate) fn foregone(&self, effect: &Effect, act: Act) -> Option<Slot> {
        let (slot, _) = self.billed_in(act).exactly_one().ok()?;
        let is_in_each_act = effect.target() == Some(&AppliesTo::RandomInEachAct);
        (is_in_each_act && !matches!(effect, Effect::Ban(_))).then_some(slot)
    }

    /// `drawn` gives what stands for an effect whose target is still to be drawn.
    fn with_draws(
        show: &Show,
        context: &ShowContext,
        drawn: impl Fn(&Effect) -> Vec<Effect>,
    ) -> Self {
        let known = |effect: &Effect| match effect.target() {
            Some(target) if target.is_random() => drawn(effect),
            _ => vec![effect.clone()],
        };
        let sources = context.influences_on(show).into_iter().map(|source| Influence {
            effects: source.effects.iter().flat_map(known).collect(),
            ..source.clone()
        });
        Self::under(show, context, sources.collect())
    }

    fn under(show: &Show, context: &ShowContext, sources: Arc<[Influence]>) -> Self {
        let mut bill = Self::bare(show, context);
        for effect in sources.iter().flat_map(|source| &source.effects) {
            bill.apply(effect);
        }
        Self { sources, ..bill }
    }

    /// Before any effect of a role, an event or an upgrade.
    pub(crate) fn bare(show: &Show, context: &ShowContext) -> Self {
        let prestige = context.prestige.get();
        let mut tricks = [const { None }; Slot::COUNT];
        for slot in Slot::all() {
            tricks[slot.index()] = billed(show, slot, context);
        }
        Self {
            tricks,
            staff: Arc::new(Staff::new(show, context)),
            start: Start::new(show),
            terms: Terms {
                payouts: context.payouts,
                tie: context.rules.tie,
                prestige,
                multiplier: 1,
            },
            rules: context.rules,
            clowns: show.clowns,
            totals: EffectTotals::default(),
            raised_prestige: prestige,
            prestige_penalty: 0,
            sources: Arc::default(),
        }
    }

    /// Effects may be applied in any order.
    pub(crate) fn apply(&mut self, effect: &Effect) {
        let slots = effect.target().map(|on| self.covered_by(on)).unwrap_or_default();
        self.apply_to(slots, effect);
    }

    /// [`Self::apply`], with `slots` in place of the effect's own target.
    pub(crate) fn apply_to(&mut self, slots: SlotSet, effect: &Effect) {
        let totals = &mut self.totals;
        match effect {
            Effect::Modifier { value, kind, .. } => {
                let modifier = Modifier::new("", *kind, value.get());
                self.change(slots, |trick| trick.effects = trick.effects.with(&modifier));
            }
            Effect::ExcitementMultiplier { times, .. } => self.change(slots, |trick| {
                trick.excitement_multiplier =
                    LARGEST_MULTIPLIER.min(trick.excitement_multiplier * times.get());
            }),
            Effect::Ban(_) => slots.iter().for_each(|slot| self.tricks[slot.index()] = None),
            Effect::Dc(change) => totals.dc_change += change.get(),
            Effect::ClownCalls(change) => totals.extra_calls += change.get(),
            Effect::NoClowns => totals.no_clowns = true,
            Effect::InjuryDc(dc) => {
                let lowest = totals.flat_check_dc.map_or(dc.get(), |other| other.min(dc.get()));
                totals.flat_check_dc = Some(lowest);
            }
            Effect::NoInjury => totals.no_injury = true,
            Effect::PayoutPrestige(change) => self.change_prestige(change.get()),
            Effect::PayoutMultiplier(times) => {
                self.terms.multiplier = LARGEST_MULTIPLIER.min(self.terms.multiplier * times.get());
            }
            Effect::StartingScore { .. }
            | Effect::Tent(_)
            | Effect::Maximum(_)
            | Effect::NoMaximum => self.start.apply(effect),
            // These act on the books, on the roll for the event, and on the verdict.
            Effect::Prestige(_)
            | Effect::NegateEvent(_)
            | Effect::RerollEvent(_)
            | Effect::AddEvent(_)
            | Effect::CarryOver(_) => {}
        }
    }

    fn change(&mut self, slots: SlotSet, change: impl Fn(&mut BilledTrick)) {
        for slot in slots.iter() {
            if let Some(trick) = &mut self.tricks[slot.index()] {
                change(trick);
            }
        }
    }

    /// What lowers Prestige comes after what raises it, and leaves at least 1.
    fn change_prestige(&mut self, change: i32) {
        self.raised_prestige += change.max(0);
        self.prestige_penalty += change.min(0);
        let (raised, penalty) = (self.raised_prestige, self.prestige_penalty);
        let prestige = if penalty < 0 { (raised + penalty).max(1) } else { raised };
        self.terms.prestige = Score::new(prestige).get();
    }

    pub(crate) fn covered_by(&self, target: &AppliesTo) -> SlotSet {
        let covered = self.billed().filter(|(slot, trick)| target.covers(*slot, &trick.member));
        covered.map(|(slot, _)| slot).collect()
    }

    /// The modifiers that hold all through the show on one check, each with its source.
    pub(crate) fn modifiers(&self, slot: Slot, check: u8) -> Modifiers {
        let mut modifiers = self[slot].check(check).own.clone();
        for (source, effect) in effects(&*self.sources) {
            if let Effect::Modifier { value, kind, on } = effect
                && on.covers(slot, &self[slot].member)
            {
                modifiers.push(Modifier::new(
                    clipped(&source.name).into_owned(),
                    *kind,
                    value.get(),
                ));
            }
        }
        modifiers
    }

    /// What changes every trick's DC, each with its source.
    pub(in crate::rules::circus) fn dc_changes(&self) -> impl Iterator<Item = Modifier> {
        effects(&*self.sources).filter_map(|(source, effect)| match effect {
            Effect::Dc(change) => {
                Some(Modifier::untyped(clipped(&source.name).into_owned(), change.get()))
            }
            _ => None,
        })
    }

    pub(crate) fn trick_in(&self, slot: Slot) -> Option<&BilledTrick> {
        self.tricks[slot.index()].as_ref()
    }

    pub(crate) fn billed(&self) -> impl Iterator<Item = (Slot, &BilledTrick)> {
        Slot::all().filter_map(|slot| Some((slot, self.trick_in(slot)?)))
    }

    pub(crate) fn billed_in(&self, act: Act) -> impl Iterator<Item = (Slot, &BilledTrick)> {
        act.slots().iter().filter_map(|slot| Some((slot, self.trick_in(slot)?)))
    }

    pub(crate) fn billed_slots(&self) -> SlotSet {
        self.billed().map(|(slot, _)| slot).collect()
    }

    /// The most that the bonus of `act` can be worth.
    pub(crate) fn act_bonus(&self, act: Act) -> i32 {
        self.billed_in(act).map(|(_, billed)| billed.act_bonus(act)).max().unwrap_or(0)
    }

    /// The DC of the trick in `slot`, before the Opener changes it.
    pub(crate) fn base_dc(&self, slot: Slot) -> i32 {
        self[slot].dc + self.totals.dc_change
    }

    /// How often the clowns can be sent in during one act.
    pub(crate) fn clown_calls(&self) -> u8 {
        let checks_in_an_act = (ACTIONS * Act::MOST_SLOTS) as i32;
        let calls = if self.totals.no_clowns { 0 } else { 1 + self.totals.extra_calls };
        calls.clamp(0, checks_in_an_act) as u8
    }

    pub(crate) fn uses_the_clowns(&self) -> bool {
        self.clowns != ClownPolicy::Never && self.clown_calls() > 0
    }

    /// The DC against being injured, and for recovering.
    pub(crate) fn flat_check_dc(&self) -> i32 {
        self.totals.flat_check_dc.unwrap_or(INJURY_DC)
    }

    /// `None` if no one can be injured.
    pub(crate) fn injury_dc(&self) -> Option<i32> {
        (!self.totals.no_injury).then(|| self.flat_check_dc())
    }

    /// `None` for a trick that risks none.
    pub(crate) fn injury_dc_for(&self, slot: Slot) -> Option<i32> {
        self.risks_injury(slot).then(|| self.flat_check_dc())
    }

    pub(crate) fn risks_injury(&self, slot: Slot) -> bool {
        !self.totals.no_injury && self[slot].member.has(Trait::Injury)
    }
}

/// For slots that a state of the show or a legal move names, which are always billed.
impl std::ops::Index<Slot> for Bill {
    type Output = BilledTrick;

    #[inline]
    fn index(&self, slot: Slot) -> &BilledTrick {
        self.trick_in(slot).expect("only billed slots are played")
    }
}

fn billed(show: &Show, slot: Slot, context: &ShowContext) -> Option<BilledTrick> {
    let plan = show.slot(slot)?;
    let member = context.member(&plan.performer)?;
    if context.absence(show, member).is_some() {
        return None;
    }
    let mut trick = BilledTrick::new(member, &plan.checks, context.rules);
    trick.costar = plan.costar.as_ref().and_then(|helper| show.slot_in(slot.act(), helper));
    (!trick.checks.is_empty()).then_some(trick)
}
