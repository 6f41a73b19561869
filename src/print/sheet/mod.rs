//! A play sheet. Its first page has what a turn needs, and the rest what is looked up.
//!
//! Paper outlasts a round, so no number counts a condition, a switch or an effect that passes.
//! Those that hold as it is printed are listed, for the player to apply and rub out.

mod belongings;
mod magic;
mod spell_cards;
mod turn;

use std::sync::Arc;

pub(super) use self::{
    belongings::ability,
    magic::spells,
    spell_cards::spell_cards,
    turn::{daily_uses, strikes, switches},
};
use super::{
    block::{Block, Cell, Flow, Printout, Row, Section, TICK_BOX},
    paragraph::{Paragraph, bold, labelled, prose, quiet, text},
};
use crate::{
    campaign::{Campaign, Pictured},
    rules::{
        character::{Scope, Sheet},
        circus::Performer,
        words::{Signed, join},
        write_up::StrikeWords,
    },
};

const TICKED_BOX: &str = "■";

pub(super) fn sheet(campaign: &Campaign, performer: &Performer) -> Printout {
    let plain =
        &Performer { creature: Arc::new(performer.creature.unaffected()), ..performer.clone() };
    let facts = text(&campaign.name).then("\n", bold(performer.summary()));
    let masthead = Block::masthead(&performer.creature.name, facts);
    let pictured = Pictured::Performer(performer.id.clone());
    let mut blocks = vec![Block::beside_portrait(campaign, pictured, 44.0, masthead)];
    if let Some(caster) = campaign.caster(performer) {
        blocks.extend(turn::vitals(&performer.creature, &plain.creature));
        blocks.extend(magic::tracks(&caster));
        let in_a_fight = [
            Block::headed(
                "Strikes",
                strikes(StrikeWords::all(plain.creature.stats()), &plain.creature.sheet),
            ),
            turn::conditions(&performer.creature),
            Block::headed("Effects and modifiers", turn::switches(&performer.creature.sheet)),
            Block::headed("Daily uses", turn::daily_uses(&performer.creature.sheet.build)),
        ];
        let skills =
            Block::headed("Skills", turn::checks(plain, plain.creature.sheet.build.skills()));
        let beside = skills.into_iter().chain(trick(campaign, plain));
        let columns =
            [Cell::new(67.0, in_a_fight.concat()), Cell::gap(2.5), Cell::new(30.5, beside)];
        blocks.push(Row::plain(columns).into());
        blocks.extend(magic::rules_and_spells(&caster));
        blocks.extend(belongings::all(&plain.creature));
        blocks.extend(magic::tables(&caster));
    } else {
        blocks.extend(Block::headed("Checks", turn::checks(plain, plain.checks())));
        blocks.extend(trick(campaign, plain));
        blocks.extend(turn::conditions(&performer.creature));
    }
    blocks.extend(Block::headed("Notes", prose(&performer.player_notes)));
    blocks.push(Block::Lines(6));
    let sections = vec![Section::Pages(Flow::new(&performer.creature.name, blocks))];
    Printout { title: performer.creature.name.clone(), sections }
}

fn trick(campaign: &Campaign, performer: &Performer) -> Vec<Block> {
    let Some(trick) = &performer.trick else { return Vec::new() };
    let checks = campaign.trick_attempts(performer).into_iter().map(|(check, attempt)| {
        let dc =
            attempt.dc.filter(|_| !campaign.hide_dcs).map(|dc| format!(" against DC\u{a0}{dc}"));
        text(format!("{check} "))
            .bold(Signed(attempt.modifiers.total()))
            .text(dc.unwrap_or_default())
    });
    let name = bold(&trick.name).then("  ", quiet(join(&trick.traits, ", ")));
    Block::headed(
        "Signature trick",
        [name].into_iter().chain(checks).chain(prose(&trick.description)),
    )
}

/// A star on a number that is still to be confirmed.
fn star(sheet: &Sheet, number: impl Into<Scope>) -> &'static str {
    if sheet.build.caveat(&number.into()).is_some() { "*" } else { "" }
}

/// `all` boxes, of which the first are `ticked`.
fn boxes(ticked: i32, all: i32) -> String {
    (0..all).map(|place| if place < ticked { TICKED_BOX } else { TICK_BOX }).collect()
}

fn facts(facts: impl IntoIterator<Item = (impl std::fmt::Display, String)>) -> Vec<Paragraph> {
    facts.into_iter().map(|(label, words)| labelled(label, words)).collect()
}

/// One entry of a list, with its facts in brackets.
pub(super) fn entry(name: impl ToString, facts: impl IntoIterator<Item = String>) -> Paragraph {
    let facts = join(facts.into_iter().filter(|fact| !fact.is_empty()), ", ");
    if facts.is_empty() { text(name) } else { text(name).quiet(format!(" ({facts})")) }
}
