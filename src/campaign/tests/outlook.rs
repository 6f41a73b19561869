//! The outlook against seasons that are played out.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    campaign::ShowCount,
    rules::{
        circus::{Plan, Stretch, Wish},
        odds::Cancel,
        outlook::{Earnings, Outlook, ShowsPerLevel},
        search::{Effort, Objective, SearchRequest, search},
        season::Money,
    },
};

/// Two acts and a promoter, who can earn far more than a plain tent lets the crowd expect. With no
/// one free to be the Barker, only a tent helps. Only the `upgrades` named are for sale.
fn small_circus(upgrades: &[&str]) -> Campaign {
    let mut campaign =
        Campaign { prestige: Score::new(4), gold: Money::gold(10), ..Campaign::default() };
    campaign.shows_per_level = Some(ShowsPerLevel::new(0));
    let mut show = Show::named("One");
    for (number, name) in [(1, "Ash"), (4, "Birch")] {
        let performer = Performer { kind: Kind::Npc, ..pc(name, 6, &[("acrobatics", 22)], &[]) };
        show.set_slot(slot(number), Some(SlotPlan::new(performer.id.clone())));
        campaign.put_performer(performer).unwrap();
    }
    let usher = pc("Usher", 8, &[("society", 22)], &[]);
    campaign.put_performer(Performer { wish: Some(Wish::Perform), ..usher }).unwrap();
    campaign.add_show(show).unwrap();
    let mut rows = campaign.tables.upgrades().to_vec();
    rows.retain(|row| upgrades.contains(&row.id.as_str()));
    campaign.tables.set_upgrades(rows);
    campaign
}

fn outlook(campaign: &Campaign, shows: usize) -> Outlook {
    campaign.outlook(shows, &Cancel::default(), &|_| {}).unwrap()
}

fn earnings<'a>(outlook: &'a Outlook, id: &str) -> Option<&'a Earnings> {
    outlook.paybacks.iter().find(|one| one.upgrade.id.as_str() == id).unwrap().earnings.as_ref()
}

/// Plays seasons through the real rules, with each week but the first planned by the search.
struct Seasons {
    rng: StdRng,
    /// By Prestige and by the number of upgrades, which is all that the best plan turns on here.
    plans: HashMap<(i32, usize), Plan>,
}

impl Seasons {
    fn new() -> Self {
        Self { rng: StdRng::seed_from_u64(17), plans: HashMap::new() }
    }

    fn plan(&mut self, campaign: &mut Campaign) {
        let show_id = campaign.latest();
        let key = (campaign.books().prestige().get() / 4, campaign.ledger.owned_upgrades().len());
        let plan = self.plans.entry(key).or_insert_with(|| {
            let request =
                SearchRequest { effort: Effort::Quick, ..SearchRequest::week(Objective::Profit) };
            let (circus, show) = (campaign.circus(show_id), &campaign.shows[show_id]);
            search(&circus, show, &request, &Cancel::default(), &|_, _| {})
                .unwrap()
                .best
                .show
                .plan()
        });
        campaign.shows.edit(show_id, |show| show.set_plan(plan.clone())).unwrap();
    }

    fn play(&mut self, campaign: &mut Campaign) {
        let show_id = campaign.latest();
        let tries =
            campaign.shows[show_id].open_tries().to_vec().into_iter().map(ShowTask::Promote);
        let tasks = tries.chain([ShowTask::RollEvent]).chain(ShowTask::UNATTENDED_START);
        for task in tasks.chain([ShowTask::RollOn(Stretch::Show, None)]) {
            let die = |sides| self.rng.random_range(1..=sides);
            campaign.play_by_chance(&Procedure::Show(show_id, task), die).unwrap();
        }
        campaign.finish(show_id).unwrap();
        campaign.add_show(campaign.shows.next_week_of(show_id)).unwrap();
    }
}

fn mean_and_error(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / count;
    (mean, (variance / count).sqrt())
}

