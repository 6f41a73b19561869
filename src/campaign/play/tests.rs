use super::*;
use crate::campaign::ShowId;
use crate::rules::{
    Degree, Level, Ranged, Rank,
    action::SkillAction,
    casting::{AttackOrSave, Element, shaman},
    character::{Ability, Companion, ConditionName, Creature, Proficiency, Shield, Strike},
    circus::{Kind, Show, Slot, SlotPlan, Trick},
    dice::{Question, Revision},
    encounter::{AimedMove, Encounter, Move},
};

fn ally(id: &str) -> CreatureId {
    CreatureId::Ally(id.into())
}

fn with_pcs(names: &[&str]) -> Campaign {
    let mut campaign = Campaign::default();
    for &name in names {
        let mut pc = Performer::new(name.into(), Kind::Pc, Creature::new(name, Level::default()));
        pc.give_sheet();
        campaign.put_performer(pc).unwrap();
    }
    campaign
}

#[test]
fn a_play_that_stops_to_ask_changes_nothing() {
    let mut campaign = with_pcs(&["Ash"]);
    let (before, play) = (campaign.clone(), Procedure::Dice("d6 + 1".parse().unwrap()));
    assert!(matches!(campaign.play(&play, &[]).0, Err(Stop::Ask(Question::Dice { .. }))));
    assert_eq!(campaign, before);
    assert_eq!(campaign.play(&play, &[Answer::Faces("4".parse().unwrap())]).0, Ok(()));
    assert_eq!(campaign.log.newest_first().next().unwrap().lines[0].result(), Some(("1d6 + 1", 5)));
}

#[test]
fn a_hero_point_rerolls_only_its_owners_latest_check_even_after_a_restart() {
    let mut campaign = with_pcs(&["Ash", "Birch"]);
    for id in ["Ash", "Birch"] {
        let performer = campaign.troupe.get_mut(&id.into()).unwrap();
        performer.creature_mut().name = "Twin".into();
        performer.creature_mut().sheet.refund_hero_point();
    }
    for face in [2, 3] {
        campaign
            .play_by_chance(&Procedure::Check(ally("Ash"), Attempt::default()), |_| face)
            .unwrap();
    }
    campaign.rewinds = Rewinds::default();
    let reroll = |campaign: &mut Campaign, place| {
        let entry = Box::new(campaign.log.get(place).unwrap().clone());
        campaign.play_by_chance(&Procedure::Revise(entry, Change::Roll(0, Revision::Reroll)), |_| 9)
    };
    assert_eq!(reroll(&mut campaign, 1), Err("That is no longer the latest roll.".into()));
    assert_eq!(reroll(&mut campaign, 0), Ok(()));
    let points: Vec<_> =
        campaign.troupe.iter().map(|one| one.creature.sheet.hero_points.get()).collect();
    assert_eq!(
        (points, campaign.log.get(0).unwrap().lines[0].result()),
        (vec![0, 1], Some(("", 9)))
    );
    assert_eq!(campaign.d20_tallies()[0].1.rolls(), 3);
}

/// Ash, with Hero Points and a wolf, against two ogres of AC 20 and 50 HP. It is Ash's turn.
fn in_a_fight() -> Campaign {
    let mut campaign = with_pcs(&["Ash"]);
    let sheet = &mut campaign.troupe.get_mut(&"Ash".into()).unwrap().creature_mut().sheet;
    sheet.refund_hero_point();
    let (damage, deadly) = ("1d8 slashing".parse().ok(), "d10".parse().ok());
    sheet.build.strikes.push(Strike {
        proficiency: Proficiency::fixed(10),
        damage,
        deadly,
        ..Strike::named("Sword")
    });
    let (dice, defence) = ("2d6 fire".parse().ok(), Some(AttackOrSave::BasicReflex));
    sheet.build.feats.push(Ability {
        dice,
        defence,
        dc: Some(Ranged::new(20)),
        ..Ability::named("Breath")
    });
    sheet.build.companions.push(Companion {
        name: "Wolf".into(),
        hp: Ranged::new(20),
        ..Companion::default()
    });
    let mut ogre = Creature::new("Ogre", Level::new(1));
    (ogre.sheet.build.hp.fixed, ogre.sheet.build.armor) =
        (Some(Ranged::new(50)), Proficiency::fixed(10));
    let mut encounter = Encounter::default();
    let first = encounter.add(ogre).unwrap();
    encounter.copy(&first).unwrap();
    let id = campaign.encounters.add(encounter).unwrap();
    play(&mut campaign, &Procedure::RollInitiative(id, Default::default()), &[20, 5, 4]);
    campaign
}

