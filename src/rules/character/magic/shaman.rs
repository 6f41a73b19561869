//! What a shaman keeps on the sheet.

use serde::{Deserialize, Serialize};

use crate::rules::{Skill, Traits, is_default, keywords};

keywords! {
    pub(crate) enum Element: "an element" {
        Water = "water", "Water";
        Air = "air", "Air";
        Fire = "fire", "Fire";
        Earth = "earth", "Earth";
        Ice = "ice", "Ice";
        Lightning = "lightning", "Lightning";
        Leaf = "leaf", "Leaf";
        Blood = "blood", "Blood";
    }
}

impl Element {
    /// The first that a spell's traits fit.
    pub(crate) fn of_traits(traits: &Traits) -> Option<Self> {
        const BY_TRAIT: [(Element, &[&str]); 8] = [
            (Element::Water, &["water"]),
            (Element::Ice, &["cold"]),
            (Element::Fire, &["fire"]),
            (Element::Lightning, &["electricity"]),
            (Element::Earth, &["earth", "metal", "acid"]),
            (Element::Air, &["air", "sonic"]),
            (Element::Leaf, &["plant", "wood", "fungus", "poison"]),
            (
                Element::Blood,
                &[
                    "healing",
                    "vitality",
                    "positive",
                    "void",
                    "negative",
                    "emotion",
                    "morph",
                    "polymorph",
                ],
            ),
        ];
        let fitting =
            BY_TRAIT.into_iter().find(|(_, names)| names.iter().any(|name| traits.has(name)));
        fitting.map(|(element, _)| element)
    }

    pub(crate) const PAIRS: [[Self; 2]; 4] = [
        [Self::Water, Self::Air],
        [Self::Fire, Self::Earth],
        [Self::Ice, Self::Lightning],
        [Self::Leaf, Self::Blood],
    ];

    pub(crate) fn opposite(self) -> Self {
        Self::PAIRS[self as usize / 2][1 - self as usize % 2]
    }
}

keywords! {
    pub(crate) enum CircleName: "a Circle" {
        BloodAndBone = "blood_and_bone", "Blood and Bone";
        SunAndMoon = "sun_and_moon", "Sun and Moon";
        FangAndFur = "fang_and_fur", "Fang and Fur";
        RockAndRoot = "rock_and_root", "Rock and Root";
        TideAndTempest = "tide_and_tempest", "Tide and Tempest";
        WebAndWhim = "web_and_whim", "Web and Whim";
        FrostAndFlame = "frost_and_flame", "Frost and Flame";
        DustAndDestiny = "dust_and_destiny", "Dust and Destiny";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shaman {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) circle: Option<CircleName>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) gifts: Gifts,
}

/// What a Circle adds to a sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Gifts {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) skill: Option<Skill>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) feat: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spell: Option<String>,
}

impl Gifts {
    pub(crate) fn names(&self) -> Vec<String> {
        let skill = self.skill.map(|skill| format!("training in {skill}"));
        skill.into_iter().chain(self.feat.clone()).chain(self.spell.clone()).collect()
    }
}
