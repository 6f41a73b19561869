use super::*;

/// Religion +13, Creep 9 of a limit of 11.
fn oracle() -> Caster {
    let oracle = caster(System::Oracle, 7, &[(Charisma, 4), (Wisdom, 2)]);
    oracle.skilled(Skill::Religion, Rank::Expert).with(CREEP, 9)
}

fn curse(oracle: &Caster) -> [i32; 2] {
    [CREEP, MALIGNANCY].map(|track| oracle.track(track))
}

#[test]
fn casting_at_each_degree() {
    for (level, face, after, says) in [
        (4, "20", [9, 0], ["Critical success", "is cast"]),
        (4, "12", [10, 0], ["DC 25: Success", "is cast"]),
        (2, "8", [11, 0], ["Failure", "is cast"]),
        (4, "8", [0, 1], ["Creep 9 → 13", "never Catastrophe"]),
        (1, "1", [0, 1], ["DC 24: Critical failure\nS1 is not cast", "Catastrophe"]),
    ] {
        let (oracle, log) = oracle().after(&cast(System::Oracle, level), &[face]);
        assert_eq!(curse(&oracle), after);
        assert_says(&log, &says);
    }
}

#[test]
fn malignancy_stays_at_four_and_speaks_in_the_players_words() {
    let mut oracle = oracle().with(MALIGNANCY, 4);
    oracle.casting_mut().oracle.mystery.malignancy[3].text = "Ash falls from her hair.".into();
    let (oracle, log) = oracle.after(&cast(System::Oracle, 1), &["1", "GM The tent burns."]);
    assert_eq!(curse(&oracle), [0, 4]);
    assert_says(&log, &["Ash falls", "GM: The tent burns."]);
}

#[test]
fn cleansing_at_each_degree() {
    for (face, after, locked, says) in [
        ("20", [0, 1], false, "never Catastrophe"),
        ("10", [0, 2], false, "DC 23: Success"),
        ("9", [9, 2], true, "never Catastrophe"),
        ("1", [9, 2], true, "Catastrophe"),
    ] {
        let (oracle, log) = oracle()
            .with(MALIGNANCY, 2)
            .after(&CasterAction::Oracle(OracleAction::Cleanse), &[face]);
        assert_eq!(
            (
                curse(&oracle),
                oracle.cast_odds(&CasterAction::Oracle(OracleAction::Cleanse)).is_err()
            ),
            (after, locked)
        );
        assert_says(&log, &[says]);
        let (rested, _) = oracle.undergo(&Activity::Rest, &[]);
        assert_eq!(
            (
                curse(&rested),
                rested.cast_odds(&CasterAction::Oracle(OracleAction::Cleanse)).is_ok()
            ),
            (after, true)
        );
    }
}