#[track_caller]
fn play(campaign: &mut Campaign, procedure: &Procedure, faces: &[i32]) {
    let mut faces = faces.iter().copied();
    campaign.play_by_chance(procedure, |_| faces.next().unwrap()).unwrap();
    assert_eq!(faces.next(), None);
}

fn on_ogres(what: Move, numbers: &[u32]) -> Procedure {
    let targets = numbers.iter().map(|&number| CreatureId::Enemy(number).into()).collect();
    Procedure::Move(ally("Ash"), AimedMove::new(what, targets))
}

fn revised(campaign: &Campaign, change: Change) -> Procedure {
    Procedure::Revise(Box::new(campaign.log.get(0).unwrap().clone()), change)
}

fn hp(campaign: &Campaign) -> [i32; 2] {
    [1, 2].map(|number| campaign.creature(&CreatureId::Enemy(number)).unwrap().stats().hp())
}

#[test]
fn a_result_is_played_again_with_the_dice_that_still_fit() {
    let mut campaign = in_a_fight();
    play(&mut campaign, &on_ogres(Move::Strike("Sword".into()), &[1]), &[12, 6]);
    assert_eq!(hp(&campaign), [44, 50]);
    // The 6 stands, and only the deadly die is new.
    let critical = revised(&campaign, Change::Roll(1, Revision::Degree(Degree::CriticalSuccess)));
    play(&mut campaign, &critical, &[7]);
    assert_eq!(hp(&campaign), [50 - 19, 50]);
    let reroll = revised(&campaign, Change::Roll(1, Revision::Reroll));
    play(&mut campaign, &reroll, &[2]);
    let ash = campaign.creature(&ally("Ash")).unwrap();
    assert_eq!((hp(&campaign), ash.sheet.hero_points.get(), ash.attacks_made()), ([50, 50], 0, 1));

    play(&mut campaign, &on_ogres(Move::Ability("Breath".into()), &[1, 2]), &[4, 6, 15, 20]);
    assert_eq!(hp(&campaign), [40, 50]);
    let spared = revised(&campaign, Change::Targets(vec![CreatureId::Enemy(2).into()]));
    play(&mut campaign, &spared, &[]);
    assert_eq!((hp(&campaign), campaign.log.newest_first().count()), ([50, 50], 3));

    let breath = campaign.log.get(0).unwrap().clone();
    play(&mut campaign, &Procedure::Undergo(CreatureId::Enemy(2), Activity::Damage(3.into())), &[]);
    assert!(campaign.may_revise(&breath).unwrap_err().contains("since"));
}

#[test]
fn the_players_log_has_no_number_of_an_enemy_and_no_hidden_one() {
    let mut campaign = in_a_fight();
    let id = campaign.encounters.under_way().unwrap();
    campaign.encounters.edit(id, |encounter| encounter.enemies[1].hidden = true).unwrap();
    play(&mut campaign, &on_ogres(Move::Strike("Sword".into()), &[1]), &[12, 6]);
    play(&mut campaign, &on_ogres(Move::Ability("Breath".into()), &[1, 2]), &[4, 6, 15, 15]);
    let told = |place| campaign.log.get(place).unwrap().for_players().unwrap().to_string();
    assert_eq!(
        told(0),
        "Ash: Breath\n  Breath damage: 10 = 2d6 (4, 6) fire\n  Ogre 1\n  Reflex: Failure."
    );
    assert_eq!(
        told(1),
        "Ash: Sword\n  Ogre 1\n  Sword: 22 = d20 (12) +10 stat block: Success\n  Sword damage: 6."
    );
}

