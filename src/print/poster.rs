//! A playbill to pin up, with nothing of the rules.

use super::block::{Block, Cell, Ink, Paragraph, Section, Style, Typeface, portrait, styled};
use crate::{
    campaign::{Campaign, Pictured, Playbill},
    rules::{
        circus::{Act, Member},
        words::join,
    },
};

const NAME: Style = Style::HEADING;
const SMALL_CAPITALS: Style = Style { face: Typeface::Bold, size: 9.5, ink: Ink::Red };

pub(super) fn poster(campaign: &Campaign, playbill: &Playbill) -> Section {
    let mut blocks = vec![Block::Awning, Block::Gap(6.0), Block::Spring];
    let mut line = |paragraph: Paragraph| blocks.push(paragraph.centred().within_lines(1).into());
    if campaign.portraits.get(&Pictured::Circus).is_some() {
        line(portrait(campaign, Pictured::Circus, &playbill.circus, 64.0));
    }
    line(styled(NAME.sized(24.0), &playbill.circus));
    line(styled(Style::QUIET.sized(10.0), "PROUDLY PRESENTS"));
    blocks.push(title(&playbill.title).into());
    if !playbill.town_and_date.is_empty() {
        blocks.push(
            styled(NAME.sized(17.0), &playbill.town_and_date).centred().within_lines(1).into(),
        );
    }
    blocks.extend([Block::Gap(6.0), Block::Spring, Block::DoubleRule, Block::Spring]);

    for (act, members) in &playbill.acts {
        let heading = format!("★  {}  ★", act.to_string().to_uppercase());
        let tricks = members.iter().map(|member| trick(campaign, member, *act, members.len()));
        blocks.extend([Block::Gap(5.0), styled(SMALL_CAPITALS, heading).centred().into()]);
        blocks.extend([Block::Gap(3.0), side_by_side(tricks.collect()), Block::Spring]);
    }

    blocks.extend([Block::Gap(5.0), Block::DoubleRule]);
    if !playbill.roles.is_empty() {
        let roles =
            playbill.roles.iter().map(|(role, holder)| format!("{} as {role}", holder.name));
        let roles = styled(Style::BOLD.sized(11.0), format!("With {}", join(roles, " ★ ")));
        blocks.extend([Block::Gap(6.0), roles.centred().within_lines(3).into()]);
    }
    Section { blocks, one_page: true }
}

/// A short title is set large on one line, and a long one smaller on two.
fn title(title: &str) -> Paragraph {
    const SHORT: usize = 26;
    let (size, lines) = if title.chars().count() <= SHORT { (52.0, 1) } else { (34.0, 2) };
    styled(Style::TITLE.sized(size), title).centred().within_lines(lines)
}

fn trick(campaign: &Campaign, member: &Member, act: Act, in_the_act: usize) -> Cell {
    let (diameter, size) = match (act, in_the_act) {
        (Act::BigNumber, _) => (84.0, 25.0),
        (_, 1) => (58.0, 18.0),
        (_, 2) => (58.0, 16.0),
        _ => (58.0, 14.0),
    };
    let lines = [
        portrait(campaign, Pictured::Performer(member.id.clone()), &member.name, diameter),
        styled(NAME.sized(size), &member.name).within_lines(in_the_act.min(2)),
        styled(Style::QUIET.sized(11.0), member.trick_name()).within_lines(in_the_act.min(2)),
    ];
    Cell::new(1.0, lines.map(Paragraph::centred))
}

fn side_by_side(tricks: Vec<Cell>) -> Block {
    let gutter = || Cell::new(0.06, []);
    Block::columns(tricks.into_iter().flat_map(|trick| [gutter(), trick]).chain([gutter()]))
}
