//! Campaign → PDF. A printout is a list of [`Block`]s, and [`pdf::render`] is the one way to paper.

mod block;
mod fonts;
mod layout;
mod pdf;
pub(crate) mod show;

use self::block::Block;
use crate::rules::keywords;

keywords! {
    #[derive(Default)]
    pub(crate) enum Paper: "a paper size" {
        #[default]
        A4 = "a4", "A4";
        Letter = "letter", "Letter";
    }
}

impl Paper {
    /// Width and height in points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// Something to print, on any paper.
pub(crate) struct Printout {
    pub(crate) title: String,
    sections: Vec<Section>,
}

/// Blocks that start on a fresh page.
struct Section {
    blocks: Vec<Block>,
    /// Whether to shrink the type, within reason, to keep to that page.
    one_page: bool,
}

pub(crate) struct Pdf {
    pub(crate) bytes: Vec<u8>,
    /// Names the characters that the fonts lack.
    pub(crate) warning: Option<String>,
}

impl Printout {
    pub(crate) fn render(&self, paper: Paper) -> Result<Pdf, String> {
        pdf::render(self, paper)
    }
}
