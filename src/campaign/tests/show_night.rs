use serde_json::json;

use super::*;
use crate::{
    campaign::GmChange,
    rules::{
        Bonus, Ranged,
        circus::{PlannedTry, ScoreKind, ShowMove, Stretch},
        dice::Stop,
        odds::{Cancel, Goal},
    },
};

#[test]
fn starting_rolls_the_planned_tries_of_those_who_may_promote() {
    let mut campaign = circus();
    // Fire has no Society, so can neither try nor help.
    let tries = [("Fire", None), ("Usher", Some("Fire")), ("Usher", None)];
    let tries = tries.map(|(performer, helper): (&str, _)| PlannedTry {
        performer: performer.into(),
        helper: helper.map(Into::into),
    });
    campaign.shows.edit(FIRST, |show| show.preparation.tries = tries.into()).unwrap();
    // At level 1 a natural 20 brings 2 Anticipation, on top of the show's 4.
    let started = campaign.roll(ShowTask::Start, &[20, 20]);
    assert_eq!(started.shows[FIRST].preparation.promotions.len(), 2);
    assert_eq!(started.resolve(FIRST).bill.start.known().anticipation, 8);
}

#[test]
fn a_gms_modifier_needs_a_trick_check_to_come() {
    let mut campaign = circus();
    let modifier = GmChange { by: Score::new(2), ..GmChange::default() };
    assert_eq!(
        campaign.shows.make_gm_change(FIRST, &modifier),
        Err("The show is not under way.".into())
    );
    campaign = campaign.roll(ShowTask::Start, &[]);
    assert_eq!(campaign.shows.make_gm_change(FIRST, &modifier), Ok(()));

    let to_the_end = Procedure::Show(FIRST, ShowTask::RollOn(Stretch::Show, None));
    campaign.play_by_chance(&to_the_end, |sides| sides).unwrap();
    let before = campaign.clone();
    assert_eq!(
        campaign.shows.make_gm_change(FIRST, &modifier),
        Err("No trick check is left.".into())
    );
    assert_eq!(campaign, before);
    let score = GmChange { score: Some(ScoreKind::Excitement), ..modifier };
    assert_eq!(campaign.shows.make_gm_change(FIRST, &score), Ok(()));
}

fn promoting(mut campaign: Campaign) -> Campaign {
    let planned = PlannedTry { performer: "Usher".into(), helper: None };
    campaign.show_mut(FIRST).preparation.tries = vec![planned; 3];
    campaign
}

#[test]
fn the_odds_count_whatever_is_still_to_be_rolled() {
    let cancel = Cancel::default();
    let mut quiet = circus();
    quiet.show_mut(FIRST).preparation.set_no_event(true);
    assert!(quiet.resolve(FIRST).settled().is_some());
    let mut injured = quiet.clone();
    injured.set_injured(&"Fire".into(), true).unwrap();
    for (campaign, open) in [
        (circus(), "event"),
        (promoting(quiet.clone()), "promotion"),
        (injured, "recoveries"),
        (quiet.clone().buying("beer"), "random targets"),
    ] {
        let odds = campaign.odds(FIRST, &cancel).unwrap();
        assert_eq!(odds, campaign.forecast(FIRST, &cancel).unwrap().odds);
        assert!(odds.good_show < quiet.odds(FIRST, &cancel).unwrap().good_show, "{open}");
    }
}

#[test]
fn best_play_waits_for_the_event_and_the_promotion_alone() {
    let best = |campaign: Campaign| {
        let odds = campaign.best_odds(FIRST, Goal::Success, &Cancel::default());
        odds.map(|odds| odds.good_show).map_err(|refusal| refusal.to_string())
    };
    let refusal = "For best play, settle the event and promotion of “One” first.";
    assert_eq!(best(promoting(circus())), Err(refusal.into()));

    let mut quiet = circus();
    quiet.show_mut(FIRST).preparation.set_no_event(true);
    let mut injured = quiet.clone();
    injured.set_injured(&"Fire".into(), true).unwrap();
    let [fit, out] = [15, 14].map(|face| best(injured.clone().roll(ShowTask::Recover, &[face])));
    assert!((best(injured).unwrap() - (0.3 * fit.unwrap() + 0.7 * out.unwrap())).abs() < 1e-12);

    // The Build-up and the Finale have two tricks each for the hecklers to fall on.
    let on = |build_up, finale| {
        let mut heckled = quiet.clone().buying("beer");
        let slots = [1, build_up, 4, finale].map(|number| json!({ "slot": number }));
        let week = &mut heckled.show_mut(FIRST).preparation;
        let mut saved = json!(week);
        saved["draws"] = json!({ "hecklers": { "targets": [slots] } });
        *week = serde_json::from_value(saved).unwrap();
        best(heckled).unwrap()
    };
    let mean = (on(2, 5) + on(2, 6) + on(3, 5) + on(3, 6)) / 4.0;
    assert!((best(quiet.buying("beer")).unwrap() - mean).abs() < 1e-12);
}

