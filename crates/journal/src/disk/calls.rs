//! Single calls to the file system, with what each system needs around them.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{OnFile, Result};

/// On Windows a virus scanner or an indexer holds a new file for a moment.
pub fn retry_while_held<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in [10, 20, 40, 80, 160, 320, 640, 1280] {
        match operation() {
            Err(error) if may_be_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    operation()
}

fn may_be_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// What is at `path` itself, without following a link. A failure is an error, never an absence.
pub fn metadata_if_present(path: &Path) -> Result<Option<Metadata>> {
    match fs::symlink_metadata(path) {
        Err(error) if is_absent(&error) => Ok(None),
        found => found.map(Some).on_file(path),
    }
}

/// Whether anything is at `path`, be it a link that leads nowhere.
pub fn is_present(path: &Path) -> Result<bool> {
    Ok(metadata_if_present(path)?.is_some())
}

pub fn refuse_link(path: &Path) -> Result<()> {
    if metadata_if_present(path)?.is_some_and(|found| found.is_symlink()) {
        return Err(mend_home::Error::LeadsOutside(path.to_owned()).into());
    }
    Ok(())
}

/// On macOS `sync_all` is `F_FULLFSYNC`, which SMB and other file systems refuse. They do have `fsync`.
pub fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_all() {
        #[cfg(unix)]
        Err(error) if is_unsupported(&error) => Ok(nix::unistd::fsync(file)?),
        outcome => outcome,
    }
}

pub fn sync_folder(folder: &Path) -> Result<()> {
    // Windows cannot sync a folder.
    if cfg!(windows) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| sync_file(&folder)) {
        Err(error) if is_absent(&error) || is_unsupported(&error) => Ok(()),
        outcome => outcome.on_file(folder),
    }
}

/// No other failure of a sync may be passed over, since a second one would not report it again.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(
        error.raw_os_error(),
        Some(nix::libc::ENOTSUP | nix::libc::ENOTTY)
    ) {
        return true;
    }
    matches!(
        error.kind(),
        ErrorKind::InvalidInput | ErrorKind::Unsupported
    )
}

/// A hidden name beside `path`.
pub fn hidden_sibling(path: &Path, purpose: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}.mend-{purpose}"))
}
