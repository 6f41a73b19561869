//! Blasts, misfires, and what the table writes for its casters.

use super::{
    surroundings::{camp, under},
    *,
};
use crate::rules::casting::{
    self, Element,
    bard::SHAME,
    oracle::MALIGNANCY,
    witch::{ATTENTION, WitchAction},
    wizard::WizardAction,
};

impl Area {
    fn with_system(mut self, system: System) -> Self {
        self.edit("Wizard").sheet.casting.systems.insert(system);
        self
    }

    /// With Intelligence +4, Strain 9, and so many Fireballs in mind.
    fn loading(mut self, who: &str, fireballs: usize) -> Self {
        let fireball = wizard().sheet.spells.remove(1);
        let sheet = &mut self.edit(who).sheet;
        sheet.casting.systems.insert(System::Wizard);
        sheet.build.set_attribute(Attribute::Intelligence, 4);
        sheet.casting.wizard.strain = Amount::new(9);
        sheet.casting.wizard.held = vec![fireball.at(fireball.level); fireballs];
        sheet.spells.push(fireball);
        self
    }
}

#[test]
fn an_enemys_hit_starts_a_chain_that_lands_on_those_who_stand_in_it() {
    let mut area = camp().loading("Wizard", 2);
    // A hit for 10 of 40 HP, a critical failure, one more link: 6 levels × 4.
    let replies =
        ["10", "5", "1", "Fireball", "2", "explodes", "Roughneck 1, Roughneck 2", "13", "14"];
    let log = area.does("1", &hatchet(), &at(&["Wizard"]), &replies);
    let (before, _) = log.split_once("HP 30 → 6.").unwrap();
    assert!(before.lines().last().unwrap().contains("Wizard"), "{log}");
    let left = ["Wizard", "1", "2", "Fighter"].map(|who| area.hp(who));
    assert_eq!(left, [40 - 10 - 24, 50 - 24, 50 - 12, 60]);
}

#[test]
fn a_tremendous_hit_is_judged_on_all_the_dice_of_one_hit() {
    // A critical hit for twice the first number, and then the second. A quarter of 40 HP is 10.
    for (usual, more, checks) in [("2", "5", 0), ("3", "4", 1), ("5", "10", 1)] {
        let mut area = camp().loading("Wizard", 1);
        let hatchet_of_1 = &mut area.edit("1").sheet.build.strikes[0];
        (hatchet_of_1.damage, hatchet_of_1.critical_hit.damage) =
            (usual.parse().ok(), more.parse().ok());
        let log = area.does("1", &hatchet(), &at(&["Wizard"]), &["20", "15"][..=checks]);
        assert_eq!(log.matches("A Tremendous Hit").count(), checks, "{log}");
    }
}

#[test]
fn one_wizards_blast_is_anothers_tremendous_hit_and_water_4_halves_it() {
    let surprise = casting::CasterAction::Wizard(WizardAction::Surprise);
    let mut area = camp().loading("Wizard", 1).loading("Fighter", 1);
    let log = area.acts("Wizard", &surprise, &["1", "explodes", "Fighter", "2", "15"]);
    assert_eq!((area.hp("Fighter"), log.matches("A Tremendous Hit").count()), (60 - 24, 1));

    let mut wet = under(Element::Water, 4).loading("Wizard", 1);
    wet.acts("Wizard", &surprise, &["1", "take 6 damage", "Roughneck 1", "13"]);
    assert_eq!([wet.hp("Wizard"), wet.hp("1")], [34, 44]);
}

#[test]
fn an_ambush_is_a_surprise() {
    let mut area = camp().loading("Wizard", 1);
    area.run(&[], Area::end_the_fight);
    area.is_an_ambush = true;
    let replies = ["20", "19", "18", "17", "16", "1", "stand clear", "as ticked", "13", "13"];
    area.run(&replies, |area, table| area.roll_initiative(&BTreeMap::new(), table));
    assert_eq!(["1", "2", "Fighter"].map(|who| area.hp(who)), [38, 38, 60]);
    assert_eq!(area.of("Wizard").value(Drained), 3);
}

#[test]
fn only_the_third_spell_of_a_wizards_own_turn_is_checked() {
    let mut area = camp().loading("Wizard", 1);
    let shield = area.spell("Shield");
    for _ in 0..3 {
        area.does("Wizard", &shield, &[], &[]);
    }
    area.turns(1);
    area.does("Wizard", &shield, &[], &[]);
    area.does("Wizard", &shield, &[], &[]);
    assert!(area.does("Wizard", &shield, &[], &["15"]).contains("The spells hold."));
}

