use super::*;
use crate::rules::Degree;

/// Seven dice. Attention above Shame 3, Stage Fright above 7.
fn bard() -> Caster {
    caster(System::Bard, 3, &[(Charisma, 4)]).skilled(Skill::Performance, Rank::Trained)
}

fn song(level: i32) -> CasterAction {
    cast(System::Bard, level)
}

#[test]
fn each_way_a_performance_can_go() {
    for (shame, level, replies, after, says) in [
        (0, 2, &["6 6 1 1 3 4 5"][..], (2, 48), &["is cast", "Side Effect"][..]),
        (0, 2, &["6 6 1 2 3 4 5"], (1, 48), &["is cast", "never Side Effect"]),
        (3, 2, &["6 2 2 2 3 4 5"], (3, 47), &["is not cast", "never Panic"]),
        (3, 1, &["1 1 1 2 3 4 5"], (6, 45), &["never Attention"]),
        (4, 1, &["6 2 2 2 3 4 5"], (4, 48), &["never Attention"]),
        (7, 1, &["6 1 1 2 3 4 5", "2"], (9, 48), &["is cast", "DC 2: Success"]),
        (8, 1, &["6 6 1 2 3 4 5", "11"], (9, 48), &["is cast", "never Panic"]),
        (8, 1, &["2 2 2 2 3 4 5"], (8, 47), &["Panic", "never Breakdown"]),
        (8, 1, &["1 2 2 2 3 4 5", "9"], (9, 47), &["Panic", "Breakdown"]),
        (
            8,
            1,
            &["6 1 1 2 3 4 5", "1"],
            (0, 46),
            &["Panic", "Side Effect", "never Breakdown", "takes notice"],
        ),
    ] {
        let (bard, log) = bard().with(SHAME, shame).after(&song(level), replies);
        assert_eq!((bard.track(SHAME), bard.hp()), after, "{log}");
        assert_says(&log, says);
    }
}

#[test]
fn settings_carry_confidence_and_sharpen_shame() {
    let one_six = ["6 1 2 2 3 4 5"];
    assert_says(&bard().after(&song(2), &one_six).0.after(&song(2), &one_six).1, &["is not cast"]);
    let bard = bard().under(CONFIDENCE_CARRIES_OVER).under(DAMAGE_BY_TOTAL_SHAME);
    let (bard, _) = bard.with(SHAME, 2).after(&song(2), &one_six);
    assert_eq!((bard.track(CONFIDENCE), bard.hp()), (1, 45));
    let (cast, log) = bard.after(&song(2), &one_six);
    assert_says(&log, &["S2 is cast"]);
    assert_eq!(cast.track(CONFIDENCE), 0);
    let (rested, _) = bard.undergo(&Activity::Rest, &[]);
    assert_eq!([SHAME, CONFIDENCE].map(|track| rested.track(track)), [0, 0]);
}

#[test]
fn the_odds_match_every_roll_of_a_small_pool() {
    let frightened = caster(System::Bard, 1, &[(Charisma, 3)]).with(SHAME, 5);
    let (mut casts, mut breakdowns) = (0, 0);
    for roll in 0..6_i32.pow(4) {
        let faces = [1, 6, 36, 216].map(|place| (roll / place % 6 + 1).to_string()).join(" ");
        let replies = [&*faces, "20"];
        let (_, log) = frightened.after(&song(1), &replies[..1 + usize::from(faces.contains('1'))]);
        casts += i32::from(log.contains("is cast"));
        breakdowns += i32::from(log.contains("Breakdown"));
    }
    let cast_odds = frightened.cast_odds(&song(1)).unwrap();
    assert_close(cast_odds.success(), f64::from(casts) / 1296.0);
    assert_close(cast_odds.chance(Degree::CriticalFailure), f64::from(breakdowns) / 1296.0);
}

#[test]
fn a_pool_of_thirty_is_exact() {
    let cast_odds = caster(System::Bard, 20, &[(Charisma, 10)]).cast_odds(&song(1)).unwrap();
    assert_close(cast_odds.success(), 1.0 - (5.0_f64 / 6.0).powi(30));
}

#[test]
fn study_counts_one_success_a_day_and_then_makes_room() {
    let new = SpellRef { name: "Dirge".into(), ..spell(2) };
    let mut bard = bard();
    bard.creature_mut().sheet.build.set_attribute(Intelligence, -2);
    // Performance +9 against DC 18; the repertoire holds 3 − 2 + 1.
    for (face, successes) in [("8", 0), ("19", 1), ("1", 1)] {
        bard = bard.after(&CasterAction::Bard(BardAction::Study(new.clone())), &[face]).0;
        assert_eq!(bard.casting().bard.studies[0].successes.get(), successes);
    }
    let (bard, log) = bard.after(&CasterAction::Bard(BardAction::Study(new.clone())), &["9", "S1"]);
    assert_says(&log, &["S1 is forgotten", "after 4 days"]);
    assert_says(&bard.refusal(&CasterAction::Bard(BardAction::Study(new))), &["already"]);
    assert_eq!(
        bard.cast_odds(&CasterAction::Bard(BardAction::Study(spell(1)))).unwrap().roll,
        "Performance +10 against DC 18"
    );
}
