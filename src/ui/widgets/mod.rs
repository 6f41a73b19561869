//! The pieces that screens are built from.

pub(crate) mod button;
pub(crate) mod chart;
pub(crate) mod dialog;
pub(crate) mod effects;
pub(crate) mod field;
mod icon;
pub(crate) mod inputs;
pub(crate) mod layout;
pub(crate) mod meter;
pub(crate) mod odds;
pub(crate) mod portrait;
pub(crate) mod prose;
pub(crate) mod rule;
pub(crate) mod text;

pub(crate) use self::icon::Icon;