#[test]
fn a_companion_is_hurt_and_rests_and_the_end_brings_xp() {
    let (mut campaign, wolf) = (in_a_fight(), PerformerId::from("Ash").companion("Wolf"));
    play(&mut campaign, &Procedure::Undergo(wolf.clone(), Activity::Damage(5.into())), &[]);
    let saved: Campaign = serde_json::from_str(&serde_json::to_string(&campaign).unwrap()).unwrap();
    assert_eq!(saved, campaign);
    assert!(campaign.play_by_chance(&Procedure::RestParty, |_| 1).is_err());
    play(&mut campaign, &Procedure::EndEncounter, &[]);
    play(&mut campaign, &Procedure::RestParty, &[]);
    // Two of the party's level are 80 XP, and Ash is alone.
    let ash = campaign.creature(&ally("Ash")).unwrap();
    assert_eq!(
        (campaign.creature(&wolf).unwrap().stats().hp(), ash.sheet.build.xp.get()),
        (16, 320)
    );
    assert_eq!((campaign.encounters.under_way(), ash.sheet.turn), (None, None));
}

#[test]
fn the_party_shares_the_elements_and_one_dawn() {
    let mut campaign = with_pcs(&["Ash", "Birch"]);
    for procedure in [
        Procedure::Casting(ally("Birch"), shaman::saturation(Element::Fire).correction(3)),
        Procedure::Undergo(ally("Birch"), Activity::Damage(5.into())),
        Procedure::Undergo(ally("Birch"), Activity::Rest),
    ] {
        assert_eq!(campaign.play(&procedure, &[]).0, Ok(()));
    }
    let fire = |campaign: &Campaign| {
        campaign.caster(&campaign.troupe[0]).unwrap().track(shaman::saturation(Element::Fire))
    };
    assert_eq!(fire(&campaign), 3);
    assert_eq!(campaign.play(&Procedure::RestParty, &[Answer::Option(0)]).0, Ok(()));
    assert_eq!((fire(&campaign), campaign.troupe[1].stats().unwrap().hp()), (2, 16 - 5 + 2));
}

#[test]
fn a_plan_follows_the_sheet_and_names_the_conditions_that_lower_it() {
    let mut campaign = with_pcs(&["Ash"]);
    let (ash, thievery) = (PerformerId::from("Ash"), "thievery".parse::<Check>().unwrap());
    let (mut show, opener) = (Show::first(), Slot::all().next().unwrap());
    show.set_slot(
        opener,
        Some(SlotPlan { performer: ash.clone(), checks: Vec::new(), costar: None }),
    );
    campaign.add_show(show).unwrap();
    let performer = campaign.troupe.get_mut(&ash).unwrap();
    performer.trick = Some(Trick { checks: vec![thievery.clone()], ..Trick::default() });
    performer.creature_mut().level = Level::new(3);
    performer.sheet_mut().unwrap().build.set_proficiency(thievery, Proficiency::of(Rank::Expert));
    performer.creature_mut().conditions.set(ConditionName::Clumsy.into(), 2);
    performer.creature_mut().conditions.set(ConditionName::Stupefied.into(), 3);

    let resolved = campaign.resolve(ShowId::nth(0));
    assert_eq!(resolved.bill.modifiers(opener, 0).total(), 3 + 4 - 2);
    assert!(resolved.warnings().contains(&"Ash is Clumsy 2, which lowers the odds.".into()));

    campaign
        .troupe
        .get_mut(&ash)
        .unwrap()
        .creature_mut()
        .conditions
        .set(ConditionName::Fascinated.into(), 1);
    campaign
        .troupe
        .get_mut(&ash)
        .unwrap()
        .creature_mut()
        .conditions
        .set(ConditionName::Clumsy.into(), 0);
    let resolved = campaign.resolve(ShowId::nth(0));
    assert_eq!(resolved.bill.modifiers(opener, 0).total(), 3 + 4 - 2);
    assert!(resolved.warnings().contains(&"Ash is Fascinated, which lowers the odds.".into()));
}

#[test]
fn an_enemys_words_give_the_players_no_dc_and_a_hidden_ones_no_name() {
    let mut campaign = in_a_fight();
    let id = campaign.encounters.under_way().unwrap();
    let mut web = Ability {
        defence: Some(AttackOrSave::Reflex),
        dc: Some(Ranged::new(26)),
        ..Ability::named("Web")
    };
    web.outcomes[Degree::Failure].text = "Stuck in the Web (Escape DC 26).".into();
    for is_hidden in [false, true] {
        let ogre = &mut campaign.encounters.get_mut(id).unwrap().enemies[0];
        ogre.hidden = is_hidden;
        ogre.creature_mut().sheet.build.feats = vec![web.clone()];
        let aimed = AimedMove::new(Move::Ability("Web".into()), vec![ally("Ash").into()]);
        play(&mut campaign, &Procedure::Move(CreatureId::Enemy(1), aimed), &[15]);
        let entry = campaign.log.get(0).unwrap();
        let told = entry.for_players().unwrap().to_string();
        assert!(entry.to_string().contains("Escape DC 26") && !told.contains("26"), "{told}");
        assert_eq!(told.contains("Web") || told.contains("Ogre"), !is_hidden, "{told}");
    }
}

