//! What one permanent upgrade would bring, if it were the only one bought.

use super::week::{PlannedWeek, Week};
use crate::rules::{
    circus::{Effect, Id, Show},
    odds::{Cancel, Unsolved},
    search::{Effort, NoPlan},
    season::{SeasonTables, Upgrade},
    words::count,
};

/// The weeks that are planned again are at most so far apart. Those between are interpolated.
const MOST_WEEKS_APART: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Payback {
    pub(crate) upgrade: Upgrade,
    /// Whether the circus has it, or something better.
    pub(crate) is_owned: bool,
    /// Those that it needs first. Its earnings are on top of theirs.
    pub(crate) after: Vec<Id>,
    /// `None` if it is owned, or cannot be had in time for any show of the outlook.
    pub(crate) earnings: Option<Earnings>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Earnings {
    /// How many shows it takes to have the gold and the Prestige for it.
    pub(crate) wait: usize,
    /// The profit that it adds to a show, on average from then to the end of the outlook.
    pub(crate) per_show: f64,
    /// The shows after its purchase until it has earned its price.
    pub(crate) pays_back_in: Option<usize>,
    /// What it has earned by the end of the outlook, less its price.
    pub(crate) net: f64,
}

impl Earnings {
    fn new(wait: usize, gains: &[f64], price: f64) -> Self {
        let mut earned = 0.0;
        let mut pays_back_in = (price == 0.0).then_some(0);
        for (shows, gain) in (1..).zip(gains) {
            earned += gain;
            if earned >= price {
                pays_back_in.get_or_insert(shows);
            }
        }
        Self { wait, per_show: earned / gains.len() as f64, pays_back_in, net: earned - price }
    }

    /// The shows that it would take if it went on earning as it does, unless they are hundreds.
    pub(crate) fn pays_back_later(&self, upgrade: &Upgrade) -> Option<usize> {
        const LONGEST_CAMPAIGN: f64 = 200.0;
        let shows = (f64::from(upgrade.gold.get()) / self.per_show).ceil();
        (1.0..=LONGEST_CAMPAIGN).contains(&shows).then_some(shows as usize)
    }

    /// `now`, `after 3 shows`.
    pub(crate) fn when(&self) -> String {
        if self.wait == 0 { "now".into() } else { format!("after {}", count(self.wait, "show")) }
    }
}

impl Payback {
    pub(super) fn new(
        upgrade: &Upgrade,
        weeks: &[PlannedWeek],
        cancel: &Cancel,
    ) -> Result<Self, Unsolved> {
        let (tables, owned) = (&weeks[0].week.circus.tables, weeks[0].week.owned());
        let is_owned =
            owned.contains(&&upgrade.id) || upgrade.bettered_by(tables, &owned).is_some();
        let mut payback =
            Self { upgrade: upgrade.clone(), is_owned, after: Vec::new(), earnings: None };
        let Some(earlier) = needed_first(upgrade, tables, &owned).filter(|_| !is_owned) else {
            return Ok(payback);
        };
        payback.after = earlier.iter().map(|needed| needed.id.clone()).collect();
        let purchase = SupposedPurchase { upgrade, earlier };
        if let Some(wait) = weeks.iter().position(|week| purchase.is_within_reach(week)) {
            let gains = purchase.gains(wait, weeks, cancel)?;
            payback.earnings = Some(Earnings::new(wait, &gains, upgrade.gold.get().into()));
        }
        Ok(payback)
    }
}

/// `None` if it needs one that is not for sale, or needs itself.
fn needed_first<'a>(
    upgrade: &Upgrade,
    tables: &'a SeasonTables,
    owned: &[&Id],
) -> Option<Vec<&'a Upgrade>> {
    let (mut earlier, mut needs) = (Vec::new(), upgrade.needs.as_ref());
    while let Some(id) = needs.filter(|id| !owned.contains(id)) {
        let needed = tables
            .upgrade(id)
            .filter(|needed| needed.is_permanent() && !earlier.contains(needed))?;
        earlier.push(needed);
        needs = needed.needs.as_ref();
    }
    Some(earlier)
}

