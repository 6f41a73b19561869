//! The property runes of armour. One that is not known marks what it could change.

use super::runes::name_and_grade;
use crate::{
    import::draft::Draft,
    rules::{
        Check, ModifierType, Ranged, Skill,
        character::{Defence, NamedModifier, Scope, Stat},
        dice::DamageType,
        words::capitalised,
    },
};

/// Each must be activated, or acts on something other than a number of the sheet.
const WITHOUT_NUMBERS: &str = "advancing aimaiding bitter cavernsheart deathless dread \
    energyadaptive ethereal glamered gliding immovable implacable invisibility magnetizing malleable \
    misleading portable quenching raiment ready sinisterknight sizechanging spellwatch stanching \
    swallowspike winged";

/// How much more Strength it takes to wear armour with these runes.
pub(crate) fn strength_for_runes(runes: &[String]) -> i32 {
    runes.iter().any(|rune| name_and_grade(rune).0 == "fortification").into()
}

pub(crate) fn add_armor_runes(suit: &str, runes: &[String], draft: &mut Draft) {
    for rune in runes {
        let (name, grade) = name_and_grade(rune);
        let step = grade as i32 + 1;
        let mut offer = |to: Scope, kind, value, when: &str| {
            let modifier = NamedModifier::new(&capitalised(&name), vec![to], kind, value);
            let switch = NamedModifier { off: true, when: when.into(), ..modifier };
            draft.sheet.build.modifiers.push(switch);
        };
        match name.as_str() {
            "antimagic" => offer(Stat::Saves.into(), ModifierType::Status, 1, "against magic"),
            "slick" => {
                let acrobatics = Check::Skill(Skill::Acrobatics).into();
                offer(acrobatics, ModifierType::Item, step, "to Escape or Squeeze");
            }
            "shadow" => draft.item_bonus(Check::Skill(Skill::Stealth), step),
            "assisting" => {
                let bonus = &mut draft.sheet.build.bulk_bonus;
                *bonus = Ranged::new(bonus.get() + 1);
            }
            "fortification" => {}
            _ if WITHOUT_NUMBERS.split_whitespace().any(|known| known == name) => {}
            _ => match resisted(&name) {
                Some(kind) => draft.add_resistance(Defence::new(kind.to_string(), 5 * step)),
                None => draft.doubt_about(
                    &format!("The {} rune on {suit} is not counted", rune.replace('-', " ")),
                    &[Stat::Ac.into(), Stat::Saves.into()],
                ),
            },
        }
    }
}

/// The type in a name such as `fireresistant` or `energyresistantfire`.
fn resisted(name: &str) -> Option<DamageType> {
    let (before, after) = name.split_once("resistant").or(name.split_once("absorbing"))?;
    DamageType::read(before).or(DamageType::read(after))
}
