//! A character sheet: the build, its conditions, and the totals that follow from them.
