use super::*;

#[test]
fn a_strike_and_then_a_flanking_one() {
    let mut area = brawl(1);
    area.does("Fighter", &sword(), &at(&["1"]), &["9", "3 6"]);
    assert_eq!(area.hp("1"), 37);
    let flanked = [Target { flanked: true, ..id("1").into() }];
    let log = area.does("Fighter", &sword(), &flanked, &["17", "8 2"]);
    assert!(
        log.contains("28 = d20 (17) +16 stat block −5 multiple attack, DC 18: Critical success"),
        "{log}"
    );
    assert_eq!((area.hp("1"), area.of("Fighter").sheet.turn.unwrap().left.get()), (9, 1));
    area.does("Fighter", &sword(), &at(&["1"]), &["14", "3 2"]);
    assert!(area.of("1").is(Dead) && !area.of("1").is(Dying));
}

#[test]
fn a_fireball_is_rolled_once_and_weakness_comes_after_the_save() {
    for (weakness, lost) in [(0, [42, 21, 10, 0]), (5, [47, 26, 15, 0])] {
        let (mut area, all) = (brawl(4), ["1", "2", "3", "4"]);
        for one in all {
            area.edit(one).sheet.build.defences.weaknesses = vec![Defence::new("fire", weakness)];
        }
        area.does(
            "Wizard",
            &area.spell("Fireball"),
            &at(&all),
            &["1 2 3 4 5 6", "4", "13", "14", "20"],
        );
        assert_eq!(all.map(|one| 50 - area.hp(one)), lost);
    }
}

#[test]
fn the_saves_of_several_are_asked_for_together() {
    let mut area = brawl(3);
    let aimed = AimedMove::new(area.spell("Fear"), at(&["1", "2", "3"]));
    let (step, _) = Table::run(&[], |table| area.perform(&id("Wizard"), &aimed, table));
    let Err(Stop::Ask(Question::Several(saves))) = step else { panic!("{step:?}") };
    assert_eq!(
        saves.iter().filter_map(Question::roller).collect::<Vec<_>>(),
        [&id("1"), &id("2"), &id("3")]
    );
}

#[test]
fn fear_lowers_ac_and_the_will_dc_unless_the_target_is_mindless() {
    let mut area = brawl(2);
    area.edit("2").sheet.build.traits = ["mindless"].into_iter().collect();
    let log = area.does("Wizard", &area.spell("Fear"), &at(&["1", "2"]), &["10"]);
    assert!(log.contains("Roughneck 2 is immune to mental."), "{log}");
    let log = area.does("Fighter", &Move::Skill(SkillAction::Demoralize), &at(&["1"]), &["2"]);
    assert!(area.ac("1") == 18 && log.contains("DC 13"), "{log}");
}

#[test]
fn incapacitation_helps_a_creature_above_twice_the_spells_level() {
    for (level, frightened) in [(6, 2), (7, 0)] {
        let mut area = brawl(1);
        area.edit("1").sheet.build.stat_block.as_mut().unwrap().level = Ranged::new(level);
        area.edit("Wizard").sheet.spells[0].traits = ["incapacitation"].into_iter().collect();
        area.does("Wizard", &area.spell("Fear"), &at(&["1"]), &["10"]);
        assert_eq!(area.of("1").value(Frightened), frightened);
    }
}

#[test]
fn cover_counts_on_ac_and_from_standard_on_reflex_against_an_area() {
    let area = brawl(1);
    let numbers = |cover| {
        let (target, by) = (Target { cover, ..id("1").into() }, [id("Fighter"), id("Wizard")]);
        let [strike, fireball] = [(0, sword()), (1, area.spell("Fireball"))]
            .map(|(who, what)| area.action(&by[who], &what).unwrap());
        let ac = area.scene.aim(&by[0], &strike, &target).unwrap().attack.unwrap().dc.unwrap();
        (ac, area.scene.aim(&by[1], &fireball, &target).unwrap().save.unwrap().modifiers.total())
    };
    assert_eq!(
        [Cover::Lesser, Cover::Standard, Cover::Greater].map(numbers),
        [(21, 7), (22, 9), (24, 11)]
    );
}

