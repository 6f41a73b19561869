//! A page for each act, for the GM: every number with its source, the notes, and room to keep score.

use super::block::{Block, Cell, Paragraph, Section, Style, bold, portrait, styled, text};
use crate::{
    campaign::{Campaign, Pictured, ResolvedShow},
    rules::{
        Degree, Face, Keyword,
        circus::{Act, Bill, Slot},
        words::{Number, Signed, join},
    },
};

const SCORE_SHEET: [(&str, f32); 7] = [
    ("Who", 26.0),
    ("Check", 18.0),
    ("Die", 8.0),
    ("Total", 8.0),
    ("Result", 16.0),
    ("Excitement", 12.0),
    ("Anticipation", 12.0),
];

pub(super) fn act_pages(campaign: &Campaign, resolved: &ResolvedShow) -> Vec<Section> {
    let ResolvedShow { show, context, bill, .. } = resolved;
    let page = |act: Act| {
        let rule = text(format!("Act {} of 4. {}", act.number(), bill.act_rule(act)));
        let mut blocks = Block::masthead(&show.name, &act.to_string(), rule);
        if act == Act::Opener && !show.notes.is_empty() {
            blocks.extend([Block::Gap(6.0), bold("Notes for the show  ").text(&show.notes).into()]);
        }
        for (slot, _) in bill.billed_in(act) {
            blocks.extend([
                Block::Gap(9.0),
                Block::Room(130.0),
                introduction(campaign, bill, slot),
            ]);
            blocks.push(Block::Gap(3.0));
            blocks.extend(faces_needed(bill, slot));
            blocks.extend(
                help(bill, slot).into_iter().flat_map(|line| [Block::Gap(2.0), line.into()]),
            );
        }
        for source in context.open_influences(show) {
            let open = source.effects.iter().filter(|effect| effect.is_open());
            let open = join(context.effects_by_name(show, open), "; ");
            let note = bold(format!("{}, not counted above: ", source.name)).text(open + ".");
            blocks.extend([Block::Gap(4.0), note.into()]);
        }
        blocks.extend(score_sheet(bill));
        Section { blocks, one_page: false }
    };
    Act::all().map(page).collect()
}

fn introduction(campaign: &Campaign, bill: &Bill, slot: Slot) -> Block {
    let member = &bill[slot].member;
    let facts = format!("  Level {}. {}", member.level, join(member.traits(), ", "));
    let mut words = vec![
        styled(Style::HEADING, &member.name).within_lines(2),
        bold(member.trick_title()).quiet(facts),
    ];
    let description = member.trick.as_ref().map_or("", |trick| &trick.description);
    if !description.is_empty() {
        words.push(text(description));
    }
    if let Some(performer) = campaign.troupe.get(&member.id).filter(|one| !one.gm_notes.is_empty())
    {
        words.push(bold("Notes  ").text(&performer.gm_notes));
    }
    let picture = portrait(campaign, Pictured::Performer(member.id.clone()), &member.name, 40.0);
    Block::columns([Cell::new(9.5, [picture]), Cell::new(90.5, words)])
}

/// For each planned check and each DC that the Opener can leave, what the die must show.
fn faces_needed(bill: &Bill, slot: Slot) -> Vec<Block> {
    let dcs = bill.dcs_by_opener(slot);
    let mut widths = vec![48.0];
    widths.extend(dcs.iter().map(|_| 52.0 / dcs.len() as f32));
    let openers = Degree::ALL.iter().rev();
    let headings = dcs.iter().zip(openers).map(|(&dc, opener)| {
        let dc = bold(format!("DC {}", Number(dc)));
        if dcs.len() > 1 { dc.quiet(format!("\n{opener}")).within_lines(2) } else { dc }
    });
    let key = bold("The die that succeeds · that is critical");
    let key = if dcs.len() > 1 { key.quiet("\nafter each result of the Opener") } else { key };
    let mut rows = vec![Block::table_row(&widths, [key].into_iter().chain(headings))];
    for (check, roll) in bill.planned_rolls(slot) {
        let modifier = roll.modifiers.total();
        let mut name = bold(format!("{} {}", bill[slot].check(check).check, Signed(modifier)));
        if roll.modifiers.iter().nth(1).is_some() {
            name = name.quiet(format!("  {}", roll.modifiers));
        }
        let needed = dcs.iter().map(|&dc| {
            let least = |wanted| {
                let face =
                    Face::RANGE.into_iter().find(|&face| Degree::of(face, modifier, dc) >= wanted);
                face.map_or("–".into(), |face| format!("{face}+"))
            };
            text(format!("{} · {}", least(Degree::Success), least(Degree::CriticalSuccess)))
        });
        rows.push(Block::table_row(&widths, [name].into_iter().chain(needed)));
    }
    rows
}

/// The stakes, and what others can do for the trick.
fn help(bill: &Bill, slot: Slot) -> Vec<Paragraph> {
    let trick = &bill[slot];
    let mut stakes = trick.stakes().replace('\n', ". ");
    if let Some(dc) = bill.injury_dc_for(slot) {
        stakes += &format!(" and a DC {dc} Injury check");
    }
    let mut lines = vec![text(stakes + ".")];
    let others = bill.billed_in(slot.act()).filter(|(other, _)| *other != slot);
    let helpers = others.filter_map(|(other, helper)| {
        let rated = trick.checks.iter().filter_map(|own| {
            let rating = helper.member.ratings.get(&own.check)?;
            Some(format!("{} {}", own.check, Signed(rating.modifiers.total())))
        });
        let (rated, name) = (join(rated, ", "), &helper.member.name);
        let planned = if trick.costar == Some(other) { ", planned" } else { "" };
        (!rated.is_empty()).then(|| format!("{name} ({rated}{planned})"))
    });
    let helpers = join(helpers, "; ");
    if !helpers.is_empty() {
        lines.push(bold("Can Costar: ").text(helpers + "."));
    }
    lines.extend(bill.role_plans(slot).map(|(_, stakes)| text(format!("□ {stakes}."))));
    lines
}

fn score_sheet(bill: &Bill) -> [Block; 6] {
    let widths = SCORE_SHEET.map(|(_, width)| width);
    let calls = match bill.clown_calls() {
        0 => "No clowns".into(),
        calls => format!("Clown calls {}", "□ ".repeat(calls.into())),
    };
    [
        Block::Gap(10.0),
        Block::Room(70.0),
        styled(Style::HEADING, "As it is played  ").text(calls).into(),
        Block::Gap(2.0),
        Block::table_row(&widths, SCORE_SHEET.map(|(heading, _)| bold(heading))),
        Block::BlankRows(widths.into()),
    ]
}
