//! What the library adds to the bare names on a sheet. It only ever adds what is lacking, and no
//! total changes: a bonus that always counts is taken to be counted already.

mod gear;
mod names;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub(crate) use self::gear::{known_item, known_weapon};
use super::{draft::kind_for, foundry::StandIn};
use crate::{
    campaign::Arrival,
    library::{Entry, EntryKind, Library},
    rules::{
        Level,
        casting::{Spell, SpellKind},
        character::{Ability, Build, Creature, DailyUse, Item, Sheet, SheetEffect},
        circus::LastImport,
        is_default,
        prose::Run,
        words::{clipped, list},
    },
};

const MOST_NAMED: usize = 20;

/// A spell, a feat or an item of which a sheet has little more than the name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BareName {
    pub(crate) kind: EntryKind,
    pub(crate) name: String,
}

impl BareName {
    pub(crate) fn all_on(sheet: &Sheet) -> Vec<Self> {
        let build = &sheet.build;
        // A player may have typed a spell's description, but not its traits.
        let spells = sheet.spells.iter();
        let spells = spells.filter(|one| one.traits.is_empty() || one.description.is_empty());
        // A creature's action is not the feat of the same name.
        let feats =
            build.feats.iter().filter(|one| one.description.is_empty() && build.hp.fixed.is_none());
        let items = build.gear.iter().filter(|one| one.description.is_empty());
        let spells = spells.map(|one| (EntryKind::Spell, &one.name));
        let feats = feats.map(|one| (EntryKind::Feat, &one.name));
        let items = items.map(|one| (EntryKind::Gear, &one.name));
        let named = spells.chain(feats).chain(items).filter(|(_, name)| !name.trim().is_empty());
        named.unique().map(|(kind, name)| Self { kind, name: name.clone() }).collect()
    }

    pub(crate) fn entry(&self, library: &Library, build: &Build) -> Option<Entry> {
        names::find(library, self.kind, &self.name, build)
    }
}

/// Fills in all that `library` has, and returns the names that gained by it.
pub(crate) fn fill_in(creature: &mut Creature, library: &Library) -> Vec<BareName> {
    let found = |bare: BareName| Some((bare.entry(library, &creature.sheet.build)?, bare));
    let found: Vec<_> = BareName::all_on(&creature.sheet).into_iter().filter_map(found).collect();
    let mut filled = fill_from(creature, library, &found);
    filled.extend(gear::fill_strikes(creature, library));
    filled.into_iter().unique_by(|bare| (bare.kind, bare.name.clone())).collect()
}

/// The same for the record of a sheet's last export, which the next one is compared with.
pub(crate) fn fill_in_last_import(last: &mut LastImport, level: Level, library: &Library) {
    let LastImport { build, spells } = std::mem::take(last);
    let sheet = Sheet { build, spells, ..Sheet::default() };
    let mut creature = Creature { level, sheet, ..Creature::default() };
    fill_in(&mut creature, library);
    *last = LastImport { build: creature.sheet.build, spells: creature.sheet.spells };
}

/// The same for an export that has only names. It tells of the spells that were not found.
pub(super) fn fill_in_arrival(arrival: &mut Arrival, library: &Library) {
    if library.is_empty() {
        return;
    }
    fill_in(arrival.performer.creature_mut(), library);
    let Sheet { build, spells, .. } = &mut arrival.performer.creature_mut().sheet;
    spells.sort_by_key(|spell| (spell.kind, spell.level));
    let lacking = spells
        .iter()
        .filter(|spell| names::find(library, EntryKind::Spell, &spell.name, build).is_none());
    let lacking =
        lacking.map(|spell| clipped(&spell.name)).unique().take(MOST_NAMED).map(
            |name| match library.near(&[EntryKind::Spell], &name).first() {
                Some(near) => format!("{name} (perhaps {})", near.name),
                None => name.into(),
            },
        );
    let lacking = list(lacking);
    if !lacking.is_empty() {
        arrival.left_out.push(format!("Spells that the library does not have: {lacking}."));
    }
}

