//! Measuring text, and noticing what the fonts cannot show.

use std::collections::{BTreeSet, HashMap};

use super::block::Typeface;
use crate::{fonts, rules::words::join};

pub(super) const FILES: [&[u8]; 3] = [fonts::REGULAR, fonts::BOLD, fonts::DISPLAY];

pub(super) struct Fonts {
    faces: [rustybuzz::Face<'static>; 3],
    widths: HashMap<(Typeface, String), f32>,
    missing: BTreeSet<char>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let faces =
            FILES.map(|file| rustybuzz::Face::from_slice(file, 0).expect("the fonts are valid"));
        Self { faces, widths: HashMap::new(), missing: BTreeSet::new() }
    }

    fn has(&self, face: Typeface, letter: char) -> bool {
        letter == '\n' || self.faces[face as usize].glyph_index(letter).is_some()
    }

    /// `text` as it can be printed, and the face to print it in.
    pub(super) fn printable(&mut self, text: &str, wanted: Typeface) -> (String, Typeface) {
        let text = text.replace("\r\n", "\n").replace(
            |letter: char| letter.is_whitespace() && letter != '\n' && letter != '\u{a0}',
            " ",
        );
        // The display face has no Greek or Cyrillic.
        let covered = text.chars().all(|letter| self.has(wanted, letter));
        let face = if wanted == Typeface::Display && !covered { Typeface::Bold } else { wanted };
        let printable = text.chars().map(|letter| {
            if self.has(face, letter) {
                return letter;
            }
            self.missing.insert(letter);
            '?'
        });
        (printable.collect(), face)
    }

    /// Names the characters that could not be printed, if there were any.
    pub(super) fn warning(&self) -> Option<String> {
        if self.missing.is_empty() {
            return None;
        }
        let name = |letter: &char| format!("{} (U+{:04X})", letter.escape_debug(), *letter as u32);
        let missing = join(self.missing.iter().take(20).map(name), ", ");
        Some(format!("The fonts lack these characters, so they print as “?”: {missing}."))
    }

    /// The width of `text` at a size of one point.
    pub(super) fn width(&mut self, text: &str, face: Typeface) -> f32 {
        let font = &self.faces[face as usize];
        *self.widths.entry((face, text.into())).or_insert_with(|| {
            let mut buffer = rustybuzz::UnicodeBuffer::new();
            buffer.push_str(text);
            let glyphs = rustybuzz::shape(font, &[], buffer);
            let advance: f32 =
                glyphs.glyph_positions().iter().map(|glyph| glyph.x_advance as f32).sum();
            advance / font.units_per_em() as f32
        })
    }
}