/// Evenly spread over the weeks from `first` on, with both ends among them.
pub(super) fn samples(first: usize, weeks: usize) -> Vec<usize> {
    let span = weeks - 1 - first;
    let steps = span.div_ceil(MOST_WEEKS_APART);
    (0..=steps).map(|step| first + span * step / steps.max(1)).collect()
}

struct SupposedPurchase<'a> {
    upgrade: &'a Upgrade,
    earlier: Vec<&'a Upgrade>,
}

impl<'a> SupposedPurchase<'a> {
    fn all(&self) -> Vec<&'a Upgrade> {
        [&self.earlier[..], &[self.upgrade]].concat()
    }

    fn price(&self) -> f64 {
        self.all().iter().map(|upgrade| f64::from(upgrade.gold.get())).sum()
    }

    fn is_within_reach(&self, planned: &PlannedWeek) -> bool {
        let prestige = planned.week.circus.context.prestige;
        planned.profit.is_some()
            && planned.gold >= self.price()
            && self.all().iter().all(|upgrade| upgrade.prestige <= prestige)
    }

    /// What it adds to each week from the `first` on.
    fn gains(
        &self,
        first: usize,
        weeks: &[PlannedWeek],
        cancel: &Cancel,
    ) -> Result<Vec<f64>, Unsolved> {
        let (mut gains, mut plans) = (Vec::<f64>::new(), LastPlans::default());
        for sample in samples(first, weeks.len()) {
            let (before, between) = (gains.last().copied(), sample + 1 - first - gains.len());
            let gain = match self.gain(&weeks[sample], &mut plans, cancel) {
                Ok(gain) => gain,
                Err(NoPlan::Unsolved(unsolved)) => return Err(unsolved),
                // An upgrade of the GM's own may leave no one who can go on.
                Err(_) => -weeks[sample].profit.unwrap_or(0.0),
            };
            let before = before.unwrap_or(gain);
            gains.extend(
                (1..=between).map(|step| before + (gain - before) * step as f64 / between as f64),
            );
        }
        Ok(gains)
    }

    /// `plans` are those of the last week that was planned, and become this week's.
    fn gain(
        &self,
        planned: &PlannedWeek,
        plans: &mut LastPlans,
        cancel: &Cancel,
    ) -> Result<f64, NoPlan> {
        let mut without = planned.week.owning(&self.earlier);
        let mut profit_without = planned.profit.unwrap_or(0.0);
        if !self.earlier.is_empty() {
            (without.show, profit_without) = without.replanned(&mut plans.without, cancel)?;
        }
        let with = without.owning(&[self.upgrade]);
        let (show, profit_with) = if can_change_a_line_up(self.upgrade) {
            with.replanned(&mut plans.with, cancel)?
        } else {
            with.planned(Effort::WeekOnly, cancel)?
        };
        // The search may have found a line-up that is better with or without the upgrade.
        if let Ok((_, profit)) = (Week { show, ..without }).planned(Effort::WeekOnly, cancel) {
            profit_without = profit_without.max(profit);
        }
        cancel.check()?;
        Ok(profit_with - profit_without)
    }
}

#[derive(Default)]
struct LastPlans {
    without: Option<Show>,
    with: Option<Show>,
}

/// One that only pays more, or softens a fall, is not worth a search for a new line-up.
fn can_change_a_line_up(upgrade: &Upgrade) -> bool {
    let is_aside = |effect: &Effect| {
        matches!(effect, Effect::Prestige(_) | Effect::PayoutPrestige(_) | Effect::InjuryDc(_))
    };
    !upgrade.effects.iter().all(is_aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_reach_both_ends_and_are_never_far_apart() {
        assert_eq!(
            [samples(0, 12), samples(9, 12), samples(11, 12)],
            [vec![0, 5, 11], vec![9, 11], vec![11]]
        );
    }

    #[test]
    fn it_pays_back_with_the_show_that_covers_its_price() {
        let earnings = Earnings::new(2, &[10.0, 14.0, 16.0, 20.0], 40.0);
        assert_eq!(
            earnings,
            Earnings { wait: 2, per_show: 15.0, pays_back_in: Some(3), net: 20.0 }
        );
        assert_eq!(Earnings::new(0, &[10.0, 14.0], 40.0).pays_back_in, None);
    }
}