#[test]
fn a_failed_flat_check_spends_the_attack_and_areas_need_none() {
    let mut area = brawl(1);
    area.does("Fighter", &sword(), &[Target { sight: Sight::Concealed, ..id("1").into() }], &["4"]);
    area.edit("1").set_condition(Invisible.into(), 1);
    area.does("Fighter", &sword(), &at(&["1"]), &["10"]);
    assert_eq!((area.hp("1"), area.of("Fighter").attacks_made()), (50, 2));
    area.does("Wizard", &area.spell("Fireball"), &at(&["1"]), &["1 1 1 1 1 1", "10"]);
    // The fighter is Off-guard to the unseen, so 20 hits AC 22.
    area.does("1", &hatchet(), &at(&["Fighter"]), &["8", "1"]);
    assert_eq!((area.hp("1"), area.hp("Fighter")), (44, 54));
}

#[test]
fn splash_lands_on_a_miss_and_immunity_to_criticals_stops_only_the_doubling() {
    let bomb =
        Strike { deadly: "d10".parse().ok(), ..strike("Bomb", 10, "1d8 fire + 2 splash fire") };
    for (replies, lost) in
        [(&["1"][..], 0), (&["5", "8"], 2), (&["10", "8"], 10), (&["20", "8 7"], 17)]
    {
        let mut area = brawl(1);
        area.edit("Fighter").sheet.build.strikes.push(bomb.clone());
        area.edit("1").sheet.build.defences.immunities.push("critical-hits".into());
        let log = area.does("Fighter", &Move::Strike("Bomb".into()), &at(&["1"]), replies);
        assert_eq!(log.contains("Only the splash lands."), lost == 2);
        assert_eq!(50 - area.hp("1"), lost, "{replies:?}");
    }
}

#[test]
fn vitality_heals_the_living_and_hurts_the_undead_with_one_roll() {
    let mut area = brawl(2);
    area.edit("1").sheet.build.traits = ["undead"].into_iter().collect();
    area.edit("Fighter").sheet.health.damage = Ranged::new(30);
    area.edit("Wizard").sheet.spells.push(Spell {
        dice: "1d8 healing".parse().ok(),
        defence: Some(AttackOrSave::BasicFortitude),
        traits: ["healing", "vitality"].into_iter().collect(),
        heals_and_harms: true,
        ..Spell::new("Heal", 1)
    });
    let (heal, picked) = (area.spell("Heal"), at(&["Fighter", "1", "2"]));
    let targets =
        area.targets(&id("Wizard"), &heal, &area.action(&id("Wizard"), &heal).unwrap(), &picked);
    area.does("Wizard", &heal, &targets, &["7", "15"]);
    assert_eq!((targets.len(), area.hp("Fighter"), area.hp("1")), (2, 37, 43));
}

#[test]
fn what_heals_and_harms_says_both_until_it_has_a_target() {
    let mut area = brawl(1);
    area.edit("Fighter").sheet.build.traits = ["undead"].into_iter().collect();
    let mut harm = Spell {
        dice: "1d8 healing".parse().ok(),
        defence: Some(AttackOrSave::BasicFortitude),
        traits: ["void"].into_iter().collect(),
        heals_and_harms: true,
        ..Spell::new("Harm", 1)
    };
    harm.other_dice.dice = "1d8 + 8 healing".parse().ok();
    assert_eq!(harm.dice_summary(), "1d8 void or healing; other dice: 1d8 + 8 healing");
    area.edit("Wizard").sheet.spells.push(harm);
    let row = |picked| {
        let offer = area.offer(&id("Wizard"), area.spell("Harm"), &at(picked)).unwrap();
        (offer.dice, offer.save.is_some())
    };
    assert_eq!(row(&[]), ("1d8 void or healing".into(), true));
    assert_eq!(row(&["1"]), ("1d8 void".into(), true));
    assert_eq!(row(&["Fighter"]), ("1d8 healing".into(), false));

    let Move::Cast(mut cast) = area.spell("Harm") else { unreachable!() };
    cast.other_dice = true;
    let log = area.does("Wizard", &Move::Cast(cast), &[], &["7"]);
    let save = "that it hurts makes a basic Fortitude save against DC 21";
    for words in ["1d8 (7) void", "15 healing", "hurts the living", save] {
        assert!(log.contains(words), "{log}");
    }
}

