//! A caster's tracks, the rules and tables of their systems, and their spells.

use super::{boxes, entry, facts};
use crate::{
    print::{
        block::{Block, Row},
        paragraph::{Paragraph, bold, figure, quiet, text},
    },
    rules::{
        Keyword,
        casting::{Caster, System, Track},
        words::join,
        write_up::SpellList,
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
    blocks.extend(Block::headed("Spells", spells(SpellList::of(&plain))));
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

pub(in crate::print) fn spells(SpellList { sources, ranks }: SpellList) -> Vec<Block> {
    let rows = ranks.into_iter().map(|(rank, spells)| {
        let spells = spells.into_iter().map(|spell| entry(spell.name, [spell.facts]));
        Block::from(Row::ruled([bold(rank).cell(1.0), Paragraph::joined(spells, " · ").cell(5.8)]))
    });
    rows.chain(Block::spaced([Paragraph::joined(facts(sources), "   ")])).collect()
}
