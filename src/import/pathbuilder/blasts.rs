//! A kineticist's Elemental Blasts, of which the file names only the elements.

use super::feats::has;
use crate::{
    import::{
        Node,
        draft::Draft,
        published::{BLASTS, KnownBlast},
    },
    rules::{
        ModifierType, Ranged, Rank,
        character::{Attribute, ChosenStrikes, NamedModifier, Proficiency, Stat, Strike},
        dice::{Damage, Dice},
        words::capitalised,
    },
};

pub(super) fn read(file: Node<'_>, draft: &mut Draft) {
    let is_kineticist = draft.sheet.build.class.contains("Kineticist");
    if !is_kineticist && !has(draft, "Kineticist Dedication") {
        return;
    }
    let rank = if is_kineticist { draft.sheet.build.class_dc.rank } else { Rank::Trained };
    let dice = if is_kineticist { 1 + (draft.level - 1) / 4 } else { 1 + improvements(file) };
    let proficiency = Proficiency { item: Ranged::new(attenuator(file)), ..Proficiency::of(rank) };
    let mut names = Vec::new();
    for known in BLASTS {
        if has_element(draft, known.element) {
            let blasts = [true, false].map(|is_ranged| blast(&known, dice, proficiency, is_ranged));
            names.extend(blasts.iter().map(|blast| blast.name.clone()));
            draft.sheet.build.strikes.extend(blasts);
        }
    }
    if names.is_empty() {
        let text =
            "The file names no kinetic element. Add Elemental Blast as a strike, under Edit.";
        return draft.doubt(text, []);
    }
    if !is_kineticist && has(draft, "Expert Kinetic Control") {
        draft.doubt("Expert Kinetic Control is not counted in the blasts.", [Stat::Attack.into()]);
    }
    let constitution = draft.attribute(Attribute::Constitution);
    let bonus =
        NamedModifier::new("", vec![Stat::Damage.into()], ModifierType::Status, constitution);
    let strikes = ChosenStrikes { kind: None, names };
    draft.effect("Two-action blast", false).modifiers.push(NamedModifier { strikes, ..bonus });
}

/// Whether a feature is `Fire`, `Fire Gate`, `Kinetic Element (Fire)` or the like.
fn has_element(draft: &Draft, element: &str) -> bool {
    draft.sheet.build.feats.iter().any(|feat| {
        let feat = feat.name.to_lowercase();
        let has =
            |word: &str| feat.split(|letter: char| !letter.is_alphabetic()).any(|one| one == word);
        feat == element || (has(element) && ["gate", "element", "kineticist"].into_iter().any(has))
    })
}

fn improvements(file: Node<'_>) -> i32 {
    let taken = file.at("feats").items().filter(|row| row.cell(0).is("Improved Elemental Blast"));
    taken.take(3).count() as i32
}

/// The item bonus to impulse attacks.
fn attenuator(file: Node<'_>) -> i32 {
    let gear = file.at("equipment").items().map(|row| row.cell(0).text());
    let bonus = |name: &str| if name.contains("Major") { 2 } else { 1 };
    gear.filter(|name| name.contains("Gate Attenuator")).map(bonus).max().unwrap_or(0)
}

fn blast(known: &KnownBlast, dice: i32, proficiency: Proficiency, is_ranged: bool) -> Strike {
    let form = if is_ranged { "" } else { " (melee)" };
    let dice = Dice::new(dice as usize, known.die);
    let mut strike = Strike {
        name: format!("{} Blast{form}", capitalised(known.element)),
        attribute: Attribute::Constitution,
        proficiency,
        damage: Some(Damage::of(dice.into(), known.damage_types[0])),
        strength_damage: !is_ranged,
        ranged: is_ranged,
        ..Strike::default()
    };
    strike.imported_as = strike.name.clone();
    [known.element, "impulse", "magical"].into_iter().for_each(|name| strike.add_trait(name));
    for other in &known.damage_types[1..] {
        strike.add_trait(&format!("versatile {other}"));
    }
    if is_ranged {
        strike.add_trait(&format!("range {} ft", known.range));
    }
    strike
}
