//! Blocks → marks on pages: rows, page breaks and cards.

use std::collections::VecDeque;

use super::{
    block::{Block, Cell, Ink, Printout, Section, Style},
    fonts::Fonts,
    lines::{LINE_HEIGHT, TextLine},
    page::{Mark, Page, Pages},
    paper::Paper,
};

const MARGIN: f32 = 34.0;
const CARD_PADDING: f32 = 13.0;
const CELL_PADDING: (f32, f32) = (4.5, 2.5);
const BAND_HEIGHT: f32 = 16.0;
const HAIRLINE: f32 = 0.5;
/// Tried in turn to fit a section on one page. The last still reads at arm's length.
const SCALES: [f32; 8] = [1.08, 1.04, 1.0, 0.95, 0.9, 0.85, 0.8, 0.74];
/// A card with little on it gets larger type.
const CARD_SCALES: [f32; 8] = [1.25, 1.16, 1.08, 1.0, 0.94, 0.88, 0.82, 0.76];

impl Printout {
    pub(super) fn lay_out(self, paper: Paper) -> Pages {
        let mut fonts = Fonts::new();
        let (width, height) = paper.size();
        let area = Area { width: width - 2.0 * MARGIN, height: height - 2.0 * MARGIN };
        let mut pages = Vec::new();
        for Section { blocks, one_page } in &self.sections {
            let scales = if *one_page { &SCALES[..] } else { &[] };
            let laid_out = area.fit(blocks, scales, &mut fonts);
            pages.extend(laid_out.into_iter().map(|page| moved(page, MARGIN, MARGIN).collect()));
        }
        Pages { title: self.title, paper, pages, warning: fonts.warning() }
    }
}

fn moved(page: Page, right: f32, down: f32) -> impl Iterator<Item = Mark> {
    page.into_iter().map(move |mark| mark.moved(right, down))
}

/// The room on a page, or on a card.
#[derive(Clone, Copy)]
struct Area {
    width: f32,
    height: f32,
}

impl Area {
    /// On one page at the first of `scales` that allows it, or else on as many as it takes.
    fn fit(self, blocks: &[Block], scales: &[f32], fonts: &mut Fonts) -> Vec<Page> {
        let springs = blocks.iter().filter(|block| matches!(block, Block::Spring)).count();
        for &scale in scales {
            let (pages, spare) = Flow::new(self, scale, 0.0, fonts).lay_out(blocks);
            if pages.len() == 1 && spare >= 0.0 {
                let spring = (spare - 1.0).max(0.0) / springs.max(1) as f32;
                return Flow::new(self, scale, spring, fonts).lay_out(blocks).0;
            }
        }
        Flow::new(self, 1.0, 0.0, fonts).lay_out(blocks).0
    }
}

/// Makes each band as high as its neighbours in the other `columns`, and shares what they then leave
/// of `height` evenly between the bands.
fn align_bands(columns: &mut [&mut VecDeque<TextLine>], height: f32) {
    let sum = |band: &[TextLine]| band.iter().map(TextLine::height).sum::<f32>();
    let mut bands: Vec<Vec<_>> = columns
        .iter_mut()
        .map(|lines| lines.make_contiguous().chunk_by_mut(|_, next| !next.ruled_above).collect())
        .collect();
    let count = bands.iter().map(Vec::len).max().unwrap_or(0);
    let highest = |place: usize| {
        bands
            .iter()
            .filter_map(|column| column.get(place))
            .map(|band| sum(band))
            .fold(0.0, f32::max)
    };
    let heights: Vec<_> = (0..count).map(highest).collect();
    let spare = (height - heights.iter().sum::<f32>()).max(0.0) / count as f32;
    for (band, height) in bands.iter_mut().flat_map(|column| column.iter_mut().zip(&heights)) {
        let padding = (height + spare - sum(band)) / 2.0;
        band[0].space_above += padding;
        band[band.len() - 1].space_below += padding;
    }
}

