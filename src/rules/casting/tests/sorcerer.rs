use super::*;
use crate::rules::character::Tradition;

/// Arcana +8 and spell DC 21. `S3` rolls 6d6.
fn sorcerer() -> Caster {
    let attributes = [(Strength, -1), (Intelligence, 1), (Charisma, 4)];
    let mut sorcerer =
        caster(System::Sorcerer, 5, &attributes).skilled(Skill::Arcana, Rank::Trained);
    sorcerer.creature_mut().sheet.build.key_attribute = Charisma;
    sorcerer.creature_mut().sheet.spells[2].dice = "6d6".parse().ok();
    sorcerer.creature_mut().sheet.health.temporary = Ranged::new(10);
    sorcerer
}

fn sorcery(level: i32) -> CasterAction {
    cast(System::Sorcerer, level)
}

#[test]
fn casting_at_each_degree() {
    for (level, replies, hp, says) in [
        (
            1,
            &["20"][..],
            48,
            "30 = d20 (20) +1 Int +7 trained +2 lower level, DC 21: Critical success",
        ),
        (3, &["20"], 47, "Critical success"),
        (3, &["13"], 45, "Success"),
        (3, &["9"], 42, "Its dice shrink to 6d4"),
        (2, &["9", "duration"], 44, "Its duration drops"),
        (3, &["3", "explodes"], 45, "3 damage within 50 feet"),
    ] {
        let (sorcerer, log) = sorcerer().after(&sorcery(level), replies);
        assert_eq!(sorcerer.hp(), hp);
        assert_says(&log, &[says, "never Temporary"]);
    }
}

#[test]
fn life_drain_heals_first_and_only_somewhere_safe() {
    let (burnt, _) = sorcerer()
        .after(&sorcery(3), &["3", "explodes"])
        .0
        .undergo(&Activity::Damage(20.into()), &[]);
    let health = |sorcerer: &Caster| (sorcerer.hp(), sorcerer.creature().stats().max_hp());
    assert_eq!(health(&burnt), (35, 45));
    assert_eq!(health(&burnt.undergo(&Activity::Heal(99.into()), &[]).0), (45, 45));
    assert_eq!(health(&burnt.undergo(&Activity::Rest, &["No"]).0), (40, 45));
    assert_eq!(health(&burnt.undergo(&Activity::Rest, &["Yes"]).0), (40, 48));
}

#[test]
fn tradition_and_settings_change_the_check() {
    let mut divine = sorcerer().under(SORCERER_AGAINST_LEVEL_DC).under(BLAST_USES_CHARISMA);
    divine.creature_mut().sheet.build.tradition = Tradition::Divine;
    assert_eq!(divine.cast_odds(&sorcery(3)).unwrap().roll, "Religion +0 against DC 20");
    assert_eq!(divine.after(&sorcery(3), &["3", "explodes"]).0.track(LIFE_DRAIN), 12);
}

#[test]
fn a_cast_that_could_drop_the_sorcerer_is_allowed_with_a_warning() {
    let (hurt, _) = sorcerer().undergo(&Activity::Damage(52.into()), &[]);
    assert_eq!(
        [2, 3].map(|level| hurt.cast_odds(&sorcery(level)).unwrap().danger.is_some()),
        [false, true]
    );
}

#[test]
fn what_version_2_noted_of_smaller_dice_is_read_and_let_go() {
    let file = r#"{"sorcerer": {"weakened": {"level": 3, "name": "S3"}}}"#;
    assert_eq!(serde_json::from_str::<Casting>(file).unwrap(), Casting::default());
}
