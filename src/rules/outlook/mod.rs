//! The outlook: the likely gold and Prestige over the coming shows, if each week is planned well.
//!
//! It is an estimate. Each week is planned by a quick search, for a circus that has the mean gold
//! and Prestige of the weeks before it. The [`books`] carry those means and their spread forward,
//! and each permanent upgrade's [`payback`] comes from planning some of the weeks again with it.

mod books;
mod pace;
mod payback;
mod week;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use self::{books::Books, week::PlannedWeek};
pub(crate) use self::{
    books::{Band, Expectation},
    pace::{Pace, ShowsPerLevel},
    payback::{Earnings, Payback},
    week::Week,
};
use super::{
    odds::{Cancel, Unsolved},
    search::NoPlan,
    season::Money,
    words::count,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outlook {
    /// After each show, if no permanent upgrade is bought.
    pub(crate) shows: Vec<Expectation>,
    /// That at which the party levels in the weeks.
    pub(crate) pace: Pace,
    /// Whether the first show goes by the table's own plan, which it does if anyone is on its bill.
    pub(crate) starts_as_planned: bool,
    /// For each permanent upgrade, in the order of the table.
    pub(crate) paybacks: Vec<Payback>,
}

impl Outlook {
    pub(crate) const USUAL_SHOWS: usize = 12;
    pub(crate) const MOST_SHOWS: usize = 60;
    pub(crate) const METHOD: &str = "This is an estimate. The next show goes as planned, and each \
        later week is planned for profit by a quick search, with the mean gold and Prestige of the \
        weeks before it. It leaves out later injuries, merchandise, and all that is gained by \
        leaving a plan once its event or its dice are known.";

    /// `weeks` is not empty, and `gold` is what there is before anything is spent on the first.
    /// `progress` hears how far the work is, from 0 to 1.
    pub(crate) fn new(
        weeks: &[Week],
        pace: Pace,
        gold: Money,
        cancel: &Cancel,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Self, NoPlan> {
        let upgrades = weeks[0].circus.tables.upgrades().iter();
        let upgrades: Vec<_> = upgrades.filter(|upgrade| upgrade.is_permanent()).collect();
        let (done, searches_each) = (AtomicUsize::new(0), payback::samples(0, weeks.len()).len());
        let report = |searches: usize| {
            let done = done.fetch_add(searches, Ordering::Relaxed) + searches;
            progress(done as f32 / (weeks.len() + searches_each * upgrades.len()) as f32);
        };

        let mut books = Books::new(gold, weeks[0].circus.context.prestige);
        let as_planned = weeks[0].as_planned(cancel)?;
        let starts_as_planned = as_planned.is_some();
        let (mut own_plan, mut planned) = (as_planned, Vec::<PlannedWeek>::new());
        let mut shows = Vec::new();
        for week in weeks {
            let week = match planned.last() {
                Some(last) => week.following(last, &books),
                None => week.clone(),
            };
            let well = PlannedWeek::new(week, planned.last(), books.gold(), cancel)?;
            let result = match own_plan.take() {
                Some(result) => result,
                None => well.result(cancel)?,
            };
            shows.push(books.enter(&result));
            planned.push(well);
            report(1);
        }

        let paybacks = upgrades.par_iter().map(|upgrade| {
            let payback = Payback::new(upgrade, &planned, cancel);
            report(searches_each);
            payback
        });
        let paybacks = paybacks.collect::<Result<_, Unsolved>>()?;
        Ok(Self { shows, pace, starts_as_planned, paybacks })
    }

    /// Those that can be had, and wait for no other.
    fn first_steps(&self) -> impl Iterator<Item = (&Payback, &Earnings)> {
        let first_steps = self.paybacks.iter().filter(|payback| payback.after.is_empty());
        first_steps.filter_map(|payback| Some((payback, payback.earnings.as_ref()?)))
    }

    /// Of the first steps that pay for themselves, the one that leaves the most gold.
    pub(crate) fn next_to_buy(&self) -> Option<(&Payback, &Earnings)> {
        let worthwhile = self.first_steps().filter(|(_, earnings)| earnings.net > 0.0);
        worthwhile.max_by(|(_, one), (_, other)| one.net.total_cmp(&other.net))
    }

    /// What to buy next at this pace, and why.
    pub(crate) fn advice(&self) -> String {
        let pace = self.pace.in_words();
        let Some((Payback { upgrade, .. }, earnings)) = self.next_to_buy() else {
            let shows = count(self.shows.len(), "show");
            let none = format!("With {pace}, no upgrade pays for itself within {shows}.");
            let later = self.first_steps().filter_map(|(Payback { upgrade, .. }, earnings)| {
                Some((earnings.pays_back_later(upgrade)?, &upgrade.name))
            });
            return match later.min() {
                Some((shows, name)) => format!("{none} The quickest, {name}, takes about {shows}."),
                None => none,
            };
        };
        format!(
            "Buy next: {}, {}. With {pace} it adds about {:.0} gp a show, and earns its {} gp in {}.",
            upgrade.name,
            earnings.when(),
            earnings.per_show,
            upgrade.gold,
            count(earnings.pays_back_in.unwrap_or_default(), "show"),
        )
    }
}
