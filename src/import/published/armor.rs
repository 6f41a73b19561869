//! Armour and shields.

use super::plain;
use crate::rules::Skill;

/// The skills that armour hampers.
pub(crate) const HAMPERED: [Skill; 4] =
    [Skill::Acrobatics, Skill::Athletics, Skill::Stealth, Skill::Thievery];
/// What the bulwark trait puts in place of Dexterity, on Reflex saves against damage.
pub(crate) const BULWARK: i32 = 3;

/// The skills that take the check penalty, for a wearer who has the armour's Strength or not.
pub(crate) fn hampered_skills(is_strong: bool, is_flexible: bool, is_noisy: bool) -> Vec<Skill> {
    let is_hampered = |skill: &Skill| match skill {
        Skill::Stealth => !is_strong || is_noisy,
        Skill::Acrobatics | Skill::Athletics => !is_strong && !is_flexible,
        _ => !is_strong,
    };
    HAMPERED.into_iter().filter(is_hampered).collect()
}

pub(crate) struct KnownArmor {
    pub(crate) group: &'static str,
    pub(crate) bonus: i32,
    pub(crate) dex_cap: i32,
    pub(crate) check_penalty: i32,
    /// The modifier that lifts the check penalty.
    pub(crate) strength: i32,
    /// In light items.
    pub(crate) bulk: i32,
    traits: &'static str,
}

/// The group; the bonus, Dexterity cap, check penalty, Strength and Bulk; the traits.
pub(super) const ARMOR: [(&str, &str, [i32; 5], &str); 14] = [
    ("explorersclothing", "cloth", [0, 5, 0, 0, 1], ""),
    ("padded", "cloth", [1, 3, 0, 0, 1], ""),
    ("leather", "leather", [1, 4, -1, 0, 10], ""),
    ("studdedleather", "leather", [2, 3, -1, 1, 10], ""),
    ("chainshirt", "chain", [2, 3, -1, 1, 10], "flexible noisy"),
    ("hide", "leather", [3, 2, -2, 2, 20], ""),
    ("scalemail", "composite", [3, 2, -2, 2, 20], ""),
    ("chainmail", "chain", [4, 1, -2, 3, 20], "flexible noisy"),
    ("breastplate", "plate", [4, 1, -2, 3, 20], ""),
    ("splintmail", "composite", [5, 1, -3, 3, 30], ""),
    ("halfplate", "plate", [5, 1, -3, 3, 30], ""),
    ("fullplate", "plate", [6, 0, -3, 4, 40], "bulwark"),
    ("hellknightplate", "plate", [6, 0, -3, 4, 40], "bulwark"),
    ("oyoroi", "composite", [6, 0, -3, 4, 50], "bulwark"),
];

impl KnownArmor {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = plain(name);
        let (_, group, numbers, traits) =
            ARMOR.into_iter().find(|(known, ..)| *known == name.trim_end_matches("armor"))?;
        let [bonus, dex_cap, check_penalty, strength, bulk] = numbers;
        Some(Self { group, bonus, dex_cap, check_penalty, strength, bulk, traits })
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.traits.contains(name)
    }
}

/// By grade of the reinforcing rune: its name, the Hardness and HP that it adds, and the most
/// that it brings them to, which a sturdy shield of that grade has.
const REINFORCING: [(&str, [i32; 4]); 6] = [
    ("minor", [3, 44, 8, 64]),
    ("lesser", [3, 52, 10, 80]),
    ("moderate", [3, 64, 13, 104]),
    ("greater", [5, 80, 15, 120]),
    ("major", [5, 84, 17, 136]),
    ("supreme", [7, 108, 20, 160]),
];

/// Hardness and HP with a reinforcing rune of `grade`, from 1 to 6, or with none.
pub(crate) fn reinforced(grade: i32, hardness: i32, hp: i32) -> (i32, i32) {
    match usize::try_from(grade - 1).ok().and_then(|index| REINFORCING.get(index)) {
        Some(&(_, [harder, more, hardest, most])) => {
            ((hardness + harder).min(hardest).max(hardness), (hp + more).min(most).max(hp))
        }
        None => (hardness, hp),
    }
}

/// The grade that a name such as `Reinforcing (Lesser)` or `Sturdy Shield (Lesser)` has, or 0.
pub(crate) fn reinforcing_grade(name: &str) -> i32 {
    let name = plain(name);
    let has_one = name.contains("reinforcing") || name.contains("sturdy");
    let index = REINFORCING.iter().position(|(grade, _)| has_one && name.contains(grade));
    index.map_or(0, |index| index as i32 + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KnownShield {
    pub(crate) bonus: i32,
    pub(crate) hardness: i32,
    pub(crate) hp: i32,
}

impl KnownShield {
    pub(crate) const STEEL: Self = Self { bonus: 2, hardness: 5, hp: 20 };

    pub(crate) fn named(name: &str) -> Option<Self> {
        let [bonus, hardness, hp] = match plain(name).replace("shield", "").as_str() {
            "buckler" => [1, 3, 6],
            "wooden" => [2, 3, 12],
            "hide" => [2, 4, 20],
            "steel" | "tower" => return Some(Self::STEEL),
            "fortress" => [3, 6, 24],
            other => {
                let index = usize::try_from(reinforcing_grade(other) - 1).ok()?;
                let [_, _, hardness, hp] = REINFORCING[index].1;
                other.contains("sturdy").then_some([2, hardness, hp])?
            }
        };
        Some(Self { bonus, hardness, hp })
    }
}
