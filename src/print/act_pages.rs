//! The roomy form of each act, for the GM to run it from.

use std::ops::RangeInclusive;

use super::{
    block::{Block, Cell, Flow, Row, Section, TICK_BOX},
    paragraph::{Paragraph, bold, labelled, quiet, styled, text},
    style::Style,
};
use crate::{
    campaign::{Campaign, Pictured, ResolvedShow},
    rules::{
        Degree, Keyword,
        circus::{Act, Bill, Slot, SupportRoll},
        words::{Number, Signed, join},
    },
};

/// The fewer tricks an act has, the larger its page is set.
const SCALES: [f32; Act::MOST_SLOTS] = [1.2, 1.1, 1.0];
/// As shares of a row: the column of DCs, and those of all the checks.
const DCS: f32 = 21.0;
const CHECKS: f32 = 79.0;
const BOX: f32 = 4.5;
/// Any other face fails.
const RESULTS: [(Degree, &str); 3] = [
    (Degree::CriticalFailure, "Critical failure"),
    (Degree::Success, "Success"),
    (Degree::CriticalSuccess, "Critical success"),
];

/// An act with no one in it has no page.
pub(super) fn act_pages(campaign: &Campaign, resolved: &ResolvedShow) -> Vec<Section> {
    let ResolvedShow { show, bill, .. } = resolved;
    let page = |act: Act| {
        let scale = SCALES[bill.billed_in(act).count().checked_sub(1)?];
        let facts = text(show.full_title()).then("\n", bold(bill.act_rule(act)));
        let mut blocks = Block::masthead(&format!("{}. {act}", act.number()), facts);
        for (slot, _) in bill.billed_in(act) {
            blocks.extend([
                Block::Gap(7.0),
                Block::Room(150.0),
                introduction(campaign, bill, slot),
            ]);
            blocks.push(Block::Gap(3.0));
            let support = |rolls: Vec<SupportRoll<'_>>| -> Vec<_> {
                rolls.iter().map(|roll| support_row(resolved, roll)).collect()
            };
            let rows = [
                support(bill.rolls_before(slot)),
                faces_needed(bill, slot),
                injury_row(bill, slot).into_iter().collect(),
                support(bill.rolls_after(slot)),
            ];
            blocks.extend(rows.into_iter().flatten().map(Block::from));
            blocks.extend(Block::spaced(stakes_and_help(bill, slot)));
        }
        blocks.extend([Block::Gap(7.0), foot(resolved, act).into()]);
        if bill.billed().next().is_some_and(|(first, _)| first.act() == act)
            && !show.notes.is_empty()
        {
            blocks.extend(Block::spaced([labelled("Notes for the show", &show.notes)]));
        }
        blocks.push(Block::Lines(6));
        Some(Section::Pages(Flow { scale, ..Flow::new(act.label(), blocks) }))
    };
    Act::all().filter_map(page).collect()
}

fn introduction(campaign: &Campaign, bill: &Bill, slot: Slot) -> Block {
    let member = &bill[slot].member;
    let name = styled(Style::HEADING.sized(13.0), &member.name)
        .then("  ", bold(member.trick_title()))
        .then("  ", quiet(format!("Level {}. {}", member.level, join(member.traits(), ", "))));
    let aloud = member.trick.as_ref().map_or("", |trick| &trick.description);
    let notes = campaign.troupe.get(&member.id).map(|performer| &performer.gm_notes);
    let notes = notes.filter(|notes| !notes.is_empty()).map(|notes| labelled("Notes", notes));
    let mut words = vec![name.into()];
    words.extend(Block::spaced([styled(Style::BODY.sized(10.5), aloud)].into_iter().chain(notes)));
    Block::beside_portrait(campaign, Pictured::Performer(member.id.clone()), 40.0, words)
}

