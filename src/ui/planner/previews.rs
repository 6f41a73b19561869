//! What a move would gain, shown before it is made.

use std::sync::Arc;

use egui::{RichText, Ui};

use super::{held::Held, planned_show::PlannedShow};
use crate::{
    rules::{
        circus::{Goal, PerformerId, Place},
        forecast::Figures,
    },
    ui::{AppHandle, ShowRevision, background::Memo, theme::SMALL_SIZE, widgets::odds},
};

/// A show this likely to be good is planned for its gold.
const SAFE_ENOUGH: f64 = 0.85;

/// What each choice would gain, and which of the two figures tells them apart.
pub(super) struct Gains<K> {
    all: Vec<(K, Figures)>,
    goal: Goal,
}

impl<K: PartialEq> Gains<K> {
    /// The best come first.
    fn new(mut all: Vec<(K, Figures)>, planned_for: Option<Goal>, now: Option<Figures>) -> Self {
        let differs = |figure: fn(&Figures) -> f64, least| {
            all.iter().any(|(_, gain)| figure(gain).abs() >= least)
        };
        let is_safe = now.is_none_or(|now| now.good_show >= SAFE_ENOUGH);
        let goal = match (differs(|gain| gain.good_show, 0.005), differs(|gain| gain.profit, 0.05))
        {
            (true, true) => {
                planned_for.unwrap_or(if is_safe { Goal::Payout } else { Goal::Success })
            }
            (true, false) => Goal::Success,
            (false, _) => Goal::Payout,
        };
        let value =
            |gain: &Figures| if goal == Goal::Success { gain.good_show } else { gain.profit };
        all.sort_by(|one, other| value(&other.1).total_cmp(&value(&one.1)));
        Self { all, goal }
    }

    pub(super) fn rank(&self, key: &K) -> Option<usize> {
        self.all.iter().position(|(known, _)| known == key)
    }

    /// Whether the figure of `key` would read as anything but 0.
    pub(super) fn is_noticeable(&self, key: &K) -> bool {
        self.rank(key).is_some_and(|rank| match self.goal {
            Goal::Success => self.all[rank].1.good_show.abs() >= 0.0005,
            Goal::Payout => self.all[rank].1.profit.abs() >= 0.05,
        })
    }

    pub(super) fn text(&self, ui: &Ui, key: &K) -> Option<RichText> {
        let (_, gain) = self.all[self.rank(key)?];
        let text = match self.goal {
            Goal::Success => odds::change(ui, gain.good_show),
            Goal::Payout => odds::signed_change(ui, gain.profit, " gp"),
        };
        Some(text.size(SMALL_SIZE))
    }
}

#[derive(Default)]
pub(super) struct Previews {
    held: Memo<(ShowRevision, Held), Gains<Place>>,
    bench: Memo<(ShowRevision, Place), Gains<PerformerId>>,
    /// Of the plan as it stands.
    pub(super) now: Option<Figures>,
}

impl Previews {
    pub(super) fn ask(&mut self, app: &AppHandle<'_>, planned: &Arc<PlannedShow>, held: &Held) {
        let (question, input) =
            ((app.show_revision(), held.clone()), (Arc::clone(planned), held.clone(), self.now));
        self.held.ask(app.jobs, question, &input, |(planned, held, now), cancel| {
            let show = &planned.resolved.show;
            let gains = planned.forecaster(cancel).previews(show, &held.performer, &held.from);
            Gains::new(gains, show.goal, now)
        });
    }

    /// Once the card is put down, its figures would only hold up the new forecast.
    pub(super) fn stop(&mut self) {
        self.held.abandon();
    }

    pub(super) fn of_the_held_card(&self) -> Option<&Gains<Place>> {
        self.held.fresh()
    }

    pub(super) fn of_the_bench(
        &mut self,
        app: &AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        place: &Place,
    ) -> Option<&Gains<PerformerId>> {
        let (wanted, now) = (place.clone(), self.now);
        self.bench.ask(
            app.jobs,
            (app.show_revision(), place.clone()),
            planned,
            move |planned, cancel| {
                let (forecaster, show) = (planned.forecaster(cancel), &planned.resolved.show);
                Gains::new(forecaster.bench_for(show, &wanted), show.goal, now)
            },
        );
        self.bench.fresh()
    }
}
