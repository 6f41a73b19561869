//! What best play makes of the moves that are open.

use std::sync::Arc;

use egui::{Id, Ui};

use super::live_show::LiveShow;
use crate::{
    campaign::ShowId,
    rules::{
        circus::{ShowMove, Slot},
        odds::{Advice, Goal, Odds, advise, aim_at_a_tie},
        words::{self, percent},
    },
    ui::{
        AppHandle, ShowRevision,
        background::Memo,
        theme::space,
        widgets::{
            field, layout, rule,
            text::{self, Tone},
        },
    },
};

#[derive(Default)]
pub(super) struct Hints {
    /// `None` while hints are off.
    goal: Option<Goal>,
    /// The show, and the goal picked for it tonight in place of a good show.
    picked: (ShowId, Option<Goal>),
    advice: Memo<(ShowRevision, Option<Slot>, Goal), Vec<Advice>>,
    tie: Memo<(ShowRevision, Goal), Option<Odds>>,
}

/// Whether hints are on is remembered between launches.
fn memory() -> Id {
    Id::unique("hints are on")
}

fn figure(goal: Goal, value: f64) -> String {
    match goal {
        Goal::Success => percent(value, 0),
        Goal::Payout => words::gold(value),
    }
}

impl Hints {
    /// `slot` is the trick in the ring.
    pub(super) fn update(
        &mut self,
        ui: &Ui,
        app: &AppHandle<'_>,
        live: &Arc<LiveShow>,
        slot: Option<Slot>,
    ) {
        if self.picked.0 != app.selection.show {
            self.picked = (app.selection.show, None);
        }
        if !ui.data_mut(|data| data.get_persisted(memory())).unwrap_or(true) {
            (self.goal, self.advice) = (None, Memo::default());
            return;
        }
        let goal = self.picked.1.unwrap_or_default();
        self.goal = Some(goal);
        self.advice.ask(app.jobs, (live.key, slot, goal), live, move |live, cancel| {
            advise(live.bill(), &live.replay, slot, goal, cancel)
        });
        self.tie.ask(app.jobs, (live.key, goal), live, move |live, cancel| {
            (goal == Goal::Payout).then(|| aim_at_a_tie(live.bill(), live.replay.now, cancel))?
        });
    }

    pub(super) fn has_advice(&self) -> bool {
        self.advice.fresh().is_some_and(|all| !all.is_empty())
    }

    pub(super) fn switch(&mut self, ui: &mut Ui) {
        ui.add_space(space::SMALL);
        let heading = |ui: &mut Ui| ui.label(text::eyebrow("Hints"));
        layout::ends(ui, heading, |ui| rule::icon(ui, "best play", "odds"));
        let mut goal = self.goal;
        let goals = [(None, "Off"), (Some(Goal::Success), "Chance"), (Some(Goal::Payout), "Gold")];
        field::segments(ui, &mut goal, goals);
        if goal != self.goal {
            self.picked.1 = goal;
            ui.data_mut(|data| data.insert_persisted(memory(), goal.is_some()));
            ui.request_repaint();
        }
        let Some(goal) = goal else { return };
        let best =
            self.advice.fresh().map(|all| all.iter().map(|advice| advice.value).reduce(f64::max));
        let note = match best {
            None => "Weighing the moves…".into(),
            Some(None) => "No move here is much better than another.".into(),
            Some(Some(best)) => format!(
                "Hints assume the best move at every step, not the plan’s. That reaches {}.",
                figure(goal, best)
            ),
        };
        text::wrapped(ui, text::note(note));
        if let Some(Some(odds)) = self.tie.fresh() {
            let [tie, good_show] = [odds.tie, odds.good_show].map(|chance| percent(chance, 0));
            layout::warning(
                ui,
                format!(
                    "Gold means aiming at a tie, which pays more: {tie} for that, {good_show} for a good show."
                ),
            );
        }
    }

    /// What best play reaches after `played`. Says whether there is a hint for it.
    pub(super) fn chip(&self, ui: &mut Ui, played: ShowMove) -> bool {
        let advice =
            self.advice.fresh().and_then(|all| all.iter().find(|advice| advice.choice == played));
        let Some((advice, goal)) = advice.zip(self.goal) else { return false };
        let value = figure(goal, advice.value);
        let chip = if advice.is_best {
            text::chip(ui, format!("Best: {value}"), Tone::Good)
        } else {
            text::chip(ui, value, Tone::Plain)
        };
        rule::explained(chip, "What this move leads to, with the best moves after it.", "odds");
        true
    }
}
