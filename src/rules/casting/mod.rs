//! The seven casting systems.