/// What the die must show for each planned check, at each DC that the Opener can leave.
fn faces_needed(bill: &Bill, slot: Slot) -> Vec<Row> {
    let (rolls, dcs) = (bill.planned_rolls(slot), bill.dcs_by_opener(slot));
    let share = CHECKS / rolls.len() as f32;
    let mut checks = vec![bold("The check").cell(DCS)];
    let mut heads = vec![
        quiet(if dcs.len() > 1 { "The die, after an Opener that was a…" } else { "The die" })
            .cell(DCS),
    ];
    for (check, roll) in &rolls {
        let mut words = bold(format!("{} ", bill[slot].check(*check).check))
            .figure(Signed(roll.modifiers.total()));
        if roll.modifiers.iter().nth(1).is_some() {
            words = words.then("\n", quiet(&roll.modifiers));
        }
        checks.extend([words.cell(share - BOX), Cell::write_in(BOX)]);
        heads.extend(RESULTS.map(|(_, head)| quiet(head).centred().cell(share / 3.0)));
    }
    let mut rows = vec![Row::shaded(checks).at_least(22.0), Row::heads(heads)];
    for (&dc, opener) in dcs.iter().zip(Degree::ALL.iter().rev()) {
        let opener = if dcs.len() > 1 { text(format!("{opener}:")) } else { text("") };
        let mut row = vec![opener.then(" ", bold(format!("DC\u{a0}{}", Number(dc)))).cell(DCS)];
        for (_, roll) in &rolls {
            row.extend(RESULTS.map(|(degree, _)| {
                let style = if degree == Degree::Success { Style::BOLD } else { Style::BODY };
                let faces = faces(degree.faces(roll.modifiers.total(), dc));
                styled(style, faces).centred().cell(share / 3.0)
            }));
        }
        rows.push(Row::ruled(row));
    }
    rows
}

fn faces(range: Option<RangeInclusive<i32>>) -> String {
    match range.map(RangeInclusive::into_inner) {
        None => "never".into(),
        Some((only, last)) if only == last => only.to_string(),
        Some((first, last)) => format!("{first}–{last}"),
    }
}

/// What the trick brings, what else it could roll, and what others can do for it.
fn stakes_and_help(bill: &Bill, slot: Slot) -> Vec<Paragraph> {
    let trick = &bill[slot];
    let stakes = trick.stakes().replace('\n', ". ");
    let planned = bill.planned_rolls(slot);
    let others = trick.check_indexes().filter(|check| planned.iter().all(|(own, _)| own != check));
    let others = others.map(|check| {
        format!(" Or {} {}.", trick.check(check).check, Signed(bill.modifiers(slot, check).total()))
    });
    let repeat = format!(". A repeat is at\u{a0}{}.", Signed(trick.repeat_penalty));
    let mut lines = vec![labelled("Each check", stakes + &repeat + &join(others, ""))];

    if bill.clown_calls() > 0 {
        let unhurt = if bill.risks_injury(slot) { " or injury" } else { "" };
        let words = format!(
            "a failure becomes a success, for {}; a critical failure becomes a failure, with no loss{unhurt}.",
            trick.gain(Degree::Success).brief()
        );
        lines.push(labelled("With the clowns", words));
    }
    let costars = bill.possible_costars(slot);
    if !costars.is_empty() {
        let costar =
            |roll: &SupportRoll<'_>| format!("{}, {}", roll.who.short_name(), check_of(roll));
        let alike = costars.chunk_by(|one, next| one.stakes() == next.stakes()).map(|rolls| {
            format!(
                "{} ({})",
                join(rolls.iter().map(costar), "; "),
                rolls[0].stakes().to_lowercase()
            )
        });
        lines.push(labelled("Could Costar", join(alike, "; ") + "."));
    }
    lines
}

fn support_row(resolved: &ResolvedShow, roll: &SupportRoll<'_>) -> Row {
    let who = format!("{}, {}", roll.title(&resolved.context), roll.who.name);
    let words = format!("{} {}. {}.", check_of(roll), roll.moment(), roll.stakes());
    Row::ruled([labelled(who, words).cell(DCS + CHECKS - BOX), Cell::write_in(BOX)])
}

fn injury_row(bill: &Bill, slot: Slot) -> Option<Row> {
    let dc = bill.injury_dc_for(slot)?;
    let words =
        format!("after a critical failure, pass a DC\u{a0}{dc} flat check or leave the show.");
    Some(Row::ruled([labelled("Injury", words).cell(DCS + CHECKS - BOX), Cell::write_in(BOX)]))
}

fn check_of(roll: &SupportRoll<'_>) -> String {
    format!("{}\u{a0}{}", roll.check, Signed(roll.modifier))
}

/// The clowns, what is still to fall on someone, and the scores after the act.
fn foot(ResolvedShow { show, context, bill, .. }: &ResolvedShow, act: Act) -> Row {
    let calls = TICK_BOX.repeat(bill.clown_calls().into());
    let clowns = bill.clown_rule().map(|rule| labelled(format!("{calls} Clowns"), rule));
    let mut lines = vec![clowns.unwrap_or_else(|| text("No clowns."))];
    let open = context.still_to_fall(show, bill, act).into_iter();
    lines.extend(open.map(|(name, words)| labelled(format!("{name}, not counted above"), words)));
    Row::heavy([
        Cell::new(58.0, lines),
        bold("Excitement").flush_right().cell(14.0),
        Cell::write_in(6.5),
        bold("Anticipation").flush_right().cell(15.0),
        Cell::write_in(6.5),
    ])
    .at_least(28.0)
}
