//! One `.exe` with no installer, and no console of its own.
#![expect(unsafe_code, reason = "calls into Windows, which no safe interface here offers")]

use std::{error::Error, ptr};

use windows_registry::CURRENT_USER;
use windows_sys::Win32::{
    Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType},
    System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    },
    UI::Shell::{SHCNE_ASSOCCHANGED, SHCNF_IDLIST, SHChangeNotify},
};

use crate::storage::EXTENSION;

const FILE_TYPE: &str = "Bigtop.Campaign";

/// Attaching points the standard streams at the console, even one that cmd.exe has redirected, so
/// those are put back. With no terminal it fails, and there is no one to print for.
pub(super) fn attach_console() {
    // SAFETY: The calls take plain numbers and this process's own handles, and accept a null one.
    unsafe {
        let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|name| (name, GetStdHandle(name)));
        let redirected = streams.map(|(name, handle)| {
            matches!(GetFileType(handle), FILE_TYPE_DISK | FILE_TYPE_PIPE).then_some((name, handle))
        });
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (name, handle) in redirected.into_iter().flatten() {
            SetStdHandle(name, handle);
        }
    }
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
