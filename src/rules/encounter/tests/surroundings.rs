//! What a shaman's Saturation does to everyone else.

use super::*;
use crate::rules::{
    Keyword,
    casting::{
        self, Cast,
        Element::{self, Blood, Fire, Ice, Leaf, Lightning, Water},
        shaman::{ShamanAction, infusion, saturation},
    },
    dice::Damage,
};

/// A brawl with two roughnecks, beside a shaman of level 7 with Wisdom +4 and class DC 24.
pub(super) fn camp() -> Area {
    let mut shaman = stat_block("Shaman", 7, 22, 78, &[("will", 15)]);
    shaman.sheet.casting.systems.insert(System::Shaman);
    shaman.sheet.build.set_attribute(Attribute::Wisdom, 4);
    shaman.sheet.build.class_dc = Proficiency::fixed(14);
    shaman.sheet.spells.push(Spell { element: Some(Blood), ..Spell::new("Call", 1) });
    let mut area = brawl(2);
    area.scene.members.push(Participant::new(id("Shaman"), shaman));
    area
}

pub(super) fn under(element: Element, level: i32) -> Area {
    let mut area = camp();
    area.acts("Shaman", &saturation(element).correction(level), &[]);
    area
}

fn call() -> Move {
    Move::Cast(Cast::by(System::Shaman, Spell::new("Call", 1).at(Ranged::new(1))))
}

fn dice(text: &str) -> Damage {
    text.parse().unwrap()
}

/// At Blood 1 and about to overflow. Only the fighter, with Will +12, and the shaman have blood.
fn on_the_brink() -> Area {
    let mut area = under(Blood, 1);
    area.acts("Shaman", &infusion(Blood).correction(5), &[]);
    area.edit("Fighter").sheet.build.set_proficiency(check("will"), Proficiency::fixed(12));
    area.edit("1").sheet.build.traits = ["undead"].into_iter().collect();
    area.edit("2").sheet.build.defences.immunities.push("bleed".into());
    area.acts("Wizard", &casting::CasterAction::Shaman(ShamanAction::SetOutside(true)), &[]);
    area
}

impl Area {
    #[track_caller]
    pub(super) fn acts(
        &mut self,
        who: &str,
        action: &casting::CasterAction,
        replies: &[&str],
    ) -> String {
        self.run(replies, |area, table| area.as_caster(&id(who), |one| one.perform(action, table)))
    }

    #[track_caller]
    fn undergoes(&mut self, who: &str, activity: &Activity, replies: &[&str]) -> String {
        self.run(replies, |area, table| area.undergo(&id(who), activity, table))
    }

    pub(super) fn chips(&self, who: &str) -> Vec<String> {
        self.of(who).sheet.active_effects().map(SheetEffect::label).collect()
    }

    fn temporary(&self, who: &str) -> i32 {
        self.of(who).sheet.health.temporary.get()
    }

    fn attack(&self, who: &str, what: &Move) -> i32 {
        self.action(&id(who), what).unwrap().attack.unwrap().modifiers.total()
    }
}

#[test]
fn water_4_halves_a_fireball_before_the_saves_and_in_its_odds() {
    let mut area = under(Water, 4);
    let (fireball, targets) = (area.spell("Fireball"), at(&["1", "2"]));
    let mean = |area: &Area| {
        let odds = area.odds(&id("Wizard"), &AimedMove::new(fireball.clone(), at(&["1"])));
        odds.unwrap().action.harm.unwrap().mean
    };
    assert!((0.47..0.5).contains(&(mean(&area) / mean(&camp()))));
    let log = area.does("Wizard", &fireball, &targets, &["4 4 4 4 4 4", "13", "14"]);
    assert_eq!([area.hp("1"), area.hp("2")], [50 - 12, 50 - 6]);
    assert!(log.contains("Water Saturation 4: fire damage from magic is halved."), "{log}");
}

#[test]
fn water_2_puts_out_a_spells_persistent_fire_and_not_a_weapons() {
    let mut area = under(Water, 2);
    area.edit("Wizard").sheet.spells[1].dice = Some(dice("6 fire + 1d6 persistent fire"));
    area.edit("Fighter").sheet.build.strikes[0].damage = Some(dice("3 + 1d6 persistent fire"));
    area.does("Wizard", &area.spell("Fireball"), &at(&["1"]), &["10"]);
    area.does("Fighter", &sword(), &at(&["2"]), &["10"]);
    assert_eq!(["1", "2"].map(|who| area.of(who).sheet.persistent.len()), [0, 1]);
}

