//! A newer export over a sheet, keeping all that the player has added or changed.

use std::sync::Arc;

use super::merge::{Merger, saved};
use crate::rules::{
    Check,
    character::{Build, Item, Strike},
    circus::{LastImport, Performer},
    is_default,
};

/// `old` with the build and spells of `new`. What happened in play stays.
pub(super) fn reimport(
    old: &Performer,
    new: &Performer,
    merger: &mut Merger<'_>,
) -> Result<Performer, String> {
    let mut updated = Performer { modifiers: new.modifiers.clone(), ..old.clone() };
    updated.creature_mut().level = new.creature.level;
    let Some(mut theirs) = new.importable() else { return Ok(updated) };
    let sheet = &mut updated.creature_mut().sheet;
    match old.importable() {
        Some(ours) => {
            let class = &old.last_import.as_deref().unwrap_or(&ours).build.class;
            let is_new_class = *class != theirs.build.class;
            if let Some(base) = &old.last_import {
                theirs.keep_details_of(base);
                let merged: LastImport =
                    merger.merge([&saved(base)?, &saved(&ours)?, &saved(&theirs)?])?;
                (sheet.build, sheet.spells) = (merged.build, merged.spells);
                // The player's choice of system stands, unless the class is another one.
                for &system in new.creature.sheet.casting.systems.iter().filter(|_| is_new_class) {
                    sheet.set_system(system, true);
                }
            } else {
                sheet.build = with_what_it_lacks(theirs.build.clone(), ours.build);
                sheet.update_spells_from(new.creature.sheet.clone(), is_new_class);
            }
            sheet.imported_as.clone_from(&new.creature.sheet.imported_as);
        }
        None => sheet.clone_from(&new.creature.sheet),
    }
    updated.has_sheet = true;
    updated.last_import = Some(Arc::new(theirs));
    Ok(updated)
}

/// For a sheet that was made by hand, or imported before Bigtop kept the last import. Nothing
/// tells the player's changes from the rest, so the file decides all that it has.
fn with_what_it_lacks(mut new: Build, old: Build) -> Build {
    for strike in old.strikes {
        match new.strikes.iter_mut().find(|newer| is_same_weapon(&strike, newer)) {
            Some(newer) => {
                newer.agile |= strike.agile;
                newer.deadly = newer.deadly.take().or(strike.deadly);
            }
            None => new.strikes.push(strike),
        }
    }
    for (lore, proficiency) in
        old.checks.into_iter().filter(|(check, _)| matches!(check, Check::Lore(_)))
    {
        new.checks.entry(lore).or_insert(proficiency);
    }
    let has_coins = !is_default(&new.coins);
    keep(&mut new.gear, old.gear, |old, newer| {
        is_same_item(old, newer) || (has_coins && is_coins(old))
    });
    let feats =
        old.feats.into_iter().filter(|feat| !new.senses.contains(&feat.name.to_lowercase()));
    keep(&mut new.feats, feats, |old, newer| old.name.starts_with(&newer.name));
    keep(&mut new.effects, old.effects, |old, newer| old.name == newer.name);
    keep(&mut new.daily_uses, old.daily_uses, |old, newer| old.name == newer.name);
    keep(&mut new.companions, old.companions, |old, newer| old.name == newer.name);
    keep(&mut new.spell_sources, old.spell_sources, |old, newer| old.name == newer.name);
    keep(&mut new.languages, old.languages, String::eq);
    keep(&mut new.senses, old.senses, String::eq);
    keep(&mut new.other_speeds, old.other_speeds, String::eq);
    keep(&mut new.defences.immunities, old.defences.immunities, String::eq);
    keep(&mut new.defences.weaknesses, old.defences.weaknesses, |old, newer| old.to == newer.to);
    keep(&mut new.defences.resistances, old.defences.resistances, |old, newer| old.to == newer.to);
    new.shield = new.shield.or(old.shield);
    if !has_coins {
        new.coins = old.coins;
    }
    if new.deity.is_empty() {
        new.deity = old.deity;
    }
    new
}

/// Adds each of `old` that is not among `new`.
fn keep<T>(new: &mut Vec<T>, old: impl IntoIterator<Item = T>, is_same: impl Fn(&T, &T) -> bool) {
    let lacking: Vec<_> =
        old.into_iter().filter(|old| !new.iter().any(|newer| is_same(old, newer))).collect();
    new.extend(lacking);
}

/// Whether `old` is `name`, with or without runes before it.
fn is_named(old: &str, name: &str) -> bool {
    old == name
        || ((old.starts_with('+') || old.starts_with("Special Unarmed")) && old.ends_with(name))
}

fn is_same_weapon(old: &Strike, new: &Strike) -> bool {
    old.name == new.name || is_named(old.key(), new.key())
}

/// Version 1 wrote a quantity into the name: `Torch × 5`.
fn is_same_item(old: &Item, new: &Item) -> bool {
    let name = old.name.split(" × ").next().unwrap_or_default();
    is_named(name, &new.name) || name == new.notes
}

/// Version 1 listed coins as gear: `15 gp, 3 sp`, or `Gold Pieces × 15`.
fn is_coins(item: &Item) -> bool {
    const WORDS: [&str; 10] =
        ["pp", "gp", "sp", "cp", "Platinum", "Gold", "Silver", "Copper", "Pieces", "×"];
    let mut words = item.name.split([' ', ',']).filter(|word| !word.is_empty());
    words.all(|word| WORDS.contains(&word) || word.parse::<u32>().is_ok())
}