/// Fills in `bare` from an entry that the player chose for it.
pub(crate) fn fill_with(creature: &mut Creature, bare: BareName, entry: &Entry) {
    fill_from(creature, entry.library(), &[(entry.clone(), bare)]);
}

/// Puts a spell, a feat or an item on the sheet. A weapon brings its strike.
pub(crate) fn add_entry(creature: &mut Creature, entry: &Entry) {
    let (name, sheet) = (entry.name.to_string(), &mut creature.sheet);
    match entry.kind {
        EntryKind::Spell if sheet.spells.iter().any(|spell| spell.name == name) => {}
        EntryKind::Spell => {
            let kinds = [("cantrip", SpellKind::Cantrip), ("focus", SpellKind::Focus)];
            let kind = kinds.into_iter().find(|(name, _)| entry.has_trait(name));
            let kind = kind.map_or(SpellKind::Levelled, |(_, kind)| kind);
            let kind = kind_for(kind, sheet.casting.systems.first().copied(), &name);
            sheet.spells.push(Spell { kind, ..Spell::new(&name, 1) });
        }
        EntryKind::Gear => {
            sheet.build.gear.insert(0, Item::named(&name));
            sheet.build.add_strike_once(gear::weapon_of(entry));
        }
        _ => sheet.build.feats.push(Ability::named(&name)),
    }
    fill_with(creature, BareName { kind: entry.kind, name }, entry);
}

fn fill_from(
    creature: &mut Creature,
    library: &Library,
    found: &[(Entry, BareName)],
) -> Vec<BareName> {
    let Some(mut read) = read(creature, library, found) else { return Vec::new() };
    let mut filled = Vec::new();
    for (entry, bare) in found {
        let (name, sheet) = (&*bare.name, &mut creature.sheet);
        let has_gained = match bare.kind {
            EntryKind::Spell => fill_spells(name, entry, &read.spells, &mut sheet.spells),
            EntryKind::Gear => gear::fill_items(name, entry, creature),
            _ => fill_feat(name, entry, &mut read.build, &mut sheet.build),
        };
        filled.extend(has_gained.then(|| bare.clone()));
    }
    filled
}

/// The sheet of a Foundry character like `creature`, who has these entries.
fn read(creature: &Creature, library: &Library, found: &[(Entry, BareName)]) -> Option<Sheet> {
    let Sheet { build, spells, .. } = &creature.sheet;
    let mut stand_in = StandIn::new(creature.level.get(), build);
    let entry_for = |kind, name: &str| {
        let chosen =
            found.iter().find(|(_, bare)| bare.name == name && bare.kind != EntryKind::Spell);
        chosen.map(|(entry, _)| entry.clone()).or_else(|| names::find(library, kind, name, build))
    };
    if found.iter().all(|(_, bare)| bare.kind == EntryKind::Gear) {
        return Some(Sheet::default());
    }
    // All of the feats, since one may change another, or a spell's dice.
    for feat in build.feats.iter().filter(|_| build.hp.fixed.is_none()) {
        if let Some(mut json) =
            entry_for(EntryKind::Feat, &feat.name).and_then(|entry| as_a_feat(&entry))
        {
            json["type"] = "feat".into();
            stand_in.add(json, &feat.name);
        }
    }
    for strike in &build.strikes {
        let entry = names::find(library, EntryKind::Gear, strike.key(), build);
        let json =
            entry.and_then(|entry| entry.json().ok()).filter(|json| json["type"] == "weapon");
        stand_in.add_strike(strike, json);
    }
    for (entry, bare) in found.iter().filter(|(_, bare)| bare.kind == EntryKind::Spell) {
        let Ok(json) = entry.json() else { continue };
        for spell in spells.iter().filter(|spell| spell.name == bare.name) {
            stand_in.add_spell(json.clone(), &spell.name, spell.kind, spell.level);
        }
    }
    Some(stand_in.read(library).ok()?.sheet)
}

