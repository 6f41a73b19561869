//! Finished pages: what the PDF and the print dialog's preview both draw.

use super::{
    block::{Ink, Style},
    paper::Paper,
};
use crate::campaign::{Pictured, Portrait};

/// Something on a page, placed in points from its top left corner.
pub(crate) enum Mark {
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
    Disc {
        x: f32,
        y: f32,
        radius: f32,
        ink: Ink,
    },
    /// Cut to a disc.
    Portrait {
        x: f32,
        y: f32,
        radius: f32,
        of: Pictured,
        portrait: Portrait,
    },
}

impl Mark {
    pub(super) fn moved(mut self, right: f32, down: f32) -> Self {
        let (Self::Text { x, y, .. }
        | Self::Bar { x, y, .. }
        | Self::Disc { x, y, .. }
        | Self::Portrait { x, y, .. }) = &mut self;
        *x += right;
        *y += down;
        self
    }
}

pub(crate) type Page = Vec<Mark>;

/// A printout, laid out on one size of paper.
pub(crate) struct Pages {
    pub(crate) title: String,
    pub(crate) paper: Paper,
    pub(crate) pages: Vec<Page>,
    /// Names the characters that the fonts lack.
    pub(crate) warning: Option<String>,
}
