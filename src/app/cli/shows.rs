//! The subcommands about shows.

use std::path::Path;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{CommandResult, Output, WhichShow, report, warn};
use crate::{
    campaign::{Campaign, Procedure, ShowTask},
    rules::{
        Odds,
        circus::Stretch,
        odds::{Cancel, Goal, Origin, Solver},
        words::{clipped, count, percent},
    },
};

/// Prints as it goes, since a long name may be in a message about every show.
pub(super) fn check(file: &Path) -> CommandResult {
    let (campaign, on_loading) = Campaign::load(file)?;
    let (mut errors, mut warnings) = (0, 0);
    let mut list_warning = |warning: String| {
        warnings += 1;
        report(format_args!("warning: {warning}"))
    };
    on_loading.into_iter().try_for_each(&mut list_warning)?;
    for performer in campaign.troupe.iter() {
        for warning in performer.design_warnings() {
            list_warning(format!("{}: {warning}", clipped(&performer.creature.name)))?;
        }
    }
    for resolved in campaign.resolve_unfinished() {
        let name = clipped(&resolved.show.name);
        for fault in &resolved.faults {
            errors += 1;
            report(format_args!("error: {name}: {fault}"))?;
        }
        for warning in resolved.warnings() {
            list_warning(format!("{name}: {warning}"))?;
        }
    }
    let tally = format!("{}, {}", count(errors, "error"), count(warnings, "warning"));
    if errors == 0 { report(tally) } else { Err(format!("{}: {tally}", file.display()).into()) }
}

pub(super) fn odds(show: &WhichShow, best_play: Option<Goal>, json: bool) -> CommandResult {
    let (campaign, show_id, resolved) = show.open()?;
    let (bill, cancel, name) = (resolved.legal()?, Cancel::default(), &resolved.show.name);
    let solve = |solver: Solver<'_>| match best_play {
        Some(goal) => solver.best_odds(goal),
        None => solver.odds(),
    };
    let odds = match best_play {
        Some(goal) => campaign.best_odds(show_id, goal, &cancel)?,
        None => campaign.odds(show_id, &cancel)?,
    };
    let mut from_here = None;
    if let Some(night) = resolved.show.under_way() {
        let place = if json { "under “from_here”" } else { "below them" };
        warn(&format!(
            "“{name}” is under way. These odds are from its start, and leave out what has been \
             rolled. The odds from here are {place}."
        ));
        let now = night.replay(bill).now;
        from_here =
            Some(solve(Solver::starting_at(bill, Origin::at(now.state, now.scores), &cancel))?);
    } else if resolved.show.verdict().is_some() {
        warn(&format!("“{name}” has been performed. These were its odds at the start."));
    }
    if json {
        let mut keys = serde_json::to_value(&odds)?;
        if let Some(from_here) = from_here {
            keys["from_here"] = serde_json::to_value(from_here)?;
        }
        return report(format_args!("{keys:#}"));
    }
    let way = if best_play.is_some() { "with best play" } else { "played by its plan" };
    report_odds(&format!("{name}, {way}"), &odds)?;
    from_here.map_or(Ok(()), |odds| report_odds("\nFrom here", &odds))
}

pub(super) fn report_odds(heading: &str, odds: &Odds) -> CommandResult {
    report(heading)?;
    [
        ("Chance of a good show", percent(odds.good_show, 1)),
        ("  Success", percent(odds.above, 1)),
        ("  Tie", percent(odds.tie, 1)),
        ("  Failure", percent(odds.below, 1)),
        ("Mean Excitement", format!("{:.1}", odds.mean_excitement)),
        ("Mean Anticipation", format!("{:.1}", odds.mean_anticipation)),
        ("Mean payout", format!("{:.1} gp", odds.mean_payout)),
    ]
    .iter()
    .try_for_each(|(name, value)| report(format!("{name:<22}{value:>10}")))
}

pub(super) fn play(
    show: &WhichShow,
    seed: Option<u64>,
    json: bool,
    output: Option<&Path>,
) -> CommandResult {
    let output = output.map(|output| Output::new(&show.file, output));
    let (mut campaign, show_id, _) = show.open()?;
    let mut rng = StdRng::seed_from_u64(seed.unwrap_or_else(rand::random));
    let mut die = |sides| rng.random_range(1..=sides);
    // Whether the Animal Handler has recovered bears on the event.
    let event = campaign.shows[show_id].awaits_its_event().then_some(ShowTask::RollEvent);
    for task in [ShowTask::Recover].into_iter().chain(event).chain([ShowTask::Start]) {
        campaign.play_by_chance(&Procedure::Show(show_id, task), &mut die)?;
    }
    campaign.resolve(show_id).legal()?;
    campaign
        .play_by_chance(&Procedure::Show(show_id, ShowTask::RollOn(Stretch::Show, None)), die)?;
    campaign.finish(show_id)?;
    let (verdict, recap) = campaign.shows[show_id]
        .verdict()
        .zip(campaign.for_players().recap(show_id))
        .ok_or("The show did not end.")?;
    if let Some(output) = output {
        output.save(&campaign)?;
    }
    if !json {
        return report(recap.with_forecast(&campaign, &Cancel::default()).to_string().trim_end());
    }
    report(serde_json::to_string_pretty(&serde_json::json!({
        "excitement": verdict.scores.excitement,
        "anticipation": verdict.scores.anticipation,
        "result": verdict.outcome,
        "payout": verdict.payout,
        "prestige": campaign.books().prestige(),
        "injured": verdict.scores.injured,
        "events": campaign.shows[show_id].preparation.events(),
    }))?)
}
