//! A legal plan with every number worked out.

use std::{cmp::Reverse, sync::Arc};

use crate::rules::circus::{
    ACTIONS, Act, ClownPolicy, Effect, Fault, Gain, HouseRules, Influence, Member, ScoreKind,
    Scores, Show, ShowContext, Slot, SlotSet, Terms, Trait, Trick, ban, effects, half, roles,
};
use crate::rules::{Check, Degree, Modifier, Modifiers, Score, Stack, dc_by_level};

const INJURY_DC: i32 = 15;
/// Keeps stacked multipliers within what the exact odds can hold.
const LARGEST_MULTIPLIER: i32 = 10;

/// One check of a trick, with the modifiers that hold all evening.
#[derive(Clone, Debug)]
pub(crate) struct TrickCheck {
    pub(crate) check: Check,
    pub(crate) modifiers: Modifiers,
    pub(in crate::rules::circus) stack: Stack,
}

/// One trick on the bill.
#[derive(Clone, Debug)]
pub(crate) struct BilledTrick {
    pub(crate) member: Arc<Member>,
    pub(crate) checks: Vec<TrickCheck>,
    /// The plan's checks, as indexes into `checks`. With none, the best three.
    pub(crate) planned: Vec<u8>,
    pub(crate) costar: Option<Slot>,
    pub(crate) repeat_penalty: i32,
    pub(in crate::rules::circus) excitement_multiplier: i32,
}

impl BilledTrick {
    /// `member`'s trick in `slot`, leaving out any check that they have no modifier for.
    pub(crate) fn new(
        member: &Arc<Member>,
        slot: Slot,
        rules: HouseRules,
        influences: &[&Influence],
    ) -> Self {
        let mut shared = Vec::new();
        let mut excitement_multiplier = 1;
        for (source, effect) in effects(influences) {
            match effect {
                Effect::Modifier { value, kind, on } if on.covers(slot, member) => {
                    shared.push(Modifier::new(source.name.clone(), *kind, value.get()));
                }
                Effect::ExcitementMultiplier { times, on } if on.covers(slot, member) => {
                    excitement_multiplier =
                        LARGEST_MULTIPLIER.min(excitement_multiplier * times.get());
                }
                _ => {}
            }
        }
        let checks = member.trick_checks().iter().take(Trick::MOST_CHECKS).filter_map(|check| {
            let mut modifiers = member.ratings.get(check)?.modifiers.clone();
            modifiers.extend(member.trick.as_ref()?.trait_bonuses(check, rules));
            modifiers.extend(shared.iter().cloned());
            Some(TrickCheck { check: check.clone(), stack: modifiers.stack(), modifiers })
        });
        Self {
            member: Arc::clone(member),
            checks: checks.collect(),
            planned: Vec::new(),
            costar: None,
            repeat_penalty: member.trick.as_ref().map_or(0, Trick::repeat_penalty),
            excitement_multiplier,
        }
    }

    pub(crate) fn level(&self) -> i32 {
        self.member.level.get()
    }

    pub(crate) fn check(&self, index: u8) -> &TrickCheck {
        &self.checks[usize::from(index)]
    }

    pub(crate) fn check_indexes(&self) -> impl Iterator<Item = u8> + use<> {
        0..self.checks.len() as u8
    }

    /// Perform a Trick: what a check that ends in `degree` does to the scores.
    pub(crate) fn gain(&self, degree: Degree) -> Gain {
        let success = Gain::of(ScoreKind::Excitement, self.level() * self.excitement_multiplier);
        match degree {
            Degree::CriticalSuccess => Gain { anticipation: half(self.level()), ..success },
            Degree::Success => success,
            Degree::Failure => Gain::default(),
            Degree::CriticalFailure => Gain::of(ScoreKind::Excitement, -half(self.level())),
        }
    }

    /// What the bonus of `act` is worth if this trick earns it.
    pub(crate) fn act_bonus(&self, act: Act) -> i32 {
        let suits_the_finale = || self.member.has(Trait::Audience) || self.member.has(Trait::Team);
        match act {
            Act::BuildUp => half(self.level()),
            Act::BigNumber => self.level(),
            Act::Finale if suits_the_finale() => half(self.level()),
            Act::Opener | Act::Finale => 0,
        }
    }
}

/// The scores before the Opener, with any dice that are still to be rolled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    /// Anticipation is not yet capped: that is done once, last.
    uncapped: Scores,
    pub(crate) excitement_dice: i32,
    pub(crate) anticipation_dice: i32,
}

