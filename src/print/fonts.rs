//! Shaping and measuring text, and noticing what the fonts cannot show.

use std::collections::{BTreeSet, HashMap};

use harfrust::{Buffer, Font, ShapeOptions, ShaperFont};
use krilla::text::{GlyphId, KrillaGlyph};

use super::style::Typeface;
use crate::{fonts, rules::words::join};

pub(super) const FILES: [&[u8]; 3] = [fonts::REGULAR, fonts::BOLD, fonts::DISPLAY];

pub(super) struct Fonts {
    faces: [Font; 3],
    widths: HashMap<(Typeface, String), f32>,
    missing: BTreeSet<char>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let faces = FILES.map(|file| Font::new(file, 0).expect("the fonts are valid"));
        Self { faces, widths: HashMap::new(), missing: BTreeSet::new() }
    }

    fn has(&self, face: Typeface, letter: char) -> bool {
        letter == '\n' || self.faces[face as usize].charmap().map_unicode(letter).is_some()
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
        let measure = || shape(font, text).iter().map(|glyph| glyph.x_advance).sum();
        *self.widths.entry((face, text.into())).or_insert_with(measure)
    }

    pub(super) fn glyphs(&self, text: &str, face: Typeface) -> Vec<KrillaGlyph> {
        shape(&self.faces[face as usize], text)
    }
}

/// Each glyph knows the letters that it stands for, so that the PDF's text can be found and copied.
fn shape(font: &Font, text: &str) -> Vec<KrillaGlyph> {
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    buffer.set_direction(harfrust::Direction::LeftToRight);
    buffer.guess_segment_properties();
    harfrust::shape(&ShaperFont::new(font), &mut buffer, ShapeOptions::new())
        .expect("a new buffer with a direction can be shaped");
    let (infos, em) = (buffer.glyph_infos(), f32::from(font.units_per_em()));
    let glyphs = infos.iter().zip(buffer.glyph_positions()).enumerate();
    let glyphs = glyphs.map(|(index, (info, position))| {
        let next = infos[index..].iter().find(|next| next.cluster != info.cluster);
        KrillaGlyph {
            glyph_id: GlyphId::new(info.glyph_id),
            text_range: info.cluster as usize
                ..next.map_or(text.len(), |next| next.cluster as usize),
            x_advance: position.x_advance as f32 / em,
            x_offset: position.x_offset as f32 / em,
            y_offset: position.y_offset as f32 / em,
            y_advance: 0.0,
            location: None,
        }
    });
    glyphs.collect()
}