#[test]
fn persistent_damage_may_be_spared_and_is_never_0() {
    let after_a_success = |dice: &str, spares_persistent| {
        let mut area = brawl(1);
        let fireball = &mut area.edit("Wizard").sheet.spells[1];
        fireball.dice = dice.parse().ok();
        fireball.outcomes[Degree::Success].spares_persistent = spares_persistent;
        area.does("Wizard", &area.spell("Fireball"), &at(&["1"]), &["4", "14"]);
        assert_eq!(area.hp("1"), 48);
        area.of("1").sheet.persistent.first().map(|it| it.damage.to_string())
    };
    assert_eq!(after_a_success("1d6 fire + 4 persistent fire", true), None);
    assert_eq!(after_a_success("1d6 fire + 0 persistent fire", false), None);
    assert_eq!(
        after_a_success("1d6 fire + 1 persistent fire", false).unwrap(),
        "1 persistent fire"
    );
}

#[test]
fn at_0_hp_nonlethal_spares_the_living_and_a_death_effect_spares_no_one() {
    let fallen = |traits: &[&str], who, blow: &str, effect: &[&str]| {
        let mut area = brawl(1);
        area.edit(who).sheet.build.traits = traits.iter().collect();
        area.run(&[], |area, table| {
            area.scene.hurt(&id(who), &blow.parse()?, &effect.iter().collect(), table)
        });
        [Dead, Dying].map(|name| area.of(who).is(name))
    };
    assert_eq!(fallen(&[], "1", "50, nonlethal", &[]), [false, false]);
    assert_eq!(fallen(&["undead"], "1", "50, nonlethal", &[]), [true, false]);
    assert_eq!(fallen(&[], "Fighter", "60", &[]), [false, true]);
    assert_eq!(fallen(&[], "Fighter", "60", &["death"]), [true, false]);
}

#[test]
fn a_shield_blocks_physical_damage_after_resistance_for_one_reaction() {
    let mut area = brawl(1);
    let build = &mut area.edit("Fighter").sheet.build;
    (build.shield, build.feats) = (Some(Shield::default()), vec![Ability::named("Shield Block")]);
    build.defences.resistances.push(Defence::new("slashing", 2));
    area.edit("1").sheet.build.strikes[0].damage = "9 slashing + 4 fire".parse().ok();
    area.does("Fighter", &Move::RaiseShield, &[], &[]);
    area.does("1", &hatchet(), &at(&["Fighter"]), &["12", "Shield Block"]);
    area.does("1", &hatchet(), &at(&["Fighter"]), &["12"]);
    let shield = area.of("Fighter").sheet.build.shield.as_ref().unwrap();
    assert_eq!((area.hp("Fighter"), shield.hp_left()), (60 - 6 - 11, 18));
}

#[test]
fn each_skill_action_brings_what_its_row_says() {
    use SkillAction::*;
    // The Will DC is 15, the Reflex DC 17, and the others 10.
    for (action, replies, on_target, on_fighter, lost) in [
        (Demoralize, &["15"][..], "Frightened 2", "", 0),
        (Demoralize, &["5"], "Frightened 1", "", 0),
        (Trip, &["15", "4"], "Prone", "", 4),
        (Trip, &["5"], "Prone", "", 0),
        (Trip, &["1"], "", "Prone", 0),
        (Grapple, &["8"], "Restrained", "", 0),
        (Grapple, &["2"], "Grabbed", "", 0),
        (Shove, &["2"], "", "", 0),
    ] {
        let mut area = brawl(1);
        area.does("Fighter", &Move::Skill(action), &at(&["1"]), replies);
        let conditions = |who| area.of(who).stats().conditions().summary();
        assert_eq!(
            (&*conditions("1"), &*conditions("Fighter"), 50 - area.hp("1")),
            (on_target, on_fighter, lost)
        );
        assert_eq!(area.of("Fighter").attacks_made(), i32::from(action != Demoralize));
    }
}

