mod conditions;
mod dying;
mod long_fights;
mod strikes;
mod turns;
mod wounds;

use super::{Attribute::*, *};
use crate::rules::{
    Bonus, Check, Level, ModifierType, Ranged, Rank,
    dice::{Damage, script},
};

fn check(name: &str) -> Check {
    name.parse().unwrap()
}

fn damage(text: &str) -> Damage {
    text.parse().unwrap()
}

impl Creature {
    /// Returns the log.
    #[track_caller]
    fn does(&mut self, activity: Activity, replies: &[&str]) -> String {
        script(self, replies, |character, table| activity.perform(character, table))
    }

    #[track_caller]
    fn takes(&mut self, blow: &str, replies: &[&str]) -> String {
        self.does(Activity::Damage(damage(blow)), replies)
    }
}

/// Level 5, with 8 + 5 × (8 + 2) = 58 HP.
fn rogue() -> Creature {
    let mut sheet = Sheet::starting_from(&Default::default());
    let build = &mut sheet.build;
    for (attribute, modifier) in [(Strength, 1), (Dexterity, 4), (Constitution, 2), (Charisma, -1)]
    {
        build.set_attribute(attribute, modifier);
    }
    build.key_attribute = Dexterity;
    let thievery = Proficiency { item: Bonus::new(1), ..Proficiency::of(Rank::Expert) };
    build.set_proficiency(check("thievery"), thievery);
    (build.armor.item, build.dex_cap) = (Bonus::new(2), Some(Ranged::new(3)));
    let deadly = "d8".parse().ok();
    build.strikes.push(Strike {
        attribute: Dexterity,
        agile: true,
        deadly,
        ..Strike::named("Knife")
    });
    Creature { name: "Vex".into(), level: Level::new(5), sheet, ..Creature::default() }
}

fn with(name: ConditionName, value: i32) -> Creature {
    let mut character = rogue();
    character.set_condition(name.into(), value);
    character
}

/// Thievery, Athletics, Fortitude, Diplomacy, AC, class DC, attack, damage bonus, maximum HP.
fn totals(character: &Creature) -> [i32; 9] {
    let (stats, knife) = (character.stats(), &character.sheet.build.strikes[0]);
    let [thievery, athletics, fortitude, diplomacy] =
        ["thievery", "athletics", "fortitude", "diplomacy"].map(|name| stats.check(&check(name)));
    let (attack, damage) = (stats.attack(knife, 0), stats.damage_modifiers(knife));
    let (ac, class_dc, hp) = (stats.ac(), stats.class_dc(), stats.hit_points());
    [thievery, athletics, fortitude, diplomacy, ac, class_dc, attack, damage, hp]
        .map(|modifiers| modifiers.total())
}

#[test]
fn level_counts_only_when_trained() {
    assert_eq!(totals(&rogue()), [14, 1, 9, -1, 22, 21, 11, 1, 58]);
}

#[test]
fn each_condition_lowers_its_own_numbers() {
    use ConditionName::*;
    assert_eq!(totals(&with(Frightened, 2)), [12, -1, 7, -3, 20, 19, 9, 1, 58]);
    assert_eq!(totals(&with(Sickened, 1)), [13, 0, 8, -2, 21, 20, 10, 1, 58]);
    assert_eq!(totals(&with(Clumsy, 2)), [12, 1, 9, -1, 20, 19, 9, 1, 58]);
    assert_eq!(totals(&with(Enfeebled, 2)), [14, -1, 9, -1, 22, 21, 11, -1, 58]);
    assert_eq!(totals(&with(Drained, 2)), [14, 1, 7, -1, 22, 21, 11, 1, 48]);
    assert_eq!(totals(&with(Stupefied, 2)), [14, 1, 9, -3, 22, 21, 11, 1, 58]);
}

#[test]
fn named_modifiers_stack_by_type_and_switch_off() {
    let mut vex = with(ConditionName::Frightened, 1);
    vex.set_condition(ConditionName::Clumsy.into(), 2);
    vex.sheet.modifiers = vec![
        NamedModifier::new("Fine picks", vec![check("thievery").into()], ModifierType::Item, 2),
        NamedModifier::new("Heroism", vec![Stat::AllChecks.into()], ModifierType::Status, 1),
    ];
    assert_eq!(totals(&vex)[0], 4 + 9 + 2 + 1 - 2);
    let stats = vex.stats();
    assert_eq!(stats.initiative(&Check::Perception), stats.check(&Check::Perception));
    vex.sheet.modifiers[0].off = true;
    assert_eq!(totals(&vex)[0], 4 + 9 + 1 + 1 - 2);
}

#[test]
fn strikes_step_down_and_double() {
    let vex = rogue();
    let knife = &vex.sheet.build.strikes[0];
    assert_eq!([0, 1, 2].map(|earlier| vex.stats().attack(knife, earlier).total()), [11, 7, 3]);
    let club = Strike::named("Club");
    assert_eq!([0, 1, 2].map(|earlier| vex.stats().attack(&club, earlier).total()), [8, 3, -2]);
    assert_eq!(
        vex.stats().damage(knife, true).unwrap().at_once().unwrap().compact(),
        "(1d6+1)*2+1d8"
    );
}

#[test]
fn temporary_hp_go_first_and_healing_stops_at_the_maximum() {
    let mut vex = rogue();
    vex.sheet.health.temporary = Amount::new(5);
    assert_eq!(vex.takes("12", &[]), "Temporary HP 5 → 0.\nHP 58 → 51.");
    assert_eq!(vex.does(Activity::Heal(100.into()), &[]), "HP 51 → 58.");
}

#[test]
fn hp_lost_to_drained_must_be_healed() {
    let mut vex = with(ConditionName::Drained, 4);
    assert_eq!((vex.stats().hp(), vex.stats().max_hp()), (38, 38));
    vex.set_condition(ConditionName::Drained.into(), 1);
    assert_eq!((vex.stats().hp(), vex.stats().max_hp()), (38, 53));
    script(&mut vex, &[], Creature::sleep);
    assert_eq!((vex.stats().hp(), vex.stats().max_hp()), (48, 58));
}

#[test]
fn a_first_sheet_keeps_plain_totals() {
    let sheet = Sheet::starting_from(&[(check("circus lore"), Bonus::new(9))].into());
    let performer = Creature { sheet, ..rogue() };
    assert_eq!(performer.stats().check(&check("circus lore")).total(), 9);
}