#[test]
fn promotion_and_recovery_take_the_dice_of_whoever_rolls() {
    let mut campaign = promoting(circus());
    campaign.set_injured(&"Fire".into(), true).unwrap();
    for (task, roller) in [(ShowTask::Start, "Usher"), (ShowTask::Recover, "Fire")] {
        let (step, _) = campaign.clone().play(&Procedure::Show(FIRST, task), &[]);
        let Err(Stop::Ask(question)) = step else { panic!("{step:?}") };
        assert!(!campaign.takes_real_dice(&question));
        campaign.set_own_dice(roller.into(), true);
        assert!(campaign.takes_real_dice(&question));
    }
}

#[test]
fn a_new_week_plans_the_last_ones_promotion_again() {
    let planned = promoting(circus());
    let rolled = planned.clone().roll(ShowTask::Start, &[10; 3]);
    for campaign in [rolled.clone(), planned.clone()] {
        let next = &campaign.ending(9, 4, &[]).shows[SECOND].preparation;
        assert_eq!(
            (&next.tries, next.promotions.len()),
            (&planned.shows[FIRST].preparation.tries, 0)
        );
    }
    let mut without_them = rolled;
    without_them.delete_performer(&"Usher".into());
    assert_eq!(without_them.ending(9, 4, &[]).shows[SECOND].preparation.tries, []);
}

#[test]
fn npc_turns_play_themselves_between_the_players() {
    let mut campaign = circus();
    campaign.troupe.get_mut(&"Fire".into()).unwrap().kind = Kind::Npc;
    let check = |number| ShowTask::Play(ShowMove::Perform { slot: slot(number), check: 0 });
    // `roll` fails unless just these faces are taken: the Opener's three, and none of Aerial's.
    let campaign = campaign.roll(ShowTask::Start, &[]).roll(ShowTask::LetNpcsPlay, &[20; 3]);
    let campaign = campaign.roll(check(2), &[20]).roll(check(2), &[20]);
    let went_on = campaign.clone().roll(check(2), &[20; 1 + 3]);
    went_on.roll(check(4), &[20]);

    let missed = campaign.roll(check(2), &[10]);
    assert_eq!(missed.hero(FIRST), Some("Aerial".into()));
    missed.roll(ShowTask::SpendHeroPoint, &[20; 1 + 3]);
}

#[test]
fn npc_turns_wait_for_a_ringmaster_who_misses_and_her_hero_point_comes_back() {
    let mut campaign = circus().staffing("ringmaster");
    let usher = campaign.troupe.get_mut(&"Usher".into()).unwrap();
    usher.modifiers.insert("diplomacy".parse().unwrap(), Bonus::new(5));
    usher.give_sheet();
    usher.creature_mut().sheet.hero_points = Ranged::new(1);
    campaign.troupe.get_mut(&"Aerial".into()).unwrap().kind = Kind::Npc;
    let campaign = campaign.roll(ShowTask::Start, &[]).roll(ShowTask::LetNpcsPlay, &[20; 3]);
    let (bill, night) = (campaign.bill(), campaign.shows[FIRST].under_way().unwrap());
    let applause = bill.planned_move(&night.replay(&bill).now.state).unwrap();

    let missed = campaign.roll(ShowTask::Play(applause), &[3]);
    assert_eq!(missed.hero(FIRST), Some("Usher".into()));
    let mut rerolled = missed.roll(ShowTask::SpendHeroPoint, &[20; 1 + 3]);
    let points = |campaign: &Campaign| campaign.troupe[6].creature.sheet.hero_points.get();
    assert_eq!(points(&rerolled), 0);
    rerolled.abandon_night(FIRST).unwrap();
    assert_eq!(points(&rerolled), 1);
}