#[test]
fn a_target_is_immune_to_the_same_demoralize_and_battle_medicine() {
    let (mut area, demoralize) = (brawl(1), Move::Skill(SkillAction::Demoralize));
    area.does("Fighter", &demoralize, &at(&["1"]), &["2"]);
    assert!(area.does("Fighter", &demoralize, &at(&["1"]), &[]).contains("immune"));
    area.does("Wizard", &demoralize, &at(&["1"]), &["2"]);

    let wizard = area.edit("Wizard");
    wizard.sheet.health.damage = Ranged::new(30);
    wizard.set_condition(Wounded.into(), 1);
    area.edit("Fighter").sheet.build.feats.push(Ability::named("Battle Medicine"));
    area.does("Fighter", &Move::BattleMedicine(15), &at(&["Wizard"]), &["5", "3 4"]);
    area.does("Fighter", &Move::BattleMedicine(15), &at(&["Wizard"]), &[]);
    assert_eq!((area.hp("Wizard"), area.of("Wizard").value(Wounded)), (17, 1));
    let medicine = Move::Check(check("medicine"), Against::DcOf(check("will")));
    assert!(!area.does("Fighter", &medicine, &at(&["Wizard"]), &["5"]).contains("immune"));
}

#[test]
fn a_hold_ends_with_a_failed_grapple_an_escape_or_the_holders_next_turn() {
    let (mut held, grapple) = (brawl(1), Move::Skill(SkillAction::Grapple));
    held.edit("1")
        .sheet
        .build
        .set_proficiency(Check::Save(Save::Fortitude), Proficiency::fixed(10));
    held.does("Fighter", &grapple, &at(&["1"]), &["10"]);
    let after = |change: &dyn Fn(&mut Area)| {
        let mut area = held.clone();
        change(&mut area);
        [area.of("1").is(Grabbed), area.of("Fighter").is(Grabbed)]
    };
    assert_eq!(after(&|area| area.turns(3)), [true, false]);
    assert_eq!(after(&|area| area.turns(4)), [false, false]);
    assert_eq!(
        after(&|area| drop(area.does("Fighter", &grapple, &at(&["1"]), &["10"]))),
        [false, false]
    );
    assert_eq!(
        after(&|area| drop(area.does("Fighter", &grapple, &at(&["1"]), &["1", "Grabbed"]))),
        [false, true]
    );
    let escape = Move::Skill(SkillAction::Escape);
    let holder = held.targets(&id("1"), &escape, &held.action(&id("1"), &escape).unwrap(), &[]);
    assert_eq!(after(&|area| drop(area.does("1", &escape, &holder, &["11"]))), [true, false]);
    assert_eq!(after(&|area| drop(area.does("1", &escape, &holder, &["12"]))), [false, false]);
}

#[test]
fn a_feint_and_an_aid_each_serve_one_attack() {
    let mut area = brawl(1);
    area.does("Fighter", &Move::Skill(SkillAction::Feint), &at(&["1"]), &["5"]);
    area.edit("Wizard").sheet.build.set_proficiency(check("arcana"), Proficiency::of(Rank::Master));
    area.does("Wizard", &Move::Aid(check("arcana")), &at(&["Fighter"]), &["14"]);
    let first = area.does("Fighter", &sword(), &at(&["1"]), &["2", "1 1"]);
    let second = area.does("Fighter", &sword(), &at(&["1"]), &["2"]);
    assert!(
        first.contains("+3 Aid, DC 18") && second.contains("multiple attack, DC 20"),
        "{first}\n{second}"
    );
    assert!(area.of("Wizard").sheet.reaction_spent && !second.contains("Aid"));
}

