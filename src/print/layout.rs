//! Blocks → marks on pages: wrapping, rows and page breaks.

use std::collections::VecDeque;

use super::{
    Paper,
    block::{Align, Block, Cell, Ink, Paragraph, Style},
    fonts::Fonts,
};

pub(super) const MARGIN: f32 = 34.0;
const LINE_HEIGHT: f32 = 1.28;
const CELL_PADDING: (f32, f32) = (4.5, 2.5);
const BAND_HEIGHT: f32 = 16.0;
const HAIRLINE: f32 = 0.5;

pub(super) enum Mark {
    /// `y` is the baseline.
    Text {
        x: f32,
        y: f32,
        text: String,
        style: Style,
    },
    Bar {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        ink: Ink,
    },
}

#[derive(Default)]
struct TextLine {
    /// Text with its distance from the start of the line.
    runs: Vec<(f32, String, Style)>,
    width: f32,
    /// The width without any spaces at the end.
    inked_width: f32,
    size: f32,
    align: Align,
    space_above: f32,
    space_below: f32,
    ruled_above: bool,
}

impl TextLine {
    fn height(&self) -> f32 {
        self.space_above + self.size * LINE_HEIGHT + self.space_below
    }
}

/// Shares what `lines` leave of `height` evenly between their bands.
fn stretch_bands(lines: &mut VecDeque<TextLine>, height: f32) {
    let spare = (height - lines.iter().map(TextLine::height).sum::<f32>()).max(0.0);
    let padding = spare / lines.len() as f32 / 2.0;
    for line in lines {
        line.space_above += padding;
        line.space_below += padding;
    }
}

pub(super) struct Pages<'a> {
    fonts: &'a mut Fonts,
    scale: f32,
    width: f32,
    bottom: f32,
    y: f32,
    done: Vec<Vec<Mark>>,
    marks: Vec<Mark>,
}

impl<'a> Pages<'a> {
    pub(super) fn lay_out(
        blocks: &[Block],
        paper: Paper,
        scale: f32,
        fonts: &'a mut Fonts,
    ) -> Vec<Vec<Mark>> {
        let (width, height) = paper.size();
        let (width, bottom) = (width - 2.0 * MARGIN, height - MARGIN);
        let mut pages =
            Self { fonts, scale, width, bottom, y: MARGIN, done: Vec::new(), marks: Vec::new() };
        for block in blocks {
            match block {
                Block::Row { cells, boxed } => pages.row(cells, *boxed),
                Block::Gap(height) => pages.y += height * scale,
                Block::Room(height) if pages.y + height * scale > pages.bottom => pages.turn_page(),
                Block::Room(_) => {}
                Block::DoubleRule => {
                    for _ in 0..2 {
                        pages.bar(MARGIN, pages.y, width, 1.2, Ink::Red);
                        pages.y += 2.2;
                    }
                }
            }
        }
        pages.turn_page();
        pages.done
    }

    fn turn_page(&mut self) {
        self.done.push(std::mem::take(&mut self.marks));
        self.y = MARGIN;
    }

    fn bar(&mut self, x: f32, y: f32, width: f32, height: f32, ink: Ink) {
        self.marks.push(Mark::Bar { x, y, width, height, ink });
    }

    fn row(&mut self, cells: &[Cell], boxed: bool) {
        let unit = self.width / cells.iter().map(|cell| cell.width).sum::<f32>();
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
        let unbroken = height.min(self.bottom / 5.0);
        if self.y + unbroken > self.bottom {
            self.turn_page();
        }
        for (_, lines) in cells.iter().zip(&mut columns).filter(|(cell, _)| cell.banded) {
            stretch_bands(lines, unbroken);
        }
        loop {
            let (mut x, mut lowest) = (MARGIN, self.y);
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
            lines.pop_front_if(|line| y + line.height() + pad_y <= self.bottom + HAIRLINE)
        {
            if line.ruled_above {
                self.bar(x, y, width, HAIRLINE, Ink::Rule);
            }
            let spare = width - 2.0 * pad_x - line.inked_width;
            let indent = match line.align {
                Align::Left => 0.0,
                Align::Centre => spare / 2.0,
                Align::Right => spare,
            };
            let baseline = y + line.space_above + line.size;
            y += line.height();
            let mark = |(offset, text, style)| Mark::Text {
                x: x + pad_x + indent + offset,
                y: baseline,
                text,
                style,
            };
            self.marks.extend(line.runs.into_iter().map(mark));
        }
        y + pad_y
    }

    fn frame(&mut self, widths: impl Iterator<Item = f32>, bottom: f32) {
        let mut x = MARGIN;
        for width in std::iter::once(0.0).chain(widths) {
            x += width;
            self.bar(x, self.y, HAIRLINE, bottom - self.y + HAIRLINE, Ink::Rule);
        }
        for y in [self.y, bottom] {
            self.bar(MARGIN, y, self.width, HAIRLINE, Ink::Rule);
        }
    }

    fn lines(&mut self, cell: &Cell, width: f32) -> VecDeque<TextLine> {
        let mut all = VecDeque::new();
        for paragraph in &cell.paragraphs {
            let mut lines = self.wrap(paragraph, width);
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

    /// At least one line, even for no text.
    fn wrap(&mut self, paragraph: &Paragraph, width: f32) -> Vec<TextLine> {
        let size = Style::BODY.size * self.scale;
        let blank = || TextLine { align: paragraph.align, size, ..TextLine::default() };
        let (mut lines, mut line) = (Vec::new(), blank());
        for (text, style) in &paragraph.spans {
            let (text, face) = self.fonts.printable(text, style.face);
            let style = Style { face, size: style.size * self.scale, ..*style };
            for piece in self.pieces(&text, style, width) {
                let word = piece.trim_end_matches('\n');
                let inked = self.fonts.width(word.trim_end(), face) * style.size;
                if line.width + inked > width && !line.runs.is_empty() {
                    lines.push(std::mem::replace(&mut line, blank()));
                }
                match line.runs.last_mut() {
                    Some((_, run, same)) if *same == style => run.push_str(word),
                    _ => line.runs.push((line.width, word.into(), style)),
                }
                line.inked_width = line.width + inked;
                line.width += self.fonts.width(word, face) * style.size;
                line.size = line.size.max(style.size);
                if piece.ends_with('\n') {
                    lines.push(std::mem::replace(&mut line, blank()));
                }
            }
        }
        lines.push(line);
        lines
    }

    /// `text` cut wherever a line may break, and into letters where a word is wider than a line.
    fn pieces<'t>(&mut self, text: &'t str, style: Style, width: f32) -> Vec<&'t str> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (end, _) in unicode_linebreak::linebreaks(text) {
            let word = &text[std::mem::replace(&mut start, end)..end];
            if self.fonts.width(word.trim_end(), style.face) * style.size <= width {
                pieces.push(word);
            } else {
                pieces.extend(word.split_inclusive(|_| true));
            }
        }
        pieces
    }
}
