//! Giving a new file the permissions of the one that it is to replace.

use std::{io, path::Path};

use tempfile::NamedTempFile;

#[cfg(unix)]
pub(super) fn copy(model: &Path, file: &NamedTempFile) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let (model, file) = (model.metadata()?, file.as_file());
    // Only root may give a file away, but a member may keep its group.
    let _ = fchown(file, Some(model.uid()), Some(model.gid()))
        .or_else(|_| fchown(file, None, Some(model.gid())));
    file.set_permissions(PermissionsExt::from_mode(model.mode() | 0o200))
}

/// Copies the access control list, and whether it shuts out the folder's. `ReplaceFileW` would do
/// that too, but in steps, between which there is no file.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no interface to an access control list")]
pub(super) fn copy(model: &Path, file: &NamedTempFile) -> io::Result<()> {
    use std::{os::windows::ffi::OsStrExt, ptr::null_mut};

    use windows_sys::Win32::{
        Foundation::{ERROR_SUCCESS, LocalFree},
        Security::{
            Authorization::{GetNamedSecurityInfoW, SE_FILE_OBJECT, SetNamedSecurityInfoW},
            DACL_SECURITY_INFORMATION, GetSecurityDescriptorControl,
            PROTECTED_DACL_SECURITY_INFORMATION, SE_DACL_PROTECTED,
            UNPROTECTED_DACL_SECURITY_INFORMATION,
        },
    };

    let [model, file] = [model, file.path()]
        .map(|path| path.as_os_str().encode_wide().chain([0]).collect::<Vec<_>>());
    let checked = |code| match code {
        ERROR_SUCCESS => Ok(()),
        code => Err(io::Error::from_raw_os_error(code as i32)),
    };
    let (mut list, mut descriptor, mut control, mut revision) = (null_mut(), null_mut(), 0, 0);
    // SAFETY: Both names end in a null, and the null pointers are for parts that are not asked for.
    // `list` points into `descriptor`, which is freed once, after the last use of either.
    unsafe {
        checked(GetNamedSecurityInfoW(
            model.as_ptr(),
            SE_FILE_OBJECT,
            DACL_SECURITY_INFORMATION,
            null_mut(),
            null_mut(),
            &raw mut list,
            null_mut(),
            &raw mut descriptor,
        ))?;
        GetSecurityDescriptorControl(descriptor, &raw mut control, &raw mut revision);
        let inheritance = match control & SE_DACL_PROTECTED {
            0 => UNPROTECTED_DACL_SECURITY_INFORMATION,
            _ => PROTECTED_DACL_SECURITY_INFORMATION,
        };
        let outcome = SetNamedSecurityInfoW(
            file.as_ptr(),
            SE_FILE_OBJECT,
            DACL_SECURITY_INFORMATION | inheritance,
            null_mut(),
            null_mut(),
            list,
            null_mut(),
        );
        LocalFree(descriptor);
        checked(outcome)
    }
}
