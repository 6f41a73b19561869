//! The common weapons and unarmed attacks.

use super::plain;
use crate::rules::{
    Rank,
    character::Strike,
    dice::DamageType::{self, Bludgeoning as B, Piercing as P, Slashing as S},
};

#[derive(Clone, Copy)]
pub(crate) struct KnownWeapon {
    pub(crate) name: &'static str,
    /// Its sides, or 0 for 1 point of damage.
    pub(crate) die: i32,
    pub(crate) damage_type: DamageType,
    /// The increment. A melee weapon has none.
    pub(crate) range: i32,
    /// In light items.
    pub(crate) bulk: i32,
    traits: &'static str,
}

pub(super) const fn weapon(
    name: &'static str,
    die: i32,
    damage_type: DamageType,
    bulk: i32,
    traits: &'static str,
) -> KnownWeapon {
    KnownWeapon { name, die, damage_type, range: 0, bulk, traits }
}

impl KnownWeapon {
    pub(crate) const FIST: Self = weapon("Fist", 4, B, 0, "agile finesse nonlethal");

    const fn range(self, range: i32) -> Self {
        Self { range, ..self }
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let name = plain(name);
        let name = name.trim_start_matches("specialunarmed");
        let stances = STANCES.iter().map(|(_, attack)| attack);
        WEAPONS.iter().chain(stances).chain([&Self::FIST]).find(|known| plain(known.name) == name)
    }

    /// The attack that a monk's stance gives.
    pub(crate) fn of_stance(feat: &str) -> Option<&'static Self> {
        let feat = plain(feat);
        STANCES.iter().find(|(stance, _)| plain(stance) == feat).map(|(_, attack)| attack)
    }

    pub(crate) fn traits(&self) -> impl Iterator<Item = &'static str> {
        self.traits.split_whitespace()
    }
}

/// Adds a trait in any spelling. Fatal aim is fatal in two hands, which `may_aim` allows.
pub(crate) fn add_trait(strike: &mut Strike, name: &str, may_aim: bool) {
    let name = name.to_lowercase().replace(['-', '_'], " ");
    let with_dice = ["fatal aim", "fatal", "deadly"]
        .into_iter()
        .find_map(|word| Some((word, plain(name.strip_prefix(word)?))));
    match with_dice {
        Some((word, dice)) if may_aim || word != "fatal aim" => {
            let prefix = if dice.contains('d') { "" } else { "d" };
            strike.add_trait(&format!("{} {prefix}{dice}", word.trim_end_matches(" aim")));
        }
        // These say how it is held or made, and nothing that a roll needs.
        _ if ["unarmed", "alchemical", "consumable", "infused", "invested"]
            .contains(&name.as_str()) => {}
        _ => strike.add_trait(&name),
    }
}

/// The damage that the feature adds to a weapon of this `rank`.
pub(crate) fn weapon_specialization(rank: Rank, is_greater: bool) -> i32 {
    match rank {
        Rank::Untrained | Rank::Trained => 0,
        _ if is_greater => 2 * rank as i32,
        _ => rank as i32,
    }
}

/// The precision damage that a backstabber weapon deals to an off-guard target.
pub(crate) fn backstabber(potency: i32) -> i32 {
    if potency >= 3 { 2 } else { 1 }
}

const STANCES: [(&str, KnownWeapon); 9] = [
    ("Crane Stance", weapon("Crane Wing", 6, B, 0, "agile finesse nonlethal")),
    ("Dragon Stance", weapon("Dragon Tail", 10, B, 0, "backswing nonlethal")),
    ("Gorilla Stance", weapon("Gorilla Slam", 8, B, 0, "backswing forceful grapple nonlethal")),
    ("Ironblood Stance", weapon("Iron Sweep", 8, B, 0, "nonlethal parry sweep")),
    ("Mountain Stance", weapon("Falling Stone", 8, B, 0, "forceful nonlethal")),
    ("Stumbling Stance", weapon("Stumbling Swing", 8, B, 0, "agile backstabber finesse nonlethal")),
    ("Tiger Stance", weapon("Tiger Claw", 8, S, 0, "agile finesse nonlethal")),
    ("Wild Winds Initiate", weapon("Wind Crash", 6, B, 0, "agile nonlethal propulsive").range(30)),
    ("Wolf Stance", weapon("Wolf Jaw", 8, P, 0, "agile backstabber finesse nonlethal")),
];

