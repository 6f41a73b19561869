//! What surrounds the screens.

mod banner;
mod file_dialogs;
mod help;
mod menus;
mod notice;
mod print_dialog;
mod print_preview;
mod welcome;

pub(super) use self::{
    banner::banner,
    help::Help,
    menus::{hint, menus},
    print_dialog::{PrintDialog, hide_dcs},
    welcome::welcome,
};
pub(crate) use self::{
    file_dialogs::{PathDialog, Reply, VersionRow, versions_dialog},
    notice::Notice,
};
