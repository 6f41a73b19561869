//! The forecast against weeks and shows that are really rolled.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;
use crate::rules::{
    Ranged,
    circus::{
        AppliesTo, Effect, Influence, PlannedTry, ScoreKind, Scores, ShowOutcome,
        fixtures::{Troupe, play},
    },
    odds::Cancel,
};

/// Under random house rules, after a show that left someone injured, with an event of the GM's own.
fn random_week(rng: &mut StdRng) -> Campaign {
    let troupe = Troupe::random(rng, 4);
    let mut campaign =
        Campaign { circus_rules: troupe.rules, prestige: Score::new(9), ..Campaign::default() };
    for performer in &troupe.roster {
        let kind = if performer.trick.is_some() && rng.random() { Kind::Npc } else { Kind::Pc };
        campaign.put_performer(Performer { kind, ..Performer::clone(performer) }).unwrap();
    }
    for (name, society) in [("Crier", 8), ("Runner", 9)] {
        campaign
            .put_performer(Performer { trick: None, ..pc(name, 2, &[("society", society)], &[]) })
            .unwrap();
    }
    let effects = vec![
        Effect::ExcitementMultiplier { times: Ranged::new(3), on: AppliesTo::RandomInEachAct },
        Effect::Ban(AppliesTo::RandomPc),
        Effect::AddEvent("overflowing_crowd".into()),
        Effect::StartingScore {
            score: ScoreKind::Excitement,
            flat: Score::new(2),
            d6: Ranged::new(1),
            rolled: Vec::new(),
        },
    ];
    let mut events = campaign.tables.events().to_vec();
    events.drain(..rng.random_range(0..5));
    events.push(Influence {
        id: "gala".into(),
        name: "Gala".into(),
        effects,
        ..Influence::default()
    });
    campaign.tables.set_events(events);

    let injured = troupe.show.filled_slots().next().unwrap().1.performer.to_string();
    campaign.add_show(troupe.show.clone()).unwrap();
    let mut campaign = campaign.ending(3, 2, &[&injured]);
    let mut show = troupe.show;
    show.anticipation = Score::new(show.anticipation.get() / 3);
    let planned = PlannedTry { performer: "Crier".into(), helper: Some("Runner".into()) };
    show.preparation.tries = vec![planned; rng.random_range(0..=3)];
    *campaign.show_mut(SECOND) = show;
    for upgrade in ["beer", "confections"].into_iter().filter(|_| rng.random()) {
        campaign = campaign.buying(upgrade);
    }
    campaign
}

/// Final Excitement and Anticipation, the payout, and 1 for a good show.
fn play_out(mut campaign: Campaign, rng: &mut StdRng) -> [f64; 4] {
    let tries = campaign.shows[SECOND].open_tries().to_vec().into_iter().map(ShowTask::Promote);
    for task in tries.chain([ShowTask::Recover, ShowTask::RollEvent, ShowTask::Start]) {
        campaign
            .play_by_chance(&Procedure::Show(SECOND, task), |sides| rng.random_range(1..=sides))
            .unwrap();
    }
    let bill = campaign.bill();
    let Scores { excitement, anticipation, .. } = play(&bill, |_, _| rng.random_range(1..=20));
    let is_good = bill.terms.outcome(excitement.cmp(&anticipation)) != ShowOutcome::Failure;
    [
        excitement.into(),
        anticipation.into(),
        bill.terms.payout(excitement, anticipation) as f64,
        is_good.into(),
    ]
}

#[test]
fn the_forecast_is_what_rolling_the_week_comes_to() {
    let play_outs = 500 * std::env::var("EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(1);
    for week in 0..8 {
        let campaign = random_week(&mut rng);
        let odds = campaign.forecast(SECOND, &Cancel::default()).unwrap().odds;
        let results: Vec<_> =
            (0..play_outs).map(|_| play_out(campaign.clone(), &mut rng)).collect();
        let forecast =
            [odds.mean_excitement, odds.mean_anticipation, odds.mean_payout, odds.good_show];
        for (index, expected) in forecast.into_iter().enumerate() {
            let mean = |of: &dyn Fn(f64) -> f64| {
                results.iter().map(|result| of(result[index])).sum::<f64>() / play_outs as f64
            };
            let error = (mean(&|value| (value - expected).powi(2)) / play_outs as f64).sqrt();
            let found = mean(&|value| value);
            assert!(
                (found - expected).abs() < 4.0 * error + 0.005,
                "week {week}, figure {index}: {found} is not {expected}"
            );
        }
    }
}
