//! Shows played on paper, and finished shows that are corrected.

use super::*;
use crate::rules::{
    Face,
    circus::{PlannedTry, Stretch},
    odds::Cancel,
    words::percent,
};

fn scores(excitement: i32, anticipation: i32) -> FinalScores {
    let (excitement, anticipation) = (Score::new(excitement), Score::new(anticipation));
    FinalScores { excitement, anticipation, injured: Vec::new() }
}

fn recap(campaign: &Campaign) -> String {
    let recap = campaign.for_players().recap(FIRST).unwrap();
    recap.with_forecast(campaign, &Cancel::default()).to_string()
}

#[test]
fn an_old_show_is_corrected_at_its_own_levels_and_later_ones_stand() {
    let whole_show = ShowTask::RollOn(Stretch::Show, None);
    let mut campaign = circus();
    for _ in 0..2 {
        campaign = campaign.roll(ShowTask::Start, &[]).roll(whole_show.clone(), &[18; 18]);
        campaign.finish(campaign.latest()).unwrap();
        campaign.add_show(campaign.shows.following_show()).unwrap();
        campaign.level_up_the_party();
    }
    let before = campaign.clone();
    campaign.shows.correct(FIRST).unwrap();
    assert!(!campaign.has_moved_on_from(&campaign.shows[FIRST]));
    assert!(campaign.catch_up(FIRST).is_err() && campaign.abandon_night(FIRST).is_err());
    assert_eq!(
        (campaign.shows.next(), campaign.books().gold()),
        (Some(THIRD), before.books().gold())
    );
    assert_eq!(loaded(serde_json::to_value(&campaign).unwrap()), campaign);

    // The Opener's second check becomes a critical: 1 more Anticipation at level 2, so 1 gp.
    // Its best check is then a critical too, which lowers the later DCs by 1 more.
    campaign.shows.edit_night(FIRST, |night, _| night.correct(1, Face::new(20))).unwrap();
    campaign.finish(FIRST).unwrap();
    let [old, new] = [&before, &campaign].map(|campaign| campaign.shows[FIRST].verdict().unwrap());
    assert_eq!(new.scores.excitement, old.scores.excitement);
    assert_eq!(new.payout, old.payout + 1);
    assert_eq!(campaign.books().gold(), before.books().gold() + 1);
    assert_eq!(
        (&campaign.shows[SECOND], campaign.shows.tour()),
        (&before.shows[SECOND], before.shows.tour())
    );
}

#[test]
fn a_paper_shows_event_is_corrected_at_the_prestige_that_it_had() {
    let mut campaign = circus().ending(11, 10, &[]).ending(11, 10, &[]);
    let later = campaign.shows[SECOND].clone();
    let mut payout_with = |events: &[&str]| {
        let events: Vec<_> = events.iter().map(|&id| id.into()).collect();
        campaign.record_on_paper(FIRST, scores(11, 10), &events).unwrap();
        campaign.shows[FIRST].verdict().unwrap().payout
    };
    // Prestige 20 and Anticipation 10. Bad Weather doubles it, and Scalpers take 3 Prestige.
    assert_eq!(payout_with(&["bad_weather"]), 60);
    assert_eq!(payout_with(&["bad_weather", "scalpers"]), 54);
    assert_eq!(payout_with(&["scalpers"]), 27);
    assert_eq!(payout_with(&[]), 30);
    assert_eq!(
        (&campaign.shows[SECOND], campaign.shows.tour()),
        (&later, vec![FIRST, SECOND, THIRD])
    );
}

#[test]
fn a_paper_shows_forecast_keeps_its_planned_promotion() {
    let mut campaign = circus();
    let week = &mut campaign.show_mut(FIRST).preparation;
    week.set_no_event(true);
    week.tries = vec![PlannedTry { performer: "Usher".into(), helper: None }; 3];
    let planned = campaign.forecast(FIRST, &Cancel::default()).unwrap().odds.good_show;
    campaign.record_on_paper(FIRST, scores(11, 10), &[]).unwrap();
    campaign.delete_performer(&"Usher".into());
    let campaign = loaded(serde_json::to_value(&campaign).unwrap());

    let without = recap(&circus().ending(11, 10, &[]));
    let quoted = format!("the chance of a good show was {},", percent(planned, 0));
    assert!(recap(&campaign).contains(&quoted) && !without.contains(&quoted), "{without}");
}

#[test]
fn a_paper_recap_claims_nothing_that_was_not_recorded() {
    let mut campaign = circus();
    campaign.show_mut(FIRST).remove(&"Animal".into());
    let events = ["animals_break_loose".into(), "injured_performer".into()];
    campaign.record_on_paper(FIRST, scores(11, 10), &events).unwrap();
    let recap = recap(&campaign);
    assert!(recap.contains("Animal tricks cannot go on stage"), "{recap}");
    assert!(!recap.contains("chance of a good show"), "{recap}");
}
