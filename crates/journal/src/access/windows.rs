//! Access on Windows: the security descriptor. Something new inherits its folder's, as dsh's own files do.

#![expect(unsafe_code, reason = "std has no security descriptors")]

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::ptr::null_mut;

use mend_home::layout::Layout;
use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::{
    ConvertSecurityDescriptorToStringSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetFileSecurityW, OWNER_SECURITY_INFORMATION, SetFileSecurityW,
};
use windows_sys::Win32::Storage::FileSystem::{FILE_ADD_SUBDIRECTORY, FILE_FLAG_BACKUP_SEMANTICS};

use super::model::Model;
use crate::error::{OnFile, Result};

pub struct Access {
    /// Self-relative, in words for the sake of alignment.
    descriptor: Vec<u32>,
}

impl Access {
    /// What something new should have. `None` leaves it as it is made.
    pub fn wanted(
        model: Model,
        _path: &Path,
        _is_folder: bool,
        _layout: &Layout,
    ) -> io::Result<Option<Self>> {
        match model {
            Model::Private | Model::NewIn(_) => Ok(None),
            Model::Replaces(original) | Model::MovedFrom(original) => Self::of(original),
        }
    }

    /// `None` on a file system without security, such as exFAT.
    fn of(path: &Path) -> io::Result<Option<Self>> {
        const INVALID_FUNCTION: i32 = 1;
        const NOT_SUPPORTED: i32 = 50;
        const PARTS: u32 = OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
        let name = wide_path(path)?;
        let mut descriptor = Vec::<u32>::new();
        loop {
            let (size, mut needed) = (size_of_val(descriptor.as_slice()) as u32, 0);
            let buffer = descriptor.as_mut_ptr().cast();
            // SAFETY: `name` ends in a NUL, and `size` is the length of the buffer in bytes.
            if unsafe { GetFileSecurityW(name.as_ptr(), PARTS, buffer, size, &mut needed) } != 0 {
                return Ok(Some(Self { descriptor }));
            }
            let error = io::Error::last_os_error();
            if matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED)) {
                return Ok(None);
            }
            if needed <= size {
                return Err(error);
            }
            descriptor.resize(needed.div_ceil(4) as usize, 0);
        }
    }

    /// One part of the descriptor in the system's own notation, to compare it by.
    fn text(&self, part: u32) -> io::Result<String> {
        let (mut text, mut length) = (null_mut(), 0);
        let descriptor = self.descriptor.as_ptr().cast_mut().cast();
        // SAFETY: the descriptor is only read. On success `text` has `length` units, and is ours to free.
        unsafe {
            if ConvertSecurityDescriptorToStringSecurityDescriptorW(
                descriptor,
                SDDL_REVISION_1,
                part,
                &mut text,
                &mut length,
            ) == 0
            {
                return Err(io::Error::last_os_error());
            }
            let copy = String::from_utf16_lossy(std::slice::from_raw_parts(text, length as usize));
            LocalFree(text.cast());
            Ok(copy.trim_end_matches('\0').to_owned())
        }
    }

    /// Who may do what, without the flags that only say where the entries came from.
    fn entries(&self) -> io::Result<String> {
        let text = self.text(DACL_SECURITY_INFORMATION)?;
        Ok(text[text.find('(').unwrap_or(0)..].replace("ID;", ";"))
    }

    pub fn create_folder(_wanted: Option<&Self>, folder: &Path) -> io::Result<()> {
        fs::create_dir(folder)
    }

    pub fn give_to(&self, _file: &File, path: &Path) -> io::Result<()> {
        self.give_to_folder(path)
    }

    pub fn give_to_folder(&self, path: &Path) -> io::Result<()> {
        let Some(present) = Self::of(path)? else {
            return Ok(());
        };
        let name = wide_path(path)?;
        for part in [OWNER_SECURITY_INFORMATION, DACL_SECURITY_INFORMATION] {
            if present.text(part)? != self.text(part)? {
                let descriptor = self.descriptor.as_ptr().cast_mut().cast();
                // Few may give a file away, and the comparison afterwards shows a DACL that was refused.
                // SAFETY: `name` ends in a NUL, and the descriptor is only read.
                unsafe { SetFileSecurityW(name.as_ptr(), part, descriptor) };
            }
        }
        Ok(())
    }

    /// Whether what is at `path` now gives this access.
    pub fn is_given_by(&self, path: &Path) -> io::Result<bool> {
        match Self::of(path)? {
            Some(made) => Ok(made.entries()? == self.entries()?),
            None => Ok(false),
        }
    }
}

/// In the verbatim form, which has no limit of 260 characters.
fn wide_path(path: &Path) -> io::Result<Vec<u16>> {
    // Some virtual drives have no such form.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    Ok(path.as_os_str().encode_wide().chain([0]).collect())
}

/// Whether we may make names in `folder`, which need not exist yet. Opening it for that is the test.
pub fn check_folder_writable(folder: &Path) -> Result<()> {
    let existing = folder.ancestors().find(|path| path.exists());
    let folder = existing.unwrap_or(folder);
    let opened = File::options()
        .access_mode(FILE_ADD_SUBDIRECTORY)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(folder);
    match opened {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Err(error).on_file(folder),
        _ => Ok(()),
    }
}

/// Whether the file itself, if there is one, stands against being replaced or removed.
pub fn check_replaceable(file: &Path) -> Result<()> {
    if file
        .metadata()
        .is_ok_and(|found| found.is_file() && found.permissions().readonly())
    {
        return Err(ErrorKind::PermissionDenied).on_file(file);
    }
    Ok(())
}
