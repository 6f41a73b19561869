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
    pub(crate) bonus: i32,
    pub(crate) dex_cap: i32,
    pub(crate) check_penalty: i32,
    /// The modifier that lifts the check penalty.
    pub(crate) strength: i32,
    /// In light items.
    pub(crate) bulk: i32,
    traits: &'static str,
}

/// Bonus, Dexterity cap, check penalty, Strength and Bulk, then traits.
const ARMOR: [(&str, [i32; 5], &str); 14] = [
    ("explorersclothing", [0, 5, 0, 0, 1], ""),
    ("padded", [1, 3, 0, 0, 1], ""),
    ("leather", [1, 4, -1, 0, 10], ""),
    ("studdedleather", [2, 3, -1, 1, 10], ""),
    ("chainshirt", [2, 3, -1, 1, 10], "flexible noisy"),
    ("hide", [3, 2, -2, 2, 20], ""),
    ("scalemail", [3, 2, -2, 2, 20], ""),
    ("chainmail", [4, 1, -2, 3, 20], "flexible noisy"),
    ("breastplate", [4, 1, -2, 3, 20], ""),
    ("splintmail", [5, 1, -3, 3, 30], ""),
    ("halfplate", [5, 1, -3, 3, 30], ""),
    ("fullplate", [6, 0, -3, 4, 40], "bulwark"),
    ("hellknightplate", [6, 0, -3, 4, 40], "bulwark"),
    ("oyoroi", [6, 0, -3, 4, 50], "bulwark"),
];

impl KnownArmor {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = plain(name);
        let (_, numbers, traits) =
            ARMOR.into_iter().find(|(known, ..)| *known == name.trim_end_matches("armor"))?;
        let [bonus, dex_cap, check_penalty, strength, bulk] = numbers;
        Some(Self { bonus, dex_cap, check_penalty, strength, bulk, traits })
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

/// The bonus to AC, Hardness and HP of a shield with these runes.
pub(crate) fn known_shield<'a>(
    name: &str,
    runes: impl IntoIterator<Item = &'a str>,
) -> Option<[i32; 3]> {
    let grade = |name: &str| REINFORCING.iter().position(|(grade, _)| name.contains(grade));
    let [bonus, hardness, hp] = match plain(name).replace("shield", "").as_str() {
        "buckler" => [1, 3, 6],
        "wooden" => [2, 3, 12],
        "hide" => [2, 4, 20],
        "steel" | "tower" => [2, 5, 20],
        "fortress" => [3, 6, 24],
        sturdy if sturdy.contains("sturdy") => {
            let [_, _, hardness, hp] = REINFORCING[grade(sturdy)?].1;
            [2, hardness, hp]
        }
        _ => return None,
    };
    let rune = runes
        .into_iter()
        .map(plain)
        .filter(|rune| rune.contains("reinforcing"))
        .find_map(|rune| grade(&rune));
    let (hardness, hp) = reinforced(rune.map_or(0, |index| index as i32 + 1), hardness, hp);
    Some([bonus, hardness, hp])
}
