use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;
use crate::{
    campaign::History,
    rules::{
        Face, Level,
        circus::{ShowOutcome, Stretch},
    },
};

#[test]
fn promotion_goes_by_level_and_charisma_three_times() {
    let promote = |helper: Option<&str>| {
        ShowTask::Promote(crate::rules::circus::PlannedTry {
            performer: "Usher".into(),
            helper: helper.map(Into::into),
        })
    };
    let mut campaign = circus();
    campaign.put_performer(pc("Crier", 1, &[("society", 5)], &[])).unwrap();
    campaign.troupe.get_mut(&"Usher".into()).unwrap().creature_mut().level = Level::new(3);
    // DC 18. 11 + 5 fails, but not with a helper who makes DC 20. A natural 20 is critical.
    campaign = campaign
        .roll(promote(None), &[11])
        .roll(promote(Some("Crier")), &[15, 11])
        .roll(promote(None), &[20]);
    assert_eq!(campaign.start().1, 4 + 1 + 3 + 6);
    assert!(campaign.play_by_chance(&Procedure::Show(FIRST, promote(None)), |_| 10).is_err());
}

#[test]
fn finishing_pays_once_and_reopening_takes_it_back() {
    let mut campaign = circus().ending(10, 10, &[]);
    assert!(campaign.finish(FIRST).is_err());
    assert_eq!((campaign.books().gold(), campaign.books().prestige().get()), (60, 24));
    let mut campaign = campaign.buying("beer").ending(3, 10, &[]);
    let balances: Vec<_> = campaign
        .books()
        .postings()
        .iter()
        .map(|line| (line.gold_after.whole_gold(), line.prestige_after))
        .collect();
    assert_eq!(balances, [(0, 20), (60, 24), (55, 24), (61, 25)]);
    assert!(campaign.shows.reopen(FIRST).is_err());
    assert!(campaign.abandon_night(SECOND).is_err() && campaign.take_back(SECOND, 0).is_err());
    campaign.shows.reopen(SECOND).unwrap();
    assert_eq!((campaign.books().gold(), campaign.books().prestige().get()), (55, 24));
}

#[test]
fn a_reopened_paper_show_pays_as_it_would_have() {
    let mut campaign = circus().ending(11, 10, &[]).buying("watermarked_tickets");
    let verdict = campaign.shows[FIRST].verdict().unwrap().clone();
    campaign.shows.reopen(FIRST).unwrap();
    campaign.record_on_paper(FIRST, verdict.scores, &[]).unwrap();
    assert_eq!(campaign.shows[FIRST].verdict().unwrap().payout, 20 + 10);
}

#[test]
fn an_injury_costs_one_show_on_a_failed_flat_check() {
    let next = circus().ending(1, 0, &["Aerial", "Fire"]).roll(ShowTask::Recover, &[14, 15]);
    assert_eq!(next.modifiers(), [7, -99, 7, 7, 7, 7]);
    assert_eq!(next.ending(1, 0, &[]).modifiers(), [7; 6]);
}

#[test]
fn a_second_injury_takes_a_second_roll() {
    let mut campaign = circus().ending(1, 0, &["Fire"]).roll(ShowTask::Recover, &[15]);
    campaign.add_show(campaign.shows.duplicate_of(SECOND)).unwrap();
    assert_eq!(campaign.ending(1, 0, &["Fire"]).resolve(SECOND).convalescents, ["Fire".into()]);
}

#[test]
fn a_newcomer_inherits_no_injury() {
    let mut campaign = circus();
    let leaver = campaign.newcomer(Kind::Pc);
    campaign.put_performer(leaver.clone()).unwrap();
    let mut campaign = campaign.ending(1, 0, &[&leaver.id.to_string()]);
    assert_eq!(campaign.resolve(SECOND).convalescents.len(), 1);
    campaign.delete_performer(&leaver.id);
    campaign.put_performer(campaign.newcomer(Kind::Pc)).unwrap();
    assert_eq!(campaign.resolve(SECOND).convalescents, []);
}

#[test]
fn only_the_copy_of_a_plan_keeps_its_starting_anticipation() {
    let copies =
        [circus(), circus().ending(1, 0, &[])].map(|campaign| campaign.shows.duplicate_of(FIRST));
    assert_eq!(copies.map(|copy| copy.anticipation.get()), [4, 0]);
}

#[test]
fn a_finished_show_is_frozen() {
    let mut campaign =
        circus().roll(ShowTask::Start, &[]).roll(ShowTask::RollOn(Stretch::Show, None), &[20; 18]);
    campaign.finish(FIRST).unwrap();
    let recap = campaign.for_players().recap(FIRST).unwrap().to_string();
    campaign.delete_performer(&"Fire".into());
    campaign.troupe.get_mut(&"Aerial".into()).unwrap().creature_mut().level = Level::new(9);
    campaign.circus_rules.tie = ShowOutcome::Failure;
    assert_eq!(reloaded(&campaign).for_players().recap(FIRST).unwrap().to_string(), recap);
}