#[test]
fn played_seasons_come_to_the_mean_and_mostly_stay_in_the_band() {
    const SHOWS: usize = 4;
    let (start, mut seasons) = (small_circus(&[]), Seasons::new());
    let (mut golds, mut prestiges) = (Vec::new(), Vec::new());
    for _ in 0..120 {
        let mut campaign = start.clone();
        for show in 0..SHOWS {
            if show > 0 {
                seasons.plan(&mut campaign);
            }
            seasons.play(&mut campaign);
        }
        golds.push(campaign.books().purse().in_gold());
        prestiges.push(campaign.books().prestige().get().into());
    }
    let expected = outlook(&start, SHOWS).shows[SHOWS - 1];
    for (band, played) in [(expected.gold, &golds), (expected.prestige, &prestiges)] {
        let (mean, error) = mean_and_error(played);
        assert!((mean - band.mean).abs() < 3.0 * error, "{mean} ± {error}, against {band:?}");
    }
    let inside =
        golds.iter().filter(|gold| (expected.gold.low..=expected.gold.high).contains(gold));
    let share = inside.count() as f64 / golds.len() as f64;
    assert!((0.7..0.9).contains(&share), "{share}");
}

#[test]
fn a_tent_adds_what_played_shows_say() {
    let mut start = Campaign { gold: Money::gold(100), ..small_circus(&["big_tent"]) };
    let promised = earnings(&outlook(&start, 1), "big_tent").unwrap().per_show;
    let mut seasons = Seasons::new();
    let mut profits = |start: &Campaign| {
        let one = |_| {
            let mut campaign = start.clone();
            seasons.plan(&mut campaign);
            seasons.play(&mut campaign);
            campaign.books().purse().in_gold() - start.books().purse().in_gold()
        };
        mean_and_error(&(0..100).map(one).collect::<Vec<_>>())
    };
    let (without, first_error) = profits(&start);
    start = start.buying("big_tent");
    let (with, second_error) = profits(&start);
    let error = first_error.hypot(second_error);
    assert!(
        promised > 3.0 * error && (with - without - promised).abs() < 3.0 * error,
        "{with} − {without} ± {error}, against {promised}"
    );
}

#[test]
fn the_first_show_is_its_forecast_and_the_same_file_gives_the_same_answer() {
    let campaign = small_circus(&["big_tent"]);
    let (first, forecast) =
        (outlook(&campaign, 2), campaign.forecast(FIRST, &Cancel::default()).unwrap());
    assert!((first.shows[0].gold.mean - 10.0 - forecast.mean_profit()).abs() < 1e-9);
    assert_eq!(first, outlook(&campaign, 2));
}

#[test]
fn an_upgrade_waits_for_its_gold_its_prestige_and_the_one_before() {
    let campaign =
        small_circus(&["big_tent", "huge_tent", "massive_tent", "safety_net", "spotlights"]);
    let ahead = outlook(&campaign, 7);
    let wait = earnings(&ahead, "big_tent").unwrap().wait;
    assert!(ahead.shows[wait - 2].gold.mean < 40.0 && ahead.shows[wait - 1].gold.mean >= 40.0);
    assert_eq!(ahead.next_to_buy().unwrap().0.upgrade.id.as_str(), "big_tent");
    // No one can be injured, and these acts cannot please a crowd larger than a big tent's.
    assert!(earnings(&ahead, "safety_net").unwrap().per_show.abs() < 1e-9);
    let huge_tent = earnings(&ahead, "huge_tent").unwrap();
    assert!(huge_tent.per_show < 0.3 && huge_tent.pays_back_in.is_none(), "{huge_tent:?}");
    // A point of Prestige pays a gold piece, or two with a tie or bad weather.
    assert!((0.8..1.4).contains(&earnings(&ahead, "spotlights").unwrap().per_show));
    assert_eq!(earnings(&ahead, "massive_tent"), None);
}

#[test]
fn a_level_counts_from_the_show_after_it() {
    let mut campaign = small_circus(&[]);
    campaign.show_mut(FIRST).max_anticipation = Score::new(60);
    for id in ["Ash", "Birch"] {
        campaign.troupe.get_mut(&id.into()).unwrap().kind = Kind::Pc;
    }
    let flat = outlook(&campaign, 3).shows;
    campaign.expect_level_up(ShowCount::new(2), true);
    let rising = outlook(&campaign, 3).shows;
    assert_eq!(flat[..2], rising[..2]);
    assert!(rising[2].profit > flat[2].profit + 1.0, "{rising:?}");

    (campaign.level_ups, campaign.shows_per_level) = Default::default();
    let usual = outlook(&campaign, 3);
    assert_eq!(usual.shows, rising, "with no mark, a level comes after every second show");
    assert!(usual.advice().starts_with("With a level every 2 shows, "), "{}", usual.advice());
}

#[test]
fn a_stopped_outlook_gives_no_answer() {
    let cancel = Cancel::default();
    assert!(small_circus(&["big_tent"]).outlook(30, &cancel, &|_| cancel.cancel()).is_err());
}
