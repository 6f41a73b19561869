//! Facts from the published rules that an export leans on and does not hold.

mod armor;
mod armor_runes;
mod blasts;
mod creatures;
mod materials;
mod runes;
mod specialization;
#[cfg(test)]
mod tests;
mod weapons;

pub(super) use self::{
    armor::{
        BULWARK, HAMPERED, KnownArmor, KnownShield, hampered_skills, reinforced, reinforcing_grade,
    },
    armor_runes::{add_armor_runes, strength_for_runes},
    blasts::{BLASTS, KnownBlast},
    creatures::{KnownAnimal, complete_rage},
    materials::Material,
    runes::{add_rune_trait, add_runes, rune_damage, rune_grade, runes_in_words, without_runes},
    specialization::{add_critical_specialization, armor_specialization},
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
