//! Each PC's part in a show: on a card to cut out, or on a page of a phone's shape.

use super::{
    block::{Block, Cell, Flow, Row, Section, TICK_BOX},
    paragraph::{bold, labelled, quiet, styled, text},
    style::Style,
};
use crate::{
    campaign::{Campaign, CueCard, Pictured},
    rules::{
        Degree, Keyword,
        words::{Number, Signed, list},
    },
};

/// Width and height in points, in the proportions of a phone's screen.
pub(super) const PHONE: (f32, f32) = (325.0, 650.0);
const PHONE_SCALE: f32 = 1.2;
const NUMBER: Style = Style::BOLD.sized(14.0);

pub(super) fn to_cut_out(campaign: &Campaign, cards: &[CueCard]) -> Section {
    Section::Cards(cards.iter().map(|card| flow(campaign, card)).collect())
}

pub(super) fn for_a_phone(campaign: &Campaign, card: &CueCard) -> Section {
    Section::Pages(Flow { scale: PHONE_SCALE, ..flow(campaign, card) })
}

fn flow(campaign: &Campaign, card: &CueCard) -> Flow {
    let CueCard { who, show, heading, cue, checks, dcs, results, notes } = card;
    let name =
        [styled(Style::TITLE.sized(16.0), &who.name).within(22.0), quiet(show).within_lines(1)];
    let pictured = Pictured::Performer(who.id.clone());
    let mut blocks = vec![
        Block::beside_portrait(campaign, pictured, 32.0, name.map(Block::from).into()),
        Block::Gap(2.0),
        Block::DoubleRule,
        Block::Gap(3.0),
        styled(Style::HEADING, heading).within_lines(1).into(),
        text(cue).into(),
    ];
    let mut add = |row: Row| blocks.extend([Block::Gap(4.0), row.into()]);
    if !checks.is_empty() {
        add(Row::heavy(checks.iter().map(|(check, modifier)| {
            text(check).then("\n", styled(NUMBER, Signed(*modifier))).centred().cell(1.0)
        })));
    }
    for (rolls, dcs) in dcs {
        add(dc_row(&list(rolls), dcs));
    }
    if !results.is_empty() {
        add(Row::ruled(results.iter().map(|(degree, brings)| {
            Cell::new(1.0, [bold(degree), text(brings.replace(", ", "\n"))])
        }))
        .top());
    }
    blocks.extend(Block::spaced(notes.iter().map(|(label, words)| labelled(label, words))));
    Flow::new(&who.name, blocks)
}

/// The one DC, or a box to tick for each that the Opener can leave.
fn dc_row(rolls: &str, dcs: &[i32]) -> Row {
    if let [dc] = dcs {
        return Row::shaded([text(format!("For {rolls}: "))
            .figure(format!("DC {}", Number(*dc)))
            .cell(1.0)]);
    }
    let choices = dcs.iter().zip(Degree::ALL.iter().rev()).map(|(dc, opener)| {
        let dc = text(TICK_BOX).figure(format!(" DC {}", Number(*dc)));
        dc.then("\n", text(opener)).centred().cell(1.0)
    });
    let caption = quiet(format!("For {rolls}, by the Opener’s result:"));
    Row::plain([Cell::new(
        1.0,
        [caption.into(), Block::Gap(1.0), Block::from(Row::shaded(choices).top())],
    )])
}
