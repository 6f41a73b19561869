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
                Some(Some(found)) => what_best_play_adds(found),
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

/// Gives the gains only: the figures that they add to leave out the week, and the headline does not.
fn what_best_play_adds([chance, payout]: &BestPlay) -> String {
    let (points, gold) = (100.0 * (chance.1 - chance.0), payout.1 - payout.0);
    let gains = [
        (points >= 1.0).then(|| format!("{} points to the chance", words::mean(points))),
        (gold >= 0.05).then(|| format!("{} to the profit", words::gold(gold))),
    ];
    match words::join(gains.into_iter().flatten(), ", or ").as_str() {
        "" => "In the show alone, best play adds next to nothing.".into(),
        gains => format!("In the show alone, best play adds {gains}."),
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
    if forecast.spent > 0 {
        layout::figure(ui, "After spending", format!("{} gp", forecast.spent));
    }
}

#[cfg(test)]
mod tests {
    use super::what_best_play_adds;

    #[test]
    fn best_play_gives_only_the_gains_that_matter() {
        let adds = |chance, payout| what_best_play_adds(&[chance, payout]);
        assert!(adds((0.996, 1.0), (11.0, 11.4)).ends_with("adds 0.4 gp to the profit."));
        assert!(adds((0.66, 0.7), (11.0, 11.01)).ends_with("adds 4.0 points to the chance."));
        assert!(adds((0.996, 1.0), (11.0, 11.01)).ends_with("adds next to nothing."));
    }
}
