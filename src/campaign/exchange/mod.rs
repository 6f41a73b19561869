//! Characters that come and go as files: another tool's export, and a player's own file.

mod arrival;
mod changes;
mod handout;
mod merge;
mod place;
mod reimport;
mod returning;
#[cfg(test)]
mod tests;
mod update;

pub(crate) use self::{
    arrival::{Arrival, UNNAMED},
    changes::SheetChange,
    handout::Handout,
    merge::{Clash, Side},
    update::SheetUpdate,
};
