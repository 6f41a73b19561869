//! Text that wraps, and how it is broken into lines.

use super::{fonts::Fonts, page::Mark, style::Style};
use crate::rules::prose::{self, Run};

/// As multiples of the type's size. The baseline puts capitals in the middle of their line.
const LINE_HEIGHT: f32 = 1.22;
const BASELINE: f32 = 0.97;
const SHRINK: f32 = 0.95;

#[derive(Clone, Copy, Default)]
enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// A line break in it starts a new line.
#[derive(Clone, Default)]
pub(super) struct Paragraph {
    spans: Vec<(String, Style)>,
    align: Align,
    /// To keep within this, large type shrinks as far as the body's. Then the text is cut short.
    most_height: Option<f32>,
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

pub(super) fn quiet(text: impl ToString) -> Paragraph {
    styled(Style::QUIET, text)
}

pub(super) fn figure(text: impl ToString) -> Paragraph {
    styled(Style::FIGURE, text)
}

/// `Label: words`, with the label in bold.
pub(super) fn labelled(label: impl std::fmt::Display, words: impl ToString) -> Paragraph {
    bold(format!("{label}: ")).text(words)
}

/// The paragraphs of a description, with its bold words. A link is only its words.
pub(super) fn prose(description: &str) -> impl Iterator<Item = Paragraph> {
    prose::paragraphs(description).map(|runs| {
        runs.into_iter().fold(Paragraph::default(), |paragraph, run| match run {
            Run::Bold(words) => paragraph.bold(words),
            _ => paragraph.text(run.words()),
        })
    })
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

    pub(super) fn figure(self, text: impl ToString) -> Self {
        self.styled(Style::FIGURE, text)
    }

    /// Runs `next` on, after `separator` if there is anything before it.
    pub(super) fn then(mut self, separator: &str, next: Self) -> Self {
        if !self.is_empty() && !next.is_empty() {
            self = self.text(separator);
        }
        self.spans.extend(next.spans);
        self
    }

    pub(super) fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        parts.into_iter().fold(Self::default(), |all, part| all.then(separator, part))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.spans.iter().all(|(text, _)| text.is_empty())
    }

    pub(super) fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub(super) fn flush_right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub(super) fn within(self, height: f32) -> Self {
        Self { most_height: Some(height), ..self }
    }

    pub(super) fn within_lines(self, most: u8) -> Self {
        let height = f32::from(most) * self.largest_type() * LINE_HEIGHT;
        self.within(height)
    }

    fn largest_type(&self) -> f32 {
        self.spans.iter().map(|(_, style)| style.size).fold(Style::BODY.size, f32::max)
    }

    /// At least one line, even for no text.
    pub(super) fn lines(&self, width: f32, scale: f32, fonts: &mut Fonts) -> Vec<Line> {
        let printable = |(text, style): &(String, Style)| {
            let (text, face) = fonts.printable(text, style.face);
            (text, Style { face, ..*style })
        };
        let spans: Vec<_> = self.spans.iter().map(printable).collect();
        let most_height = self.most_height.map_or(f32::INFINITY, |most| most * scale + 0.1);
        let mut shrink = 1.0;
        loop {
            let mut wrap = Wrap { width, most_height, align: self.align, ..Wrap::default() };
            for (text, style) in &spans {
                let size = (style.size * shrink).max(Style::BODY.size) * scale;
                wrap.add(text, style.sized(size), fonts);
            }
            let is_smallest = self.largest_type() * shrink <= Style::BODY.size;
            if is_smallest || self.most_height.is_none() || wrap.is_whole() {
                return wrap.finish(Style::BODY.size * scale);
            }
            shrink *= SHRINK;
        }
    }
}

#[derive(Default)]
pub(super) struct Line {
    /// Text with its distance from the start of the line.
    runs: Vec<(f32, String, Style)>,
    width: f32,
    /// The width without any spaces at the end.
    inked_width: f32,
    /// What its alignment leaves before it.
    indent: f32,
    /// That of its largest type.
    size: f32,
}

impl Line {
    pub(super) fn height(&self) -> f32 {
        self.size * LINE_HEIGHT
    }

    /// Placed from its top left corner.
    pub(super) fn marks(self) -> impl Iterator<Item = Mark> {
        let y = self.size * BASELINE;
        let runs = self.runs.into_iter().filter(|(_, text, _)| !text.is_empty());
        runs.map(move |(x, text, style)| Mark::Text { x: self.indent + x, y, text, style })
    }
}

/// Fills lines word by word.
#[derive(Default)]
struct Wrap {
    width: f32,
    most_height: f32,
    align: Align,
    done: Vec<Line>,
    /// Of the lines that are done.
    height: f32,
    line: Line,
    splits_a_word: bool,
}

impl Wrap {
    fn overflows(&self) -> bool {
        self.height + self.line.height() > self.most_height
    }

    fn is_whole(&self) -> bool {
        !self.overflows() && !self.splits_a_word
    }

    fn add(&mut self, text: &str, style: Style, fonts: &mut Fonts) {
        let mut start = 0;
        for (end, _) in unicode_linebreak::linebreaks(text) {
            let word = &text[std::mem::replace(&mut start, end)..end];
            if self.overflows() {
                return;
            } else if fonts.width(word.trim_end(), style.face) * style.size <= self.width {
                self.add_piece(word, style, fonts);
            } else {
                self.splits_a_word = true;
                for letter in word.split_inclusive(|_| true) {
                    self.add_piece(letter, style, fonts);
                }
            }
        }
    }

    fn add_piece(&mut self, piece: &str, style: Style, fonts: &mut Fonts) {
        if self.overflows() {
            return;
        }
        let word = piece.trim_end_matches('\n');
        let inked = fonts.width(word.trim_end(), style.face) * style.size;
        if inked > 0.0 && self.line.width + inked > self.width && !self.line.runs.is_empty() {
            self.end_line();
        }
        let line = &mut self.line;
        match line.runs.last_mut() {
            Some((_, run, same)) if *same == style => run.push_str(word),
            _ => line.runs.push((line.width, word.into(), style)),
        }
        if inked > 0.0 {
            line.inked_width = line.width + inked;
        }
        line.width += fonts.width(word, style.face) * style.size;
        line.size = line.size.max(style.size);
        if piece.ends_with('\n') && !self.overflows() {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        let mut line = std::mem::take(&mut self.line);
        let spare = self.width - line.inked_width;
        line.indent = match self.align {
            Align::Left => 0.0,
            Align::Centre => spare / 2.0,
            Align::Right => spare,
        };
        self.height += line.height();
        self.done.push(line);
    }

    fn finish(mut self, blank_size: f32) -> Vec<Line> {
        if self.overflows()
            && let Some(last) = self.done.last_mut()
            && let Some((_, run, _)) = last.runs.last_mut()
        {
            let has_room = last.indent + last.inked_width + last.size <= self.width;
            let kept = run.trim_end().chars().count().saturating_sub(if has_room { 0 } else { 2 });
            *run = run.chars().take(kept).chain(['…']).collect();
        } else if !self.line.runs.is_empty() || self.done.is_empty() {
            self.line.size = self.line.size.max(blank_size);
            self.end_line();
        }
        self.done
    }
}
