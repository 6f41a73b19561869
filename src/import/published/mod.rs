//! Facts from the published rules that an export leans on and does not hold.

mod armor;
mod creatures;
mod runes;
mod weapons;

pub(super) use self::{
    armor::{BULWARK, HAMPERED, KnownArmor, hampered_skills, known_shield, reinforced},
    creatures::{KnownAnimal, adjustment, complete_rage},
    runes::{add_runes, rune_damage, rune_grade, runes_in_words, without_runes},
    weapons::{KnownWeapon, add_trait, backstabber, weapon_specialization},
};

/// An attribute's modifier under an apex item.
pub(super) fn with_apex(modifier: i32) -> i32 {
    (modifier + 1).max(4)
}

/// A name as the tables are searched by: in lower case, with only its letters and digits.
fn plain(name: &str) -> String {
    name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}
