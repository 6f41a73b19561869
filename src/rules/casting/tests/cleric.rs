use super::*;

/// Religion +13.
fn cleric() -> Caster {
    caster(System::Cleric, 5, &[(Wisdom, 4)]).skilled(Skill::Religion, Rank::Expert)
}

fn miracle(level: i32) -> CasterAction {
    cast(System::Cleric, level)
}

#[test]
fn dedication_at_each_degree() {
    assert_eq!(cleric().dc(&CasterAction::Cleric(ClericAction::Dedicate)), Some(21));
    for (face, points, is_free, doubt_dc) in
        [("18", 41, true, 1), ("12", 29, false, 1), ("5", 15, false, 1), ("1", 9, false, 4)]
    {
        let (cleric, _) = cleric()
            .holding(MIRACLES, &[1])
            .after(&CasterAction::Cleric(ClericAction::Dedicate), &[face]);
        assert_eq!(cleric.track(FAITH_POINTS), points);
        assert_eq!(cleric.casting().cleric.first_is_free, is_free);
        assert_eq!(cleric.levels(MIRACLES), [0; 0]);
        assert_says(&cleric.refusal(&CasterAction::Cleric(ClericAction::Dedicate)), &["is done"]);
        assert_eq!(cleric.holding(MIRACLES, &[3]).dc(&miracle(3)), Some(doubt_dc));
    }
}

#[test]
fn miracles_cost_by_grade_and_the_rest_is_lost() {
    let all_grades = [3, 4, 9, 10].map(spell);
    assert_eq!([false, true].map(|free| preparation_cost(&all_grades, free)), [15, 7]);
    let cleric = cleric().with(FAITH_POINTS, 3);
    assert_says(
        &cleric.refusal(&CasterAction::Cleric(ClericAction::Prepare(vec![spell(1); 4]))),
        &["cost 4"],
    );
    assert_says(
        &cleric.refusal(&CasterAction::Cleric(ClericAction::Prepare(vec![spell(4)]))),
        &["not a known"],
    );
    let (cleric, _) =
        cleric.after(&CasterAction::Cleric(ClericAction::Prepare(vec![spell(3); 2])), &[]);
    assert_eq!((cleric.levels(MIRACLES), cleric.track(FAITH_POINTS)), (vec![3, 3], 0));
    assert_says(&cleric.refusal(&miracle(1)), &["not prepared"]);
}

#[test]
fn a_failed_doubt_check_goes_by_the_doubt_held_before_it() {
    for (doubt, face, says) in [
        (2, "1", ["DC 1: Failure", "is cast", "never Side effect"]),
        (3, "3", ["DC 4: Failure", "is cast", "Side effect"]),
        (5, "3", ["is cast", "Side effect", "never misfires"]),
        (6, "3", ["misfires", "never Side effect", "never is cast"]),
        (8, "1", ["Critical failure", "misfires", "never next Dedication"]),
        (9, "3", ["misfires", "gone until the next Dedication", "never Atonement"]),
        (10, "3", ["misfires", "next Dedication", "until an Atonement"]),
    ] {
        let before = cleric().with(DOUBT, doubt).holding(MIRACLES, &[3]);
        let (cleric, log) = before.after(&miracle(3), &[face]);
        assert_says(&log, &says);
        assert_eq!((cleric.track(DOUBT), cleric.levels(SPENT_MIRACLES)), (doubt + 1, vec![3]));
    }
}

#[test]
fn the_worst_counts_both_degrees_of_a_failed_doubt_check() {
    let doubter = cleric().with(DOUBT, 3).holding(MIRACLES, &[3]);
    assert_close(doubter.cast_odds(&miracle(3)).unwrap().worst().unwrap().chance, 0.15);
}

#[test]
fn a_passed_doubt_check_moves_nothing() {
    let shaken = cleric().with(DOUBT, 3).with(SHAKEN, 1).holding(MIRACLES, &[2]);
    for (face, degree) in [("6", "DC 6: Success"), ("16", "Critical success")] {
        let (cleric, log) = shaken.after(&miracle(2), &[face]);
        assert_says(&log, &[degree]);
        assert_eq!(cleric.track(DOUBT), 3);
    }
}

#[test]
fn suspended_powers_return_with_the_next_dedication() {
    let cleric = cleric().with(SUSPENDED, 1).with(DEDICATED, 1);
    let (rested, _) = cleric.undergo(&Activity::Rest, &[]);
    assert!(rested.has_powers().is_err());
    assert_eq!(
        rested.after(&CasterAction::Cleric(ClericAction::Dedicate), &["12"]).0.has_powers(),
        Ok(())
    );
}

