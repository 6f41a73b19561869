//! A caster's tracks, the rules and tables of their systems, and their spells.

use super::{boxes, entry, facts};
use crate::{
    print::{
        block::{Block, Cell, Row},
        paragraph::{Paragraph, bold, figure, labelled, quiet, text},
    },
    rules::{
        Keyword,
        casting::{CastOutcome, Caster, Spell, System, Track},
        words::{Signed, join},
    },
};

/// A box for each track of each system, and a line for each of its lists of spells.
pub(super) fn tracks(caster: &Caster) -> Vec<Block> {
    const IN_A_ROW: usize = 4;
    let blocks = |&system: &System| {
        let (flags, counters): (Vec<Track>, Vec<Track>) =
            system.tracks().iter().partition(|track| track.is_flag());
        let height = if counters.len() > IN_A_ROW { 20.0 } else { 32.0 };
        let counter = |&track: &Track| {
            let now = Some(caster.track(track)).filter(|&now| now > 0).map(figure);
            quiet(track).then("  ", now.unwrap_or_default()).cell(1.0)
        };
        let mut rows: Vec<_> = counters
            .chunks(IN_A_ROW)
            .map(|row| Row::ruled(row.iter().map(counter)).top().at_least(height))
            .collect();
        for &stock in system.stocks() {
            let spells = caster.tally(stock).into_iter();
            let spells =
                spells.map(|(spell, count)| format!("{}\u{a0}{spell}", boxes(0, count as i32)));
            let list = quiet(stock).then("  ", text(join(spells, "   ")));
            rows.push(Row::ruled([list.cell(1.0)]).top().at_least(26.0));
        }
        let flags =
            flags.iter().map(|&flag| text(format!("{}\u{a0}{flag}", boxes(caster.track(flag), 1))));
        let flags = Block::spaced([Paragraph::joined(flags, "   ")]);
        Block::headed(system.label(), rows.into_iter().map(Block::from).chain(flags))
    };
    caster.casting().systems.iter().flat_map(blocks).collect()
}

pub(super) fn rules_and_spells(caster: &Caster) -> Vec<Block> {
    let (plain, mut blocks) = (caster.unaffected(), Vec::new());
    for &system in &caster.casting().systems {
        let heading = format!("Casting: {system}");
        blocks.extend(Block::headed(&heading, Block::spaced(facts(plain.on_paper(system)))));
    }
    blocks.extend(Block::headed("Spells", spells(&plain)));
    blocks
}

pub(super) fn tables(caster: &Caster) -> Vec<Block> {
    let (plain, mut blocks) = (caster.unaffected(), Vec::new());
    for (heading, rows) in caster.casting().systems.iter().flat_map(|&system| plain.tables(system))
    {
        let rows = rows
            .into_iter()
            .map(|(key, words)| Row::ruled([bold(key).cell(1.0), text(words).cell(4.6)]));
        blocks.extend(Block::headed(&heading, rows));
    }
    blocks
}

/// `attack +19`, or `Basic Reflex 27`. Blank for a spell with neither.
pub(super) fn defence(caster: &Caster, spell: &Spell) -> String {
    let attack = caster.action(&caster.cast_of(spell), CastOutcome::Cast).attack;
    let attack = attack.map(|attack| format!("attack {}", Signed(attack.modifiers.total())));
    let save = Some(caster.save_against(spell)).filter(|save| !save.is_empty());
    join(attack.into_iter().chain(save), ", then ")
}

/// Blank unless a shaman casts it.
pub(super) fn element(caster: &Caster, spell: &Spell) -> String {
    let counts = caster.cast_of(spell).system == Some(System::Shaman);
    spell.element.filter(|_| counts).map(|element| element.to_string()).unwrap_or_default()
}

pub(super) fn in_order(caster: &Caster) -> Vec<&Spell> {
    let mut spells: Vec<_> = caster.creature().sheet.spells.iter().collect();
    spells.sort_by_cached_key(|spell| (spell.kind, caster.levels_of(spell)[0]));
    spells
}

pub(in crate::print) fn spells(caster: &Caster) -> Vec<Block> {
    let spell = |spell: &&Spell| {
        let dice = match caster.levels_of(spell)[..] {
            [only] => caster.dice_of(spell, only).map(String::from).unwrap_or_default(),
            _ => spell.dice_summary(),
        };
        let element = element(caster, spell);
        entry(
            &spell.name,
            [spell.time(), defence(caster, spell), dice, element, spell.notes.clone()],
        )
    };
    let row = |group: &[&Spell]| {
        let names = Paragraph::joined(group.iter().map(spell), " · ");
        Block::from(Row::ruled([bold(group[0].rank_label()).cell(1.0), Cell::new(5.8, [names])]))
    };
    let spells = in_order(caster);
    let rows = spells.chunk_by(|one, other| one.rank_label() == other.rank_label()).map(row);
    let stats = caster.creature().stats();
    let sources = stats.sheet.build.spell_sources.iter().map(|source| {
        let (attack, dc) =
            (stats.spell_attack_from(&source.name), stats.spell_dc_from(&source.name));
        labelled(&source.name, format!("attack {}, DC {}", Signed(attack.total()), dc.total()))
    });
    rows.chain(Block::spaced([Paragraph::joined(sources, "   ")])).collect()
}
