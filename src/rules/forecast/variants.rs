//! The bills that one plan can turn into, once the recoveries, the event and the draws are rolled.

use std::collections::BTreeMap;

use super::{
    figures::EventOdds,
    no_forecast::NoForecast,
    precision::Precision,
    trick_table::index_in,
    tricks::{RunningOrder, Tricks},
};
use crate::rules::{
    Odds, Spread,
    circus::{AppliesTo, Bill, Influence, Show, ShowContext, SlotSet, Start, Terms},
    odds::Unsolved,
    season::{Circus, Draw},
};

/// The most ways of falling that a forecast goes through.
const MOST_VARIANTS: usize = 100_000;
/// The most different tricks that they may make of one slot.
const MOST_TRICKS_IN_A_SLOT: usize = 200;

/// Variants that start and are paid alike, and so can be added up before they are scored.
pub(super) struct VariantGroup {
    /// The row of the table, if they follow from that event alone.
    event: Option<usize>,
    pub(super) start: Start,
    pub(super) terms: Terms,
    pub(super) chance: f64,
    /// Each with its part of `chance`.
    pub(super) orders: BTreeMap<RunningOrder, f64>,
}

impl VariantGroup {
    /// Its starting Excitement, and its starting Anticipation with `crowd` and before the maximum.
    pub(super) fn starting_scores(&self, crowd: &Spread) -> Result<(Spread, Spread), Unsolved> {
        let (excitement, anticipation) = self.start.dice().ok_or(Unsolved::TooLarge)?;
        let known = self.start.uncapped();
        Ok((
            excitement.plus(&Spread::exactly(known.excitement)),
            anticipation.plus(crowd).plus(&Spread::exactly(known.anticipation)),
        ))
    }
}

#[derive(Default)]
pub(super) struct Variants {
    pub(super) groups: Vec<VariantGroup>,
    count: usize,
}

impl Variants {
    pub(super) fn of_the_show_alone(
        show: &Show,
        context: &ShowContext,
        tricks: &mut Tricks,
    ) -> Self {
        let mut variants = Self::default();
        let bill = Bill::new(show, context);
        let group = variants.group_of(&bill, None);
        variants.add(group, tricks.running_order(&bill), 1.0);
        variants
    }

    pub(super) fn new(
        circus: &Circus,
        show: &Show,
        context: &ShowContext,
        precision: Precision,
        tricks: &mut Tricks,
    ) -> Result<Self, NoForecast> {
        let mut variants = Self::default();
        for (context, recovery_chance) in recoveries(circus, show, context) {
            let bare = Bill::bare(show, &context);
            let present: Vec<_> = context.staffed_roles(show).chain(&context.influences).collect();
            let mut rolls = Vec::new();
            if !show.preparation.has_its_event() {
                let influences = context.influences_on(show);
                rolls = circus.tables.event_odds(&influences, precision >= Precision::Close);
            }
            if rolls.is_empty() {
                rolls.push((Vec::new(), 1.0));
            }
            for (rows, chance) in rolls {
                let events = rows.iter().map(|&row| &circus.tables.events()[row]).collect();
                let mut at_work = present.clone();
                for event in circus.tables.with_those_brought(events, &[]) {
                    if at_work.iter().all(|known| known.id != event.id) {
                        at_work.push(event);
                    }
                }
                let at_work = Influence::less_the_negated(at_work);
                let mut bill = bare.clone();
                for effect in at_work.iter().flat_map(|source| &source.effects) {
                    if !effect.target().is_some_and(AppliesTo::is_random) {
                        bill.apply(effect);
                    }
                }
                let event = if let [row] = rows[..] { Some(row) } else { None };
                let (group, order) = (variants.group_of(&bill, event), tricks.running_order(&bill));
                let mut lottery =
                    Lottery { show, context: &context, group, variants: &mut variants, tricks };
                lottery.draw(
                    &bill,
                    order,
                    &Draw::all(&at_work),
                    &mut Vec::new(),
                    recovery_chance * chance,
                )?;
            }
        }
        Ok(variants)
    }

    fn group_of(&mut self, bill: &Bill, event: Option<usize>) -> usize {
        let (start, terms) = (bill.start, bill.terms);
        let is_alike =
            |group: &VariantGroup| (group.event, group.start, group.terms) == (event, start, terms);
        let new = || VariantGroup { event, start, terms, chance: 0.0, orders: BTreeMap::new() };
        index_in(&mut self.groups, is_alike, new)
    }

