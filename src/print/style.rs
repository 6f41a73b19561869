//! The typefaces and inks of the printed page.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Typeface {
    Regular,
    Bold,
    Display,
}

/// Type is dark on a light ground, or light on a dark one, so that it prints in grey too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Black,
    Grey,
    Red,
    Blue,
    Rule,
    Gold,
    Cream,
    Shade,
    White,
}

impl Ink {
    pub(crate) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Black => [0, 0, 0],
            Self::Grey => [85, 75, 66],
            Self::Red => [168, 32, 32],
            Self::Blue => [22, 40, 74],
            Self::Rule => [140, 140, 140],
            Self::Gold => [244, 196, 88],
            Self::Cream => [253, 242, 214],
            Self::Shade => [243, 239, 230],
            Self::White => [255, 255, 255],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) face: Typeface,
    pub(crate) size: f32,
    pub(crate) ink: Ink,
}

impl Style {
    /// No type is smaller than this.
    pub(super) const BODY: Self = Self { face: Typeface::Regular, size: 9.0, ink: Ink::Black };
    pub(super) const BOLD: Self = Self { face: Typeface::Bold, ..Self::BODY };
    pub(super) const QUIET: Self = Self { ink: Ink::Grey, ..Self::BODY };
    /// A number to find at a glance.
    pub(super) const FIGURE: Self = Self::BOLD.sized(10.5);
    pub(super) const HEADING: Self = Self { face: Typeface::Display, size: 11.5, ink: Ink::Black };
    pub(super) const TITLE: Self = Self { face: Typeface::Display, size: 22.0, ink: Ink::Red };

    pub(super) const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(super) const fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }
}