#[test]
fn a_crisis_can_take_the_powers_early_under_that_setting() {
    let doubter = cleric().with(DOUBT, 5);
    assert_eq!(
        doubter.after(&CasterAction::Cleric(ClericAction::CrisisOfFaith), &[]).0.has_powers(),
        Ok(())
    );
    let (fallen, _) = doubter
        .under(POWERS_LOST_ABOVE_LEVEL)
        .after(&CasterAction::Cleric(ClericAction::CrisisOfFaith), &[]);
    assert_says(&fallen.refusal(&CasterAction::Cleric(ClericAction::Dedicate)), &["Atonement"]);
    assert_eq!(fallen.after(&CasterAction::Cleric(ClericAction::Atone), &[]).0.track(DOUBT), 0);
}

#[test]
fn the_greater_atonement_risks_the_faith() {
    for (face, doubt, lost) in [("17", 0, 0), ("7", 0, 0), ("6", 11, 1), ("1", 11, 1)] {
        let (cleric, _) =
            cleric().with(DOUBT, 11).after(&CasterAction::Cleric(ClericAction::Atone), &[face]);
        assert_eq!([DOUBT, FAITH_LOST].map(|track| cleric.track(track)), [doubt, lost]);
    }
}

#[test]
fn purification_at_each_degree_and_twice_a_day() {
    let spent = cleric().holding(SPENT_MIRACLES, &[1, 2, 3, 3]);
    for (replies, regained, says) in [
        (&["17", "S3", "S3", "S1"][..], &[1, 3, 3][..], "up to 4 levels"),
        (&["7", "S3", "No more"], &[3], "up to 4 levels"),
        (&["4", "S2"], &[2], "17 = d20 (4) +4 Wis +9 expert, DC 20: Failure"),
        (&["1"], &[], "nothing is regained"),
    ] {
        let (cleric, log) = spent.after(&CasterAction::Cleric(ClericAction::Purify), replies);
        assert_eq!(cleric.levels(MIRACLES), regained);
        assert_says(&log, &[says]);
    }
    let (twice, _) = spent
        .after(&CasterAction::Cleric(ClericAction::Purify), &["1"])
        .0
        .after(&CasterAction::Cleric(ClericAction::Purify), &["1"]);
    assert_says(&twice.refusal(&CasterAction::Cleric(ClericAction::Purify)), &["Both"]);
    let (rested, _) = twice.undergo(&Activity::Rest, &[]);
    assert_says(
        &rested.refusal(&CasterAction::Cleric(ClericAction::Purify)),
        &["No Miracle has been cast today"],
    );
    assert!(
        rested
            .holding(SPENT_MIRACLES, &[1])
            .cast_odds(&CasterAction::Cleric(ClericAction::Purify))
            .is_ok()
    );
}

#[test]
fn zeal_at_each_degree() {
    // Religion +15 against DC 23.
    let zealot = caster(System::Cleric, 7, &[(Wisdom, 4)]).skilled(Skill::Religion, Rank::Expert);
    let zealot = zealot.holding(MIRACLES, &[3, 4]);
    for (replies, ready) in [
        (&["18", "S4", "S2", "Level 2", "S3", "S1", "Level 1"][..], [1, 2]),
        (&["8", "S3", "S2", "Level 2"], [2, 4]),
        (&["7", "S4", "S3"], [3, 3]),
        (&["1"], [3, 4]),
    ] {
        assert_eq!(
            zealot.after(&CasterAction::Cleric(ClericAction::Zeal), replies).0.levels(MIRACLES),
            ready
        );
    }
    let (_, log) =
        cleric().holding(MIRACLES, &[3]).after(&CasterAction::Cleric(ClericAction::Zeal), &["6"]);
    assert_says(&log, &["Nothing is exchanged"]);
}

#[test]
fn the_worst_case_names_the_last_doubt() {
    for (doubt, says) in [(9, "never Atonement"), (10, "Atonement")] {
        let cleric = cleric().with(DOUBT, doubt).holding(MIRACLES, &[1]);
        assert_says(&cleric.cast_odds(&miracle(1)).unwrap().worst().unwrap().text, &[says]);
    }
}

#[test]
fn a_purification_says_when_no_spent_miracle_fits() {
    // A failure gives an expert 2 levels.
    let spent = cleric().holding(SPENT_MIRACLES, &[3]);
    let outcomes = spent.cast_odds(&CasterAction::Cleric(ClericAction::Purify)).unwrap().outcomes;
    assert_says(&outcomes[1].text, &["none that low"]);
    assert_says(&outcomes[2].text, &["Regain up to 4 levels"]);
    assert_says(
        &spent.after(&CasterAction::Cleric(ClericAction::Purify), &["6"]).1,
        &["none that low"],
    );
}

#[test]
fn each_miracle_says_how_many_are_left() {
    let cleric = cleric().holding(MIRACLES, &[1, 1, 2]);
    let left = [1, 2, 3].map(|level| cleric.copies_of(&Cast::by(System::Cleric, spell(level))));
    assert_eq!(left, [Some(2), Some(1), None]);
}
