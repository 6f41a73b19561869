//! Dice expressions, and procedures that ask for dice and choices.
