//! The rules for 0 HP. Vex has 58.

use super::{ConditionName::*, *};

fn state(vex: &Creature) -> String {
    format!("{} HP: {}", vex.stats().hp(), vex.conditions.summary())
        .replace(", Unconscious", "")
        .replace(", Prone", "")
}

fn dying(value: i32) -> Creature {
    let mut vex = rogue();
    vex.takes("58", &[]);
    vex.set_condition(Dying.into(), value);
    vex
}

#[test]
fn dropping_gives_dying_one_or_two_plus_wounded() {
    for (wounded, blow, after) in [
        (0, "58", "0 HP: Dying 1"),
        (0, "115 slashing, critical", "0 HP: Dying 2"),
        (1, "58, critical", "0 HP: Dying 3, Wounded 1"),
        (3, "58", "0 HP: Dead, Wounded 3"),
        (1, "58, nonlethal", "0 HP: Unconscious, Wounded 1"),
        (0, "116", "0 HP: Dead"),
    ] {
        let mut vex = with(Wounded, wounded);
        vex.takes(blow, &[]);
        assert_eq!(state(&vex), after, "{blow}");
        assert!(vex.conditions.has(Unconscious) && vex.can_act().is_err());
    }
}

#[test]
fn damage_while_dying_adds_one_or_two() {
    let mut punched = dying(1);
    punched.takes("1, nonlethal", &[]);
    assert_eq!(state(&punched), "0 HP: Dying 2");
    let mut vex = dying(1);
    vex.takes("1", &[]);
    assert_eq!(state(&vex), "0 HP: Dying 2");
    vex.takes("1, critical", &[]);
    assert_eq!(state(&vex), "0 HP: Dead");
}

#[test]
fn doomed_brings_death_nearer_and_diehard_puts_it_off() {
    let mut vex = dying(3);
    vex.sheet.build.feats.push(Ability::named("Diehard"));
    vex.takes("1", &[]);
    assert_eq!(state(&vex), "0 HP: Dying 4");
    vex.does(Activity::SetCondition(Doomed.into(), 1), &[]);
    assert_eq!(state(&vex), "0 HP: Dead, Doomed 1");

    let mut hale = rogue();
    hale.does(Activity::SetCondition(Doomed.into(), 4), &[]);
    assert!(hale.conditions.has(Dead));
}

#[test]
fn the_recovery_check_moves_dying_by_its_degree() {
    for (from, face, after) in [
        (2, "20", "0 HP: Unconscious, Wounded 1"),
        (2, "12", "0 HP: Dying 1"),
        (2, "11", "0 HP: Dying 3"),
        (2, "2", "0 HP: Dead"),
        (1, "11", "0 HP: Unconscious, Wounded 1"),
        (1, "1", "0 HP: Dying 3"),
    ] {
        let mut vex = dying(from);
        vex.does(Activity::StartTurn, &[face]);
        assert_eq!(state(&vex), after, "{face}");
    }
    let mut tough = dying(2);
    tough.sheet.build.feats.push(Ability::named("toughness"));
    assert!(tough.does(Activity::StartTurn, &["11"]).ends_with("Dying 2 → 1.\n0 actions."));
}

#[test]
fn any_healing_ends_dying_and_wakes() {
    let mut vex = dying(3);
    vex.does(Activity::Heal(damage("1d4")), &["2"]);
    assert_eq!((vex.stats().hp(), vex.conditions.summary()), (2, "Prone, Wounded 1".into()));
    vex.takes("2", &[]);
    vex.does(Activity::SetCondition(Dying.into(), 0), &[]);
    assert_eq!(state(&vex), "0 HP: Unconscious, Wounded 2");
}

#[test]
fn all_hero_points_avert_a_rise_in_dying() {
    let mut vex = with(Wounded, 1);
    vex.sheet.hero_points = Ranged::new(2);
    vex.takes("60", &["Become Dying 2"]);
    vex.does(Activity::StartTurn, &["1", "Spend 2 Hero Points"]);
    assert_eq!(
        (state(&vex), vex.sheet.hero_points.get()),
        ("0 HP: Unconscious, Wounded 1".into(), 0)
    );
}

#[test]
fn the_dead_do_nothing_until_the_gm_says_so() {
    let mut vex = dying(1);
    assert_eq!(vex.allows(&Activity::Rest), Err("Vex cannot rest while Dying.".into()));
    vex.takes("200", &[]);
    for activity in [Activity::Rest, Activity::Heal(5.into()), Activity::StartTurn] {
        assert_eq!(vex.allows(&activity), Err("Vex is dead.".into()));
    }
    vex.does(Activity::SetCondition(Dead.into(), 0), &[]);
    vex.does(Activity::Heal(5.into()), &[]);
    assert_eq!((vex.stats().hp(), vex.can_act()), (5, Ok(())));
}

#[test]
fn drained_can_take_the_last_hp() {
    let mut vex = rogue();
    vex.takes("53", &[]);
    vex.does(Activity::SetCondition(Drained.into(), 1), &[]);
    assert_eq!(state(&vex), "0 HP: Dying 1, Drained 1");
}
