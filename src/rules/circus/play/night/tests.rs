use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;
use crate::rules::{
    circus::{
        Act, Payer, Scores, Trait,
        fixtures::{Troupe, pc, slot},
        roles,
        roles::Aim,
    },
    dice::script,
    odds::{Cancel, Goal, Origin, Solver, advise},
};

fn perform(number: i32, face: i32) -> NightEntry {
    let played = ShowMove::Perform { slot: slot(number), check: 0 };
    NightEntry::Roll { played, face: Face::new(face), rerolled_from: None }
}

fn night_of(troupe: &Troupe, entries: impl IntoIterator<Item = NightEntry>) -> Night {
    Night { entries: entries.into_iter().collect(), ..Night::new(troupe.context()) }
}

/// A level 1 Opener with +7 and Injury, and a level 1 Big Number with +7.
fn two_tricks() -> Troupe {
    Troupe::default()
        .with(1, pc("Ash", 1, &[("reflex", 7)], &[Trait::Injury]))
        .with(4, pc("Birch", 1, &[("will", 7)], &[]))
}

#[test]
fn a_show_with_every_role_comes_to_the_scores_worked_out_by_hand() {
    use Trait::*;
    let mut troupe = Troupe::default()
        .with(1, pc("Ash", 2, &[("intimidation", 8)], &[Fire]))
        .with(2, pc("Birch", 3, &[("nature", 9)], &[Animal, Injury]))
        .with(3, pc("Cedar", 1, &[("nature", 7)], &[]))
        .with(4, pc("Dock", 4, &[("thievery", 11)], &[]))
        .with(5, pc("Elm", 3, &[("performance", 9)], &[Audience]));
    for role in roles::all(&[]) {
        troupe = troupe.staffing(role.id.as_str());
    }
    troupe.show.slot_mut(slot(2)).unwrap().costar = Some("Cedar".into());
    troupe.show.act_mut(Act::BigNumber).ringmaster.aim = Aim::Anticipation;
    troupe.show.anticipation = Score::new(20);
    let play = |troupe: &Troupe, faces: &[&str]| {
        let (bill, mut night) = (troupe.bill(), night_of(troupe, []));
        script(&mut night, faces, |night, table| {
            night.roll_on(&bill, Stretch::Show, None, |_| false, table)
        });
        (night.replay(&bill).now.scores, night.judge(&troupe.show).unwrap())
    };
    // Opener, DC 16, +9 with Fire's bonus; the Pyrotechnic doubles. 17: critical, 4 E, 1 A.
    // 10 + 4: failure, the Coordinator's clowns, 4 E. 17 − 1: 4 E. Ringmaster 9 + 7: 1 E.
    let opener = ["17", "10", "17", "9"]; // 13 E, 21 A, three raises; later DCs −2
    // Birch, DC 16, +11 with the Handler. Costar 19 + 7: +2, which does not stack. 5: 3 E.
    // A natural 1 is a critical failure; the Coordinator's clowns make it a failure. 2 + 1 is one
    // too, with no action left to pay: −2 E. Ringmaster 2: nothing.
    let birch = ["19", "5", "1", "2", "2"];
    // Cedar, DC 13, +7. 6: 1 E. 6 + 2: failure, and the Backup Clown's call takes the last action.
    let cedar = ["6", "6"]; // 16 E, 21 A, six raises; Big Number +2
    // Dock, DC 17. Ringmaster 10 + 7: 2 A. 14 + 13: critical, 4 E, 2 A. 11 + 6: 4 E. 16 + 1: 4 E.
    // The act's bonus is 4 E.
    let dock = ["10", "14", "11", "16"]; // 32 E, 25 A, nine raises
    // Elm, DC 16, +10 with the Costumer. 6: 3 E. 11: 3 E. 16: 3 E. Ringmaster 19: 3 E. Finale 2 E.
    let elm = ["6", "11", "16", "19"]; // 46 E, twelve raises
    let (scores, verdict) = play(&troupe, &[&opener[..], &birch, &cedar, &dock, &elm].concat());
    assert_eq!(scores, Scores { excitement: 46, anticipation: 25, maximum: Some(20 + 12 * 5) });
    assert_eq!((verdict.payout, verdict.prestige, verdict.scores.injured), (26, 2, vec![]));

    // Without the Medic, Birch's last roll forces a flat check, and a 14 fails it.
    troupe.show.roles.remove("medic");
    let birch = ["19", "5", "1", "2", "14", "2"];
    let (same, verdict) = play(&troupe, &[&opener[..], &birch, &cedar, &dock, &elm].concat());
    assert_eq!((same, verdict.scores.injured), (scores, vec!["Birch".into()]));
}

