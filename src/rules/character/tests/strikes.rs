//! The traits that change a strike's dice. Vex has Strength +1 and Dexterity +4.

use super::*;

fn weapon(dice: &str, traits: &[&str]) -> Strike {
    let mut strike = Strike { damage: Some(damage(dice)), ..Strike::named("Weapon") };
    traits.iter().for_each(|text| strike.add_trait(text));
    strike
}

fn dice(vex: &Creature, strike: &Strike, critical: bool) -> String {
    vex.stats().damage(strike, critical).unwrap().at_once().unwrap().compact()
}

#[test]
fn deadly_adds_dice_by_the_striking_rune() {
    let rapier = |rune| Strike { striking: Ranged::new(rune), ..weapon("1d6 p", &["deadly-d8"]) };
    assert_eq!(
        [0, 1, 2, 3].map(|rune| dice(&rogue(), &rapier(rune), true)),
        ["(1d6+1)*2+1d8", "(2d6+1)*2+1d8", "(3d6+1)*2+2d8", "(4d6+1)*2+3d8"]
    );
}

#[test]
fn fatal_changes_only_the_weapons_dice_and_adds_one() {
    let pick = Strike { striking: Ranged::new(1), ..weapon("1d6 p + 1d6 fire", &["Fatal D10"]) };
    assert_eq!(dice(&rogue(), &pick, false), "3d6+1");
    assert_eq!(
        rogue().stats().damage(&pick, true).unwrap(),
        damage("(2d10 + 1) × 2 piercing + (1d6) × 2 fire + 1d10 piercing, critical")
    );
}

#[test]
fn two_hand_changes_the_die_while_it_is_held_so() {
    let mut sword = weapon("1d8 s", &["two-hand-d12", "versatile-p"]);
    assert_eq!((dice(&rogue(), &sword, false), &*sword.notes), ("1d8+1".into(), "versatile p"));
    sword.in_two_hands = true;
    assert_eq!(dice(&rogue(), &sword, false), "1d12+1");
}

#[test]
fn finesse_takes_the_better_attribute_and_its_conditions() {
    let claw = weapon("1d8 s", &["finesse"]);
    let numbers = |vex: Creature| (vex.stats().attack(&claw, 0).total(), dice(&vex, &claw, false));
    assert_eq!(numbers(rogue()), (11, "1d8+1".into()));
    assert_eq!(numbers(with(ConditionName::Enfeebled, 2)), (11, "1d8-1".into()));
    assert_eq!(numbers(with(ConditionName::Clumsy, 4)), (8, "1d8+1".into()));

    let thiefs = Strike { damage_attribute: Some(Dexterity), ..claw.clone() };
    assert_eq!(dice(&with(ConditionName::Clumsy, 1), &thiefs, false), "1d8+3");
}

#[test]
fn a_thrown_attack_uses_dexterity_and_adds_strength_unless_it_splashes() {
    let mut vex = rogue();
    vex.sheet.build.strikes = vec![weapon("1d6 p", &["thrown 20 ft"])];
    let all = vex.stats().strikes();
    let row = |one| format!("{} {}", vex.stats().attack(one, 0).total(), dice(&vex, one, false));
    assert_eq!(all.iter().map(row).collect::<Vec<_>>(), ["8 1d6+1", "11 1d6+1", "11 1d4+1"]);
    assert_eq!(all[2].traits(), ["agile", "finesse", "nonlethal"]);

    let bomb = weapon("1d8 fire + 1 splash fire + 1 persistent fire", &["thrown"]);
    assert_eq!(
        vex.stats().damage(&Strike { ranged: true, ..bomb }, true).unwrap(),
        damage("(1d8) × 2 fire + 1 splash fire + 2 persistent fire, critical")
    );
}

#[test]
fn propulsive_adds_half_of_a_bonus_and_all_of_a_penalty() {
    let bow = Strike { ranged: true, ..weapon("1d8 p", &["propulsive"]) };
    let drawn = [3, 1, -1].map(|strength| {
        let mut vex = rogue();
        vex.sheet.build.set_attribute(Strength, strength);
        dice(&vex, &bow, false)
    });
    assert_eq!(drawn, ["1d8+1", "1d8", "1d8-1"]);
}

#[test]
fn an_effect_adds_to_its_chosen_strikes_while_it_is_on() {
    let melee = ChosenStrikes { kind: Some(StrikeKind::Melee), names: Vec::new() };
    let bonus = NamedModifier::new("", vec![Stat::Damage.into()], ModifierType::Untyped, 2);
    let knife = ChosenStrikes { kind: None, names: vec!["Weapon".into()] };
    let effect = SheetEffect {
        name: "Fury".into(),
        modifiers: vec![NamedModifier { strikes: melee, ..bonus }],
        damage: vec![ExtraDamage { damage: damage("2d6 precision"), strikes: knife }],
        ..SheetEffect::default()
    };
    let mut vex = rogue();
    vex.sheet.build.strikes = vec![weapon("1d4 p", &["thrown"])];
    vex.does(Activity::StartEffect(Box::new(effect)), &[]);
    let all = |vex: &Creature| -> Vec<_> {
        vex.stats().strikes().iter().map(|one| vex.stats().damage(one, false).unwrap()).collect()
    };
    let expected = ["1d4+3 p + 2d6 precision p", "1d4+1 p + 2d6 precision p", "1d4+3 b nonlethal"];
    assert_eq!(all(&vex), expected.map(damage));
    vex.does(Activity::EndEffect("Fury".into()), &[]);
    assert_eq!(all(&vex)[0], damage("1d4 + 1 piercing"));
}

#[test]
fn a_weapons_facts_pass_to_another_wielder_without_its_runes() {
    let known = Strike {
        striking: Ranged::new(1),
        ..weapon("1d8 + 2 piercing + 1d6 fire", &["fatal d12"])
    };
    let bare = Strike::named("weapon");
    let filled = bare.with_facts_of(&known);
    assert_eq!(dice(&rogue(), &filled, true), "(1d12+1)*2+1d12");
}
