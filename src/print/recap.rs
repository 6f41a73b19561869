//! A finished show, as it went.

use super::{
    block::{Block, Cell, Flow, Printout, Row, Section},
    paragraph::{bold, quiet, text},
};
use crate::campaign::{Campaign, Pictured, Recap, Share};

pub(super) fn recap(campaign: &Campaign, recap: &Recap) -> Printout {
    let show = &recap.resolved.show;
    let facts = text(&campaign.name).then(" · ", text(show.town_and_date()));
    let mut blocks = Block::masthead(&show.name, facts.then("\n", bold(&recap.result)));
    let highlights =
        recap.highlights.iter().map(|(heading, words)| bold(format!("{heading}. ")).text(words));
    let story = [text(recap.takings.join(" "))].into_iter().chain(highlights);
    blocks.extend(Block::headed("The story", Block::spaced(story)));
    let shares = recap.shares.chunks(2).map(|pair| shares(campaign, pair));
    blocks.extend(Block::headed("Each one’s share", shares));
    for (heading, lines) in &recap.credits {
        blocks.extend(Block::headed(heading, lines.iter().map(text)));
    }
    for (act, lines) in recap.roll_by_roll() {
        blocks.extend(Block::headed(&act.to_string(), lines.iter().map(text)));
    }
    let sections = vec![Section::Pages(Flow::new(&show.name, blocks))];
    Printout { title: format!("{}, recap", show.name), sections }
}

fn shares(campaign: &Campaign, pair: &[Share]) -> Row {
    let share = |share @ Share { who, .. }: &Share| {
        let words = vec![bold(&who.name).within_lines(1).into(), quiet(share.describe()).into()];
        let pictured = Pictured::Performer(who.id.clone());
        Cell::new(1.0, [Block::beside_portrait(campaign, pictured, 22.0, words), Block::Gap(2.0)])
    };
    Row::plain(pair.iter().map(share))
}
