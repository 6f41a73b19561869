//! A kineticist's Elemental Blasts, which rules describe and no item holds.

use super::{
    engine::{Engine, RuleElement, Truth, normalised},
    weapon::{Weapon, WeaponKind},
};
use crate::{
    import::{
        draft::Draft,
        published::{BLASTS, KnownBlast},
    },
    rules::{
        Rank,
        character::{Attribute, Stat},
        dice::DamageType,
        words::capitalised,
    },
};

const PATH: &str = "flags.pf2e.kineticist.elementalBlast.";

/// A ranged and a melee blast for each element, whether or not the aura is up.
pub(super) fn weapons(engine: &Engine<'_>, draft: &mut Draft) -> Vec<Weapon> {
    let mut blasts: Vec<Weapon> = Vec::new();
    for rule in engine.offered("ActiveEffectLike") {
        let path = normalised(&engine.text(rule, "path"));
        let Some(element) = path.strip_prefix(PATH) else { continue };
        if engine.test(rule, &[]) == Some(Truth::No) {
            continue;
        }
        match BLASTS.iter().find(|known| known.element == element) {
            Some(_) if blasts.iter().any(|old| old.has(element)) => {}
            Some(known) => {
                let ranged = blast(engine, rule, known);
                let melee =
                    Weapon { name: format!("{} (melee)", ranged.name), range: 0, ..ranged.clone() };
                blasts.extend([ranged, melee]);
            }
            None if engine.holds(rule, &[]) => {
                rule.not_understood(&[Stat::Attack.into(), Stat::Damage.into()], draft)
            }
            None => {}
        }
    }
    blasts
}

/// What the rule states stands, and the rest is as published.
fn blast(engine: &Engine<'_>, rule: &RuleElement<'_>, known: &KnownBlast) -> Weapon {
    let stated = rule.at("value");
    let mut types: Vec<_> = stated.at("damageTypes").texts().filter_map(DamageType::read).collect();
    if types.is_empty() {
        types = known.damage_types.into();
    }
    let mut traits: Vec<_> = [known.element, "impulse", "magical"].map(String::from).into();
    traits.extend(types[1..].iter().map(|other| format!("versatile-{other}")));
    let is_kineticist = engine.has("class:kineticist");
    let as_class = if is_kineticist { engine.values.rank("classDC") } else { Rank::Trained };
    Weapon {
        kind: WeaponKind::Blast,
        id: format!("{}-blast", known.element),
        name: format!("{} Blast", capitalised(known.element)),
        slug: "elemental-blast".into(),
        traits,
        dice: 1,
        sides: stated
            .at("dieFaces")
            .number()
            .filter(|sides| (2..=100).contains(sides))
            .unwrap_or(known.die),
        damage_type: types[0],
        range: stated.at("range").number().filter(|&feet| feet > 0).unwrap_or(known.range),
        attribute: Some(Attribute::Constitution),
        rank: engine.values.rank("kineticist").max(as_class),
        ..Weapon::default()
    }
}
