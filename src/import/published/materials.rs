//! Precious materials. One that is not known to leave a number alone marks it.

use super::plain;
use crate::{
    import::draft::Draft,
    rules::{
        ModifierType,
        character::{NamedModifier, Stat, Strike},
    },
};

const GRADES: [&str; 3] = ["low", "standard", "high"];
const OLD_NAMES: [(&str, &str); 2] = [("mithral", "dawnsilver"), ("darkwood", "duskwood")];

/// The Hardness of a shield and of a buckler at each grade. Their HP are four times that.
const SHIELDS: [(&str, [i32; 3], [i32; 3]); 6] = [
    ("adamantine", [0, 10, 13], [0, 8, 11]),
    ("cold iron", [5, 7, 10], [3, 5, 8]),
    ("dawnsilver", [0, 5, 8], [0, 3, 6]),
    ("duskwood", [0, 5, 8], [0, 3, 5]),
    ("orichalcum", [0, 0, 16], [0, 0, 14]),
    ("silver", [3, 5, 8], [1, 3, 6]),
];
/// As weapons, these and the above matter only to the target's defences.
const OTHER_PLAIN_WEAPONS: [&str; 5] =
    ["djezet", "keep stone", "noqual", "peachwood", "sovereign steel"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Material {
    /// Such as `cold iron`.
    pub(crate) name: String,
    grade: Option<usize>,
}

impl Material {
    /// From words such as `Cold Iron (Low-Grade)` or `coldIron high`. `None` if they name none.
    pub(crate) fn read(words: &str) -> Option<Self> {
        let words = words.to_lowercase();
        let words: Vec<_> = words.split(|letter: char| !letter.is_alphabetic()).collect();
        let grade = GRADES.iter().position(|grade| words.contains(grade));
        let is_name = |word: &&str| !["", "grade"].contains(word) && !GRADES.contains(word);
        let name = words.into_iter().filter(is_name).collect::<Vec<_>>().join(" ");
        let renamed = OLD_NAMES.iter().find(|(old, _)| *old == name).map(|(_, new)| *new);
        let known = || Self::plain_weapons().find(|known| plain(known) == plain(&name));
        let name = renamed.or_else(known).map_or_else(|| name.clone(), String::from);
        (!name.is_empty()).then_some(Self { name, grade })
    }

    fn plain_weapons() -> impl Iterator<Item = &'static str> {
        SHIELDS.iter().map(|row| row.0).chain(OTHER_PLAIN_WEAPONS)
    }

    /// Such armour needs 1 less Strength, and slows its wearer by 5 feet less.
    pub(crate) fn is_light(&self) -> bool {
        ["dawnsilver", "duskwood"].contains(&self.name.as_str())
    }

    /// The Hardness and HP of a shield made of it.
    pub(crate) fn shield(&self, is_buckler: bool) -> Option<(i32, i32)> {
        let (_, shield, buckler) = SHIELDS.iter().find(|row| row.0 == self.name)?;
        let hardness = if is_buckler { buckler } else { shield }[self.grade?];
        (hardness > 0).then_some((hardness, 4 * hardness))
    }

    pub(crate) fn add_to_strike(&self, strike: &mut Strike, draft: &mut Draft) {
        if !strike.all_traits().has(&self.name) {
            strike.add_trait(&self.name);
        }
        if !Self::plain_weapons().any(|known| known == self.name) {
            let reason = format!("The {} in {} is not counted", self.name, strike.name);
            draft.doubt_about(&reason, &[Stat::Damage.into()]);
        }
    }

    /// What a `suit` of it does, apart from being light.
    pub(crate) fn add_to_wearer(&self, suit: &str, draft: &mut Draft) {
        if self.name == "orichalcum" {
            let to = vec![Stat::Initiative.into()];
            let foresight = NamedModifier::new("Orichalcum", to, ModifierType::Circumstance, 1);
            draft.sheet.build.modifiers.push(foresight);
        } else if !SHIELDS.iter().any(|row| row.0 == self.name) {
            let reason = format!("The {} in {suit} is not counted", self.name);
            draft.doubt_about(&reason, &[Stat::Ac.into(), Stat::Saves.into()]);
        }
    }
}
