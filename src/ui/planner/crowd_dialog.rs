//! Set the crowd: the GM's dial for how much a show is in doubt.

use std::sync::Arc;

use egui::Ui;

use super::planned_show::PlannedShow;
use crate::{
    rules::{
        Ranged,
        circus::{Bill, Show},
        forecast::{Crowd, Figures, NoForecast},
        words::{Number, gold, percent},
    },
    ui::{
        AppHandle, ShowRevision,
        background::Memo,
        widgets::{button, dialog, field, layout, odds, text},
    },
};

type Percent = Ranged<1, 99>;

const USUAL_CHANCES: [(i32, &str); 3] = [(90, "9 in 10"), (75, "3 in 4"), (50, "Even")];

pub(super) struct CrowdDialog {
    chance: Percent,
    crowd: Memo<(ShowRevision, Percent), Result<Crowd, NoForecast>>,
}

impl Default for CrowdDialog {
    fn default() -> Self {
        Self { chance: Percent::new(75), crowd: Memo::default() }
    }
}

impl CrowdDialog {
    /// Says whether it stays open. `now` is for the plan as it stands.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        app: &mut AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        now: Option<Figures>,
    ) -> bool {
        let body = |ui: &mut Ui| {
            self.form(ui);
            let (question, wanted) = ((app.show_revision(), self.chance), self.wanted());
            self.crowd.ask(app.jobs, question, planned, move |planned, cancel| {
                planned.forecaster(cancel).crowd_for(&planned.resolved.show, wanted)
            });
            ui.separator();
            (self.outcome(ui, planned, now), app)
        };
        dialog::show(ui, "Set the crowd", 440.0, body, |ui, (crowd, app)| {
            let is_waiting = crowd.is_none().then_some("There is no crowd to set yet.");
            if dialog::confirm_unless(ui, is_waiting, "Set this crowd")
                && let Some(crowd) = crowd
            {
                app.edit_show("Set the crowd", move |show| crowd.put_in(show));
            }
            button::item(ui, "Cancel");
        })
    }

    fn wanted(&self) -> f64 {
        f64::from(self.chance.get()) / 100.0
    }

    fn form(&mut self, ui: &mut Ui) {
        text::wrapped(
            ui,
            "How likely should this plan be to make a good show? Bigtop writes the starting \
             Anticipation that comes nearest. It costs the circus nothing.",
        );
        ui.horizontal(|ui| {
            let usual = USUAL_CHANCES.map(|(chance, label)| (Percent::new(chance), label));
            field::segments(ui, &mut self.chance, usual);
            field::number(ui, "Chance wanted", &mut self.chance);
            ui.label("%");
        });
    }

    /// What would change, in rows that keep their room while it is worked out.
    fn outcome(&self, ui: &mut Ui, planned: &PlannedShow, now: Option<Figures>) -> Option<Crowd> {
        if let Some(Err(reason)) = self.crowd.fresh() {
            layout::error(ui, reason);
            return None;
        }
        let show = &planned.resolved.show;
        let cells = |show: &Show, figures: Option<Figures>| {
            let maximum = Bill::new(show, &planned.resolved.context).start.known().maximum;
            [
                figures.map(|figures| gold(figures.profit)),
                figures.map(|figures| percent(figures.good_show, 0)),
                Some(show.anticipation.to_string()),
                Some(maximum.map_or("none".into(), |maximum| Number(maximum).to_string())),
            ]
        };
        let latest = self.crowd.latest().and_then(|crowd| crowd.as_ref().ok());
        let after = latest.map_or_else(Default::default, |crowd| {
            let mut show = Show::clone(show);
            crowd.put_in(&mut show);
            cells(&show, Some(crowd.figures))
        });
        let names = ["Mean profit", "Good show", "Starting Anticipation", "Maximum Anticipation"];
        let fresh = latest.filter(|_| self.crowd.fresh().is_some());
        odds::stale_unless(ui, fresh.is_some(), |ui| {
            for (name, change) in names.into_iter().zip(cells(show, now).into_iter().zip(after)) {
                let words = match change {
                    (Some(before), Some(after)) if before != after => format!("{before} → {after}"),
                    (_, after) => after.unwrap_or("…".into()),
                };
                layout::figure(ui, name, words);
            }
        });
        let is_out_of_reach = fresh.is_some_and(|crowd| {
            crowd.anticipation.get() == 0 && crowd.figures.good_show < self.wanted() - 0.01
        });
        let note =
            if is_out_of_reach { "It is no safer even with no crowd of its own." } else { "" };
        ui.label(text::note(note));
        fresh.copied()
    }
}