#[test]
fn water_3_hinders_what_is_wholly_fire() {
    let mut area = under(Water, 3);
    let strikes = &mut area.edit("Fighter").sheet.build.strikes;
    strikes.push(strike("Torch", 16, "1d6 fire"));
    strikes.push(strike("Brand", 16, "1d8 slashing + 1d6 fire"));
    area.edit("Wizard").sheet.spells[1].defence = Some(AttackOrSave::Attack);
    let attack = |name: &str| area.attack("Fighter", &Move::Strike(name.into()));
    assert_eq!(["Sword", "Torch", "Brand"].map(attack), [16, 12, 16]);
    assert_eq!(area.attack("Wizard", &area.spell("Fireball")), 11 - 4);

    for (system, hindered) in [
        (System::Sorcerer, Some("Arcana −4 against DC 21")),
        (System::Oracle, Some("Religion −4 against DC 21")),
        (System::Shaman, Some("Primal Call −4 against DC 3")),
        (System::Bard, None),
    ] {
        area.edit("Wizard").sheet.casting.systems = [system].into();
        let [fire, fear] = ["Fireball", "Fear"].map(|name| {
            let odds = area.odds(&id("Wizard"), &AimedMove::new(area.spell(name), Vec::new()));
            odds.unwrap().casting.unwrap().roll
        });
        assert_eq!(fire, hindered.unwrap_or(&fear));
        assert!(!fear.contains("−4"), "{fear}");
    }
}

#[test]
fn a_primal_calls_attack_goes_by_the_element_that_it_is_called_with() {
    let mut area = under(Water, 3);
    area.edit("Wizard").sheet.casting.systems = [System::Shaman].into();
    for (dice, element, attack) in [("fire", Fire, 7), ("fire", Ice, 11), ("cold", Fire, 7)] {
        let spell = &mut area.edit("Wizard").sheet.spells[1];
        (spell.defence, spell.element) = (Some(AttackOrSave::Attack), Some(element));
        spell.dice = format!("6d6 {dice}").parse().ok();
        assert_eq!(area.attack("Wizard", &area.spell("Fireball")), attack, "{dice} as {element}");
    }
}

#[test]
fn anyones_spell_of_a_saturated_element_goes_to_the_gm_whose_word_applies() {
    let mut area = under(Fire, 4);
    let aimed = AimedMove::new(area.spell("Fireball"), at(&["1"]));
    let mishap = area.odds(&id("Wizard"), &aimed).unwrap().casting.unwrap().mishap.unwrap();
    assert_eq!((mishap.name, mishap.chance), ("Runs wild", 1.0));
    let ruling = "GM Smoke in his eyes: 3 fire, Dazzled for 2 rounds";
    // 15 + 7 would pass DC 21, but for Fire 2.
    let replies = ["1 1 1 1 1 1", "15", ruling, "Wizard, Fighter"];
    let log = area.does("Wizard", &aimed.what, &aimed.targets, &replies);
    assert!(log.contains("run wild") && !log.contains("unintended"), "{log}");
    assert_eq!(["1", "Wizard", "Fighter", "2"].map(|who| area.hp(who)), [44, 37, 57, 50]);
    assert_eq!(area.chips("Wizard")[0], "Dazzled (Smoke in his eyes), 2 rounds");
}

#[test]
fn fire_2_has_a_switch_for_starting_a_fire() {
    let mut area = under(Fire, 2);
    let athletics = |area: &Area| area.of("Fighter").stats().check(&check("athletics")).total();
    assert_eq!(athletics(&area), 12);
    area.surroundings.switch(&id("Fighter"), "to start a fire");
    area.surroundings.reach(&mut area.scene);
    assert_eq!(athletics(&area), 14);
}

