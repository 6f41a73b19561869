//! Paragraphs → lines of a given width.

use super::{
    block::{Align, Ink, Paragraph, PrintedPortrait, Style, Typeface},
    fonts::Fonts,
    page::Mark,
};
use crate::campaign::initials;

pub(super) const LINE_HEIGHT: f32 = 1.28;
/// Tried in turn to keep a paragraph to its most lines.
const SHRINKS: [f32; 6] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5];
const SMALLEST_TYPE: f32 = 6.0;

#[derive(Default)]
pub(super) struct TextLine {
    /// Text with its distance from the start of the line.
    runs: Vec<(f32, String, Style)>,
    /// A picture, placed from the line's top left corner.
    picture: Vec<Mark>,
    width: f32,
    /// The width without any spaces at the end.
    inked_width: f32,
    size: f32,
    align: Align,
    pub(super) space_above: f32,
    pub(super) space_below: f32,
    pub(super) ruled_above: bool,
}

impl TextLine {
    pub(super) fn height(&self) -> f32 {
        self.space_above + self.size * LINE_HEIGHT + self.space_below
    }

    /// Sets it in a space of this `width`, whose top left corner is at `left` and `top`.
    pub(super) fn marks(self, left: f32, top: f32, width: f32) -> impl Iterator<Item = Mark> {
        let spare = width - self.inked_width;
        let left = match self.align {
            Align::Left => left,
            Align::Centre => left + spare / 2.0,
            Align::Right => left + spare,
        };
        let (top, y) = (top + self.space_above, top + self.space_above + self.size);
        let runs = self.runs.into_iter();
        let runs = runs.map(move |(x, text, style)| Mark::Text { x: left + x, y, text, style });
        runs.chain(self.picture.into_iter().map(move |mark| mark.moved(left, top)))
    }
}

impl Paragraph {
    /// At least one line, even for no text.
    pub(super) fn lines(&self, width: f32, scale: f32, fonts: &mut Fonts) -> Vec<TextLine> {
        if let Some(likeness) = &self.likeness {
            return vec![TextLine { align: self.align, ..picture(likeness, width, scale, fonts) }];
        }
        let Some(most_lines) = self.most_lines else { return self.wrap(width, scale, fonts) };
        let largest = self.spans.iter().map(|(_, style)| style.size * scale).fold(0.0, f32::max);
        let mut lines = Vec::new();
        for shrink in SHRINKS {
            if lines.is_empty() || largest * shrink >= SMALLEST_TYPE {
                lines = self.wrap(width, scale * shrink, fonts);
            }
            if lines.len() <= most_lines {
                return lines;
            }
        }
        lines.truncate(most_lines);
        if let Some((_, run, _)) = lines.last_mut().and_then(|line| line.runs.last_mut()) {
            let kept = run.trim_end().chars().count().saturating_sub(2);
            *run = run.chars().take(kept).chain(['…']).collect();
        }
        lines
    }

    fn wrap(&self, width: f32, scale: f32, fonts: &mut Fonts) -> Vec<TextLine> {
        let size = Style::BODY.size * scale;
        let blank = || TextLine { align: self.align, size, ..TextLine::default() };
        let (mut lines, mut line) = (Vec::new(), blank());
        for (text, style) in &self.spans {
            let (text, face) = fonts.printable(text, style.face);
            let style = Style { face, size: style.size * scale, ..*style };
            for piece in pieces(&text, style, width, fonts) {
                let word = piece.trim_end_matches('\n');
                let inked = fonts.width(word.trim_end(), face) * style.size;
                if line.width + inked > width && !line.runs.is_empty() {
                    lines.push(std::mem::replace(&mut line, blank()));
                }
                match line.runs.last_mut() {
                    Some((_, run, same)) if *same == style => run.push_str(word),
                    _ => line.runs.push((line.width, word.into(), style)),
                }
                line.inked_width = line.width + inked;
                line.width += fonts.width(word, face) * style.size;
                line.size = line.size.max(style.size);
                if piece.ends_with('\n') {
                    lines.push(std::mem::replace(&mut line, blank()));
                }
            }
        }
        lines.push(line);
        lines
    }
}

/// `text` cut wherever a line may break, and into letters where a word is wider than a line.
fn pieces<'t>(text: &'t str, style: Style, width: f32, fonts: &mut Fonts) -> Vec<&'t str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (end, _) in unicode_linebreak::linebreaks(text) {
        let word = &text[std::mem::replace(&mut start, end)..end];
        if fonts.width(word.trim_end(), style.face) * style.size <= width {
            pieces.push(word);
        } else {
            pieces.extend(word.split_inclusive(|_| true));
        }
    }
    pieces
}

/// A portrait or initials, in a red ring.
fn picture(likeness: &PrintedPortrait, width: f32, scale: f32, fonts: &mut Fonts) -> TextLine {
    let diameter = (likeness.diameter * scale).min(width);
    let (x, y) = (diameter / 2.0, diameter / 2.0);
    let radius = diameter / 2.0 - (diameter / 32.0).max(1.0);
    let mut picture = vec![Mark::Disc { x, y, radius: diameter / 2.0, ink: Ink::Red }];
    if let Some(portrait) = likeness.portrait.clone() {
        picture.push(Mark::Portrait { x, y, radius, of: likeness.of.clone(), portrait });
    } else {
        let (text, face) = fonts.printable(&initials(&likeness.name), Typeface::Display);
        let style = Style { face, size: radius * 0.78, ink: Ink::Red };
        let left = x - fonts.width(&text, face) * style.size / 2.0;
        picture.push(Mark::Disc { x, y, radius, ink: Ink::Cream });
        picture.push(Mark::Text { x: left, y: y + style.size * 0.38, text, style });
    }
    TextLine { picture, inked_width: diameter, space_below: diameter + 2.0, ..TextLine::default() }
}
