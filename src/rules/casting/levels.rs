//! What goes by the level of a spell.

use super::SpellLevel;

pub(crate) fn spell_level_dc(level: SpellLevel) -> i32 {
    const DCS: [i32; 10] = [15, 18, 20, 23, 26, 28, 31, 34, 36, 39];
    DCS[level.get() as usize - 1]
}

/// 1 for spell levels 1 to 3, and so on up to 4.
pub(crate) fn grade(level: SpellLevel) -> i32 {
    (level.get() + 2) / 3
}
