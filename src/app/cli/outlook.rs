//! The subcommand for the season's outlook.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::{CommandResult, load, report};
use crate::rules::{
    odds::Cancel,
    outlook::{Band, Expectation, Outlook, Payback},
    words::count,
};

pub(super) fn outlook(file: &Path, shows: usize, json: bool) -> CommandResult {
    let campaign = load(file)?;
    let outlook = campaign.outlook(shows, &Cancel::default(), &|_| {})?;
    if json {
        return report(format_args!("{:#}", as_json(&outlook)));
    }
    report(format_args!("{}\n", Outlook::METHOD))?;
    report("With no permanent upgrade bought. Four seasons in five are within the brackets.")?;
    report(format_args!("{:>4}{:>24}{:>20}", "Show", "Gold", "Prestige"))?;
    let band = |Band { low, mean, high }| format!("{mean:.0} ({low:.0} to {high:.0})");
    for (number, show) in (campaign.shows.played().get() + 1..).zip(&outlook.shows) {
        report(format_args!("{number:>4}{:>24}{:>20}", band(show.gold), band(show.prestige)))?;
    }
    report("")?;
    for Payback { upgrade, earnings, .. } in outlook.paybacks.iter().filter(|one| !one.is_owned) {
        let Some(earnings) = earnings else {
            report(format_args!("{}: out of reach", upgrade.name))?;
            continue;
        };
        let payback = match (earnings.pays_back_in, earnings.pays_back_later(upgrade)) {
            (Some(shows), _) => format!("pays back in {}", count(shows, "show")),
            (None, Some(shows)) => {
                format!("does not pay back in time, but would in about {shows} shows")
            }
            (None, None) => "does not pay back in time".into(),
        };
        // Adding zero turns −0 into 0.
        let (when, adds) = (earnings.when(), (earnings.per_show * 10.0).round() / 10.0 + 0.0);
        report(format_args!(
            "{}: can be had {when}, {adds:+.1} gp a show, {payback}",
            upgrade.name
        ))?;
    }
    report(format_args!("\n{}", outlook.advice()))
}

fn as_json(outlook: &Outlook) -> Value {
    let show = |Expectation { good_show, profit, gold, prestige }: &Expectation| {
        json!({
            "mean_gold": gold.mean,
            "mean_prestige": prestige.mean,
            "gold_band": [gold.low, gold.high],
            "prestige_band": [prestige.low, prestige.high],
            "mean_profit": profit,
            "good_show": good_show,
        })
    };
    let upgrade = |Payback { upgrade, is_owned, earnings, .. }: &Payback| {
        let earnings = earnings.as_ref();
        let figures = json!({
            "pays_back_in": earnings.and_then(|earnings| earnings.pays_back_in),
            "available_after": earnings.map(|earnings| earnings.wait),
            "adds_per_show": earnings.map(|earnings| earnings.per_show),
            "owned": is_owned,
        });
        (upgrade.id.as_str().to_owned(), figures)
    };
    json!({
        "method": Outlook::METHOD,
        "pace": outlook.pace.in_words(),
        "shows": outlook.shows.iter().map(show).collect::<Vec<_>>(),
        "upgrades": outlook.paybacks.iter().map(upgrade).collect::<Map<_, _>>(),
        "buy_next": outlook.next_to_buy().map(|(payback, _)| &payback.upgrade.id),
    })
}
