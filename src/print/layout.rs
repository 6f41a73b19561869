//! Blocks → marks on pages. Blocks are first measured for a width, and then poured into pages.

use std::collections::VecDeque;

use super::{
    block::{Block, Content, Flow, Look, Printout, Row, Section, Width},
    fonts::Fonts,
    page::{Area, HAIRLINE, Mark, Page, Pages},
    paragraph::{Line, Paragraph},
    style::Ink,
};

/// As a share of the page's width. On paper it is a centimetre, which any printer reaches.
const MARGIN: f32 = 0.046;
const CARD_PADDING: f32 = 9.0;
const CELL_PADDING: (f32, f32) = (3.2, 2.0);
const WRITING_LINE: f32 = 18.0;
/// The least and the most height of a row's box to write in, with the room around it.
const WRITE_IN: (f32, f32) = (16.0, 26.0);
/// A row is split between pages only if it takes more than this share of one.
const TALL: f32 = 1.0 / 3.0;

impl Printout {
    pub(super) fn lay_out(self, size: (f32, f32)) -> Pages {
        let (mut fonts, mut pages) = (Fonts::new(), Vec::new());
        let area = Area::of_size(size).inset(size.0 * MARGIN, size.0 * MARGIN);
        for section in self.sections {
            match section {
                Section::Pages(flow) => pages.extend(flow.fill(area, &mut fonts)),
                Section::Cards(cards) => pages.extend(card_pages(&cards, area, &mut fonts)),
                Section::Artwork { mut marks, lettering } => {
                    for (area, paragraph) in lettering {
                        letter(paragraph, area, &mut fonts, &mut marks);
                    }
                    pages.push(marks);
                }
            }
        }
        Pages { title: self.title, size, pages, warning: fonts.warning() }
    }
}

fn letter(paragraph: Paragraph, area: Area, fonts: &mut Fonts, marks: &mut Page) {
    let lines = paragraph.within(area.height).lines(area.width, 1.0, fonts);
    let mut y = area.y + (area.height - lines.iter().map(Line::height).sum::<f32>()) / 2.0;
    for line in lines {
        let height = line.height();
        marks.extend(line.marks().map(|mark| mark.moved(area.x, y)));
        y += height;
    }
}

/// A card that is too full goes on to a second.
fn card_pages(cards: &[Flow], area: Area, fonts: &mut Fonts) -> Vec<Page> {
    let places: Vec<_> = area.grid(2, 2).collect();
    let inside = Area::of_size((places[0].width, places[0].height));
    let inside = inside.inset(CARD_PADDING, CARD_PADDING);
    let mut faces = cards.iter().flat_map(|card| card.fill(inside, fonts)).peekable();
    let mut pages = Vec::new();
    while faces.peek().is_some() {
        let mut page = Page::new();
        for (place, face) in places.iter().zip(&mut faces) {
            page.extend(face.into_iter().map(|mark| mark.moved(place.x, place.y)));
            page.extend(place.outlined(HAIRLINE, Ink::Rule));
        }
        pages.push(page);
    }
    pages
}

impl Flow {
    fn fill(&self, area: Area, fonts: &mut Fonts) -> Vec<Page> {
        let mut ruler = Ruler { fonts, scale: self.scale };
        let mut pieces = ruler.measure(&self.blocks, area.width);
        let mut pages = Vec::new();
        while !pieces.is_empty() {
            let mut pour = Pour { marks: Page::new(), tall: area.height * TALL };
            let head = if pages.is_empty() { &[][..] } else { &self.continued };
            let mut rest = area;
            rest.cut_top(pour.pieces(&mut ruler.measure(head, area.width), area));
            pour.pieces(&mut pieces, rest);
            pages.push(pour.marks);
            while pieces.pop_front_if(|piece| matches!(piece, Piece::Spare(_))).is_some() {}
        }
        pages
    }
}

/// A block, or a line of one, measured for its width.
enum Piece {
    Strip(Strip),
    /// Left out where the page ends.
    Spare(Strip),
    Room(f32),
    Row(MeasuredRow),
}

struct Strip {
    height: f32,
    /// Placed from its top left corner.
    marks: Page,
}

struct MeasuredRow {
    columns: Vec<Column>,
    look: Look,
    drop: f32,
    least_height: f32,
    padding: (f32, f32),
}

struct Column {
    width: f32,
    pieces: VecDeque<Piece>,
    is_write_in: bool,
}

fn height_of(pieces: &VecDeque<Piece>) -> f32 {
    let height = |piece: &Piece| match piece {
        Piece::Strip(strip) | Piece::Spare(strip) => strip.height,
        Piece::Room(_) => 0.0,
        Piece::Row(row) => row.height(),
    };
    pieces.iter().map(height).sum()
}

impl MeasuredRow {
    fn height(&self) -> f32 {
        let heights = self.columns.iter().map(|column| height_of(&column.pieces));
        heights.map(|height| height + 2.0 * self.padding.1).fold(self.least_height, f32::max)
    }
}

struct Ruler<'a> {
    fonts: &'a mut Fonts,
    scale: f32,
}

