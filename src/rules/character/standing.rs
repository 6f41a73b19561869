use super::SheetEffect;

/// The effects that hold for as long as something else does, and that nothing else ends.
///
/// They are worked out afresh after every change, so a file leaves them out, and two sheets are
/// equal whatever theirs are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    /// Such as a Malignancy or a geas.
    pub(crate) own: Vec<SheetEffect>,
    pub(crate) surroundings: Vec<SheetEffect>,
}

impl Standing {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &SheetEffect> {
        self.own.iter().chain(&self.surroundings)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.iter().any(|effect| effect.name == name)
    }

    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        !self.iter().eq(other.iter())
    }
}

impl PartialEq for Standing {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Standing {}
