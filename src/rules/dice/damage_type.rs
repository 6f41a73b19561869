use crate::rules::{Keyword, fold, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum DamageType: "a type of damage" {
        #[default]
        Untyped = "untyped", "untyped";
        Bludgeoning = "bludgeoning", "bludgeoning";
        Piercing = "piercing", "piercing";
        Slashing = "slashing", "slashing";
        Bleed = "bleed", "bleed";
        Acid = "acid", "acid";
        Cold = "cold", "cold";
        Electricity = "electricity", "electricity";
        Fire = "fire", "fire";
        Force = "force", "force";
        Sonic = "sonic", "sonic";
        Vitality = "vitality", "vitality";
        Void = "void", "void";
        Mental = "mental", "mental";
        Poison = "poison", "poison";
        Spirit = "spirit", "spirit";
    }
}

impl DamageType {
    /// Also reads the initials of a weapon table, and the names from before the remaster.
    pub(crate) fn read(word: &str) -> Option<Self> {
        match fold(word).as_str() {
            "b" => Some(Self::Bludgeoning),
            "p" => Some(Self::Piercing),
            "s" => Some(Self::Slashing),
            "bleeding" => Some(Self::Bleed),
            "electric" | "lightning" => Some(Self::Electricity),
            "positive" => Some(Self::Vitality),
            "negative" => Some(Self::Void),
            "good" | "evil" | "lawful" | "chaotic" => Some(Self::Spirit),
            other => Self::parse(other),
        }
    }

    pub(crate) fn is_physical(self) -> bool {
        matches!(self, Self::Bludgeoning | Self::Piercing | Self::Slashing | Self::Bleed)
    }

    pub(crate) fn is_energy(self) -> bool {
        use DamageType::*;
        matches!(self, Acid | Cold | Electricity | Fire | Force | Sonic | Vitality | Void)
    }
}

keywords! {
    /// How a part of some damage arrives, whatever its type.
    #[derive(Default)]
    pub(crate) enum DamageCategory: "a category of damage" {
        #[default]
        Direct = "direct", "direct";
        Precision = "precision", "precision";
        Splash = "splash", "splash";
        Persistent = "persistent", "persistent";
        Healing = "healing", "healing";
    }
}