#[test]
fn a_fight_leaves_no_time_to_rest_and_keeps_the_turns_to_itself() {
    let mut campaign = in_a_fight();
    let wolf = PerformerId::from("Ash").companion("Wolf");
    for (who, activity) in
        [(ally("Ash"), Activity::Rest), (wolf, Activity::Rest), (ally("Ash"), Activity::EndTurn)]
    {
        let refused = campaign.play_by_chance(&Procedure::Undergo(who, activity), |_| 1);
        assert!(refused.unwrap_err().to_lowercase().contains("encounter"));
    }
    play(&mut campaign, &Procedure::BreakOff, &[]);
    assert_eq!(campaign.allows(&ally("Ash"), &Activity::Rest), Ok(()));
}

#[test]
fn in_a_fight_damage_by_hand_is_blocked_only_with_the_feat_and_a_reaction() {
    let offers_a_block = |feats: &[&str], reaction_spent| {
        let mut campaign = in_a_fight();
        let shield = Shield { hp: Ranged::new(20), raised: true, ..Shield::default() };
        let equip = |ash: &mut Creature| {
            ash.sheet.build.feats.extend(feats.iter().copied().map(Ability::named));
            (ash.sheet.build.shield, ash.sheet.reaction_spent) = (Some(shield), reaction_spent);
        };
        campaign.edit_creature(&ally("Ash"), equip).unwrap();
        let blow = Activity::Damage("1 slashing".parse().unwrap());
        matches!(campaign.play(&Procedure::Undergo(ally("Ash"), blow), &[]).0, Err(Stop::Ask(_)))
    };
    assert!(offers_a_block(&["Shield Block"], false));
    assert!(!offers_a_block(&["Shield Block"], true));
    assert!(!offers_a_block(&[], false));
}

#[test]
fn copied_rolls_keep_their_degree_and_lose_a_dc_that_is_hidden_or_of_a_fight() {
    let copied = |mut campaign: Campaign| {
        play(&mut campaign, &Procedure::Check(ally("Ash"), Attempt::default().against(17)), &[17]);
        let entry = campaign.for_players().entry(campaign.log.get(0).unwrap()).unwrap();
        let Some(Line::Check(roll)) = entry.lines.last() else { panic!("no check in {entry:?}") };
        (roll.degree(), entry.lines.iter().any(|line| line.detail().contains("DC")))
    };
    let open = with_pcs(&["Ash"]);
    let hidden = Campaign { hide_dcs: true, ..open.clone() };
    let success = Some(Degree::Success);
    assert_eq!(
        [open, hidden, in_a_fight()].map(copied),
        [(success, true), (success, false), (success, false)]
    );
}

#[test]
fn a_new_enemy_inherits_nothing_from_one_that_was_removed() {
    let (mut campaign, last) = (in_a_fight(), CreatureId::Enemy(2));
    let id = campaign.encounters.under_way().unwrap();
    for (action, face) in [(SkillAction::Grapple, 19), (SkillAction::Demoralize, 9)] {
        let aimed = AimedMove::new(Move::Skill(action), vec![ally("Ash").into()]);
        play(&mut campaign, &Procedure::Move(last.clone(), aimed), &[face]);
    }
    let marks =
        |campaign: &Campaign| campaign.creature(&ally("Ash")).unwrap().sheet.passing_effects.len();
    assert_eq!(marks(&campaign), 2);
    campaign.remove_enemy(id, &last).unwrap();
    assert_eq!(marks(&campaign), 0);
}

#[test]
fn a_companion_follows_its_owner_in_the_order_and_rolls_no_initiative() {
    let area = in_a_fight().area(&[]);
    let order = area.in_order().into_iter();
    let order: Vec<_> =
        order.map(|one| (&*one.creature.name, area.rolls_initiative(&one.id))).collect();
    assert_eq!(order, [("Ash", true), ("Wolf", false), ("Ogre 1", true), ("Ogre 2", true)]);
}
