use super::*;

fn anthem(area: &mut Area) {
    let (who, anthem) = (id("Wizard"), area.spell("Inspire Courage"));
    let targets = area.targets(&who, &anthem, &area.action(&who, &anthem).unwrap(), &at(&["1"]));
    area.does("Wizard", &anthem, &targets, &[]);
}

fn sword_attack(area: &Area) -> i32 {
    area.action(&id("Fighter"), &sword()).unwrap().attack.unwrap().modifiers.total()
}

#[test]
fn an_enemy_wins_a_tie_and_the_gm_can_reorder() {
    let mut area = brawl(1);
    area.fight = None;
    area.run(&["10", "12", "10"], |area, table| area.roll_initiative(&BTreeMap::new(), table));
    assert_eq!((area.order(), area.acting()), (vec!["Wizard", "Roughneck", "Fighter"], "Wizard"));
    area.fight.as_mut().unwrap().move_before(&id("Fighter"), Some(&id("1")));
    assert_eq!(area.order(), ["Wizard", "Fighter", "Roughneck"]);
}

#[test]
fn the_anthem_lasts_until_its_makers_next_turn_even_if_they_are_dead() {
    for dies in [false, true] {
        let mut area = brawl(1);
        area.turns(1);
        anthem(&mut area);
        area.edit("Wizard").set_condition(Dead.into(), dies.into());
        area.turns(2);
        area.does("Fighter", &sword(), &at(&["1"]), &["1"]);
        assert_eq!(sword_attack(&area), 16 + 1 - 5);
        assert_eq!(area.of("1").sheet.active_effects().count(), 0);
        area.turns(1);
        // Her reaction, on another's turn, has no repeat penalty.
        assert_eq!((sword_attack(&area), area.fight.as_ref().unwrap().round.get()), (16, 2));
    }
}

#[test]
fn the_anthem_outlasts_the_fighters_turn_and_can_be_cast_again() {
    let mut area = brawl(1);
    area.fight.as_mut().unwrap().move_before(&id("Wizard"), Some(&id("Fighter")));
    area.turns(2);
    anthem(&mut area);
    area.turns(2);
    assert_eq!((area.acting(), sword_attack(&area)), ("Roughneck", 17));
    area.turns(1);
    let again = area.fight.as_ref().unwrap().place(&id("Wizard")).unwrap().again.clone().unwrap();
    area.does("Wizard", &again.what, &again.targets, &[]);
    assert_eq!(sword_attack(&area), 17);
}

#[test]
fn shield_raises_the_casters_own_ac_whoever_is_picked() {
    let mut area = brawl(1);
    let (who, shield) = (id("Wizard"), area.spell("Shield"));
    let targets =
        area.targets(&who, &shield, &area.action(&who, &shield).unwrap(), &at(&["1", "Fighter"]));
    area.does("Wizard", &shield, &targets, &[]);
    assert_eq!(["Wizard", "Fighter", "1"].map(|who| area.ac(who)), [19, 22, 20]);
}

#[test]
fn a_sustained_effect_ends_unless_it_is_sustained() {
    let mut area = brawl(1);
    let effect = SheetEffect {
        name: "Hex".into(),
        conditions: [(Clumsy, 1)].into_iter().collect(),
        until: Some(Until::NotSustained),
        ..SheetEffect::default()
    };
    area.does("Fighter", &Move::Effect(Box::new(effect)), &at(&["1"]), &[]);
    area.turns(3);
    assert_eq!(area.moves(&id("Fighter")).unwrap()[0], Move::Sustain("Hex".into()));
    area.does("Fighter", &Move::Sustain("Hex".into()), &[], &[]);
    area.turns(3);
    assert_eq!(area.ac("1"), 19);
    area.turns(1);
    assert_eq!(area.ac("1"), 20);
}

#[test]
fn a_knockout_moves_before_that_turn_and_ends_rage() {
    let mut area = brawl(2);
    let rage = SheetEffect { name: "Rage".into(), ..SheetEffect::default() };
    area.run(&[], |area, table| {
        area.undergo(&id("Fighter"), &Activity::StartEffect(Box::new(rage.clone())), table)
    });
    area.edit("Fighter").sheet.health.damage = Ranged::new(59);
    area.turns(3);
    area.does("2", &hatchet(), &at(&["Fighter"]), &["12", "1"]);
    assert_eq!(area.order(), ["Wizard", "Roughneck 1", "Fighter", "Roughneck 2"]);
    assert_eq!(
        (area.of("Fighter").sheet.active_effects().count(), area.of("Fighter").value(Dying)),
        (0, 1)
    );
}