/// A class feature may only grant the action or the feat of the same name, which has the text and the cost.
fn as_a_feat(entry: &Entry) -> Option<serde_json::Value> {
    let mut json = entry.json().ok()?;
    let namesakes =
        [EntryKind::Action, EntryKind::Feat].map(|kind| entry.library().named(kind, &entry.name));
    let action = namesakes.into_iter().flatten().find(|one| !one.has_trait("classfeature"));
    if let Some(mut action) =
        action.filter(|_| entry.has_trait("classfeature")).and_then(|one| one.json().ok())
    {
        let texts = [&json, &action]
            .map(|one| one["system"]["description"]["value"].as_str().unwrap_or_default());
        let text = if texts[0] == texts[1] || texts[0].contains("@Embed") {
            texts[0].into()
        } else {
            texts.concat()
        };
        json["system"]["description"] = text.into();
        for key in ["actionType", "actions", "frequency", "selfEffect"] {
            json["system"][key] = action["system"][key].take();
        }
    }
    Some(json)
}

/// `description`, saying which entry it is if the sheet has another name for it.
fn introduced(description: &str, name: &str, entry: &Entry) -> String {
    let letters = |name: &str| name.to_lowercase().replace(|one: char| !one.is_alphanumeric(), "");
    if letters(name).contains(&letters(&entry.name)) {
        return description.into();
    }
    format!("{}\n{description}", Run::Bold(&entry.name))
}

fn fill_spells(name: &str, entry: &Entry, read: &[Spell], spells: &mut [Spell]) -> bool {
    let mut has_gained = false;
    for spell in spells.iter_mut().filter(|spell| spell.name == name) {
        let fixed_level = |one: &Spell| one.kind.is_fixed().then_some(one.level);
        let mut namesakes = read.iter().filter(|one| one.name == name);
        let Some(published) = namesakes
            .clone()
            .find(|one| fixed_level(one) == fixed_level(spell))
            .or(namesakes.next())
        else {
            continue;
        };
        let description = introduced(&published.description, name, entry);
        let published = Spell { description, ..published.clone() };
        // An export has the level that it is prepared at, and a new spell starts at 1.
        let is_typed = spell.dice.is_some()
            || spell.kind.is_fixed()
            || (!spell.imported && spell.level.get() > 1 && spell.level != published.level);
        let (own, published) = if is_typed {
            (spell.clone(), published.as_of(spell.level))
        } else {
            (Spell { level: published.level, ..spell.clone() }, published)
        };
        // Its heightening is not that of other dice.
        let has_other_dice = own.dice.is_some() && own.dice != published.dice;
        let published = if has_other_dice { published.without_dice() } else { published };
        if let Some(completed) = own.completed_by(&published) {
            (*spell, has_gained) = (completed, true);
        }
    }
    has_gained
}

fn fill_feat(name: &str, entry: &Entry, read: &mut Build, build: &mut Build) -> bool {
    let published = read.feats.iter().find(|one| one.name == name);
    let (Some(published), Some(feat)) =
        (published, build.feats.iter_mut().find(|one| one.name == name))
    else {
        return false;
    };
    let description = introduced(&published.description, name, entry);
    let completed = feat.clone().completed_by(Ability { description, ..published.clone() });
    if completed == *feat {
        return false;
    }
    *feat = completed;
    // The sheet may have its switch already, as it does Rage's.
    let is_its = |other: &str| Ability::is_source(name, other);
    let modifiers = build.modifiers.iter().map(|one| &one.name);
    if !modifiers.chain(build.effects.iter().map(|one| &one.name)).any(|name| is_its(name)) {
        build.modifiers.extend(read.modifiers.extract_if(.., |one| one.off && is_its(&one.name)));
        let brings_something = |effect: &SheetEffect| {
            !effect.modifiers.is_empty()
                || !effect.damage.is_empty()
                || !is_default(&effect.defences)
        };
        build.effects.extend(
            read.effects
                .extract_if(.., |one| !one.on && is_its(&one.name) && brings_something(one)),
        );
    }
    read.daily_uses
        .iter()
        .filter(|daily| daily.name == name)
        .for_each(|daily| add_daily_use(daily.clone(), build));
    true
}

fn add_daily_use(daily: DailyUse, build: &mut Build) {
    if !build.daily_uses.iter().any(|old| old.name == daily.name) {
        build.daily_uses.push(daily);
    }
}
