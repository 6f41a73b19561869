//! Animal companions, and Rage.

use super::{
    plain,
    weapons::{KnownWeapon, unarmed},
};
use crate::{
    import::draft::Draft,
    rules::{
        Skill::{self, Intimidation, Stealth, Survival},
        character::{Amount, Attribute},
        dice::DamageType::{Bludgeoning as B, Piercing as P, Slashing as S},
    },
};

/// Gives a Rage effect its duration and temporary HP, which no export holds with its damage.
pub(crate) fn complete_rage(draft: &mut Draft) {
    let temporary = draft.level + draft.attribute(Attribute::Constitution);
    if let Some(rage) = draft.sheet.build.effects.iter_mut().find(|effect| effect.name == "Rage") {
        (rage.rounds, rage.temporary_hp) = (Amount::new(10), Amount::new(temporary));
    }
}

/// A young animal companion.
pub(crate) struct KnownAnimal {
    name: &'static str,
    /// Strength, Dexterity, Constitution, Intelligence, Wisdom and Charisma.
    pub(crate) attributes: [i32; 6],
    pub(crate) hp: i32,
    pub(crate) skill: Skill,
    pub(crate) speed: i32,
    pub(crate) attacks: &'static [KnownWeapon],
}

impl KnownAnimal {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        ANIMALS.iter().find(|known| known.name == plain(name))
    }

    /// Such as `fly 60 feet`, or blank.
    pub(crate) fn other_speeds(&self) -> &'static str {
        match self.name {
            "badger" => "burrow 10 feet, climb 10 feet",
            "bird" => "fly 60 feet",
            "snake" => "climb 20 feet, swim 20 feet",
            _ => "",
        }
    }
}

const JAWS_AND_CLAW: &[KnownWeapon] = &[unarmed("Jaws", 8, P, ""), unarmed("Claw", 6, S, "agile")];
const QUICK_JAWS: &[KnownWeapon] = &[unarmed("Jaws", 8, P, "finesse")];
const BIRD: &[KnownWeapon] =
    &[unarmed("Jaws", 6, P, "finesse"), unarmed("Talon", 4, S, "agile finesse")];
const CAT: &[KnownWeapon] =
    &[unarmed("Jaws", 6, P, "finesse"), unarmed("Claw", 4, S, "agile finesse")];
const RAPTOR: &[KnownWeapon] =
    &[unarmed("Jaws", 8, P, "finesse"), unarmed("Talon", 6, S, "agile finesse")];
const HOOF: &[KnownWeapon] = &[unarmed("Hoof", 6, B, "agile")];

const fn animal(
    name: &'static str,
    attributes: [i32; 6],
    hp: i32,
    skill: Skill,
    speed: i32,
    attacks: &'static [KnownWeapon],
) -> KnownAnimal {
    KnownAnimal { name, attributes, hp, skill, speed, attacks }
}

const ANIMALS: [KnownAnimal; 8] = [
    animal("badger", [2, 2, 2, -4, 2, 0], 8, Survival, 25, JAWS_AND_CLAW),
    animal("bear", [3, 2, 2, -4, 1, 0], 8, Intimidation, 35, JAWS_AND_CLAW),
    animal("bird", [2, 3, 1, -4, 2, 0], 4, Stealth, 10, BIRD),
    animal("cat", [2, 3, 1, -4, 2, 0], 4, Stealth, 35, CAT),
    animal("dromaeosaur", [2, 3, 2, -4, 1, 0], 6, Stealth, 50, RAPTOR),
    animal("horse", [3, 2, 2, -4, 1, 0], 8, Survival, 40, HOOF),
    animal("snake", [3, 3, 1, -4, 1, 0], 6, Stealth, 20, QUICK_JAWS),
    animal("wolf", [2, 3, 2, -4, 1, 0], 6, Survival, 40, QUICK_JAWS),
];