#[test]
fn delay_brings_the_harms_at_once_and_then_a_new_place_or_none() {
    let mut area = brawl(2);
    area.run(&[], |area, table| {
        area.undergo(&id("Fighter"), &Activity::Damage("3 persistent bleed".parse()?), table)
    });
    area.run(&["2"], Area::delay);
    assert_eq!((area.hp("Fighter"), area.acting()), (57, "Wizard"));
    let aid = AimedMove::new(Move::Aid(check("athletics")), at(&["Wizard"]));
    assert!(area.odds(&id("Fighter"), &aid).unwrap_err().contains("delay"));

    let mut lost = area.clone();
    lost.turns(3);
    assert_eq!((lost.acting(), lost.order()[0]), ("Fighter", "Fighter"));

    area.turns(1);
    area.run(&[], |area, table| area.come_back(&id("Fighter"), table));
    assert_eq!(
        (area.order(), area.acting()),
        (vec!["Wizard", "Roughneck 1", "Fighter", "Roughneck 2"], "Fighter")
    );
    area.turns(1);
    assert_eq!((area.hp("Fighter"), area.acting()), (57, "Roughneck 2"));
}

#[test]
fn a_companion_has_two_actions_for_one_of_its_owners() {
    let (mut area, wolf) = (brawl(1), CreatureId::Companion("Wizard".into(), "Wolf".into()));
    area.scene.members.push(Participant::new(wolf.clone(), fighter()));
    area.turns(1);
    let bite = AimedMove::new(sword(), at(&["1"]));
    for _ in 0..2 {
        area.run(&["1"], |area, table| area.perform(&wolf, &bite, table));
    }
    let left = |creature: &Creature| creature.sheet.turn.unwrap().left.get();
    assert_eq!((left(area.of("Wizard")), left(area.scene.get(&wolf).unwrap())), (2, 0));
}

#[test]
fn the_end_takes_what_lasts_a_minute_and_leaves_the_rest() {
    let mut area = brawl(1);
    for effect in
        SheetEffect::common().into_iter().filter(|one| ["Bless", "Heroism"].contains(&&*one.name))
    {
        area.does("Wizard", &Move::Effect(Box::new(effect)), &at(&["Fighter"]), &[]);
    }
    area.run(&[], Area::end_the_fight);
    let left: Vec<_> = area.of("Fighter").sheet.active_effects().map(SheetEffect::label).collect();
    assert_eq!((left, area.of("Fighter").sheet.turn), (vec!["Heroism, 10 minutes".into()], None));
}

fn slowed_for(rounds: i32) -> Move {
    let conditions = [(Slowed, 1)].into_iter().collect();
    Move::Effect(Box::new(SheetEffect {
        name: "Slow".into(),
        conditions,
        rounds: Ranged::new(rounds),
        ..SheetEffect::default()
    }))
}

#[test]
fn a_short_effect_leaves_a_longer_one_and_a_departed_makers_runs_out() {
    let mut area = brawl(2);
    for rounds in [2, 1] {
        area.does("2", &slowed_for(rounds), &at(&["Wizard"]), &[]);
    }
    area.scene.members.pop();
    area.fight.as_mut().unwrap().order.pop();
    area.turns(3);
    assert!(area.of("Wizard").is(Slowed));
    area.turns(3);
    assert!(!area.of("Wizard").is(Slowed));
}

#[test]
fn delay_ends_a_hold_that_was_due_to_end() {
    let mut area = brawl(1);
    area.does("Fighter", &Move::Skill(SkillAction::Grapple), &at(&["1"]), &["2"]);
    area.turns(3);
    area.run(&[], Area::delay);
    assert!(!area.of("1").is(Grabbed));
}

#[test]
fn whoever_bleeds_out_in_their_own_turn_keeps_their_place() {
    let mut area = brawl(1);
    area.fight.as_mut().unwrap().move_before(&id("Fighter"), None);
    area.run(&[], |area, table| {
        area.undergo(&id("Fighter"), &Activity::Damage("60 persistent bleed".parse()?), table)
    });
    area.run(&["2"], Area::next_turn);
    assert_eq!(
        (area.order(), area.of("Fighter").value(Dying)),
        (vec!["Wizard", "Roughneck", "Fighter"], 1)
    );
}

#[test]
fn a_companion_outlives_its_owners_turns() {
    let (mut area, wolf) = (brawl(1), CreatureId::Companion("Wizard".into(), "Wolf".into()));
    area.scene.members.push(Participant::new(wolf.clone(), fighter()));
    area.edit("Wizard").set_condition(Dead.into(), 1);
    area.turns(1);
    assert!(area.scene.get(&wolf).unwrap().sheet.turn.is_some());
}
