//! A kineticist's Elemental Blast.

use crate::rules::dice::DamageType::{self, *};

#[derive(Clone, Copy)]
pub(crate) struct KnownBlast {
    pub(crate) element: &'static str,
    pub(crate) die: i32,
    pub(crate) range: i32,
    /// The kineticist chooses one each time.
    pub(crate) damage_types: &'static [DamageType],
}

const fn blast(
    element: &'static str,
    die: i32,
    range: i32,
    damage_types: &'static [DamageType],
) -> KnownBlast {
    KnownBlast { element, die, range, damage_types }
}

pub(crate) const BLASTS: [KnownBlast; 6] = [
    blast("air", 6, 60, &[Electricity, Slashing]),
    blast("earth", 8, 30, &[Bludgeoning, Piercing]),
    blast("fire", 6, 60, &[Fire]),
    blast("metal", 8, 30, &[Piercing, Slashing]),
    blast("water", 8, 30, &[Bludgeoning, Cold]),
    blast("wood", 8, 30, &[Bludgeoning, Vitality]),
];