#[test]
fn a_feat_adds_its_dice_to_a_strike_and_counts_as_two_attacks() {
    let mut area = brawl(1);
    let swing = Ability {
        actions: "2".into(),
        strike: "Sword".into(),
        dice: "1d8".parse().ok(),
        attacks: Ranged::new(2),
        ..Ability::named("Vicious Swing")
    };
    area.edit("Fighter").sheet.build.feats.push(swing);
    area.does("Fighter", &Move::Ability("Vicious Swing".into()), &at(&["1"]), &["9", "1 2 3"]);
    let turn = area.of("Fighter").sheet.turn.unwrap();
    assert_eq!((area.hp("1"), turn.attacks.get(), turn.left.get()), (40, 2, 1));
}

#[test]
fn a_stat_block_casts_by_its_slots_and_with_no_target_the_table_is_told_the_save() {
    let mut area = brawl(1);
    let name = DailyUse::of_slots(Ranged::new(3));
    area.edit("Wizard").sheet.build.daily_uses.push(DailyUse { name, ..DailyUse::default() });
    let log = area.does("Wizard", &area.spell("Fireball"), &[], &["1 2 3 4 5 6"]);
    assert!(log.ends_with("Each target makes a basic Reflex save against DC 21."), "{log}");
    assert!(
        area.odds(&id("Wizard"), &AimedMove::new(area.spell("Fear"), Vec::new()))
            .unwrap_err()
            .contains("No use")
    );
}

#[test]
fn two_strikes_of_one_name_are_two_moves_and_the_blinded_are_off_guard() {
    let mut area = brawl(1);
    let thrown = Strike { ranged: true, ..strike("Hatchet", 8, "1d6 slashing") };
    area.edit("1").sheet.build.strikes.push(thrown);
    area.edit("Fighter").set_condition(Blinded.into(), 1);
    let log = area.does("1", &Move::Strike("Hatchet (ranged)".into()), &at(&["Fighter"]), &["5"]);
    assert!(log.contains("13 = d20 (5) +8 stat block, DC 20"), "{log}");
}

#[test]
fn a_save_is_one_blow_which_may_be_critical_or_nonlethal() {
    for (traits, dying) in [("fire", 2), ("nonlethal", 0)] {
        let mut area = brawl(1);
        let fireball = &mut area.edit("Wizard").sheet.spells[1];
        fireball.traits = [traits].into_iter().collect();
        fireball.outcomes[Degree::CriticalFailure] = Outcome {
            share: Some(Share::Whole),
            damage: "3 cold".parse().ok(),
            ..Outcome::default()
        };
        area.edit("Fighter").sheet.health.damage = Ranged::new(55);
        area.does("Wizard", &area.spell("Fireball"), &at(&["Fighter"]), &["1 1 1 1 1 1", "2"]);
        assert_eq!((area.hp("Fighter"), area.of("Fighter").value(Dying)), (0, dying));
    }
}

#[test]
fn the_dice_that_a_degree_adds_meet_a_defence_once_with_the_rest() {
    // A critical hit for (1 + 2 + 4) × 2 and 6 more is 20.
    for (weakness, resistance, lost) in [(0, 5, 15), (5, 0, 25)] {
        let mut area = brawl(1);
        area.edit("Fighter").sheet.build.strikes[0].critical_hit.damage =
            "1d6 slashing".parse().ok();
        let defences = &mut area.edit("1").sheet.build.defences;
        defences.weaknesses = vec![Defence::new("slashing", weakness)];
        defences.resistances = vec![Defence::new("slashing", resistance)];
        area.does("Fighter", &sword(), &at(&["1"]), &["17", "1 2", "6"]);
        assert_eq!(50 - area.hp("1"), lost);
    }
}

