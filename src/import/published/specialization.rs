//! What training in a group of weapons adds to a critical hit, and in a group of armour resists.

use super::weapons::weapon_dice;
use crate::{
    import::draft::add_damage,
    rules::{
        character::{Amount, ConditionName, Defence, SheetEffect, Strike},
        dice::{DamageCategory, DamagePart, DamageType, Dice, Formula},
    },
};

/// The groups that give a condition until the attacker's next turn.
const CONDITIONS: [(&str, ConditionName); 2] =
    [("spear", ConditionName::Clumsy), ("sword", ConditionName::OffGuard)];
/// The groups whose effect needs a save or a map.
const FOR_THE_TABLE: [(&str, &str); 11] = [
    ("axe", "the weapon’s dice to a foe beside the target, if the roll beats its AC"),
    ("bomb", "the splash reaches 10 feet"),
    ("bow", "pinned to a nearby surface, Immobilized until a DC 10 Athletics check"),
    ("brawling", "Fortitude against class DC, or Slowed 1 to the end of your next turn"),
    ("club", "pushed up to 10 feet"),
    ("firearm", "Fortitude against class DC, or Stunned 1"),
    ("flail", "Reflex against class DC, or Prone"),
    ("hammer", "Fortitude against class DC, or Prone"),
    ("polearm", "moved 5 feet"),
    ("shield", "pushed 5 feet"),
    ("sling", "Fortitude against class DC, or Stunned 1"),
];

/// Gives `strike` the critical specialization of its `group`. What holds only `when` something is
/// so is told, and left to the table.
pub(crate) fn add_critical_specialization(
    strike: &mut Strike,
    group: &str,
    is_grievous: bool,
    when: &str,
) {
    let condition = CONDITIONS.iter().find(|(known, _)| *known == group).map(|&(_, name)| name);
    let words = match (extra_damage(strike, group, is_grievous), condition) {
        (Some(part), _) if when.is_empty() => return add_damage(&mut strike.on_critical, part),
        (Some(part), _) => format!("{part} more"),
        (_, Some(name)) if when.is_empty() => {
            let mut effect = SheetEffect {
                name: "Critical specialization".into(),
                rounds: Amount::new(1),
                ..SheetEffect::default()
            };
            effect.conditions.set(name.into(), 1);
            return strike.critical_hit.effects.push(effect);
        }
        (_, Some(name)) => format!("{name} until your next turn"),
        (None, None) => match FOR_THE_TABLE.iter().find(|(known, _)| *known == group) {
            Some(&(_, words)) => words.into(),
            None => return,
        },
    };
    let when = if when.is_empty() { String::new() } else { format!(" ({when})") };
    let text = &mut strike.critical_hit.text;
    *text = format!("{text} Critical specialization{when}: {words}.").trim().into();
}

fn extra_damage(strike: &Strike, group: &str, is_grievous: bool) -> Option<DamagePart> {
    let bleeding = match group {
        "pick" => {
            let each = if is_grievous { 4 } else { 2 };
            let kind = strike.damage.as_ref()?.parts()[0].kind;
            return Some(DamagePart::new((each * weapon_dice(strike)).into(), kind));
        }
        "crossbow" => Dice::new(1, 8),
        "dart" if is_grievous => Dice::new(2, 6),
        "dart" | "knife" => Dice::new(1, 6),
        _ => return None,
    };
    let formula = Formula::from(bleeding).plus(strike.proficiency.item.get()).ok()?;
    Some(DamagePart { formula, kind: DamageType::Bleed, category: DamageCategory::Persistent })
}

/// The resistance that armour specialization gives in a medium or a heavy suit of `group`.
pub(crate) fn armor_specialization(group: &str, is_heavy: bool, potency: i32) -> Option<Defence> {
    let (to, medium, heavy) = match group {
        "chain" => ("critical hits", 4, 6),
        "composite" => ("piercing", 1, 2),
        "leather" => ("bludgeoning", 1, 2),
        "plate" => ("slashing", 1, 2),
        _ => return None,
    };
    Some(Defence::new(to, potency + if is_heavy { heavy } else { medium }))
}