    fn add(&mut self, group: usize, order: RunningOrder, chance: f64) {
        let group = &mut self.groups[group];
        group.chance += chance;
        *group.orders.entry(order).or_default() += chance;
        self.count += 1;
    }

    pub(super) fn work(&self) -> usize {
        const TO_SET_UP: usize = 70_000;
        const PER_VARIANT: usize = 1_500;
        TO_SET_UP + PER_VARIANT * self.count
    }

    /// The figures of each event that can come up, from the odds of each group.
    pub(super) fn events(&self, by_group: &[Odds], table: &[Influence]) -> Vec<EventOdds> {
        let alone = |(row, event): (usize, &Influence)| {
            let (mut chance, mut good_show, mut payout) = (0.0, 0.0, 0.0);
            for (group, odds) in self.groups.iter().zip(by_group) {
                if group.event == Some(row) {
                    chance += group.chance;
                    good_show += group.chance * odds.good_show;
                    payout += group.chance * odds.mean_payout;
                }
            }
            (chance > 0.0).then(|| EventOdds {
                event: event.id.clone(),
                good_show: good_show / chance,
                mean_payout: payout / chance,
            })
        };
        table.iter().enumerate().filter_map(alone).collect()
    }
}

/// `context` after each way that the recoveries can go, with its chance.
pub(super) fn recoveries(
    circus: &Circus,
    show: &Show,
    context: &ShowContext,
) -> impl Iterator<Item = (ShowContext, f64)> {
    let waiting = context.convalescents(show, &circus.carry_over.injured);
    let fit = if waiting.is_empty() { 1.0 } else { context.chance_to_recover(show) };
    // One bit for each, set if they fail. The limit on variants stops it long before they run out.
    (0..1_u64 << waiting.len().min(63)).map(move |failed| {
        let (mut context, mut chance) = (context.clone(), 1.0);
        for (index, id) in waiting.iter().take(63).enumerate() {
            if failed >> index & 1 == 1 {
                context.keep_off_injured(id);
                chance *= 1.0 - fit;
            } else {
                chance *= fit;
            }
        }
        (context, chance)
    })
}

/// Targets that touch the same tricks are interchangeable, so one stands for all of them, with
/// their part of `chance`.
pub(super) fn distinct_targets(
    bill: &Bill,
    candidates: Vec<AppliesTo>,
    chance: f64,
) -> Vec<(SlotSet, AppliesTo, f64)> {
    let each = chance / candidates.len() as f64;
    let mut kinds: Vec<(SlotSet, AppliesTo, f64)> = Vec::new();
    for target in candidates {
        let slots = bill.covered_by(&target);
        let index = index_in(&mut kinds, |(known, ..)| *known == slots, || (slots, target, 0.0));
        kinds[index].2 += each;
    }
    kinds
}

/// Goes through every way that the random targets can fall.
struct Lottery<'a> {
    show: &'a Show,
    context: &'a ShowContext,
    group: usize,
    variants: &'a mut Variants,
    tricks: &'a mut Tricks,
}

impl<'a> Lottery<'a> {
    /// `bill` has the bans that are `drawn` applied, and `order` has all of them.
    fn draw(
        &mut self,
        bill: &Bill,
        order: RunningOrder,
        draws: &[Draw<'a>],
        drawn: &mut Vec<(Draw<'a>, AppliesTo)>,
        chance: f64,
    ) -> Result<(), NoForecast> {
        let Some((&draw, later)) = draws.split_first() else {
            if self.variants.count >= MOST_VARIANTS || self.tricks.most() > MOST_TRICKS_IN_A_SLOT {
                return Err(NoForecast::TooLarge);
            }
            self.variants.add(self.group, order, chance);
            return Ok(());
        };
        let candidates = draw.candidates(self.show, self.context, bill, drawn);
        if candidates.is_empty() {
            return self.draw(bill, order, later, drawn, chance);
        }
        for (slots, target, chance) in distinct_targets(bill, candidates, chance) {
            drawn.push((draw, target));
            if draw.is_a_ban() {
                let mut bill = bill.clone();
                bill.apply_to(slots, draw.effect());
                let order = self.tricks.running_order(&bill);
                self.draw(&bill, order, later, drawn, chance)?;
            } else {
                let order = self.tricks.with_effect(order, slots, draw.effect());
                self.draw(bill, order, later, drawn, chance)?;
            }
            drawn.pop();
        }
        Ok(())
    }
}
