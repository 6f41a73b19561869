//! How often, and at what level, a stat block can cast each of its spells.

use super::actor::{Actor, ActorItem};
use crate::{
    import::draft::Draft,
    rules::{
        Level,
        casting::{SpellKind, SpellLevel},
        character::DailyUse,
    },
};

/// One line of a spell on the sheet.
pub(super) struct Listing {
    pub(super) kind: SpellKind,
    pub(super) level: i32,
    /// A day's. 0 if it is cast at will, or if something else pays for it.
    pub(super) uses: i32,
}

/// The lines for `spell`, which is of this `kind` in its spellcasting `entry`.
pub(super) fn listings(
    actor: &Actor<'_>,
    spell: ActorItem<'_>,
    entry: ActorItem<'_>,
    kind: SpellKind,
) -> Vec<Listing> {
    let own = spell.at("level").or_zero();
    let heightened =
        spell.system.first_of(&["location.heightenedLevel", "heightenedLevel"]).number();
    let (cast_at, stated_uses) =
        (heightened.unwrap_or(own), spell.at("location.uses.max").number());
    let is_innate = kind == SpellKind::Innate || entry.at("prepared").is("innate");
    let fixed_kind = if is_innate { SpellKind::Innate } else { SpellKind::Fixed };
    let fixed = |level, uses| Listing { kind: fixed_kind, level, uses };
    let one = match kind {
        SpellKind::Innate if !actor.is_npc() => fixed(cast_at, stated_uses.unwrap_or(0)),
        _ if !actor.is_npc() => Listing { kind, level: own, uses: 0 },
        SpellKind::Innate if is_at_will(spell) => fixed(cast_at, 0),
        SpellKind::Innate => fixed(cast_at, stated_uses.unwrap_or(1)),
        SpellKind::Levelled if is_at_will(spell) => fixed(cast_at, 0),
        SpellKind::Levelled if prepares(entry) => {
            let id = spell.id();
            let times = |level| prepared_ids(entry, level).filter(|one| *one == id).count() as i32;
            return (1..=10)
                .map(|level| fixed(level, times(level)))
                .filter(|line| line.uses > 0)
                .collect();
        }
        SpellKind::Levelled => Listing { kind, level: cast_at, uses: 0 },
        _ => {
            let usual = SpellLevel::highest_at(Level::new(actor.at("details.level").or_zero()));
            let stated = spell
                .at("location.autoHeightenLevel")
                .number()
                .or(entry.at("autoHeightenLevel").number());
            match stated.filter(|&level| kind == SpellKind::Cantrip && level != usual.get()) {
                Some(level) => fixed(level, 0),
                None => Listing { kind, level: own, uses: 0 },
            }
        }
    };
    vec![one]
}

/// The slots that any of a spontaneous caster's spells may take.
pub(super) fn add_shared(actor: &Actor<'_>, draft: &mut Draft) {
    let entries = actor.all("spellcastingEntry").filter(|&entry| {
        ["prepared", "spontaneous"].contains(&entry.at("prepared").text()) && !prepares(entry)
    });
    for level in (1..=10).rev() {
        let slots =
            entries.clone().map(|entry| entry.at(&format!("slots.slot{level}.max")).or_zero());
        draft.add_daily_use(&DailyUse::of_slots(SpellLevel::new(level)), slots.sum());
    }
}

fn is_at_will(spell: ActorItem<'_>) -> bool {
    let name = spell.name().to_lowercase().replace('-', " ");
    name.split_once('(')
        .is_some_and(|(_, aside)| aside.contains("at will") || aside.contains("constant"))
}

fn prepares(entry: ActorItem<'_>) -> bool {
    entry.at("prepared").is("prepared")
        && entry.at("prepared.flexible").flag() != Some(true)
        && (1..=10).any(|level| prepared_ids(entry, level).next().is_some())
}

fn prepared_ids(entry: ActorItem<'_>, level: i32) -> impl Iterator<Item = &str> {
    entry.at(&format!("slots.slot{level}.prepared")).items().flat_map(|slot| slot.at("id").texts())
}