#[test]
fn a_correction_that_forces_an_injury_check_holds_the_rest_back() {
    let troupe = two_tricks();
    let bill = troupe.bill();
    let mut night =
        night_of(&troupe, [perform(1, 13), perform(1, 13), perform(1, 18), perform(4, 7)]);
    night.correct(2, Face::new(1));
    assert_eq!(night.replay(&bill).next_entry, 3);
    script(&mut night, &["15"], |night, table| night.play(&bill, ShowMove::InjuryCheck, table));
    let replay = night.replay(&bill);
    assert_eq!((replay.next_entry, replay.now.scores.excitement), (5, 1 + 1 - 1 + 1));
}

#[test]
fn a_correction_to_a_botch_offers_the_clowns() {
    let troupe = two_tricks();
    let bill = troupe.bill();
    let mut night = night_of(&troupe, [perform(1, 13), perform(1, 13), perform(4, 7)]);
    night.correct(0, Face::new(3));
    assert_eq!(night.replay(&bill).next_entry, 1);
    night.record(&bill, NightEntry::Choose(ShowMove::Clowns(Payer::Slot(slot(1)))));
    let replay = night.replay(&bill);
    assert_eq!((replay.next_entry, replay.now.scores.excitement), (4, 3));
}

#[test]
fn an_empty_slot_can_be_filled_until_a_later_act_begins() {
    let troupe = Troupe::default().with(4, pc("Birch", 1, &[("will", 7)], &[]));
    let open = [vec![], vec![perform(4, 10)]].map(|entries| {
        let night = night_of(&troupe, entries);
        night.may_substitute(&night.replay(&troupe.bill()), slot(1))
    });
    assert_eq!(open, [true, false]);
}

#[test]
fn the_gm_changes_one_check_and_a_score() {
    let troupe = two_tricks();
    let night = night_of(
        &troupe,
        [
            NightEntry::Modifier { value: Bonus::new(2), note: String::new() },
            perform(1, 6),
            perform(1, 12),
            NightEntry::Choose(ShowMove::NoClowns),
            NightEntry::Adjust {
                score: ScoreKind::Anticipation,
                by: Score::new(25),
                note: "a duke".into(),
            },
        ],
    );
    let scores = night.replay(&troupe.bill()).now.scores;
    assert_eq!((scores.excitement, scores.anticipation), (1, 20));
}

#[test]
fn the_chance_from_here_is_the_mean_of_the_chances_after_the_next_roll() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(5), Cancel::default());
    for _ in 0..12 {
        let troupe = Troupe::random(&mut rng, 3);
        let (bill, mut night) = (troupe.bill(), night_of(&troupe, []));
        let chance = |night: &Night| {
            let now = night.replay(&bill).now;
            Solver::starting_at(&bill, Origin::at(now.state, now.scores), &cancel)
                .value(Goal::Success)
                .unwrap()
        };
        assert!(
            (chance(&night) - Solver::new(&bill, &cancel).odds().unwrap().good_show).abs() < 1e-12
        );
        while let now = night.replay(&bill).now
            && let Some(planned) = bill.planned_move(&now.state)
        {
            // Now and then the table leaves the plan.
            let by_the_plan = rng.random_bool(0.8);
            let played = if by_the_plan {
                planned
            } else {
                *bill.moves(&now.state).choose(&mut rng).unwrap()
            };
            let after = |face| {
                let mut night = night.clone();
                let roll = NightEntry::Roll { played, face: Face::new(face), rerolled_from: None };
                night.record(
                    &bill,
                    bill.odds(&now.state, played).map_or(NightEntry::Choose(played), |_| roll),
                );
                night
            };
            if by_the_plan {
                let mean = (1..=20).map(|face| chance(&after(face))).sum::<f64>() / 20.0;
                assert!((mean - chance(&night)).abs() < 1e-12, "{played:?} at {now:?}");
            }
            night = after(rng.random_range(1..=20));
        }
        let failed = night.judge(&troupe.show).unwrap().outcome
            == crate::rules::circus::ShowOutcome::Failure;
        assert_eq!(chance(&night), if failed { 0.0 } else { 1.0 });
    }
}

/// Ash fails, is rescued, and succeeds with the last action. Birch then succeeds once.
fn rescued_night(troupe: &Troupe) -> Night {
    let clowns = NightEntry::Choose(ShowMove::Clowns(Payer::Slot(slot(1))));
    night_of(troupe, [perform(1, 5), clowns, perform(1, 15), perform(4, 10)])
}

