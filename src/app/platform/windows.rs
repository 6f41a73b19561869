//! One `.exe` with no installer, and no console of its own.
#![expect(unsafe_code, reason = "two calls into Windows, which no safe interface here offers")]

use std::{error::Error, ptr};

use windows_registry::CURRENT_USER;
use windows_sys::Win32::{
    System::Console::{ATTACH_PARENT_PROCESS, AttachConsole},
    UI::Shell::{SHCNE_ASSOCCHANGED, SHCNF_IDLIST, SHChangeNotify},
};

use crate::storage::EXTENSION;

const FILE_TYPE: &str = "Bigtop.Campaign";

/// It fails after a double click, when there is no terminal and no one to print for.
pub(super) fn attach_console() {
    // SAFETY: The call takes a plain number, and has no preconditions.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Points campaign files at wherever the program is now, for this user alone. A choice made with
/// "Open with" is kept elsewhere by Windows, and still wins.
pub(super) fn register_file_type() {
    if let Err(error) = register() {
        log::warn!("Campaign files were not registered: {error}");
    }
}

fn register() -> Result<(), Box<dyn Error>> {
    let program = std::env::current_exe()?;
    let program = program.display();
    let classes = CURRENT_USER.create(r"Software\Classes")?;
    let mut has_changed = false;
    for (path, value) in [
        (format!(".{EXTENSION}"), FILE_TYPE.into()),
        (FILE_TYPE.into(), "Bigtop campaign".into()),
        (format!(r"{FILE_TYPE}\DefaultIcon"), format!(r#""{program}",0"#)),
        (format!(r"{FILE_TYPE}\shell\open\command"), format!(r#""{program}" "%1""#)),
    ] {
        let key = classes.create(path)?;
        if !key.get_string("").is_ok_and(|current| current == value) {
            key.set_string("", value)?;
            has_changed = true;
        }
    }
    if has_changed {
        // SAFETY: This event takes no items, so both pointers are to be null.
        unsafe {
            SHChangeNotify(SHCNE_ASSOCCHANGED as i32, SHCNF_IDLIST, ptr::null(), ptr::null());
        }
    }
    Ok(())
}