impl Start {
    fn new(show: &Show, influences: &[&Influence]) -> Self {
        let (mut gain, mut dice) = (Gain::default(), Gain::default());
        let mut tent = Some(show.max_anticipation.get());
        for (_, effect) in effects(influences) {
            match effect {
                Effect::StartingScore { score, flat, d6, rolled } => {
                    let rolled: i32 = rolled.iter().map(|face| face.get()).sum();
                    gain = gain + Gain::of(*score, flat.get() + rolled);
                    dice = dice + Gain::of(*score, d6.get());
                }
                Effect::Tent(size) => tent = tent.map(|tent| tent.max(size.get())),
                Effect::Maximum(change) => gain.maximum += change.get(),
                Effect::NoMaximum => tent = None,
                _ => {}
            }
        }
        let limited = |score| Score::new(score).get();
        Self {
            uncapped: Scores {
                excitement: limited(show.excitement.get() + gain.excitement),
                anticipation: limited(show.anticipation.get() + gain.anticipation),
                maximum: tent.map(|tent| limited(tent + gain.maximum).max(tent.min(0))),
            },
            excitement_dice: dice.excitement,
            anticipation_dice: dice.anticipation,
        }
    }

    /// The scores if the dice still to be rolled add `extra`.
    pub(crate) fn with(self, extra: Gain) -> Scores {
        self.uncapped.after(extra)
    }

    /// The scores without those dice.
    pub(crate) fn known(self) -> Scores {
        self.with(Gain::default())
    }

