//! The rulings that hold for every system.

use super::*;
use crate::rules::dice::Adjustment;
use crate::rules::{
    Bonus, Keyword,
    character::ConditionName,
    dice::{Answer, Luck, Question, Stop},
};

fn at(spell_level: i32, level: i32) -> SpellRef {
    SpellRef { level: SpellLevel::new(level), ..spell(spell_level) }
}

/// With a level 3 spell to hand, whatever that takes.
fn ready(system: System) -> (Caster, CasterAction) {
    let caster = caster(system, 5, &[]).holding(MIRACLES, &[3]).holding(HELD, &[3]);
    (
        caster,
        CasterAction::Cast(Cast { element: Some(Element::Fire), ..Cast::by(system, spell(3)) }),
    )
}

#[test]
fn grades_dcs_and_the_highest_level() {
    let levels = || (1..=10).map(SpellLevel::new);
    assert_eq!(levels().map(grade).collect::<Vec<_>>(), [1, 1, 1, 2, 2, 2, 3, 3, 3, 4]);
    assert_eq!(
        levels().map(spell_level_dc).collect::<Vec<_>>(),
        [15, 18, 20, 23, 26, 28, 31, 34, 36, 39]
    );
    let highest = |level| caster(System::Witch, level, &[]).highest_level().get();
    assert_eq!([1, 2, 3, 19, 20].map(highest), [1, 1, 2, 10, 10]);
}

#[test]
fn no_one_casts_while_unconscious_or_dead_but_tracks_can_be_corrected() {
    for &system in System::ALL {
        let (caster, cast) = ready(system);
        assert!(caster.cast_odds(&cast).is_ok());
        let cantrip = CasterAction::Cast(
            caster.cast_of(&Spell { kind: SpellKind::Cantrip, ..Spell::new("Light", 1) }),
        );
        let [mut asleep, mut dead, mut down] = [caster.clone(), caster.clone(), caster];
        asleep.creature_mut().set_condition(ConditionName::Unconscious.into(), 1);
        dead.creature_mut().set_condition(ConditionName::Dead.into(), 1);
        down.creature_mut().sheet.health.damage = Ranged::new(48);
        for caster in [asleep, dead, down] {
            assert_says(&caster.refusal(&cast), &["Ash"]);
            assert_says(&caster.refusal(&cantrip), &["Ash"]);
            let track = system.tracks()[0];
            assert_eq!(caster.after(&track.correction(2), &[]).0.track(track), 2);
        }
    }
}

#[test]
fn yesterdays_miracles_are_gone() {
    let (cleric, cast) = ready(System::Cleric);
    let (rested, log) = cleric.undergo(&Activity::Rest, &[]);
    assert_says(&log, &["Yesterday’s Miracles are gone."]);
    assert_says(&rested.refusal(&cast), &["not prepared"]);
}

#[test]
fn a_higher_level_counts_for_everything() {
    let heightened = |system| {
        CasterAction::Cast(Cast { element: Some(Element::Fire), ..Cast::by(system, at(1, 4)) })
    };
    let level_7 = |system| caster(system, 7, &[]);
    let (witch, log) = level_7(System::Witch).after(&heightened(System::Witch), &[]);
    assert_eq!((witch.track(ATTENTION), log.lines().next()), (4, Some("S1 is cast at level 4.")));
    assert_eq!(level_7(System::Oracle).dc(&heightened(System::Oracle)), Some(23 + 2));
    assert_eq!(level_7(System::Shaman).dc(&heightened(System::Shaman)), Some(4));
    assert_eq!(
        level_7(System::Bard).cast_odds(&heightened(System::Bard)).unwrap().roll,
        "7d6, for 4 Confidence"
    );

    let memorise = CasterAction::Wizard(WizardAction::Memorise(at(1, 4)));
    let (wizard, _) =
        level_7(System::Wizard).skilled(Skill::Arcana, Rank::Trained).after(&memorise, &["14"]);
    assert_eq!((wizard.stock(HELD), wizard.track(STRAIN)), (&[at(1, 4)][..], 2));

    let cleric = level_7(System::Cleric).with(FAITH_POINTS, 3);
    let prepare = |count| CasterAction::Cleric(ClericAction::Prepare(vec![at(1, 4); count]));
    assert_says(&cleric.refusal(&prepare(2)), &["cost 4"]);
    assert_eq!(cleric.after(&prepare(1), &[]).0.dc(&heightened(System::Cleric)), Some(2));

    // Arcana +9 against spell DC 19: a failure, for twice the level and smaller dice.
    let mut sorcerer = level_7(System::Sorcerer).skilled(Skill::Arcana, Rank::Trained);
    sorcerer.creature_mut().sheet.spells[0].dice = "2d6 fire".parse().ok();
    sorcerer.creature_mut().sheet.spells[0].heightening =
        Some(Heightening { every: Ranged::new(1), adds: "2d6".parse().unwrap() });
    let (sorcerer, log) = sorcerer.after(&heightened(System::Sorcerer), &["9"]);
    assert_eq!(sorcerer.hp(), 40);
    assert_says(&log, &["shrink to 8d4 fire"]);
}

#[test]
fn a_spell_goes_from_its_own_level_to_the_highest_and_cantrips_at_half_the_characters() {
    let witch = caster(System::Witch, 7, &[]);
    let levels = |kind| -> Vec<_> {
        witch
            .levels_of(&Spell { kind, ..Spell::new("Any", 2) })
            .into_iter()
            .map(SpellLevel::get)
            .collect()
    };
    assert_eq!(levels(SpellKind::Levelled), [2, 3, 4]);
    assert_eq!(
        [SpellKind::Cantrip, SpellKind::Focus, SpellKind::Innate].map(levels),
        [[4], [4], [2]]
    );
    assert_says(
        &witch.refusal(&CasterAction::Cast(Cast::by(System::Witch, at(3, 2)))),
        &["is a level 3 spell"],
    );
}