#[test]
fn ice_3_may_freeze_a_potion_until_it_eases() {
    let mut area = under(Ice, 3);
    let potion =
        Item { consumable: true, dice: Some(dice("5 healing")), ..Item::named("Healing Potion") };
    area.edit("Fighter").sheet.build.gear.push(potion);
    area.undergoes("Fighter", &Activity::Damage(10.into()), &[]);
    let drink = AimedMove::new(Move::Item("Healing Potion".into()), at(&["Fighter"]));
    assert!((area.odds(&id("Fighter"), &drink).unwrap().action.works - 0.8).abs() < 1e-9);
    let mut lucky = area.clone();
    lucky.does("Fighter", &drink.what, &drink.targets, &["5"]);
    area.does("Fighter", &drink.what, &drink.targets, &["4"]);
    assert_eq!([lucky.hp("Fighter"), area.hp("Fighter")], [55, 50]);
    assert_eq!(area.odds(&id("Fighter"), &drink).unwrap_err(), "It is frozen.");
    area.acts("Shaman", &casting::CasterAction::Shaman(ShamanAction::Calm(Ice)), &[]);
    area.does("Fighter", &drink.what, &drink.targets, &[]);
    assert_eq!(area.hp("Fighter"), 55);
}

#[test]
fn leaf_helps_a_plants_physical_checks_and_makes_it_larger() {
    let mut area = camp();
    area.edit("1").sheet.build.traits = ["plant"].into_iter().collect();
    area.acts("Shaman", &saturation(Leaf).correction(4), &[]);
    let totals = |who| {
        let total = |name| area.of(who).stats().check(&check(name)).total();
        [
            total("athletics"),
            total("reflex"),
            total("will"),
            area.attack(who, &hatchet()),
            area.ac(who),
        ]
    };
    assert_eq!([totals("1"), totals("2")], [[11, 8, 5, 13, 20], [10, 7, 5, 12, 20]]);
    assert_eq!(
        (area.chips("1"), area.chips("2").len()),
        (vec!["Leaf Saturation 4, 2 sizes larger".into()], 0)
    );
}

#[test]
fn blood_2_gives_temporary_hp_once_and_on_entering() {
    let mut area = on_the_brink();
    area.acts("Shaman", &saturation(Blood).correction(2), &[]);
    assert_eq!(["Fighter", "Wizard", "1", "2"].map(|who| area.temporary(who)), [7, 0, 0, 0]);
    area.undergoes("Fighter", &Activity::Damage(5.into()), &[]);
    area.acts("Shaman", &saturation(Blood).correction(3), &[]);
    area.acts("Wizard", &casting::CasterAction::Shaman(ShamanAction::SetOutside(false)), &[]);
    area.acts("1", &casting::CasterAction::Shaman(ShamanAction::SetBlood(true)), &[]);
    assert_eq!(["Fighter", "Wizard", "1"].map(|who| area.temporary(who)), [2, 7, 7]);
}

#[test]
fn whoever_is_put_outside_a_calm_area_misses_its_first_surge_and_rejoins_as_the_party_moves_on() {
    let mut area = camp();
    for who in ["Fighter", "Wizard", "1"] {
        area.acts(who, &casting::CasterAction::Shaman(ShamanAction::SetOutside(true)), &[]);
    }
    area.acts("2", &casting::CasterAction::Shaman(ShamanAction::SetBlood(false)), &[]);
    area.acts("Shaman", &infusion(Blood).correction(5), &[]);
    area.does("Shaman", &call(), &[], &["5", "1", "2"]);
    let shamed = ["Shaman", "Fighter", "1", "2"].map(|who| area.chips(who).len());
    assert_eq!(shamed, [1, 0, 0, 0]);
    area.acts("Shaman", &casting::CasterAction::Shaman(ShamanAction::MoveOn), &[]);
    assert!(!area.surroundings.is_anyone_outside());
}

/// With the temporary HP of Blood 2 gone.
fn bloody(level: i32) -> Area {
    let mut area = under(Blood, level);
    for who in ["Fighter", "Wizard", "Shaman", "1", "2"] {
        area.edit(who).sheet.health.temporary = Amount::default();
    }
    area
}

#[test]
fn blood_3_doubles_a_bleed_and_makes_it_harder_to_end() {
    let mut area = bloody(3);
    area.undergoes("Fighter", &Activity::Damage(dice("3 persistent bleed")), &[]);
    let log = area.run(&["16"], Area::next_turn);
    assert!(log.contains("14 = d20 (16) −2 Blood Saturation 3, DC 15: Failure"), "{log}");
    assert_eq!((area.hp("Fighter"), area.of("Fighter").sheet.persistent.len()), (54, 1));
}