/// Sets blocks one under the other, and turns the page when it is full.
struct Flow<'a> {
    fonts: &'a mut Fonts,
    area: Area,
    scale: f32,
    /// The height of each [`Block::Spring`].
    spring: f32,
    y: f32,
    done: Vec<Page>,
    marks: Page,
}

impl<'a> Flow<'a> {
    fn new(area: Area, scale: f32, spring: f32, fonts: &'a mut Fonts) -> Self {
        Self { fonts, area, scale, spring, y: 0.0, done: Vec::new(), marks: Vec::new() }
    }

    /// The pages, and the room left on the last.
    fn lay_out(mut self, blocks: &[Block]) -> (Vec<Page>, f32) {
        for block in blocks {
            match block {
                Block::Row { cells, boxed } => self.row(cells, *boxed),
                Block::Gap(height) => self.y += height * self.scale,
                Block::Spring => self.y += self.spring,
                Block::Room(height) if self.room() < height * self.scale => self.turn_page(),
                Block::Room(_) => {}
                Block::BlankRows(widths) => self.blank_rows(widths),
                Block::Cards(cards) => self.cards(cards),
                Block::Awning => self.awning(),
                Block::DoubleRule => {
                    for _ in 0..2 {
                        self.bar(0.0, self.y, self.area.width, 1.2, Ink::Red);
                        self.y += 2.2;
                    }
                }
            }
        }
        let spare = self.room();
        self.turn_page();
        (self.done, spare)
    }

    fn room(&self) -> f32 {
        self.area.height - self.y
    }

    fn turn_page(&mut self) {
        self.done.push(std::mem::take(&mut self.marks));
        self.y = 0.0;
    }

    fn bar(&mut self, x: f32, y: f32, width: f32, height: f32, ink: Ink) {
        self.marks.push(Mark::Bar { x, y, width, height, ink });
    }

    fn awning(&mut self) {
        const STRIPES: usize = 15;
        const HEIGHT: f32 = 26.0;
        let width = self.area.width / STRIPES as f32;
        let (y, radius) = (self.y + HEIGHT, width / 2.0);
        for stripe in 0..STRIPES {
            let (x, ink) = (stripe as f32 * width, [Ink::Red, Ink::Cream][stripe % 2]);
            self.marks.push(Mark::Disc { x: x + radius, y, radius, ink });
            self.bar(x, self.y, width, HEIGHT, ink);
        }
        self.bar(0.0, self.y, self.area.width, 2.0, Ink::Red);
        self.y = y + radius;
    }

    fn blank_rows(&mut self, widths: &[f32]) {
        const HEIGHT: f32 = 19.0;
        let unit = self.area.width / widths.iter().sum::<f32>();
        while self.room() >= HEIGHT {
            self.frame(widths.iter().map(|width| width * unit), self.y + HEIGHT);
            self.y += HEIGHT;
        }
    }

    /// Four to a page. One that is too full goes on to a second card.
    fn cards(&mut self, cards: &[Vec<Block>]) {
        let Area { width, height } = self.area;
        let (width, height) = (width / 2.0, height / 2.0);
        let inside =
            Area { width: width - 2.0 * CARD_PADDING, height: height - 2.0 * CARD_PADDING };
        let cards: Vec<_> =
            cards.iter().flat_map(|card| inside.fit(card, &CARD_SCALES, self.fonts)).collect();
        for (index, card) in cards.into_iter().enumerate() {
            if index > 0 && index % 4 == 0 {
                self.turn_page();
            }
            let (left, top) = ((index % 2) as f32 * width, (index / 2 % 2) as f32 * height);
            self.marks.extend(moved(card, left + CARD_PADDING, top + CARD_PADDING));
            self.cutting_lines(left, top, Area { width, height });
        }
    }

