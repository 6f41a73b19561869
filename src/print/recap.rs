//! A finished show, as it went.

use super::{
    Printout, Section,
    block::{Block, Style, bold, styled, text},
};
use crate::campaign::{Campaign, Recap};

pub(super) fn recap(campaign: &Campaign, Recap { title, result, parts }: Recap) -> Printout {
    let mut blocks = Block::masthead(&format!("{} presented", campaign.name), &title, bold(result));
    for (heading, lines) in parts {
        blocks.extend([Block::Gap(8.0), styled(Style::HEADING, heading).into()]);
        blocks.extend(lines.into_iter().flat_map(|line| [Block::Gap(1.5), text(line).into()]));
    }
    Printout {
        title: format!("{title}, recap"),
        sections: vec![Section { blocks, one_page: true }],
    }
}