#[test]
fn a_spell_with_one_target_is_for_the_last_foe_picked_until_it_is_heightened() {
    for (last_level, targets) in [(3, at(&["2"])), (2, at(&["1", "2", "Fighter"]))] {
        let mut area = brawl(2);
        area.edit("Wizard").sheet.spells[0].one_target_up_to = Some(Ranged::new(last_level));
        let offer = area.offer(&id("Wizard"), area.spell("Fear"), &at(&["1", "2", "Fighter"]));
        assert_eq!(offer.unwrap().aimed.targets, targets);
    }
}

#[test]
fn a_breath_cannot_be_used_until_its_rounds_have_passed() {
    let (mut area, breath) = (brawl(1), Move::Ability("Breath".into()));
    let (dice, recharge) = ("5 fire".parse().ok(), "1d4".parse().ok());
    area.edit("1").sheet.build.feats.push(Ability { dice, recharge, ..Ability::named("Breath") });
    let refusal =
        |area: &Area| area.odds(&id("1"), &AimedMove::new(breath.clone(), Vec::new())).err();
    area.turns(2);
    area.does("1", &breath, &at(&["Fighter"]), &["2"]);
    area.turns(3);
    assert_eq!(refusal(&area).unwrap(), "Recharging Breath, 1 round.");
    area.turns(3);
    assert_eq!(refusal(&area), None);
}

#[test]
fn a_feat_that_is_built_in_is_not_listed_as_an_ability() {
    let mut area = brawl(1);
    let build = &mut area.edit("Fighter").sheet.build;
    build.shield = Some(Shield::default());
    for name in ["Battle Medicine", "Shield Block", "Sudden Charge"] {
        build.feats.push(Ability { actions: "1".into(), ..Ability::named(name) });
    }
    let mut moves = area.moves(&id("Fighter")).unwrap();
    moves.retain(|what| matches!(what, Move::Ability(_) | Move::BattleMedicine(_)));
    assert_eq!(moves, [Move::Ability("Sudden Charge".into()), Move::BattleMedicine(15)]);
}

#[test]
fn sneak_attack_counts_against_whoever_is_off_guard() {
    let mut area = brawl(2);
    let damage = "1d6 precision".parse().unwrap();
    area.edit("Fighter").sheet.build.effects.push(SheetEffect {
        name: "Sneak Attack".into(),
        damage: vec![ExtraDamage { damage, strikes: ChosenStrikes::default() }],
        ..SheetEffect::default()
    });
    area.edit("2").set_condition(Prone.into(), 1);
    let flanked = Target { flanked: true, ..id("1").into() };
    let mean = |at: Target| {
        let odds = area.odds(&id("Fighter"), &AimedMove::new(sword(), vec![at])).unwrap();
        format!("{:.1}", odds.action.harm.unwrap().mean)
    };
    // Against AC 18 it hits 50% and 45% more critically, for 13 + 3.5.
    assert_eq!(
        [id("1").into(), flanked.clone(), id("2").into()].map(mean),
        ["15.6", "23.1", "23.1"]
    );
    area.does("Fighter", &sword(), &[flanked], &["9", "3 6 5"]);
    area.does("Fighter", &sword(), &at(&["1"]), &["9", "1 1"]);
    assert_eq!(area.hp("1"), 50 - 18 - 6);
}

#[test]
fn a_critical_hit_with_disintegrate_worsens_the_save() {
    // +11 against AC 20, and then a Reflex save that succeeds.
    for (name, attack, lost) in
        [("Disintegrate", "19", 12), ("Disintegrate", "10", 6), ("Ray", "19", 6)]
    {
        let mut area = brawl(1);
        let spell = &mut area.edit("Wizard").sheet.spells[1];
        (spell.name, spell.traits) = (name.into(), ["attack"].into_iter().collect());
        area.does("Wizard", &area.spell(name), &at(&["1"]), &[attack, "14", "2 2 2 2 2 2"]);
        assert_eq!(50 - area.hp("1"), lost, "{name} on a {attack}");
    }
}
