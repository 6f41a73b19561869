//! What a page is made of, before it is measured.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Typeface {
    Regular,
    Bold,
    Display,
}

/// Each is dark enough to print in black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Black,
    Grey,
    Red,
    Rule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub(super) face: Typeface,
    pub(super) size: f32,
    pub(super) ink: Ink,
}

impl Style {
    pub(super) const BODY: Self = Self { face: Typeface::Regular, size: 8.5, ink: Ink::Black };
    pub(super) const BOLD: Self = Self { face: Typeface::Bold, ..Self::BODY };
    pub(super) const QUIET: Self = Self { ink: Ink::Grey, ..Self::BODY };
    pub(super) const HEADING: Self = Self { face: Typeface::Display, size: 12.5, ink: Ink::Black };
    pub(super) const TITLE: Self = Self { face: Typeface::Display, size: 24.0, ink: Ink::Red };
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
    /// Turns the page unless this much of it is left, so that a heading stays with what follows.
    Room(f32),
    /// The playbill's red double line.
    DoubleRule,
}

impl Block {
    pub(super) fn boxed(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::Row { cells: cells.into_iter().collect(), boxed: true }
    }

    pub(super) fn columns(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::Row { cells: cells.into_iter().collect(), boxed: false }
    }

    /// The head of a first page: a small line, the title, and a line of facts.
    pub(super) fn masthead(above: &str, title: &str, facts: Paragraph) -> Vec<Self> {
        let above = styled(Style { ink: Ink::Grey, ..Style::BOLD }, above.to_uppercase());
        let lines =
            [above, styled(Style::TITLE, title), facts].map(|line| line.aligned(Align::Centre));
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