impl Ruler<'_> {
    fn measure(&mut self, blocks: &[Block], width: f32) -> VecDeque<Piece> {
        let rule = |y, height, ink| Mark::Bar { x: 0.0, y, width, height, ink };
        let mut pieces = VecDeque::new();
        for block in blocks {
            match block {
                Block::Text(paragraph) => {
                    let lines = paragraph.lines(width, self.scale, self.fonts).into_iter();
                    pieces.extend(lines.map(|line| {
                        Piece::Strip(Strip { height: line.height(), marks: line.marks().collect() })
                    }));
                }
                Block::Row(row) => pieces.push_back(Piece::Row(self.row(row, width))),
                Block::Portrait { of, portrait, diameter } => {
                    let radius = diameter * self.scale / 2.0;
                    let (x, y, of, portrait) = (radius, radius, of.clone(), portrait.clone());
                    let marks = vec![
                        Mark::Disc { x, y, radius, ink: Ink::Red },
                        Mark::Portrait { x, y, radius: radius - 1.2, of, portrait },
                    ];
                    pieces.push_back(Piece::Strip(Strip { height: 2.0 * radius + 2.0, marks }));
                }
                Block::Gap(height) => {
                    let gap = Strip { height: height * self.scale, marks: Page::new() };
                    pieces.push_back(Piece::Spare(gap));
                }
                Block::Room(height) => pieces.push_back(Piece::Room(height * self.scale)),
                Block::DoubleRule => {
                    let marks = vec![rule(0.0, 0.9, Ink::Red), rule(1.9, 0.9, Ink::Red)];
                    pieces.push_back(Piece::Strip(Strip { height: 3.5, marks }));
                }
                Block::Lines(count) => pieces.extend((0..*count).map(|_| {
                    let marks = vec![rule(WRITING_LINE - HAIRLINE, HAIRLINE, Ink::Rule)];
                    Piece::Spare(Strip { height: WRITING_LINE, marks })
                })),
            }
        }
        pieces
    }

    fn row(&mut self, row: &Row, width: f32) -> MeasuredRow {
        let scale = self.scale;
        let (across, down) = match row.look {
            Look::Plain => (0.0, 0.0),
            Look::Heads => (0.0, CELL_PADDING.1),
            Look::Ruled | Look::Shaded | Look::Heavy => CELL_PADDING,
        };
        let padding = (across * scale, down * scale);
        let (mut shares, mut shared) = (0.0, width);
        for cell in &row.cells {
            match cell.width {
                Width::Share(share) => shares += share,
                Width::Points(points) => shared -= points * scale,
            }
        }
        let mut least_height = row.least_height;
        let columns = row.cells.iter().map(|cell| {
            let width = match cell.width {
                Width::Share(share) => shared * share / shares,
                Width::Points(points) => points * scale,
            };
            match &cell.content {
                Content::Blocks(blocks) => {
                    let mut pieces = self.measure(blocks, width - 2.0 * padding.0);
                    // A cell is only as high as what it holds, so it has no room to ask for.
                    pieces.retain(|piece| !matches!(piece, Piece::Room(_)));
                    Column { width, pieces, is_write_in: false }
                }
                Content::WriteIn => {
                    least_height = least_height.max(WRITE_IN.0);
                    Column { width, pieces: VecDeque::new(), is_write_in: true }
                }
            }
        });
        let columns = columns.collect();
        let least_height = least_height * scale;
        MeasuredRow { columns, look: row.look, drop: row.drop, least_height, padding }
    }
}

/// Fills one page or card.
struct Pour {
    marks: Page,
    /// The height above which a row may be split.
    tall: f32,
}

impl Pour {
    /// Takes as many of `pieces` as fit in `area`, and returns the height that they fill.
    fn pieces(&mut self, pieces: &mut VecDeque<Piece>, area: Area) -> f32 {
        let mut rest = area;
        while let Some(piece) = pieces.front_mut() {
            let fits = |height: f32| height <= rest.height + 0.01;
            match piece {
                Piece::Strip(strip) | Piece::Spare(strip) if fits(strip.height) => {
                    self.marks.extend(strip.marks.drain(..).map(|mark| mark.moved(rest.x, rest.y)));
                    rest.cut_top(strip.height);
                }
                Piece::Spare(_) => {}
                Piece::Room(height) if fits(*height) => {}
                Piece::Row(row) if fits(row.height()) => {
                    let whole = rest.cut_top(row.height());
                    self.row(row, whole);
                }
                Piece::Row(row) if row.height() > self.tall && fits(3.0 * WRITING_LINE) => {
                    (row.drop, row.least_height) = (0.0, 0.0);
                    self.row(row, rest.cut_top(rest.height));
                    let is_spare = |piece: &Piece| matches!(piece, Piece::Spare(_));
                    if row.columns.iter().any(|column| !column.pieces.iter().all(is_spare)) {
                        break;
                    }
                }
                Piece::Strip(_) | Piece::Room(_) | Piece::Row(_) => break,
            }
            pieces.pop_front();
        }
        area.height - rest.height
    }

    fn row(&mut self, row: &mut MeasuredRow, area: Area) {
        if row.look == Look::Shaded {
            self.marks.push(area.filled(Ink::Shade));
        }
        let is_ruled = !matches!(row.look, Look::Plain | Look::Heads);
        let mut x = area.x;
        for column in &mut row.columns {
            let cell = Area { x, width: column.width, ..area };
            x += column.width;
            if column.is_write_in {
                let place = cell.inset(1.8, 1.8 + (cell.height - WRITE_IN.1).max(0.0) / 2.0);
                self.marks.push(place.filled(Ink::White));
                self.marks.extend(place.outlined(0.7, Ink::Grey));
                continue;
            }
            if is_ruled {
                self.marks.push(Area { width: HAIRLINE, ..cell }.filled(Ink::Rule));
            }
            let mut inside = cell.inset(row.padding.0, row.padding.1);
            inside.cut_top((inside.height - height_of(&column.pieces)).max(0.0) * row.drop);
            self.pieces(&mut column.pieces, inside);
        }
        match row.look {
            Look::Heavy => self.marks.extend(area.outlined(1.3, Ink::Black)),
            _ if is_ruled => self.marks.extend(area.outlined(HAIRLINE, Ink::Rule)),
            _ => {}
        }
    }
}