#[test]
fn blood_3_makes_a_critical_slash_bleed_for_8_which_deals_16() {
    let mut area = bloody(3);
    area.does("Fighter", &sword(), &at(&["1"]), &["20", "1 1"]);
    area.does("Fighter", &sword(), &at(&["2"]), &["10", "1 1"]);
    let bleed = |who| area.of(who).sheet.persistent[0].damage.to_string();
    assert_eq!(["1", "2"].map(bleed), ["8 persistent bleed", "4 persistent bleed"]);
    area.turns(2);
    area.run(&["1"], Area::next_turn);
    assert_eq!(area.hp("1"), 50 - 12 - 16);
}

#[test]
fn blood_4_hurts_the_bloodied_as_a_round_starts() {
    let mut area = bloody(4);
    for (who, hp) in [("1", 39), ("2", 40), ("Shaman", 39)] {
        let sheet = &mut area.edit(who).sheet;
        (sheet.build.hp.fixed, sheet.health.damage) = (Some(Ranged::new(78)), Amount::new(78 - hp));
    }
    area.turns(3);
    assert_eq!(area.hp("1"), 39);
    area.turns(1);
    assert_eq!(["1", "2", "Shaman"].map(|who| area.hp(who)), [35, 40, 35]);

    area.run(&[], Area::end_the_fight);
    area.undergoes("Shaman", &Activity::StartTurn, &[]);
    assert_eq!(area.hp("Shaman"), 31);
}

#[test]
fn a_blood_surge_rolls_saves_after_the_saturation_has_risen() {
    let mut area = on_the_brink();
    let fighter = area.edit("Fighter");
    fighter.set_condition(Frightened.into(), 1);
    fighter.sheet.build.defences.immunities.push("emotion".into());
    let log = area.does("Shaman", &call(), &[], &["5", "2", "14", "11"]);
    assert!(log.contains("23 = d20 (14)"), "{log}");
    assert_eq!((area.temporary("Fighter"), area.of("Fighter").value(Frightened)), (7, 2));
    assert_eq!(area.chips("Fighter"), ["Blood Surge: Dread", "Blood Saturation 2"]);
    assert_eq!(area.chips("Shaman"), ["Blood Saturation 2"]);

    area.undergoes("Fighter", &Activity::SetCondition(Enfeebled.into(), 1), &[]);
    area.turns(1);
    assert_eq!([Frightened, Enfeebled].map(|name| area.of("Fighter").value(name)), [1, 2]);
    area.undergoes("Fighter", &Activity::Rest, &[]);
    assert_eq!(area.chips("Fighter").len(), 2);
    area.acts("Shaman", &casting::CasterAction::Shaman(ShamanAction::DawnOrDusk), &[]);
    assert!(area.chips("Fighter").is_empty());
}

#[test]
fn zeal_offers_one_strike_for_a_reaction() {
    let mut area = on_the_brink();
    area.does("Shaman", &call(), &[], &["5", "3", "2", "20", "Roughneck 2", "9", "3 6"]);
    assert_eq!((area.hp("2"), area.of("Fighter").sheet.reaction_spent), (37, true));
    assert_eq!(area.chips("Fighter"), ["Blood Saturation 2"]);
}

#[test]
fn sorrow_spends_the_reaction_on_a_failure_or_a_wound() {
    let mut area = on_the_brink();
    area.does("Shaman", &call(), &[], &["5", "4", "2", "20"]);
    area.does("Fighter", &sword(), &at(&["1"]), &["10", "1 1"]);
    assert!(!area.of("Fighter").sheet.reaction_spent);
    let mut hurt = area.clone();
    hurt.undergoes("Fighter", &Activity::Damage(1.into()), &[]);
    area.does("Fighter", &sword(), &at(&["1"]), &["2"]);
    assert!([area, hurt].iter().all(|area| area.of("Fighter").sheet.reaction_spent));
}

#[test]
fn sorrow_answers_a_failed_save_against_the_next_surge_of_the_same_cast() {
    for (face, sobs) in [("2", true), ("20", false)] {
        let mut area = on_the_brink();
        area.acts("Shaman", &infusion(Leaf).correction(1), &[]);
        area.does("Shaman", &call(), &[], &["1", "4", "2", "20", "1", face, "20"]);
        assert_eq!(area.of("Fighter").sheet.reaction_spent, sobs);
    }
}

