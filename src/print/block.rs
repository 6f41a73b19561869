//! What a page is made of, before it is measured.

use crate::campaign::{Campaign, Pictured, Portrait};

/// Something to print, on any paper.
pub(super) struct Printout {
    pub(super) title: String,
    pub(super) sections: Vec<Section>,
}

/// Blocks that start on a fresh page.
pub(super) struct Section {
    pub(super) blocks: Vec<Block>,
    /// Whether to shrink the type, within reason, to keep to that page.
    pub(super) one_page: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Typeface {
    Regular,
    Bold,
    Display,
}

/// Each but `Cream`, which is only a ground, is dark enough to print in black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Black,
    Grey,
    Red,
    Rule,
    Cream,
}

impl Ink {
    pub(crate) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Black => [0, 0, 0],
            Self::Grey => [85, 75, 66],
            Self::Red => [158, 34, 32],
            Self::Rule => [130, 130, 130],
            Self::Cream => [246, 234, 206],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) face: Typeface,
    pub(crate) size: f32,
    pub(crate) ink: Ink,
}

impl Style {
    pub(super) const BODY: Self = Self { face: Typeface::Regular, size: 8.5, ink: Ink::Black };
    pub(super) const BOLD: Self = Self { face: Typeface::Bold, ..Self::BODY };
    pub(super) const QUIET: Self = Self { ink: Ink::Grey, ..Self::BODY };
    pub(super) const HEADING: Self = Self { face: Typeface::Display, size: 12.5, ink: Ink::Black };
    pub(super) const TITLE: Self = Self { face: Typeface::Display, size: 24.0, ink: Ink::Red };

    pub(super) const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }
}

/// Someone's portrait, or else their initials.
#[derive(Clone, Debug)]
pub(super) struct PrintedPortrait {
    pub(super) of: Pictured,
    pub(super) name: String,
    pub(super) portrait: Option<Portrait>,
    pub(super) diameter: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// Text that wraps. A line break in it starts a new line.
#[derive(Clone, Debug, Default)]
pub(super) struct Paragraph {
    pub(super) spans: Vec<(String, Style)>,
    pub(super) align: Align,
    /// Past this the type shrinks, and at last the text is cut short.
    pub(super) most_lines: Option<usize>,
    /// Stands in place of the text.
    pub(super) likeness: Option<PrintedPortrait>,
}

impl Paragraph {
    pub(super) fn styled(mut self, style: Style, text: impl ToString) -> Self {
        self.spans.push((text.to_string(), style));
        self
    }

    pub(super) fn text(self, text: impl ToString) -> Self {
        self.styled(Style::BODY, text)
    }

    pub(super) fn bold(self, text: impl ToString) -> Self {
        self.styled(Style::BOLD, text)
    }

    pub(super) fn quiet(self, text: impl ToString) -> Self {
        self.styled(Style::QUIET, text)
    }

    pub(super) fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub(super) fn centred(self) -> Self {
        self.aligned(Align::Centre)
    }

    pub(super) fn within_lines(self, most: usize) -> Self {
        Self { most_lines: Some(most), ..self }
    }
}

pub(super) fn portrait(campaign: &Campaign, of: Pictured, name: &str, diameter: f32) -> Paragraph {
    let portrait = campaign.portraits.get(&of).cloned();
    let likeness = PrintedPortrait { of, name: name.into(), portrait, diameter };
    Paragraph { likeness: Some(likeness), ..Paragraph::default() }
}

pub(super) fn styled(style: Style, text: impl ToString) -> Paragraph {
    Paragraph::default().styled(style, text)
}

pub(super) fn text(text: impl ToString) -> Paragraph {
    styled(Style::BODY, text)
}

pub(super) fn bold(text: impl ToString) -> Paragraph {
    styled(Style::BOLD, text)
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// Its share of the row's width, against those of the other cells.
    pub(super) width: f32,
    pub(super) paragraphs: Vec<Paragraph>,
    /// Whether each paragraph gets a ruled band, tall enough to write in.
    pub(super) banded: bool,
}

impl Cell {
    pub(super) fn new(width: f32, paragraphs: impl IntoIterator<Item = Paragraph>) -> Self {
        Self { width, paragraphs: paragraphs.into_iter().collect(), banded: false }
    }

    pub(super) fn banded(width: f32, paragraphs: impl IntoIterator<Item = Paragraph>) -> Self {
        Self { banded: true, ..Self::new(width, paragraphs) }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Block {
    /// Cells side by side. A row too tall for a page flows on to the next.
    Row {
        cells: Vec<Cell>,
        boxed: bool,
    },
    Gap(f32),
    /// On a page of its own, the gaps of this kind share what room is left.
    Spring,
    /// Turns the page unless this much of it is left, so that a heading stays with what follows.
    Room(f32),
    /// The playbill's red double line.
    DoubleRule,
    /// The striped edge of the tent.
    Awning,
    /// Rows to write in, with columns of these widths, down to the foot of the page.
    BlankRows(Vec<f32>),
    /// Cards to cut out, which fill pages of their own.
    Cards(Vec<Vec<Block>>),
}

impl Block {
    pub(super) fn boxed(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::Row { cells: cells.into_iter().collect(), boxed: true }
    }

    pub(super) fn columns(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::Row { cells: cells.into_iter().collect(), boxed: false }
    }

    /// A boxed row, with a paragraph under each of `widths`.
    pub(super) fn table_row(widths: &[f32], row: impl IntoIterator<Item = Paragraph>) -> Self {
        Self::boxed(widths.iter().zip(row).map(|(width, paragraph)| Cell::new(*width, [paragraph])))
    }

    /// The head of a first page: a small line, the title, and a line of facts.
    pub(super) fn masthead(above: &str, title: &str, facts: Paragraph) -> Vec<Self> {
        let above = styled(Style { ink: Ink::Grey, ..Style::BOLD }, above.to_uppercase());
        let title = styled(Style::TITLE, title).within_lines(2);
        let lines = [above.within_lines(1), title, facts].map(Paragraph::centred);
        vec![
            Self::DoubleRule,
            Self::Gap(4.0),
            Self::columns([Cell::new(1.0, lines)]),
            Self::Gap(5.0),
            Self::DoubleRule,
        ]
    }
}

impl From<Paragraph> for Block {
    fn from(paragraph: Paragraph) -> Self {
        Self::columns([Cell::new(1.0, [paragraph])])
    }
}
