//! A finished show, as it went.

use super::block::{Block, Cell, Printout, Section, Style, bold, portrait, styled, text};
use crate::campaign::{Campaign, Pictured, Recap, Share};

const SHARES_IN_A_ROW: usize = 2;

pub(super) fn recap(campaign: &Campaign, recap: &Recap) -> Printout {
    let show = &recap.resolved.show;
    let facts = [show.town_and_date(), recap.result.clone()].join("\n");
    let mut blocks =
        Block::masthead(&format!("{} presented", campaign.name), &show.name, bold(facts.trim()));
    let mut section = |heading: &str, body: Vec<Block>| {
        if !body.is_empty() {
            blocks.extend([
                Block::Gap(7.0),
                Block::Room(50.0),
                styled(Style::HEADING, heading).into(),
            ]);
            blocks.extend(body.into_iter().flat_map(|block| [Block::Gap(1.5), block]));
        }
    };
    let prose = |lines: &[String]| lines.iter().map(|line| text(line).into()).collect();
    let highlights =
        recap.highlights.iter().map(|(heading, words)| bold(format!("{heading}. ")).text(words));
    section(
        "The story",
        [text(recap.takings.join(" "))].into_iter().chain(highlights).map(Block::from).collect(),
    );
    let shares = recap.shares.chunks(SHARES_IN_A_ROW).map(|row| shares(campaign, row));
    section("Each one’s share", shares.collect());
    for (heading, lines) in &recap.credits {
        section(heading, prose(lines));
    }
    for (act, lines) in recap.roll_by_roll() {
        section(&act.to_string(), prose(&lines));
    }
    let sections = vec![Section { blocks, one_page: true }];
    Printout { title: format!("{}, recap", show.name), sections }
}

fn shares(campaign: &Campaign, row: &[Share]) -> Block {
    let mut cells = Vec::new();
    for share @ Share { who, .. } in row {
        let picture = portrait(campaign, Pictured::Performer(who.id.clone()), &who.name, 22.0);
        let words = [bold(&who.name).within_lines(1), styled(Style::QUIET, share.describe())];
        cells.extend([Cell::new(6.0, [picture]), Cell::new(44.0, words)]);
    }
    cells.extend((row.len()..SHARES_IN_A_ROW).map(|_| Cell::new(50.0, [])));
    Block::columns(cells)
}
