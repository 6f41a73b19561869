//! The subcommands that forecast and plan a show.

use std::path::Path;

use serde_json::json;

use super::{CommandResult, Output, WhichShow, report, shows::report_odds, warn};
use crate::rules::{
    forecast::Forecaster,
    keywords,
    odds::Cancel,
    search::{Objective, SearchRequest, changes, search},
    words::{count, percent},
};

keywords! {
    pub(in crate::app) enum WeekGoal: "a goal" {
        Success = "success", "The safest show";
        Profit = "profit", "The most profit";
    }
}

pub(super) fn forecast(show: &WhichShow, json: bool) -> CommandResult {
    let (campaign, show_id, resolved) = show.open()?;
    let (forecast, show) = (campaign.forecast(show_id, &Cancel::default())?, &resolved.show);
    if show.night.is_some() {
        warn(&format!("“{}” has started. These were its odds at the start.", show.name));
    }
    if json {
        let mut keys = serde_json::to_value(&forecast.odds)?;
        keys["mean_profit"] = json!(forecast.mean_profit());
        keys["events"] = json!({});
        for alone in &forecast.events {
            keys["events"][alone.event.as_str()] =
                json!({ "good_show": alone.good_show, "mean_payout": alone.mean_payout });
        }
        return report(format_args!("{keys:#}"));
    }
    report_odds(
        &format!("{}. {}", show.name, campaign.circus(show_id).still_to_roll(show)),
        &forecast.odds,
    )?;
    report(format_args!("{:<22}{:>7.1} gp", "Mean profit", forecast.mean_profit()))?;
    if !forecast.events.is_empty() {
        report("\nWith each event alone: the chance of a good show, and the mean payout")?;
    }
    for alone in &forecast.events {
        let name = campaign.tables.event_name(&alone.event);
        report(format_args!(
            "{name:<22}{:>10}{:>7.1} gp",
            percent(alone.good_show, 1),
            alone.mean_payout
        ))?;
    }
    Ok(())
}

pub(super) fn plan(
    show: &WhichShow,
    goal: WeekGoal,
    at_least: Option<f64>,
    takes_turns: bool,
    output: &Path,
) -> CommandResult {
    let objective = match (goal, at_least) {
        (WeekGoal::Success, _) => Objective::Safest,
        (WeekGoal::Profit, None) => Objective::Profit,
        (WeekGoal::Profit, Some(least)) => Objective::ProfitAtLeast(least),
    };
    let request = SearchRequest { takes_turns, ..SearchRequest::week(objective) };
    let output = Output::new(&show.file, output);
    let (mut campaign, show_id, resolved) = show.open()?;
    let (circus, cancel) = (campaign.circus(show_id), Cancel::default());
    let findings = search(&circus, &resolved.show, &request, &cancel, &|_, _| {})?;
    let best = &findings.best;
    let forecaster = Forecaster::new(&circus, &cancel);
    if !best.is_exact() {
        // Its message says why there is no exact figure.
        forecaster.forecast(&best.show)?;
    }
    best.check_chance(at_least)?;
    campaign.shows.take_plan(show_id, &best.show, None)?;
    output.save(&campaign)?;

    let (chance, profit) = (percent(best.figures.good_show, 1), best.figures.profit);
    report(format_args!("The best of {}.", count(findings.tried, "plan")))?;
    report(format_args!("Chance of a good show {chance}, mean profit {profit:.1} gp"))?;
    findings.price_of_turns().map_or(Ok(()), report)?;
    for who in &best.wishes_set_aside {
        warn(&format!("There is no room for the wish of {}.", campaign.troupe.name_of(who)));
    }
    for change in changes(&forecaster, &resolved.show, &best.show) {
        report(change.part)?;
        change.lines.iter().try_for_each(|line| report(format_args!("  {line}")))?;
    }
    Ok(())
}

/// For `--at-least`.
pub(super) fn chance(text: &str) -> Result<f64, &'static str> {
    let chance = text.trim().parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or("expected a chance from 0 to 1, such as 0.9")
}
