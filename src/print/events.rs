//! What each event would do to one bill.

use super::block::{Block, Section, bold, text};
use crate::{
    campaign::{Campaign, ResolvedShow},
    rules::words::{capitalised, join},
};

const WIDTHS: [f32; 3] = [6.0, 22.0, 72.0];

pub(super) fn events(campaign: &Campaign, resolved: &ResolvedShow) -> Section {
    let ResolvedShow { show, context, .. } = resolved;
    let die = format!("d{}", campaign.tables.event_die());
    let mut blocks = Block::masthead(&show.name, "Events", text(format!("Roll a {die}.")));
    blocks.extend([
        Block::Gap(8.0),
        Block::table_row(&WIDTHS, [&die, "Event", "What it does"].map(bold)),
    ]);
    for (face, event) in (1..).zip(campaign.tables.events()) {
        let effects = capitalised(&join(context.effects_by_name(show, &event.effects), "; "));
        blocks.push(Block::table_row(&WIDTHS, [bold(face), bold(&event.name), text(effects)]));
    }
    Section { blocks, one_page: true }
}
