//! What Start turn and End turn do.

use super::{ConditionName::*, *};

#[test]
fn slowed_stunned_and_quickened_change_the_actions() {
    for (slowed, stunned, quickened, actions, still_stunned) in
        [(0, 0, 0, 3, 0), (1, 0, 0, 2, 0), (0, 0, 1, 4, 0), (2, 1, 0, 1, 0), (1, 4, 0, 0, 1)]
    {
        let mut vex = with(Slowed, slowed);
        vex.set_condition(Stunned.into(), stunned);
        vex.set_condition(Quickened.into(), quickened);
        vex.does(Activity::StartTurn, &[]);
        let found = (vex.sheet.turn.unwrap().actions.get(), vex.conditions.value(Stunned));
        assert_eq!(found, (actions, still_stunned));
    }
}

#[test]
fn frightened_falls_as_the_turn_ends_and_sickened_does_not() {
    let mut vex = with(Frightened, 2);
    vex.set_condition(Sickened.into(), 1);
    vex.does(Activity::StartTurn, &[]);
    assert_eq!(vex.conditions.summary(), "Frightened 2, Sickened 1");
    vex.does(Activity::EndTurn, &[]);
    assert_eq!((&*vex.conditions.summary(), vex.sheet.turn), ("Frightened 1, Sickened 1", None));
}

#[test]
fn persistent_damage_is_rolled_each_turn_until_a_flat_check_ends_it() {
    let mut vex = rogue();
    vex.sheet.build.defences.resistances.push(Defence::new("fire", 1));
    vex.takes("1d6 persistent fire + 2 persistent bleed", &[]);
    vex.takes("1d4 persistent fire", &[]);
    assert_eq!((vex.stats().hp(), vex.sheet.persistent.len()), (58, 2));
    vex.does(Activity::EndTurn, &["6", "14", "15"]);
    assert_eq!((vex.stats().hp(), vex.sheet.persistent.len()), (51, 1));
    vex.sheet.persistent[0].helped = true;
    let log = vex.does(Activity::EndTurn, &["2", "10"]);
    assert!(log.ends_with("1d6 persistent fire ends.") && vex.stats().hp() == 50, "{log}");
}

#[test]
fn an_effect_of_one_round_covers_one_of_its_bearers_turns() {
    let anthem = Activity::StartEffect(Box::new(SheetEffect::common().remove(1)));
    let attack = |vex: &Creature| vex.stats().attack(&vex.sheet.build.strikes[0], 0).total();
    let after = |steps: [&Activity; 4]| {
        let mut vex = rogue();
        steps.map(|step| {
            vex.does(step.clone(), &[]);
            attack(&vex)
        })
    };
    let (start, end) = (&Activity::StartTurn, &Activity::EndTurn);
    assert_eq!(after([&anthem, start, end, start]), [12, 12, 11, 11]);
    assert_eq!(after([start, &anthem, end, start]), [11, 12, 12, 11]);
}

#[test]
fn an_effects_temporary_hp_and_dexterity_cap_go_with_it() {
    let (temporary_hp, dex_cap) = (Amount::new(7), Some(Ranged::new(0)));
    let stance =
        SheetEffect { name: "Stance".into(), temporary_hp, dex_cap, ..SheetEffect::default() };
    let state = |vex: &Creature| (vex.sheet.health.temporary.get(), vex.stats().ac().total());
    let mut vex = rogue();
    vex.does(Activity::StartEffect(Box::new(stance)), &[]);
    assert_eq!(state(&vex), (7, 19));
    vex.does(Activity::EndEffect("Stance".into()), &[]);
    assert_eq!((state(&vex), vex.sheet.build.effects.len()), ((0, 22), 1));
}