#[test]
fn the_catastrophe_of_fear_holds_all_but_those_who_resist_it_for_a_round() {
    let mut area = camp();
    area.edit("1").sheet.build.traits = ["construct"].into_iter().collect();
    area.acts("Shaman", &saturation(Blood).correction(5), &["3"]);
    area.turns(3);
    assert_eq!(["Fighter", "1"].map(|who| area.ac(who)), [20, 18]);
    // Will +5, −2 for Frightened and −2 for Blood 2: only a natural 20 will do.
    area.run(&["Fighter, Roughneck 1, Roughneck 2", "20", "19", "20"], Area::next_turn);
    let held = |who| [Frightened, Slowed, Stupefied].map(|name| area.of(who).value(name));
    assert_eq!(["Fighter", "1", "2"].map(held), [[0, 2, 2], [2, 0, 0], [0, 2, 2]]);
    assert_eq!(area.of("Fighter").sheet.turn.unwrap().actions.get(), 1);
    area.turns(3);
    area.run(&["no one"], Area::next_turn);
    assert_eq!([Frightened, Slowed].map(|name| area.of("Fighter").value(name)), [2, 0]);
    area.acts("Shaman", &casting::CasterAction::Shaman(ShamanAction::Calm(Blood)), &[]);
    assert_eq!(area.ac("Fighter"), 22);
}

#[test]
fn the_hilarious_lose_a_d4_of_actions_and_fall_on_a_4() {
    let mut area = camp();
    area.acts("Shaman", &saturation(Blood).correction(5), &["4"]);
    for (face, who, actions, is_prone) in [("1", "Wizard", 2, false), ("4", "1", 0, true)] {
        area.run(&[face], Area::next_turn);
        let laughing = area.of(who);
        assert_eq!(
            (laughing.sheet.turn.unwrap().actions.get(), laughing.is(Prone)),
            (actions, is_prone)
        );
    }
}

#[test]
fn the_table_can_give_lightning_numbers() {
    let mut area = camp();
    let mut lore = area.surroundings.lore(Lightning).clone();
    lore.surge = Consequence::read("A spark leaps: 2 electricity");
    lore.saturation[0] = Consequence::read("-1 to AC, 1 sonic");
    area.surroundings.set_lore(Lightning, lore);
    area.acts("Shaman", &infusion(Lightning).correction(5), &[]);
    area.edit("Shaman").sheet.spells[0].element = Some(Lightning);
    area.does("Shaman", &call(), &[], &["5", "Roughneck 1"]);
    assert_eq!(["1", "2"].map(|who| (area.hp(who), area.ac(who))), [(47, 19), (49, 19)]);
    let saved = serde_json::to_string(&area.surroundings).unwrap();
    assert_eq!(area.surroundings, serde_json::from_str(&saved).unwrap());
}

#[test]
fn an_element_that_was_only_reworded_keeps_its_numbers() {
    let mut area = camp();
    let file = r#"{"saturation": {"water": 4},
        "elements": {"water": {"surge": "Splash", "saturation": ["a", "b", "c", "d"]}}}"#;
    area.surroundings = serde_json::from_str(file).unwrap();
    area.does("Wizard", &area.spell("Fireball"), &at(&["1"]), &["4 4 4 4 4 4", "13"]);
    assert_eq!((area.hp("1"), &*area.surroundings.lore(Water).saturation[3].text), (38, "d"));
}

#[test]
fn an_element_that_is_chosen_while_casting_counts_on_the_attack() {
    let attack = |known: Option<Element>, mut answers: Vec<Answer>| {
        let mut area = under(Water, 3);
        let spell = &mut area.edit("Shaman").sheet.spells[0];
        (spell.element, spell.defence) = (known, Some(AttackOrSave::Attack));
        let aimed = AimedMove::new(call(), at(&["1"]));
        loop {
            match Table::run(&answers, |table| area.clone().perform(&id("Shaman"), &aimed, table)) {
                (Err(Stop::Ask(question)), _) => {
                    answers.push(question.by_chance(&mut |sides: i32| sides.min(15)).unwrap())
                }
                (_, lines) => {
                    return lines
                        .iter()
                        .map(ToString::to_string)
                        .find(|line| line.starts_with("Call:"))
                        .unwrap();
                }
            }
        }
    };
    let fire = Element::ALL.iter().position(|&element| element == Fire).unwrap();
    let chosen = attack(None, vec![Answer::Option(fire)]);
    assert!(chosen.contains("−4"), "{chosen}");
    assert_eq!(chosen, attack(Some(Fire), Vec::new()));
}