    /// The Anticipation that the maximum cuts off.
    pub(crate) fn wasted(self) -> i32 {
        self.uncapped.anticipation - self.known().anticipation
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bill {
    tricks: [Option<BilledTrick>; Slot::COUNT],
    pub(crate) start: Start,
    pub(crate) terms: Terms,
    pub(crate) rules: HouseRules,
    pub(crate) ringmaster: Option<Arc<Member>>,
    cues: [Option<(Slot, ScoreKind)>; 4],
    /// With a Barker, whether the plan has them raise the maximum.
    pub(crate) barker: Option<bool>,
    pub(crate) has_coordinator: bool,
    pub(crate) clown_calls: u8,
    pub(crate) clowns: ClownPolicy,
    /// `None` if no one can be injured.
    pub(crate) injury_dc: Option<i32>,
    pub(in crate::rules::circus) dc_changes: Modifiers,
    pub(in crate::rules::circus) dc_change: i32,
}

impl Bill {
    pub(crate) fn new(show: &Show, context: &ShowContext) -> Result<Self, Vec<Fault>> {
        let faults = show.faults(context);
        if faults.is_empty() { Ok(Self::lenient(show, context)) } else { Err(faults) }
    }

    /// The bill with whatever is at fault left out, so that a broken plan can still be shown.
    pub(crate) fn lenient(show: &Show, context: &ShowContext) -> Self {
        let influences = context.influences_on(show);
        let mut tricks = [const { None }; Slot::COUNT];
        for slot in Slot::all() {
            tricks[slot.index()] = billed(show, slot, context, &influences);
        }
        let dc_changes: Modifiers = effects(&influences)
            .filter_map(|(source, effect)| match effect {
                Effect::Dc(change) => Some(Modifier::untyped(source.name.clone(), change.get())),
                _ => None,
            })
            .collect();
        let can_present =
            |member: &&Arc<Member>| member.ratings.contains_key(&Member::RINGMASTER_CHECK);
        let mut bill = Self {
            tricks,
            start: Start::new(show, &influences),
            terms: terms(context, &influences),
            rules: context.rules,
            ringmaster: context.holder(show, roles::RINGMASTER).filter(can_present).cloned(),
            cues: [None; 4],
            barker: context.holder(show, roles::BARKER).map(|_| show.barker_raises),
            has_coordinator: context.holder(show, roles::CLOWN_COORDINATOR).is_some(),
            clown_calls: clown_calls(&influences),
            clowns: show.clowns,
            injury_dc: injury_dc(&influences),
            dc_change: dc_changes.total(),
            dc_changes,
        };
        for act in Act::all() {
            bill.cues[act as usize] = bill.find_cue(show, act);
        }
        bill
    }

    fn find_cue(&self, show: &Show, act: Act) -> Option<(Slot, ScoreKind)> {
        self.ringmaster.as_ref()?;
        let plan = &show.act(act).ringmaster;
        let (slot, _) = match &plan.performer {
            Some(id) => self.billed_in(act).find(|(_, billed)| billed.member.id == *id),
            None => self.billed_in(act).min_by_key(|(_, billed)| Reverse(billed.level())),
        }?;
        Some((slot, plan.aim.score()?))
    }

    /// The trick that the Ringmaster plans to present in `act`, and to what end.
    pub(crate) fn cue(&self, act: Act) -> Option<(Slot, ScoreKind)> {
        self.cues[act as usize]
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

    pub(in crate::rules::circus) fn billed_slots(&self) -> SlotSet {
        self.billed().map(|(slot, _)| slot).collect()
    }

    /// The most that the bonus of `act` can be worth.
    pub(crate) fn act_bonus(&self, act: Act) -> i32 {
        self.billed_in(act).map(|(_, billed)| billed.act_bonus(act)).max().unwrap_or(0)
    }

    /// The DC of the trick in `slot`, before the Opener changes it.
    pub(crate) fn base_dc(&self, slot: Slot) -> i32 {
        dc_by_level(self[slot].level()) + self.dc_change
    }

    pub(crate) fn risks_injury(&self, slot: Slot) -> bool {
        self.injury_dc.is_some() && self[slot].member.has(Trait::Injury)
    }
}

/// For slots that a [`crate::rules::circus::ShowState`] or a legal [`crate::rules::circus::Move`] names, which are always billed.
impl std::ops::Index<Slot> for Bill {
    type Output = BilledTrick;

    fn index(&self, slot: Slot) -> &BilledTrick {
        self.trick_in(slot).expect("only billed slots are played")
    }
}

fn billed(
    show: &Show,
    slot: Slot,
    context: &ShowContext,
    influences: &[&Influence],
) -> Option<BilledTrick> {
    let plan = show.slot(slot)?;
    let member = context.member(&plan.performer)?;
    if context.absence(show, member).is_some() || ban(influences, slot, member).is_some() {
        return None;
    }
    let mut billed = BilledTrick::new(member, slot, context.rules, influences);
    let index_of =
        |check: &Check| billed.check_indexes().find(|&index| billed.check(index).check == *check);
    billed.planned = plan.checks.iter().filter_map(index_of).take(ACTIONS).collect();
    billed.costar = plan.costar.as_ref().and_then(|helper| show.slot_in(slot.act(), helper));
    (!billed.checks.is_empty()).then_some(billed)
}

fn terms(context: &ShowContext, influences: &[&Influence]) -> Terms {
    let (mut raised, mut lowered, mut multiplier) = (context.prestige.get(), 0_i32, 1);
    for (_, effect) in effects(influences) {
        match effect {
            Effect::PayoutPrestige(change) if change.get() < 0 => lowered += change.get(),
            Effect::PayoutPrestige(change) => raised += change.get(),
            Effect::PayoutMultiplier(times) => {
                multiplier = LARGEST_MULTIPLIER.min(multiplier * times.get())
            }
            _ => {}
        }
    }
    let prestige = if lowered < 0 { (raised + lowered).max(1) } else { raised };
    Terms {
        payouts: context.payouts,
        tie: context.rules.tie,
        prestige: Score::new(prestige).get(),
        multiplier,
    }
}

fn clown_calls(influences: &[&Influence]) -> u8 {
    let calls = effects(influences).try_fold(1_i32, |calls, (_, effect)| match effect {
        Effect::ClownCalls(change) => Some(calls + change.get()),
        Effect::NoClowns => None,
        _ => Some(calls),
    });
    let checks_in_an_act = (ACTIONS * Act::MOST_SLOTS) as i32;
    calls.unwrap_or(0).clamp(0, checks_in_an_act) as u8
}

/// `None` if no one can be injured.
fn injury_dc(influences: &[&Influence]) -> Option<i32> {
    effects(influences)
        .all(|(_, effect)| *effect != Effect::NoInjury)
        .then(|| flat_check_dc(influences))
}

/// The DC against being injured, and for recovering.
pub(crate) fn flat_check_dc(influences: &[&Influence]) -> i32 {
    let dcs = effects(influences).filter_map(|(_, effect)| match effect {
        Effect::InjuryDc(dc) => Some(dc.get()),
        _ => None,
    });
    dcs.min().unwrap_or(INJURY_DC)
}
