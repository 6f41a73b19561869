//! Each row of the table of conditions.

use super::{ConditionName::*, *};

/// The change in AC, attack, spell attack, Perception, initiative, Fortitude, Reflex, Will,
/// Athletics, Thievery and Speed.
fn changes(character: &Creature) -> [i32; 11] {
    let numbers = |stats: Stats<'_>| {
        let of = |name| stats.check(&check(name));
        [
            stats.ac(),
            stats.attack(&stats.strikes()[0], 0),
            stats.spell_attack(),
            of("perception"),
            stats.initiative(&Check::Perception),
            of("fortitude"),
            of("reflex"),
            of("will"),
            of("athletics"),
            of("thievery"),
            stats.speed(),
        ]
        .map(|modifiers| modifiers.total())
    };
    let (now, before) = (numbers(character.stats()), numbers(rogue().stats()));
    std::array::from_fn(|index| now[index] - before[index])
}

#[test]
fn each_condition_without_a_value_does_what_its_row_says() {
    let off_guard = [-2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    for (name, expected) in [
        (OffGuard, off_guard),
        (Grabbed, off_guard),
        (Restrained, off_guard),
        (Confused, off_guard),
        (Paralyzed, off_guard),
        (Prone, [-2, -2, -2, 0, 0, 0, 0, 0, 0, 0, 0]),
        (Fatigued, [-1, 0, 0, 0, 0, -1, -1, -1, 0, 0, 0]),
        (Fascinated, [0, 0, 0, -2, -2, 0, 0, 0, -2, -2, 0]),
        (Blinded, [0, 0, 0, -4, -4, 0, 0, 0, 0, 0, 0]),
        (Deafened, [0, 0, 0, 0, -2, 0, 0, 0, 0, 0, 0]),
        (Encumbered, [-1, -1, -1, 0, 0, 0, -1, 0, 0, -1, -10]),
        (Unconscious, [-6, -2, -2, -4, -4, 0, -4, 0, 0, 0, 0]),
    ] {
        assert_eq!(changes(&with(name, 1)), expected, "{name}");
    }
    let stealth = |vex: Creature| vex.stats().initiative(&check("stealth")).total();
    assert_eq!(stealth(with(Deafened, 1)), stealth(rogue()));
}

#[test]
fn what_a_condition_brings_goes_with_it_but_for_prone() {
    let mut vex = with(Grabbed, 1);
    assert!(vex.conditions.has(Immobilized) && vex.conditions.has(OffGuard));
    vex.set_condition(Grabbed.into(), 0);
    assert_eq!(changes(&vex), [0; 11]);

    let mut vex = with(Unconscious, 1);
    vex.set_condition(Unconscious.into(), 0);
    assert_eq!(vex.conditions.summary(), "Prone");
}

#[test]
fn a_brought_condition_does_not_add_to_a_higher_one() {
    let mut vex = with(Encumbered, 1);
    vex.set_condition(Clumsy.into(), 2);
    assert_eq!(changes(&vex)[0], -2);
}

#[test]
fn no_penalty_takes_a_speed_below_five() {
    let mut vex = with(Encumbered, 1);
    let speeds = [10, 0].map(|speed| {
        vex.sheet.build.speed = Amount::new(speed);
        vex.stats().speed().total()
    });
    assert_eq!(speeds, [5, 0]);
}

#[test]
fn changes_by_hand_are_logged() {
    let mut vex = rogue();
    let log =
        [1, 2, 0].map(|value| vex.does(Activity::SetCondition(Frightened.into(), value), &[]));
    assert_eq!(log, ["Now Frightened 1.", "Frightened 1 → 2.", "No longer Frightened."]);
    assert_eq!(vex.does(Activity::SetHeroPoints(Ranged::new(2)), &[]), "Hero Points 0 → 2.");
}

#[test]
fn a_condition_is_read_as_people_type_it() {
    for (typed, meant) in [
        ("frightened 2", (Frightened.into(), Some(2))),
        (" Sick1 ", (Sickened.into(), Some(1))),
        ("off guard", (OffGuard.into(), None)),
        ("offguard", (OffGuard.into(), None)),
        ("paralysed", (ConditionName::Paralyzed.into(), None)),
        ("Frightened (2)", (Frightened.into(), Some(2))),
        ("flat-footed", (OffGuard.into(), None)),
        ("Soaked 3", (Condition::Other("Soaked".into()), Some(3))),
    ] {
        assert_eq!(Condition::read(typed), Some(meant), "{typed}");
    }
    assert_eq!([" ", "frightened -1", "bleed 1d6"].map(Condition::read), [None, None, None]);
}
