//! Finished pages: what the PDF and the print dialog's preview both draw.

use super::style::{Ink, Style};
use crate::campaign::{Pictured, Portrait};

/// Something on a page, placed in points from its top left corner.
#[derive(Clone)]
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
    /// Convex, with its corners measured from `x` and `y`.
    Polygon {
        x: f32,
        y: f32,
        corners: Vec<(f32, f32)>,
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
        | Self::Polygon { x, y, .. }
        | Self::Portrait { x, y, .. }) = &mut self;
        *x += right;
        *y += down;
        self
    }
}

/// A rectangle of a page.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Area {
    pub(super) fn of_size((width, height): (f32, f32)) -> Self {
        Self { x: 0.0, y: 0.0, width, height }
    }

    pub(super) fn right(self) -> f32 {
        self.x + self.width
    }

    pub(super) fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub(super) fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Less `across` at each side, and `down` at the top and the bottom.
    pub(super) fn inset(self, across: f32, down: f32) -> Self {
        Self {
            x: self.x + across,
            y: self.y + down,
            width: self.width - 2.0 * across,
            height: self.height - 2.0 * down,
        }
    }

    /// Takes a strip of this `height` off its top.
    pub(super) fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self { height, ..*self };
        (self.y, self.height) = (self.y + height, self.height - height);
        strip
    }

    pub(super) fn cut_bottom(&mut self, height: f32) -> Self {
        self.height -= height;
        Self { y: self.bottom(), height, ..*self }
    }

    /// Its equal parts, row by row.
    pub(super) fn grid(self, across: usize, down: usize) -> impl Iterator<Item = Self> {
        let (width, height) = (self.width / across as f32, self.height / down as f32);
        (0..across * down).map(move |index| Self {
            x: self.x + (index % across) as f32 * width,
            y: self.y + (index / across) as f32 * height,
            width,
            height,
        })
    }

    pub(super) fn filled(self, ink: Ink) -> Mark {
        let Self { x, y, width, height } = self;
        Mark::Bar { x, y, width, height, ink }
    }

    /// Hairlines of two neighbours fall on each other, and a heavier line grows inwards.
    pub(super) fn outlined(self, weight: f32, ink: Ink) -> [Mark; 4] {
        let whole = Self { width: self.width + HAIRLINE, height: self.height + HAIRLINE, ..self };
        [
            Self { height: weight, ..whole },
            Self { width: weight, ..whole },
            Self { y: whole.bottom() - weight, height: weight, ..whole },
            Self { x: whole.right() - weight, width: weight, ..whole },
        ]
        .map(|side| side.filled(ink))
    }
}

pub(super) const HAIRLINE: f32 = 0.5;

pub(crate) type Page = Vec<Mark>;

/// A printout, laid out on one size of paper.
pub(crate) struct Pages {
    pub(crate) title: String,
    /// Width and height in points.
    pub(crate) size: (f32, f32),
    pub(crate) pages: Vec<Page>,
    /// Names the characters that the fonts lack.
    pub(crate) warning: Option<String>,
}