const WEAPONS: &[KnownWeapon] = &[
    weapon("Bastard Sword", 8, S, 10, "two-hand-d12"),
    weapon("Battle Axe", 8, S, 10, "sweep"),
    weapon("Bo Staff", 8, B, 20, "monk parry reach trip"),
    weapon("Clan Dagger", 4, P, 1, "agile parry versatile-b"),
    weapon("Club", 6, B, 10, "thrown-10"),
    weapon("Dagger", 4, P, 1, "agile finesse thrown-10 versatile-s"),
    weapon("Dogslicer", 6, S, 1, "agile backstabber finesse"),
    weapon("Dwarven War Axe", 8, S, 20, "sweep two-hand-d12"),
    weapon("Elven Curve Blade", 8, S, 20, "finesse forceful"),
    weapon("Falchion", 10, S, 20, "forceful sweep"),
    weapon("Fauchard", 8, S, 20, "deadly-d8 reach sweep trip"),
    weapon("Filcher's Fork", 4, P, 1, "agile backstabber deadly-d6 finesse thrown-20"),
    weapon("Flail", 6, B, 10, "disarm sweep trip"),
    weapon("Gauntlet", 4, B, 1, "agile free-hand"),
    weapon("Glaive", 8, S, 20, "deadly-d8 forceful reach"),
    weapon("Gnome Flickmace", 6, B, 10, "reach sweep"),
    weapon("Gnome Hooked Hammer", 6, B, 10, "trip two-hand-d10 versatile-p"),
    weapon("Greataxe", 12, S, 20, "sweep"),
    weapon("Greatclub", 10, B, 20, "backswing shove"),
    weapon("Greatpick", 10, P, 20, "fatal-d12"),
    weapon("Greatsword", 12, S, 20, "versatile-p"),
    weapon("Guisarme", 10, S, 20, "reach trip"),
    weapon("Halberd", 10, P, 20, "reach versatile-s"),
    weapon("Hatchet", 6, S, 1, "agile sweep thrown-10"),
    weapon("Horsechopper", 8, S, 20, "reach trip versatile-p"),
    weapon("Kama", 6, S, 1, "agile monk trip"),
    weapon("Katana", 6, S, 10, "deadly-d8 two-hand-d10 versatile-p"),
    weapon("Katar", 4, P, 1, "agile deadly-d6 monk"),
    weapon("Khakkara", 6, B, 10, "shove two-hand-d10 versatile-p"),
    weapon("Kukri", 6, S, 1, "agile finesse trip"),
    weapon("Lance", 8, P, 20, "deadly-d8 jousting-d6 reach"),
    weapon("Light Hammer", 6, B, 1, "agile thrown-20"),
    weapon("Light Mace", 4, B, 1, "agile finesse shove"),
    weapon("Light Pick", 4, P, 1, "agile fatal-d8"),
    weapon("Longspear", 8, P, 20, "reach"),
    weapon("Longsword", 8, S, 10, "versatile-p"),
    weapon("Mace", 6, B, 10, "shove"),
    weapon("Main-gauche", 4, P, 1, "agile disarm finesse parry versatile-s"),
    weapon("Maul", 12, B, 20, "shove"),
    weapon("Morningstar", 6, B, 10, "versatile-p"),
    weapon("Nunchaku", 6, B, 1, "backswing disarm finesse monk"),
    weapon("Orc Knuckle Dagger", 6, P, 1, "agile disarm"),
    weapon("Orc Necksplitter", 8, S, 10, "forceful sweep"),
    weapon("Pick", 6, P, 10, "fatal-d10"),
    weapon("Ranseur", 10, P, 20, "disarm reach"),
    weapon("Rapier", 6, P, 10, "deadly-d8 disarm finesse"),
    weapon("Rhoka Sword", 8, S, 20, "deadly-d8 two-hand-d10"),
    weapon("Sai", 4, P, 1, "agile disarm finesse monk versatile-b"),
    weapon("Sap", 6, B, 1, "agile nonlethal"),
    weapon("Sawtooth Saber", 6, S, 1, "agile finesse twin"),
    weapon("Scimitar", 6, S, 10, "forceful sweep"),
    weapon("Scythe", 10, S, 20, "deadly-d10 trip"),
    weapon("Shield Bash", 4, B, 0, ""),
    weapon("Shield Boss", 6, B, 0, ""),
    weapon("Shield Spikes", 6, P, 0, ""),
    weapon("Shortsword", 6, P, 1, "agile finesse versatile-s"),
    weapon("Sickle", 4, S, 1, "agile finesse trip"),
    weapon("Spear", 6, P, 10, "thrown-20"),
    weapon("Spiked Chain", 8, S, 10, "disarm finesse trip"),
    weapon("Spiked Gauntlet", 4, P, 1, "agile free-hand"),
    weapon("Staff", 4, B, 10, "two-hand-d8"),
    weapon("Starknife", 4, P, 1, "agile deadly-d6 finesse thrown-20 versatile-s"),
    weapon("Sword Cane", 6, P, 10, "agile concealable finesse"),
    weapon("Temple Sword", 8, S, 10, "monk trip"),
    weapon("Throwing Knife", 4, P, 1, "agile finesse thrown-20"),
    weapon("Trident", 8, P, 10, "thrown-20"),
    weapon("Wakizashi", 4, S, 1, "agile deadly-d8 finesse versatile-p"),
    weapon("War Flail", 10, B, 20, "disarm sweep trip"),
    weapon("Warhammer", 8, B, 10, "shove"),
    weapon("Whip", 4, S, 10, "disarm finesse nonlethal reach trip"),
    weapon("Arbalest", 10, P, 20, "backstabber reload-1").range(110),
    weapon("Blowgun", 0, P, 1, "agile nonlethal reload-1").range(20),
    weapon("Composite Longbow", 8, P, 20, "deadly-d10 propulsive volley-30").range(100),
    weapon("Composite Shortbow", 6, P, 10, "deadly-d10 propulsive").range(60),
    weapon("Crossbow", 8, P, 10, "reload-1").range(120),
    weapon("Dart", 4, P, 1, "agile thrown").range(20),
    weapon("Dueling Pistol", 6, P, 1, "concussive fatal-d10 reload-1").range(60),
    weapon("Flintlock Musket", 6, P, 10, "concussive fatal-d10 reload-1").range(70),
    weapon("Flintlock Pistol", 4, P, 10, "concussive fatal-d8 reload-1").range(40),
    weapon("Halfling Sling Staff", 10, B, 10, "propulsive reload-1").range(80),
    weapon("Hand Crossbow", 6, P, 1, "reload-1").range(60),
    weapon("Heavy Crossbow", 10, P, 20, "reload-2").range(120),
    weapon("Javelin", 6, P, 1, "thrown").range(30),
    weapon("Longbow", 8, P, 20, "deadly-d10 volley-30").range(100),
    weapon("Shortbow", 6, P, 10, "deadly-d10").range(60),
    weapon("Shuriken", 4, P, 0, "agile monk thrown").range(20),
    weapon("Sling", 6, B, 1, "propulsive reload-1").range(50),
];
