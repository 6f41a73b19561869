//! The subcommands about shows.

use std::{path::Path, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{CommandResult, WhichShow, report, warn};
use crate::{
    campaign::{Campaign, Procedure, ResolvedShow, ShowTask},
    print::{self, Subject},
    rules::{
        Odds,
        circus::Stretch,
        odds::{Cancel, Goal, Solver},
        search,
        words::{count, percent},
    },
    storage,
};

pub(super) fn check(file: &Path) -> CommandResult {
    let (campaign, mut warnings) = Campaign::load(file)?;
    for performer in &campaign.performers {
        warnings.extend(
            performer
                .design_warnings()
                .iter()
                .map(|warning| format!("{}: {warning}", performer.name)),
        );
    }
    let mut errors = Vec::new();
    for resolved in campaign.resolve_unfinished() {
        let name = &resolved.show.name;
        errors.extend(resolved.faults.iter().map(|fault| format!("{name}: {fault}")));
        warnings.extend(resolved.warnings().iter().map(|warning| format!("{name}: {warning}")));
    }
    errors.iter().try_for_each(|error| report(format!("error: {error}")))?;
    warnings.iter().try_for_each(|warning| report(format!("warning: {warning}")))?;
    let tally = format!("{}, {}", count(errors.len(), "error"), count(warnings.len(), "warning"));
    if errors.is_empty() {
        report(tally)
    } else {
        Err(format!("{}: {tally}", file.display()).into())
    }
}

pub(super) fn odds(show: &WhichShow, best_play: Option<Goal>, json: bool) -> CommandResult {
    let (.., resolved) = show.open()?;
    let cancel = Cancel::default();
    let solver = Solver::new(resolved.legal()?, &cancel);
    let odds = best_play.map_or_else(|| solver.odds(), |goal| solver.best_odds(goal))?;
    if json {
        return report(serde_json::to_string_pretty(&odds)?);
    }
    report(format!(
        "{}, {}",
        resolved.show.name,
        if best_play.is_some() { "with best play" } else { "played by its plan" }
    ))?;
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

pub(super) fn suggest(show: &WhichShow, goal: Goal, output: &Path) -> CommandResult {
    let (mut campaign, index, ResolvedShow { show, context, .. }) = show.open()?;
    let suggestion = search::suggest(&show, &context, goal, &Cancel::default(), &|_| {})?;
    campaign.shows[index] = Arc::new(suggestion.show.clone());
    storage::save(&campaign, output)?;
    let Odds { good_show, mean_payout, .. } = suggestion.odds;
    report(format!("{}. {}", suggestion.title(), suggestion.grounds()))?;
    report(format!(
        "Chance of a good show {}, mean payout {mean_payout:.1} gp",
        percent(good_show, 1)
    ))?;
    suggestion.changes(&show, &context).iter().try_for_each(|change| report(format!("  {change}")))
}

pub(super) fn play(
    show: &WhichShow,
    seed: Option<u64>,
    json: bool,
    output: Option<&Path>,
) -> CommandResult {
    let (mut campaign, index, _) = show.open()?;
    let mut rng = StdRng::seed_from_u64(seed.unwrap_or_else(rand::random));
    let mut die = |sides| rng.random_range(1..=sides);
    for task in ShowTask::UNATTENDED_START {
        campaign.play_by_chance(&Procedure::Show(index, task), &mut die)?;
    }
    campaign.resolve(index).legal()?;
    campaign.play_by_chance(&Procedure::Show(index, ShowTask::RollOn(Stretch::Show, None)), die)?;
    campaign.finish(index);
    let (verdict, recap) = campaign.shows[index]
        .verdict()
        .zip(campaign.recap(index))
        .ok_or("The show did not end.")?;
    output.map(|output| storage::save(&campaign, output)).transpose()?;
    if !json {
        return report(recap.to_string().trim_end());
    }
    report(serde_json::to_string_pretty(&serde_json::json!({
        "excitement": verdict.scores.excitement,
        "anticipation": verdict.scores.anticipation,
        "result": verdict.outcome,
        "payout": verdict.payout,
        "prestige": campaign.current_prestige(),
        "injured": verdict.scores.injured,
    }))?)
}

pub(super) fn print(show: &WhichShow, options: print::Options, output: &Path) -> CommandResult {
    let (campaign, index, _) = show.open()?;
    if output.canonicalize().ok() == Some(show.file.canonicalize()?) {
        return Err(format!("{}: the PDF would replace the campaign", output.display()).into());
    }
    let pdf = Subject::Summary(index).render(&campaign, options)?;
    pdf.warning.inspect(|warning| warn(warning));
    Ok(storage::write_atomically(output, &pdf.bytes)?)
}
