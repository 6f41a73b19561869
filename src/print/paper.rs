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
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}