    fn cutting_lines(&mut self, left: f32, top: f32, Area { width, height }: Area) {
        const DASH: f32 = 4.0;
        let starts = |length: f32| {
            let every_other = (0..(length / DASH) as usize).step_by(2);
            every_other.map(|dash| dash as f32 * DASH)
        };
        for side in [0.0, 1.0] {
            for x in starts(width) {
                self.bar(left + x, top + side * height, DASH, HAIRLINE, Ink::Rule);
            }
            for y in starts(height) {
                self.bar(left + side * width, top + y, HAIRLINE, DASH, Ink::Rule);
            }
        }
    }

    fn row(&mut self, cells: &[Cell], boxed: bool) {
        let unit = self.area.width / cells.iter().map(|cell| cell.width).sum::<f32>();
        let (pad_x, pad_y) = if boxed { CELL_PADDING } else { (0.0, 0.0) };
        let pad_y = |cell: &Cell| if cell.banded { 0.0 } else { pad_y * self.scale };
        let paddings: Vec<_> = cells.iter().map(pad_y).collect();
        let mut columns: Vec<_> =
            cells.iter().map(|cell| self.lines(cell, cell.width * unit - 2.0 * pad_x)).collect();

        let heights = columns
            .iter()
            .zip(&paddings)
            .map(|(lines, pad)| 2.0 * pad + lines.iter().map(TextLine::height).sum::<f32>());
        let height = heights.fold(0.0, f32::max);
        // Only a row that would leave much of a page empty is split.
        let unbroken = height.min(self.area.height / 5.0);
        if unbroken > self.room() {
            self.turn_page();
        }
        let banded = columns.iter_mut().zip(cells).filter(|(_, cell)| cell.banded);
        align_bands(&mut banded.map(|(lines, _)| lines).collect::<Vec<_>>(), unbroken);
        loop {
            let (mut x, mut lowest) = (0.0, self.y);
            for ((cell, lines), pad_y) in cells.iter().zip(&mut columns).zip(&paddings) {
                lowest = lowest.max(self.pour(lines, x, cell.width * unit, (pad_x, *pad_y)));
                x += cell.width * unit;
            }
            if boxed {
                self.frame(cells.iter().map(|cell| cell.width * unit), lowest);
            }
            self.y = lowest;
            if columns.iter().all(VecDeque::is_empty) {
                return;
            }
            self.turn_page();
        }
    }

    /// Sets as many of `lines` as fit on this page, and returns where they end.
    fn pour(
        &mut self,
        lines: &mut VecDeque<TextLine>,
        x: f32,
        width: f32,
        (pad_x, pad_y): (f32, f32),
    ) -> f32 {
        let mut y = self.y + pad_y;
        while let Some(line) =
            lines.pop_front_if(|line| y + line.height() + pad_y <= self.area.height + HAIRLINE)
        {
            if line.ruled_above {
                self.bar(x, y, width, HAIRLINE, Ink::Rule);
            }
            let height = line.height();
            self.marks.extend(line.marks(x + pad_x, y, width - 2.0 * pad_x));
            y += height;
        }
        y + pad_y
    }

    fn frame(&mut self, widths: impl Iterator<Item = f32>, bottom: f32) {
        let mut x = 0.0;
        for width in std::iter::once(0.0).chain(widths) {
            x += width;
            self.bar(x, self.y, HAIRLINE, bottom - self.y + HAIRLINE, Ink::Rule);
        }
        for y in [self.y, bottom] {
            self.bar(0.0, y, self.area.width, HAIRLINE, Ink::Rule);
        }
    }

    fn lines(&mut self, cell: &Cell, width: f32) -> VecDeque<TextLine> {
        let mut all = VecDeque::new();
        for paragraph in &cell.paragraphs {
            let mut lines = paragraph.lines(width, self.scale, self.fonts);
            if cell.banded {
                let space = (BAND_HEIGHT - Style::BODY.size * LINE_HEIGHT) * self.scale / 2.0;
                let last = lines.len() - 1;
                (lines[0].ruled_above, lines[0].space_above) = (!all.is_empty(), space);
                lines[last].space_below = space;
            }
            all.extend(lines);
        }
        all
    }
}
