//! The typefaces that the window and the printed page share. Their licences lie beside them.

pub(crate) const REGULAR: &[u8] = include_bytes!("../assets/fonts/Inter-Regular.ttf");
pub(crate) const BOLD: &[u8] = include_bytes!("../assets/fonts/Inter-Bold.ttf");
pub(crate) const DISPLAY: &[u8] = include_bytes!("../assets/fonts/AlfaSlabOne-Regular.ttf");
pub(crate) const ICONS: &[u8] = include_bytes!("../assets/fonts/Phosphor.ttf");