#[test]
fn a_sorcerers_blast_is_life_drain_for_them_and_a_save_for_the_rest() {
    let mut area = camp().with_system(System::Sorcerer);
    let replies = ["3", "explodes", "Roughneck 1, Roughneck 2", "4", "14"];
    area.does("Wizard", &area.spell("Fireball"), &at(&["1"]), &replies);
    assert_eq!(["Wizard", "1", "2"].map(|who| area.hp(who)), [37, 44, 49]);
    assert_eq!(area.of("Wizard").stats().max_hp(), 37);
}

#[test]
fn malignancy_holds_its_levels_and_the_catastrophe_lasts_its_time() {
    let mut area = camp().with_system(System::Oracle);
    let mystery = &mut area.edit("Wizard").sheet.casting.oracle.mystery;
    mystery.malignancy[0] = Consequence::read("-1 to AC");
    mystery.malignancy[1] = Consequence::read("Deafened, 2 damage");
    mystery.catastrophe = Consequence::read("Blinded for 1 round, 3 void");
    area.acts("Wizard", &MALIGNANCY.correction(1), &[]);
    assert_eq!((area.ac("Wizard"), area.chips("Wizard")), (17, vec!["Malignancy 1".into()]));
    area.does("Wizard", &area.spell("Fear"), &[], &["1"]);
    assert_eq!(area.chips("Wizard"), ["Blinded (Catastrophe), 1 round", "Deafened (Malignancy 2)"]);
    area.turns(1);
    assert_eq!((area.hp("Wizard"), area.ac("Wizard"), area.chips("Wizard").len()), (35, 17, 1));
    area.acts("Wizard", &MALIGNANCY.correction(0), &[]);
    assert_eq!((area.ac("Wizard"), area.chips("Wizard").len()), (18, 0));
}

#[test]
fn panic_and_a_breakdown_apply() {
    let mut area = camp().with_system(System::Bard);
    let written = &mut area.edit("Wizard").sheet.casting.bard.specialization;
    written.panic = Consequence::read("Frightened 2");
    written.breakdown = Consequence::read("Fleeing for 1 round");
    area.acts("Wizard", &SHAME.correction(9), &[]);
    area.does("Wizard", &area.spell("Fear"), &[], &["1 2 3 4 5", "10"]);
    assert_eq!(area.of("Wizard").conditions.summary(), "Frightened 2");
    assert_eq!(area.chips("Wizard"), ["Fleeing (Mental Breakdown), 1 round"]);
}

#[test]
fn a_geas_holds_until_it_is_ended() {
    let mut area = camp().with_system(System::Witch);
    area.acts("Wizard", &ATTENTION.correction(14), &[]);
    let replies = ["2", "GM Bare feet until the thaw: Clumsy 1"];
    area.run(&replies, |area, table| area.undergo(&id("Wizard"), &Activity::Rest, table));
    assert_eq!((area.ac("Wizard"), area.chips("Wizard")), (17, vec!["Clumsy 1 (Geas)".into()]));
    area.acts("Wizard", &casting::CasterAction::Witch(WitchAction::EndGeas(0)), &[]);
    assert_eq!(area.ac("Wizard"), 18);
}

#[test]
fn water_4_halves_a_sorcerers_life_drain_with_the_blast() {
    let mut area = under(Element::Water, 4).with_system(System::Sorcerer);
    area.edit("Wizard").sheet.build.set_attribute(Attribute::Strength, 4);
    area.does("Wizard", &area.spell("Fireball"), &[], &["3", "6 Life Drain", "Roughneck 1", "14"]);
    assert_eq!(area.of("Wizard").stats().max_hp(), 34);
}

#[test]
fn a_sorcerers_smaller_dice_reach_what_a_degree_brings() {
    let mut area = camp().with_system(System::Sorcerer);
    let fireball = &mut area.edit("Wizard").sheet.spells[1];
    fireball.outcomes[Degree::Failure].damage = "1d6 persistent fire".parse().ok();
    area.does("Wizard", &area.spell("Fireball"), &at(&["1"]), &["15", "1 1 1 1 1 1", "10"]);
    assert_eq!(area.of("1").sheet.persistent[0].damage.to_string(), "1d4 persistent fire");
}

#[test]
fn the_last_malignancy_deals_its_damage_only_as_it_comes() {
    let mut area = camp().with_system(System::Oracle);
    area.edit("Wizard").sheet.casting.oracle.mystery.malignancy[3] = Consequence::read("2 damage");
    area.acts("Wizard", &MALIGNANCY.correction(3), &[]);
    for _ in 0..2 {
        area.does("Wizard", &area.spell("Fear"), &[], &["1"]);
    }
    assert_eq!(area.hp("Wizard"), 38);
}
