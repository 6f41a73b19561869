//! A card for each spell, to cut out.

use crate::{
    print::{
        block::{Block, Cell, Flow, Printout, Row, Section},
        paragraph::{Paragraph, bold, labelled, prose, quiet, styled, text},
        style::{Ink, Style},
    },
    rules::{
        casting::{Caster, Spell, SpellKind},
        words::{capitalised, percent},
    },
};

pub(in crate::print) fn spell_cards(caster: &Caster) -> Printout {
    let plain = caster.unaffected();
    let cards = plain.spells_in_order().into_iter().map(|spell| card(&plain, spell)).collect();
    let title = format!("{}, spell cards", plain.creature().name);
    Printout { title, sections: vec![Section::Cards(cards)] }
}

fn card(caster: &Caster, spell: &Spell) -> Flow {
    let kind = match spell.kind {
        SpellKind::Levelled | SpellKind::Fixed | SpellKind::Innate => spell.level_label(),
        kind => kind.to_string(),
    };
    let name = styled(Style::HEADING.inked(Ink::Red), &spell.name).within_lines(2);
    let head = Row::plain([name.cell(2.4), bold(kind).flush_right().cell(1.0)]).middle();

    let facts = [
        ("Cast", spell.time()),
        ("Range", spell.range.clone()),
        ("Area", spell.area.clone()),
        ("Lasts", spell.duration.clone()),
        ("Element", caster.element_in_words(spell)),
    ];
    let facts = facts.into_iter().filter(|(_, words)| !words.is_empty());
    let facts = Paragraph::joined(facts.map(|(label, words)| labelled(label, words)), "  ");
    let defence = bold(capitalised(&caster.defence_in_words(spell)));

    let mut blocks = vec![head.into(), Block::DoubleRule];
    blocks.extend(Block::spaced([quiet(&spell.traits), facts, defence]));
    blocks.extend(by_level(caster, spell));
    blocks.extend(Block::spaced(prose(&spell.description).chain(prose(&spell.notes))));
    if spell.description.is_empty() {
        blocks.push(Block::Lines(20));
    }
    Flow::new(&spell.name, blocks)
}

/// The dice and the chance at each level that it can be cast at, where it has either.
fn by_level(caster: &Caster, spell: &Spell) -> Vec<Block> {
    let other = spell.with_other_dice();
    let mut is_chancy = false;
    let mut lines = Vec::new();
    for level in caster.levels_of(spell) {
        let dice_of = |spell: &Spell| {
            caster.dice_of(spell, level).map(|dice| text(spell.in_words(&dice))).unwrap_or_default()
        };
        let dice = dice_of(spell).then(" or ", other.as_ref().map(dice_of).unwrap_or_default());
        let chance = caster.rested_chance(spell, level).map(|chance| bold(percent(chance, 0)));
        is_chancy |= chance.is_some();
        let line = chance.unwrap_or_default().then("  ", dice);
        if !line.is_empty() {
            lines.push(quiet(format!("Level\u{a0}{level}")).then("  ", line));
        }
    }
    if lines.is_empty() {
        return Vec::new();
    }
    let columns = lines.chunks(lines.len().div_ceil(2)).map(|lines| Cell::new(1.0, lines.to_vec()));
    let mut blocks = vec![Block::Gap(3.0), Row::shaded(columns).top().into()];
    let chance = is_chancy
        .then(|| quiet("The percentage is your chance at the casting check, when rested."));
    let second = other.map(|_| quiet(format!("The second dice: {}.", spell.other_dice.name())));
    blocks.extend(Block::spaced(chance.into_iter().chain(second)));
    blocks
}
