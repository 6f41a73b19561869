//! The answer: the chance of a good show, and what goes with it.

use std::sync::Arc;

use egui::Ui;

use super::margin_chart::margin_chart;
use crate::{
    campaign::ResolvedShow,
    rules::{
        Odds,
        circus::Outcome,
        odds::{Goal, Solver},
        words::percent,
    },
    ui::{
        AppHandle,
        background::{Cached, Memo},
        theme::{palette, space},
        widgets::{layout, odds::gold, rule, text},
    },
};

#[derive(Default)]
pub(super) struct OddsPanel {
    odds: Memo<crate::ui::ShowRevision, Result<Odds, String>>,
    best_chance: Memo<crate::ui::ShowRevision, Option<f64>>,
    best_payout: Memo<crate::ui::ShowRevision, Option<f64>>,
    warnings: Cached<crate::ui::ShowRevision, Vec<String>>,
    plan: crate::ui::ShowRevision,
}

impl OddsPanel {
    pub(super) fn update(&mut self, app: &AppHandle<'_>, resolved: &Arc<ResolvedShow>) {
        self.plan = app.show_revision();
        self.odds.ask(app.jobs, self.plan, resolved, |resolved, cancel| {
            resolved.odds(cancel).map_err(|error| error.to_string())
        });
        for (memo, goal) in
            [(&mut self.best_chance, Goal::Success), (&mut self.best_payout, Goal::Payout)]
        {
            memo.ask(app.jobs, self.plan, resolved, move |resolved, cancel| {
                Solver::new(resolved.legal().ok()?, cancel).best_value(goal).ok()
            });
        }
    }

    /// The odds of the plan as it stands, once they are known.
    pub(super) fn current(&self) -> Option<&Odds> {
        self.odds.fresh()?.as_ref().ok()
    }

    /// The headline alone, for a window with no room for the panel.
    pub(super) fn brief(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.headline(ui, 30.0);
            ui.label(text::eyebrow("Chance of a good show"));
        });
    }

    fn headline(&self, ui: &mut Ui, size: f32) {
        let chance =
            self.odds.latest().and_then(|odds| odds.as_ref().ok()).map(|odds| odds.good_show);
        let figure = chance.map_or("–".into(), |chance| percent(chance, 0));
        let colour = chance.map_or(palette(ui).muted, |chance| palette(ui).verdict(chance >= 0.5));
        let headline = text::focusable(ui, text::display(&figure, size).color(colour));
        text::explained(
            headline.accessible_name(format!("Chance of a good show: {figure}")),
            |ui| {
                ui.label(
                    "The exact chance that the show does not fail, if it is played by this plan.",
                );
                rule::link(ui, "odds");
            },
        );
    }

    pub(super) fn show(&mut self, ui: &mut Ui, resolved: &ResolvedShow) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(text::eyebrow("Chance of a good show"));
            self.headline(ui, 56.0);
        });
        match self.odds.latest() {
            _ if !resolved.faults.is_empty() => {
                text::wrapped(ui, text::muted("There are no odds until the plan is mended."));
                resolved.faults.iter().for_each(|fault| layout::error(ui, fault));
            }
            Some(Ok(odds)) => {
                figures(ui, odds, resolved);
                self.best_play(ui, resolved);
            }
            Some(Err(reason)) if self.odds.fresh().is_some() => layout::error(ui, reason),
            _ => {}
        }
        for warning in self.warnings.get(self.plan, || resolved.warnings()).iter() {
            layout::warning(ui, warning);
        }
    }

    fn best_play(&self, ui: &mut Ui, resolved: &ResolvedShow) {
        let figure = |memo: &Memo<_, Option<f64>>, format: fn(f64) -> String| match memo.fresh() {
            Some(value) => value.map_or("–".into(), format),
            None => "…".into(),
        };
        let chance = figure(&self.best_chance, |chance| percent(chance, 0));
        let payout = figure(&self.best_payout, gold);
        layout::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let best = text::focusable(ui, text::bold(format!("Best play reaches {chance}")));
            text::explained(best, |ui| {
                ui.label(
                    "Best play watches the scores, and picks each check, each stop and each clown \
                     call to suit. On show night a hint gives its choices.",
                );
                rule::link(ui, "odds");
            });
            text::wrapped(ui, text::small(format!("or {payout}, if it plays for gold.")));
            text::wrapped(ui, text::note(resolved.bill.assumptions()));
        });
    }
}

fn figures(ui: &mut Ui, odds: &Odds, resolved: &ResolvedShow) {
    let bill = &resolved.bill;
    let explained = |ui: &mut Ui, name: &str, value: String, why: String| {
        rule::explained(layout::figure(ui, name, value), why, "payout");
    };
    let pays = |outcome| format!("It pays {} gp.", bill.terms.formula(outcome));
    let tie = bill.terms.tie;
    explained(
        ui,
        "Success",
        percent(odds.above, 1),
        format!("Excitement (E) ends above Anticipation (A). {}", pays(Outcome::Success)),
    );
    let tie_name = format!("Tie ({})", tie.to_string().to_lowercase());
    explained(
        ui,
        &tie_name,
        percent(odds.tie, 1),
        format!("Excitement (E) ends level with Anticipation (A). {}", pays(tie)),
    );
    explained(
        ui,
        "Failure",
        percent(odds.below, 1),
        format!("Excitement (E) ends below Anticipation (A). {}", pays(Outcome::Failure)),
    );
    layout::section(ui, "Excitement − Anticipation");
    margin_chart(ui, odds);
    let mean = |score: f64| format!("{score:.1}").replace('-', "−");
    let weighted =
        || "Over every way that the show can end, each weighted by its chance.".to_owned();
    explained(
        ui,
        "Starting Anticipation",
        bill.start.describe_anticipation(),
        "With any promotion, events and upgrades.".into(),
    );
    explained(ui, "Mean Anticipation", mean(odds.mean_anticipation), weighted());
    explained(ui, "Mean Excitement", mean(odds.mean_excitement), weighted());
    explained(ui, "Mean payout", gold(odds.mean_payout), weighted());
    ui.add_space(space::TINY);
}