#[test]
fn a_hero_point_rerolls_once_and_comes_back_with_the_roll() {
    let mut campaign = circus();
    let hero = campaign.troupe.get_mut(&"Aerial".into()).unwrap();
    hero.give_sheet();
    hero.sheet_mut().unwrap().hero_points = crate::rules::Ranged::new(2);
    let points = |campaign: &Campaign| campaign.troupe[1].sheet().unwrap().hero_points.get();
    let campaign =
        campaign.roll(ShowTask::Start, &[]).roll(ShowTask::RollOn(Stretch::Trick, None), &[20; 3]);
    assert_eq!(campaign.hero(FIRST), None, "the Opener is an NPC");
    let check = crate::rules::circus::ShowMove::Perform { slot: slot(2), check: 0 };
    let mut campaign =
        campaign.roll(ShowTask::Play(check), &[2]).roll(ShowTask::SpendHeroPoint, &[9]);
    let entries = &campaign.shows[FIRST].night.as_ref().unwrap().entries;
    assert_eq!(
        (entries[3].face(), points(&campaign), campaign.hero(FIRST)),
        (Some(Face::new(9)), 1, None)
    );
    let mut abandoned = campaign.clone();
    abandoned.abandon_night(FIRST).unwrap();
    let on_paper = campaign.clone().ending(9, 9, &[]);
    let mut deleted = campaign.clone();
    deleted.delete_show(FIRST).unwrap();
    campaign.take_back(FIRST, 3).unwrap();
    assert_eq!([&campaign, &abandoned, &deleted, &on_paper].map(points), [2, 2, 2, 1]);
}

#[test]
fn losing_the_animal_handler_keeps_the_curtain_down() {
    let mut campaign = circus().staffing("animal_handler").ending(1, 0, &["Usher"]);
    campaign.troupe.get_mut(&"Animal".into()).unwrap().kind = Kind::Pc;
    campaign.show_mut(SECOND).set_slot(slot(7), Some(SlotPlan::new("Animal".into())));
    let campaign = campaign.roll(ShowTask::Start, &[2]);
    assert_eq!((&campaign.shows[SECOND].night, campaign.resolve(SECOND).faults.len()), (&None, 1));
}

#[test]
fn deleting_someone_whom_only_the_ringmaster_names_leaves_a_sound_campaign() {
    let mut campaign = circus();
    campaign.show_mut(FIRST).opener.ringmaster.performer = Some("Usher".into());
    campaign.delete_performer(&"Usher".into());
    assert_eq!(campaign.errors(), [""; 0]);
}

fn reloaded(campaign: &Campaign) -> Campaign {
    loaded(serde_json::to_value(campaign).unwrap())
}

#[test]
fn undo_correction_and_reloading_agree_with_a_replay() {
    let mut rng = StdRng::seed_from_u64(55);
    for role in ["carnival_barker", "backup_clown", "clown_coordinator", "cook"].repeat(4) {
        let mut history = History::new(circus().staffing(role).roll(ShowTask::Start, &[]));
        let bill = history.campaign().bill();
        let replay =
            |campaign: &Campaign| campaign.shows[FIRST].night.as_ref().unwrap().replay(&bill);
        while !replay(history.campaign()).now.state.is_over() {
            let before = replay(history.campaign());
            let open: Vec<_> =
                before.open_moments().flat_map(|moment| bill.moves(&moment.state)).collect();
            let (played, face) = (*open.choose(&mut rng).unwrap(), rng.random_range(1..=20));
            let corrected = rng.random_bool(0.2).then(|| rng.random_range(0..=before.next_entry));
            let changed = history.edit("Step", None, |campaign| match corrected {
                Some(entry) => campaign
                    .shows
                    .edit_night(FIRST, |night, _| night.correct(entry, Face::new(face)))
                    .unwrap(),
                None => campaign
                    .play_by_chance(&Procedure::Show(FIRST, ShowTask::Play(played)), |_| face)
                    .unwrap(),
            });
            let after = replay(history.campaign());
            assert_eq!(replay(&reloaded(history.campaign())), after);

            // The beats, fed one by one to the bare step function, are legal and end the same.
            let (mut state, mut scores) = (bill.opening(), bill.start.known());
            for replayed in &after.entries {
                let played = replayed.entry.played().unwrap();
                assert!(bill.moves(&state).contains(&played));
                let degree = replayed
                    .entry
                    .face()
                    .map(|face| bill.roll(&state, played).unwrap().degree(face.get()));
                let stepped = bill.step(&state, played, degree);
                (state, scores) = (stepped.state, scores.after(stepped.gain));
            }
            assert_eq!((state, scores), (after.now.state, after.now.scores));
            if changed {
                history.undo();
                assert_eq!(replay(history.campaign()), before);
                history.redo();
            }
        }
    }
}
