//! Pathbuilder 2e's JSON export, from its oldest form to its newest.

mod armor;
mod blasts;
mod companions;
mod defences;
mod export;
mod extra_damage;
mod feats;
mod lists;
mod spells;
mod strikes;

use self::export::{proficiency, text};
use super::{
    ImportError, Node,
    draft::{Draft, lore, modifier_of_score},
    node::squeezed,
};
use crate::rules::{
    Check, Keyword, Level, ModifierType, Ranged,
    casting::System,
    character::{Attribute, NamedModifier, Proficiency, Scope, Stat},
    circus::Kind,
    words::{Signed, list},
};

pub(super) fn read(file: Node<'_>) -> Result<Draft, ImportError> {
    let level = Level::checked(file.required("level")?)
        .ok_or(ImportError::Missing { path: "level".into(), expected: "a level from 1 to 20" })?;
    let mut draft = Draft::new("Pathbuilder", text(file.at("name")), Kind::Pc, level.get());
    draft.system = System::of_class(text(file.at("class")));
    draft.sheet.casting.systems.extend(System::of_class(text(file.at("dualClass"))));
    draft.sheet.hero_points = Ranged::new(1);
    draft.sheet.build.xp = Ranged::new(file.at("xp").or_zero());
    read_basics(file, &mut draft)?;
    read_proficiencies(file, &mut draft)?;
    read_bonuses(file, &mut draft);
    lists::read(file, &mut draft);
    defences::find_cursed_weakness(&mut draft);
    armor::read(file, &mut draft);
    let weapons = strikes::read(file, &mut draft);
    blasts::read(file, &mut draft);
    feats::apply(&mut draft);
    extra_damage::apply(&weapons, &mut draft);
    companions::read(file, &mut draft);
    spells::read(file, &mut draft);
    Ok(draft)
}

fn read_basics(file: Node<'_>, draft: &mut Draft) -> Result<(), ImportError> {
    let build = &mut draft.sheet.build;
    build.ancestry = text(file.at("ancestry")).into();
    build.class = match (text(file.at("class")), text(file.at("dualClass"))) {
        (class, "") => class.into(),
        (class, second) => format!("{class} / {second}"),
    };
    for class in [file.at("class"), file.at("dualClass")] {
        draft.doubt_misspelt_class(text(class));
    }
    for &attribute in Attribute::ALL {
        let score = file.required(&format!("abilities.{}", attribute.key()))?;
        draft.set_attribute(attribute, modifier_of_score(score));
    }
    let sum = |one, other| Ok::<_, ImportError>(file.optional(one)? + file.optional(other)?);
    draft.set_hit_points(
        sum("attributes.ancestryhp", "attributes.bonushp")?,
        sum("attributes.classhp", "attributes.bonushpPerLevel")?,
    );
    draft.set_speed(sum("attributes.speed", "attributes.speedBonus")?);
    match Attribute::parse(file.at("keyability").text()) {
        Some(key) => draft.sheet.build.key_attribute = key,
        None => draft.doubt("The file names no key attribute.", [Stat::ClassDc.into()]),
    }
    if ["attributes.ancestryhp", "attributes.classhp"]
        .iter()
        .any(|path| file.at(path).or_zero() == 0)
    {
        draft.doubt(
            "The file lacks the Hit Points of the ancestry or the class.",
            [Stat::HitPoints.into()],
        );
    }
    Ok(())
}

fn read_proficiencies(file: Node<'_>, draft: &mut Draft) -> Result<(), ImportError> {
    let mut absent = Vec::new();
    for check in Check::standard() {
        let path = format!("proficiencies.{}", String::from(check.clone()));
        if !file.at(&path).exists() {
            absent.push(check.clone());
        }
        draft.sheet.build.set_proficiency(check, proficiency(file.optional(&path)?));
    }
    if !absent.is_empty() {
        let text = format!("The file gives no rank for {}.", list(&absent));
        draft.doubt(text, absent.into_iter().map(Scope::from));
    }
    for row in file.at("lores").items() {
        if let Some(lore) = lore(row.cell(0).text()) {
            let trained = proficiency(row.cell(1).number().unwrap_or(2));
            let best = trained.rank.max(draft.sheet.build.proficiency(&lore).rank);
            draft.sheet.build.set_proficiency(lore, Proficiency::of(best));
        }
    }
    let esoteric = Check::Lore("esoteric".into());
    if draft.sheet.build.checks.contains_key(&esoteric)
        && !draft.sheet.build.class.contains("Thaumaturge")
    {
        draft.doubt(
            "Esoteric Lore takes Charisma only for a thaumaturge. Check its attribute under Edit.",
            [esoteric.into()],
        );
    }
    draft.sheet.build.class_dc = proficiency(file.optional("proficiencies.classDC")?);
    Ok(())
}

/// `mods` maps a statistic to its bonuses by type: `{ "Will": { "Item Bonus": 1 } }`.
fn read_bonuses(file: Node<'_>, draft: &mut Draft) {
    // Nothing that a first-level character can afford gives one.
    if !file.at("mods").exists() && draft.level > 1 && file.at("equipment").items().next().is_some()
    {
        draft.doubt("This older export leaves out item bonuses to skills and Perception. Add any under Modifiers.", []);
    }
    for (statistic, bonuses) in file.at("mods").entries() {
        let key = squeezed(statistic);
        // These are already in the totals that the file gives.
        if ["armor", "weapon", "unarmed", "speed"].iter().any(|word| key.contains(word))
            || key == "ac"
        {
            continue;
        }
        let mut known = Check::standard()
            .chain(draft.sheet.build.lores())
            .map(Scope::from)
            .chain(Stat::ALL.iter().copied().map(Scope::from));
        let named_lore = lore(statistic).map(Scope::from);
        let target = known.find(|target| {
            squeezed(&target.to_string()) == key || Some(target) == named_lore.as_ref()
        });
        drop(known);
        for (label, value) in bonuses.entries() {
            let (words, value) = (squeezed(label), value.or_zero());
            let value = if words.contains("penalty") { -value.abs() } else { value };
            let kind = ModifierType::ALL.iter().copied().find(|kind| words.starts_with(kind.key()));
            match (target.clone(), kind.unwrap_or(ModifierType::Untyped)) {
                _ if value == 0 => {}
                (Some(Scope::Check(check)), ModifierType::Item) if value > 0 => {
                    draft.item_bonus(check, value)
                }
                (Some(target), kind) => {
                    let modifier = NamedModifier::new(label, vec![target], kind, value);
                    draft.check_range(label, value, modifier.value.get(), &modifier.to);
                    draft.sheet.build.modifiers.push(modifier);
                }
                (None, _) => {
                    draft
                        .leave_out("Bonuses", &format!("{label} {} to {statistic}", Signed(value)));
                }
            }
        }
    }
}
