//! What lies behind the headline: the three results, the margins, and best play.

use std::sync::Arc;

use egui::Ui;

use super::{margin_chart::margin_chart, planned_show::PlannedShow};
use crate::{
    rules::{
        circus::{Bill, ShowOutcome},
        forecast::Forecast,
        odds::{Goal, Solver},
        words::{self, percent},
    },
    ui::{
        AppHandle, ShowRevision,
        background::Memo,
        widgets::{button, layout, rule, text},
    },
};

/// The chance of a good show and the mean payout of the show alone: by the plan, and by best play.
type BestPlay = [(f64, f64); 2];

#[derive(Default)]
pub(super) struct MoreFigures {
    is_open: bool,
    best_play: Memo<ShowRevision, Option<BestPlay>>,
}

impl MoreFigures {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        forecast: &Forecast,
    ) {
        if !button::disclosure(ui, "More figures", &mut self.is_open) {
            return;
        }
        self.best_play.ask(app.jobs, app.show_revision(), planned, |planned, cancel| {
            let solver = Solver::new(planned.resolved.legal().ok()?, cancel);
            let by_the_plan = solver.odds().ok()?;
            let both = |goal: Goal| Some((goal.of(&by_the_plan), solver.best_value(goal).ok()?));
            Some([both(Goal::Success)?, both(Goal::Payout)?])
        });
        layout::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 18.0;
            figures(ui, forecast, &planned.resolved.bill);
            layout::section(ui, "Best play");
            let best_play = match self.best_play.fresh() {
                None => "Working it out…".into(),
                Some(None) => "It is too large to work out.".into(),
                Some(Some(found)) => what_best_play_adds(found, forecast.spent),
            };
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            rule::explained(
                text::focusable(ui, text::small(best_play)),
                "Best play watches the scores, and picks each check, each stop and each clown call to suit. On show night a hint gives its choices.",
                "odds",
            );
            text::wrapped(ui, text::note(planned.resolved.bill.assumptions()));
        });
    }
}

/// Leaves out a figure that reads the same either way.
fn what_best_play_adds([chance, payout]: &BestPlay, spent: i64) -> String {
    let lift = |name: &str, [from, to]: [String; 2]| {
        (from != to).then(|| format!("the {name} from {from} to {to}"))
    };
    let lifts = [
        lift("chance", [chance.0, chance.1].map(|chance| percent(chance, 0))),
        lift("profit", [payout.0, payout.1].map(|payout| words::gold(payout - spent as f64))),
    ];
    match words::join(lifts.into_iter().flatten(), ", or ").as_str() {
        "" => "In the show alone, best play does no better than the plan.".into(),
        lifts => format!("In the show alone, best play lifts {lifts}."),
    }
}

fn figures(ui: &mut Ui, forecast: &Forecast, bill: &Bill) {
    let (odds, tie) = (&forecast.odds, bill.terms.tie);
    let tie_name = format!("Tie ({})", tie.to_string().to_lowercase());
    for (name, chance, ends, outcome) in [
        ("Success", odds.above, "above", ShowOutcome::Success),
        (&tie_name, odds.tie, "level with", tie),
        ("Failure", odds.below, "below", ShowOutcome::Failure),
    ] {
        let why = format!(
            "Excitement (E) ends {ends} Anticipation (A). It pays {} gp.",
            bill.terms.formula(outcome)
        );
        rule::explained(layout::figure(ui, name, percent(chance, 1)), why, "payout");
    }
    // A sampled forecast has no margins.
    if odds.margins.iter().next().is_some() {
        layout::section(ui, "Excitement − Anticipation");
        margin_chart(ui, odds);
    }
    for (name, value) in [
        ("Mean Anticipation", words::mean(odds.mean_anticipation)),
        ("Mean Excitement", words::mean(odds.mean_excitement)),
        ("Mean profit", words::gold(forecast.mean_profit())),
    ] {
        let why = "Over every way that the week and the show can go, each weighted by its chance.";
        rule::explained(layout::figure(ui, name, value), why, "forecast");
    }
    layout::figure(ui, "After spending", format!("{} gp", forecast.spent));
}