#[test]
fn a_correction_gives_back_the_action_that_the_clowns_took() {
    let troupe = two_tricks();
    let (bill, mut night) = (troupe.bill(), rescued_night(&troupe));
    night.correct(0, Face::new(8));
    let replay = night.replay(&bill);
    assert_eq!(
        (replay.now.state.actions_left(slot(1)), &replay.stale, replay.next_entry),
        (1, &vec![1], 3)
    );

    // A show that was finished like that keeps its meaning.
    let finished = Night { finished: Some(Ranged::new(1)), ..night.clone() };
    assert_eq!(finished.replay(&bill).next_entry, 4);

    night.record(&bill, perform(1, 18));
    assert_eq!(night.replay(&bill).now.scores.excitement, 4);
}

#[test]
fn the_story_names_its_people_and_gives_each_bonus_a_line() {
    let troupe = two_tricks();
    let (bill, mut night) = (troupe.bill(), rescued_night(&troupe));
    night.entries.push(NightEntry::Choose(ShowMove::Stop(slot(4))));
    let told = |night: &Night| -> Vec<_> {
        let story = night.replay(&bill).story(&bill);
        story.iter().map(|line| line.tell(false).replace('\u{a0}', " ")).collect()
    };
    assert_eq!(
        told(&night),
        [
            "Ash: Reflex · 5 +7 = 12 · Failure · rescued by the clowns",
            "Send in the clowns, on an action of Ash · now a success, +1 E",
            "Ash: Reflex · 15 +2 = 17 · Success · +1 E",
            "Opener’s bonus, from Ash: later DCs −1",
            "Birch: Will · 10 +7 = 17 · Success · +1 E",
            "Birch: stop here",
            "Big Number’s bonus, from Birch · +1 E",
        ]
    );

    let injury =
        NightEntry::Roll { played: ShowMove::InjuryCheck, face: Face::new(2), rerolled_from: None };
    let hurt = night_of(&troupe, [perform(1, 1), NightEntry::Choose(ShowMove::NoClowns), injury]);
    assert_eq!(told(&hurt)[2], "Ash: Injury check · 2 · Failed · injured, and out of the show");
}

#[test]
fn the_finales_bonus_is_credited_to_the_trick_that_earned_it() {
    let troupe = Troupe::default()
        .with(5, pc("Elm", 3, &[("will", 20)], &[Trait::Audience]))
        .with(6, pc("Fir", 1, &[("will", 20)], &[]));
    let entries = [5, 5, 5, 6, 6, 6].map(|number| perform(number, 10));
    let bill = troupe.bill();
    let story = night_of(&troupe, entries).replay(&bill).story(&bill);
    let last = story.last().unwrap();
    assert_eq!((last.what.as_str(), last.gain.excitement), ("Grand Finale’s bonus, from Elm", 2));
}

#[test]
fn no_trick_check_is_left_once_only_the_ringmaster_has_a_roll() {
    let troupe =
        Troupe::default().with(1, pc("Ash", 1, &[("will", 20)], &[])).staffing("ringmaster");
    let is_left = |checks| {
        let replay = night_of(&troupe, vec![perform(1, 10); checks]).replay(&troupe.bill());
        (replay.has_a_trick_check_left(), replay.now.state.is_over())
    };
    assert_eq!([is_left(2), is_left(3)], [(true, false), (false, false)]);
}

#[test]
fn hints_cover_the_ringmaster_and_are_quiet_when_nothing_matters() {
    let mut troupe =
        Troupe::default().with(1, pc("Ash", 1, &[("will", 20)], &[])).staffing("ringmaster");
    let mut hints = |anticipation| {
        troupe.show.anticipation = Score::new(anticipation);
        let bill = troupe.bill();
        // Three plain successes: 3 Excitement.
        let replay = night_of(&troupe, [2, 2, 5].map(|face| perform(1, face))).replay(&bill);
        advise(&bill, &replay, None, Goal::Success, &Cancel::default())
    };
    // Diplomacy +7 makes DC 15 on an 8, for the 1 Excitement that ties.
    let [speak, stay_silent] = hints(4)[..] else { panic!("two moves") };
    assert!(speak.is_best && (speak.value - 0.65).abs() < 1e-9, "{speak:?}");
    assert_eq!((stay_silent.choice, stay_silent.value), (ShowMove::NoRingmaster, 0.0));
    assert_eq!(hints(0), []);
}
