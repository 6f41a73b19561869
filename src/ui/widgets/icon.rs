use egui::RichText;

use crate::ui::theme;

/// A Phosphor icon, by its code point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Icon(char);

impl Icon {
    pub(crate) const CHART: Self = Self('\u{e150}');
    pub(crate) const CLOSE: Self = Self('\u{e4f6}');
    pub(crate) const COPY: Self = Self('\u{e1ca}');
    pub(crate) const DELETE: Self = Self('\u{e4a6}');
    pub(crate) const DOWN: Self = Self('\u{e136}');
    pub(crate) const EDIT: Self = Self('\u{e3b4}');
    pub(crate) const HELP: Self = Self('\u{e3e8}');
    pub(crate) const LEFT: Self = Self('\u{e138}');
    pub(crate) const MINUS: Self = Self('\u{e32a}');
    pub(crate) const MORE: Self = Self('\u{e1fe}');
    pub(crate) const PARTY: Self = Self('\u{e68e}');
    pub(crate) const PIN: Self = Self('\u{e3e2}');
    pub(crate) const PLUS: Self = Self('\u{e3d4}');
    pub(crate) const RIGHT: Self = Self('\u{e13a}');
    pub(crate) const SEARCH: Self = Self('\u{e30c}');
    pub(crate) const STOP: Self = Self('\u{e4e4}');
    pub(crate) const UP: Self = Self('\u{e13c}');
    pub(crate) const WARNING: Self = Self('\u{e4e0}');

    pub(crate) fn text(self) -> RichText {
        RichText::new(self.0).family(theme::icons()).size(16.0)
    }
}