#[test]
fn the_figure_is_the_share_of_rolls_on_which_the_spell_is_cast() {
    let (doubter, miracle) = ready(System::Cleric);
    for ((caster, cast), mishap, says) in [
        (ready(System::Cleric), "Doubt", "Doubt 0 → 1"),
        ((doubter.with(DOUBT, 6), miracle), "Misfire", "misfires"),
        (ready(System::Oracle), "Catastrophe", "Catastrophe"),
        (ready(System::Shaman), "Surge", "Surge"),
        (ready(System::Sorcerer), "Blast", "is not cast"),
    ] {
        let (mut casts, mut mishaps) = (0.0, 0.0);
        for face in 1..=20 {
            let CasterAction::Cast(cast) = &cast else { unreachable!() };
            // Whatever else is asked takes the first choice, and a silent GM.
            let mut answers = vec![Answer::Faces([face].into_iter().collect())];
            let (outcome, lines) = loop {
                match Table::run(&answers, |table| caster.clone().cast(cast, table)) {
                    (Ok(outcome), lines) => break (outcome, lines),
                    (Err(Stop::Ask(Question::Words { .. })), _) => {
                        answers.push(Answer::Words(String::new()))
                    }
                    (Err(Stop::Ask(question)), _) => {
                        answers.push(question.by_chance(|_| 1).unwrap_or(Answer::Option(0)))
                    }
                    (Err(refusal), _) => panic!("{refusal:?}"),
                }
            };
            casts += if outcome == CastOutcome::NotCast { 0.0 } else { 0.05 };
            mishaps +=
                if lines.iter().any(|line| line.to_string().contains(says)) { 0.05 } else { 0.0 };
        }
        let odds = caster.cast_odds(&cast).unwrap();
        assert_close(odds.works(), casts);
        assert_eq!(odds.mishap.unwrap().name, mishap);
        assert_close(odds.mishap.unwrap().chance, mishaps);
    }
}

#[test]
fn stupefied_lowers_both_figures() {
    let (mut cleric, cast) = ready(System::Cleric);
    cleric.creature_mut().set_condition(ConditionName::Stupefied.into(), 1);
    let odds = cleric.cast_odds(&cast).unwrap();
    assert_close(odds.works(), 0.75);
    assert_close(odds.mishap.unwrap().chance, 0.75 * 0.05);
}

#[test]
fn a_casting_check_takes_a_modifier_or_fortune_once() {
    let (oracle, cast) = ready(System::Oracle);
    let lucky = cast.adjusted(Adjustment {
        value: Bonus::new(2),
        luck: Luck::Fortune,
        ..Adjustment::default()
    });
    // At +2 against DC 21, faces up to 9 fail critically.
    assert_close(oracle.cast_odds(&lucky).unwrap().works(), 1.0 - 0.45 * 0.45);
    let (after, log) = oracle.after(&lucky, &["3 12"]);
    assert_says(&log, &["14 = d20 (3 and 12, Fortune)", "+2 this once", "Creep 0 → 3"]);
    assert_eq!(after.adjustment, Adjustment::default());
}

#[test]
fn their_own_magic_takes_a_sorcerer_or_a_wizard_to_dying() {
    let memorise = CasterAction::Wizard(WizardAction::Memorise(spell(3)));
    for (system, action, replies) in [
        (System::Sorcerer, cast(System::Sorcerer, 3), &["17"][..]),
        (System::Sorcerer, cast(System::Sorcerer, 3), &["1", "explodes"]),
        (System::Wizard, memorise.clone(), &["1", "explodes"]),
        (System::Wizard, memorise, &["15", "Backlash"]),
    ] {
        let mut caster = caster(system, 5, &[]);
        caster.creature_mut().sheet.health.damage = Ranged::new(45);
        let (fallen, log) = caster.after(&action, replies);
        assert_eq!(
            (fallen.hp(), fallen.creature().conditions.value(ConditionName::Dying)),
            (0, 1),
            "{log}"
        );
    }
}

#[test]
fn a_blast_has_its_spells_damage_type_for_the_log_to_apply() {
    let mut wizard = caster(System::Wizard, 5, &[(Intelligence, 4)]);
    wizard.creature_mut().sheet.spells[2].dice = "6d6 fire".parse().ok();
    let (_, log) =
        wizard.after(&CasterAction::Wizard(WizardAction::Memorise(spell(3))), &["1", "explodes"]);
    assert_says(&log, &["Misfire damage: 12 = 12 fire"]);
}

#[test]
fn every_track_can_be_set_by_hand_and_is_logged() {
    for &system in System::ALL {
        let mut caster = caster(system, 5, &[]);
        caster.creature_mut().sheet.build.focus_points = Ranged::new(2);
        for &track in system.tracks().iter().chain([&Track::FOCUS_POINTS]) {
            let (after, log) = caster.after(&track.correction(1), &[]);
            assert_eq!((after.track(track), log.lines().count()), (1, 1), "{track}");
        }
    }
}

#[test]
fn paper_has_this_casters_numbers() {
    let facts = caster(System::Oracle, 7, &[(Wisdom, 2)])
        .skilled(Skill::Religion, Rank::Expert)
        .on_paper(System::Oracle);
    assert_eq!(facts[0].1.replace('\u{a0}', " "), "DC 24 at levels 1–3 · DC 25 at level 4");
    assert_says(&facts[1].1, &["Religion +13"]);
}
