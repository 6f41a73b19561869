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
    pub(crate) group: &'static str,
    /// Its sides, or 0 for 1 point of damage.
    pub(crate) die: i32,
    pub(crate) damage_type: DamageType,
    /// The increment. A melee weapon has none.
    pub(crate) range: i32,
    /// In light items.
    pub(crate) bulk: i32,
    traits: &'static str,
}

const fn weapon(
    name: &'static str,
    group: &'static str,
    die: i32,
    damage_type: DamageType,
    bulk: i32,
    traits: &'static str,
) -> KnownWeapon {
    KnownWeapon { name, group, die, damage_type, range: 0, bulk, traits }
}

pub(super) const fn unarmed(
    name: &'static str,
    die: i32,
    damage_type: DamageType,
    traits: &'static str,
) -> KnownWeapon {
    weapon(name, "brawling", die, damage_type, 0, traits)
}

impl KnownWeapon {
    pub(crate) const FIST: Self = unarmed("Fist", 4, B, "agile finesse nonlethal");

    const fn range(self, range: i32) -> Self {
        Self { range, ..self }
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let name = plain(name);
        let name = name.trim_start_matches("specialunarmed");
        let name = if name == "khakkara" { "khakkhara" } else { name };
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

/// How many dice the weapon itself rolls, striking included.
pub(super) fn weapon_dice(strike: &Strike) -> i32 {
    let own = strike.damage.as_ref().and_then(|damage| damage.dice().next());
    own.map_or(0, |dice| dice.count as i32 + strike.striking.get())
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

pub(super) const STANCES: [(&str, KnownWeapon); 9] = [
    ("Crane Stance", unarmed("Crane Wing", 6, B, "agile finesse nonlethal")),
    ("Dragon Stance", unarmed("Dragon Tail", 10, B, "backswing nonlethal")),
    ("Gorilla Stance", unarmed("Gorilla Slam", 8, B, "backswing forceful grapple nonlethal")),
    ("Ironblood Stance", unarmed("Iron Sweep", 8, B, "nonlethal parry sweep")),
    ("Mountain Stance", unarmed("Falling Stone", 8, B, "forceful nonlethal")),
    ("Stumbling Stance", unarmed("Stumbling Swing", 8, B, "agile backstabber finesse nonlethal")),
    ("Tiger Stance", unarmed("Tiger Claw", 8, S, "agile finesse nonlethal")),
    ("Wild Winds Initiate", unarmed("Wind Crash", 6, B, "agile nonlethal propulsive").range(30)),
    ("Wolf Stance", unarmed("Wolf Jaw", 8, P, "agile backstabber finesse nonlethal")),
];

pub(super) const WEAPONS: &[KnownWeapon] = &[
    weapon("Bastard Sword", "sword", 8, S, 10, "two-hand-d12"),
    weapon("Battle Axe", "axe", 8, S, 10, "sweep"),
    weapon("Bo Staff", "club", 8, B, 20, "monk parry reach trip"),
    weapon("Clan Dagger", "knife", 4, P, 1, "agile parry versatile-b"),
    weapon("Club", "club", 6, B, 10, "thrown-10"),
    weapon("Dagger", "knife", 4, P, 1, "agile finesse thrown-10 versatile-s"),
    weapon("Dogslicer", "sword", 6, S, 1, "agile backstabber finesse"),
    weapon("Dwarven War Axe", "axe", 8, S, 20, "sweep two-hand-d12"),
    weapon("Elven Curve Blade", "sword", 8, S, 20, "finesse forceful"),
    weapon("Falchion", "sword", 10, S, 20, "forceful sweep"),
    weapon("Fauchard", "polearm", 8, S, 20, "deadly-d8 reach sweep trip"),
    weapon("Filcher's Fork", "spear", 4, P, 1, "agile backstabber deadly-d6 finesse thrown-20"),
    weapon("Flail", "flail", 6, B, 10, "disarm sweep trip"),
    weapon("Gauntlet", "brawling", 4, B, 1, "agile free-hand"),
    weapon("Glaive", "polearm", 8, S, 20, "deadly-d8 forceful reach"),
    weapon("Gnome Flickmace", "flail", 6, B, 10, "reach sweep"),
    weapon("Gnome Hooked Hammer", "hammer", 6, B, 10, "trip two-hand-d10 versatile-p"),
    weapon("Greataxe", "axe", 12, S, 20, "sweep"),
    weapon("Greatclub", "club", 10, B, 20, "backswing shove"),
    weapon("Greatpick", "pick", 10, P, 20, "fatal-d12"),
    weapon("Greatsword", "sword", 12, S, 20, "versatile-p"),
    weapon("Guisarme", "polearm", 10, S, 20, "reach trip"),
    weapon("Halberd", "polearm", 10, P, 20, "reach versatile-s"),
    weapon("Hatchet", "axe", 6, S, 1, "agile sweep thrown-10"),
    weapon("Horsechopper", "polearm", 8, S, 20, "reach trip versatile-p"),
    weapon("Kama", "knife", 6, S, 1, "agile monk trip"),
    weapon("Katana", "sword", 6, S, 10, "deadly-d8 two-hand-d10 versatile-p"),
    weapon("Katar", "knife", 4, P, 1, "agile deadly-d6 monk"),
    weapon("Khakkhara", "club", 6, B, 10, "shove two-hand-d10 versatile-p"),
    weapon("Kukri", "knife", 6, S, 1, "agile finesse trip"),
    weapon("Lance", "spear", 8, P, 20, "deadly-d8 jousting-d6 reach"),
    weapon("Light Hammer", "hammer", 6, B, 1, "agile thrown-20"),
    weapon("Light Mace", "club", 4, B, 1, "agile finesse shove"),
    weapon("Light Pick", "pick", 4, P, 1, "agile fatal-d8"),
    weapon("Longspear", "spear", 8, P, 20, "reach"),
    weapon("Longsword", "sword", 8, S, 10, "versatile-p"),
    weapon("Mace", "club", 6, B, 10, "shove"),
    weapon("Main-gauche", "knife", 4, P, 1, "agile disarm finesse parry versatile-s"),
    weapon("Maul", "hammer", 12, B, 20, "shove"),
    weapon("Morningstar", "club", 6, B, 10, "versatile-p"),
    weapon("Nunchaku", "club", 6, B, 1, "backswing disarm finesse monk"),
    weapon("Orc Knuckle Dagger", "knife", 6, P, 1, "agile disarm"),
    weapon("Orc Necksplitter", "axe", 8, S, 10, "forceful sweep"),
    weapon("Pick", "pick", 6, P, 10, "fatal-d10"),
    weapon("Ranseur", "polearm", 10, P, 20, "disarm reach"),
    weapon("Rapier", "sword", 6, P, 10, "deadly-d8 disarm finesse"),
    weapon("Rhoka Sword", "sword", 8, S, 20, "deadly-d8 two-hand-d10"),
    weapon("Sai", "knife", 4, P, 1, "agile disarm finesse monk versatile-b"),
    weapon("Sap", "club", 6, B, 1, "agile nonlethal"),
    weapon("Sawtooth Saber", "sword", 6, S, 1, "agile finesse twin"),
    weapon("Scimitar", "sword", 6, S, 10, "forceful sweep"),
    weapon("Scythe", "polearm", 10, S, 20, "deadly-d10 trip"),
    weapon("Shield Bash", "shield", 4, B, 0, ""),
    weapon("Shield Boss", "shield", 6, B, 0, ""),
    weapon("Shield Spikes", "shield", 6, P, 0, ""),
    weapon("Shortsword", "sword", 6, P, 1, "agile finesse versatile-s"),
    weapon("Sickle", "knife", 4, S, 1, "agile finesse trip"),
    weapon("Spear", "spear", 6, P, 10, "monk thrown-20"),
    weapon("Spiked Chain", "flail", 8, S, 10, "disarm finesse trip"),
    weapon("Spiked Gauntlet", "brawling", 4, P, 1, "agile free-hand"),
    weapon("Staff", "club", 4, B, 10, "monk two-hand-d8"),
    weapon("Starknife", "knife", 4, P, 1, "agile deadly-d6 finesse thrown-20 versatile-s"),
    weapon("Sword Cane", "sword", 6, P, 10, "agile concealable finesse"),
    weapon("Temple Sword", "sword", 8, S, 10, "monk trip"),
    weapon("Throwing Knife", "knife", 4, P, 1, "agile finesse thrown-20"),
    weapon("Trident", "spear", 8, P, 10, "thrown-20"),
    weapon("Wakizashi", "sword", 4, S, 1, "agile deadly-d8 finesse versatile-p"),
    weapon("War Flail", "flail", 10, B, 20, "disarm sweep trip"),
    weapon("Warhammer", "hammer", 8, B, 10, "shove"),
    weapon("Whip", "flail", 4, S, 10, "disarm finesse nonlethal reach trip"),
    weapon("Arbalest", "crossbow", 10, P, 20, "backstabber reload-1").range(110),
    weapon("Blowgun", "dart", 0, P, 1, "agile nonlethal reload-1").range(20),
    weapon("Composite Longbow", "bow", 8, P, 20, "deadly-d10 propulsive volley-30").range(100),
    weapon("Composite Shortbow", "bow", 6, P, 10, "deadly-d10 propulsive").range(60),
    weapon("Crossbow", "crossbow", 8, P, 10, "reload-1").range(120),
    weapon("Dart", "dart", 4, P, 1, "agile thrown").range(20),
    weapon("Dueling Pistol", "firearm", 6, P, 1, "concealable concussive fatal-d10 reload-1")
        .range(60),
    weapon("Flintlock Musket", "firearm", 6, P, 10, "concussive fatal-d10 reload-1").range(70),
    weapon("Flintlock Pistol", "firearm", 4, P, 10, "concussive fatal-d8 reload-1").range(40),
    weapon("Halfling Sling Staff", "sling", 10, B, 10, "propulsive reload-1").range(80),
    weapon("Hand Crossbow", "crossbow", 6, P, 1, "reload-1").range(60),
    weapon("Heavy Crossbow", "crossbow", 10, P, 20, "reload-2").range(120),
    weapon("Javelin", "dart", 6, P, 1, "thrown").range(30),
    weapon("Longbow", "bow", 8, P, 20, "deadly-d10 volley-30").range(100),
    weapon("Shortbow", "bow", 6, P, 10, "deadly-d10").range(60),
    weapon("Shuriken", "dart", 4, P, 0, "agile monk thrown").range(20),
    weapon("Sling", "sling", 6, B, 1, "propulsive reload-1").range(50),
];
