//! What a page is made of, before it is measured.

use super::{
    page::{Area, Page},
    paragraph::{Paragraph, styled},
    style::Style,
};
use crate::campaign::{Campaign, Pictured, Portrait};

pub(super) const TICK_BOX: &str = "□";

pub(super) struct Printout {
    pub(super) title: String,
    pub(super) sections: Vec<Section>,
}

/// Each starts on a fresh page.
pub(super) enum Section {
    Pages(Flow),
    /// To cut out, four to a page.
    Cards(Vec<Flow>),
    /// One page of artwork, with each paragraph fitted into the middle of its area.
    Artwork {
        marks: Page,
        lettering: Vec<(Area, Paragraph)>,
    },
}

/// Blocks one under the other, on as many pages or cards as they take.
pub(super) struct Flow {
    pub(super) blocks: Vec<Block>,
    /// At the head of each page or card after the first.
    pub(super) continued: Vec<Block>,
    /// Enlarges the type and the gaps.
    pub(super) scale: f32,
}

impl Flow {
    pub(super) fn new(name: &str, blocks: Vec<Block>) -> Self {
        let name = styled(Style::BOLD, name).quiet(", continued").within_lines(1);
        Self { blocks, continued: vec![name.into(), Block::Gap(4.0)], scale: 1.0 }
    }
}

#[derive(Clone)]
pub(super) enum Block {
    Text(Paragraph),
    Row(Row),
    Portrait {
        of: Pictured,
        portrait: Portrait,
        diameter: f32,
    },
    Gap(f32),
    /// Turns the page unless this much of it is left, so that a heading stays with what follows.
    Room(f32),
    /// The playbill's red double line.
    DoubleRule,
    /// Ruled lines to write on: this many, or as many as the page has room for.
    Lines(usize),
}

impl Block {
    /// The head of a first page: its title, and a line or two of facts to the right.
    pub(super) fn masthead(title: &str, facts: Paragraph) -> Vec<Self> {
        let title = styled(Style::TITLE, title).within(28.0);
        let facts = facts.flush_right().within(56.0);
        let row = Row::plain([title.cell(48.0), Cell::gap(2.0), facts.cell(50.0)]).middle();
        vec![row.into(), Self::Gap(1.0), Self::DoubleRule]
    }

    /// `body` under a heading, or nothing if it is empty.
    pub(super) fn headed(
        heading: &str,
        body: impl IntoIterator<Item = impl Into<Self>>,
    ) -> Vec<Self> {
        let mut blocks: Vec<_> = body.into_iter().map(Into::into).collect();
        if !blocks.is_empty() {
            let heading = styled(Style::HEADING, heading).within_lines(2).into();
            blocks.splice(0..0, [Self::Gap(7.0), Self::Room(56.0), heading, Self::Gap(2.0)]);
        }
        blocks
    }

    /// Paragraphs with a little room between them.
    pub(super) fn spaced(paragraphs: impl IntoIterator<Item = Paragraph>) -> Vec<Self> {
        let paragraphs = paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty());
        paragraphs.flat_map(|paragraph| [Self::Gap(2.5), paragraph.into()]).collect()
    }

    /// `blocks`, after the portrait of someone who has one.
    pub(super) fn beside_portrait(
        campaign: &Campaign,
        of: Pictured,
        diameter: f32,
        blocks: Vec<Self>,
    ) -> Self {
        let portrait = campaign.portraits.get(&of).cloned().map(|portrait| Cell {
            width: Width::Points(diameter + 7.0),
            content: Content::Blocks(vec![Self::Portrait { of, portrait, diameter }]),
        });
        Row::plain(portrait.into_iter().chain([Cell::new(1.0, blocks)])).middle().into()
    }
}

impl From<Paragraph> for Block {
    fn from(paragraph: Paragraph) -> Self {
        Self::Text(paragraph)
    }
}

impl From<Row> for Block {
    fn from(row: Row) -> Self {
        Self::Row(row)
    }
}

/// Cells side by side. Only a tall row is split between pages.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    pub(super) look: Look,
    /// The share of a cell's spare height that lies above what it holds.
    pub(super) drop: f32,
    pub(super) least_height: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Plain,
    /// A table's column heads, which stand on its first row.
    Heads,
    Ruled,
    Shaded,
    Heavy,
}

impl Row {
    fn new(look: Look, drop: f32, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), look, drop, least_height: 0.0 }
    }

    pub(super) fn plain(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Look::Plain, 0.0, cells)
    }

    pub(super) fn heads(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Look::Heads, 1.0, cells)
    }

    pub(super) fn ruled(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Look::Ruled, 0.5, cells)
    }

    pub(super) fn shaded(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Look::Shaded, 0.5, cells)
    }

    pub(super) fn heavy(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Look::Heavy, 0.5, cells)
    }

    pub(super) fn top(self) -> Self {
        Self { drop: 0.0, ..self }
    }

    pub(super) fn middle(self) -> Self {
        Self { drop: 0.5, ..self }
    }

    pub(super) fn at_least(self, least_height: f32) -> Self {
        Self { least_height, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Cell {
    pub(super) width: Width,
    pub(super) content: Content,
}

#[derive(Clone, Copy)]
pub(super) enum Width {
    /// Of what the cells in points leave, against the shares of the others.
    Share(f32),
    Points(f32),
}

#[derive(Clone)]
pub(super) enum Content {
    Blocks(Vec<Block>),
    /// A box to write in, which belongs to the cell before it.
    WriteIn,
}

impl Cell {
    pub(super) fn new(share: f32, blocks: impl IntoIterator<Item = impl Into<Block>>) -> Self {
        let blocks = blocks.into_iter().map(Into::into).collect();
        Self { width: Width::Share(share), content: Content::Blocks(blocks) }
    }

    pub(super) fn gap(share: f32) -> Self {
        Self { width: Width::Share(share), content: Content::Blocks(Vec::new()) }
    }

    pub(super) fn write_in(share: f32) -> Self {
        Self { width: Width::Share(share), content: Content::WriteIn }
    }
}

impl Paragraph {
    pub(super) fn cell(self, share: f32) -> Cell {
        Cell::new(share, [self])
    }
}

/// A cell for each paragraph, with these shares of the row.
pub(super) fn cells(shares: &[f32], row: impl IntoIterator<Item = Paragraph>) -> Vec<Cell> {
    let row = row.into_iter().chain(std::iter::repeat_with(Paragraph::default));
    shares.iter().zip(row).map(|(share, paragraph)| paragraph.cell(*share)).collect()
}
