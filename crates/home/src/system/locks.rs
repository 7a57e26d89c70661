//! The lock that dsh holds on a session while it writes to it.

use std::path::Path;

pub use platform::SessionLock;
use rayon::prelude::*;

use super::processes::Sighting;
use crate::layout::Layout;
use crate::log::names::LOCK_FILE;
use crate::tree::Tree;

/// dsh has the lock.
pub struct Held;

impl SessionLock {
    /// Keeps dsh out of the session in `folder` until dropped. `None` where there is nothing to lock.
    pub fn take(folder: &Path) -> Result<Option<Self>, Held> {
        platform::take(&folder.join(LOCK_FILE))
    }
}

pub fn find_held(layout: &Layout, tree: &Tree) -> Option<Sighting> {
    let folders = tree
        .folders
        .par_iter()
        .filter(|folder| folder.has_lock_file || cfg!(windows));
    let paths = folders.map(|folder| layout.path(&folder.place()));
    paths
        .find_first(|folder| SessionLock::take(folder).is_err())
        .map(Sighting::HoldsLock)
}

/// How many locks we can hold. Each is an open file, and the usual soft limit is as low as 256.
pub fn most_held() -> usize {
    #[cfg(windows)]
    return usize::MAX;
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
        // macOS refuses more than this, whatever the hard limit says.
        _ = getrlimit(RLIMIT_NOFILE)
            .and_then(|(soft, hard)| setrlimit(RLIMIT_NOFILE, soft.max(hard.min(10_240)), hard));
        getrlimit(RLIMIT_NOFILE).map_or(0, |(soft, _)| {
            soft.saturating_sub(128).try_into().unwrap_or(usize::MAX)
        })
    }
}

#[cfg(unix)]
mod platform {
    use std::fs::File;
    use std::os::unix::fs::OpenOptionsExt;

    use super::{Held, Path};

    pub struct SessionLock(#[expect(dead_code, reason = "closing the file ends the lock")] File);

    /// A shared lock keeps out dsh, but not another dsh-mend that is only probing.
    pub fn take(lock: &Path) -> Result<Option<SessionLock>, Held> {
        let Ok(file) = File::options()
            .read(true)
            .custom_flags(nix::libc::O_NONBLOCK)
            .open(lock)
        else {
            return Ok(None);
        };
        match fs4::FileExt::try_lock_shared(&file) {
            Ok(()) => Ok(Some(SessionLock(file))),
            Err(fs4::TryLockError::WouldBlock) => Err(Held),
            // Where the file system has no locks, dsh holds none either.
            Err(_) => Ok(None),
        }
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "dsh locks a session with a named semaphore")]
mod platform {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};

    use sha2::{Digest, Sha256};
    use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
    use windows_sys::Win32::System::Threading::{
        CreateSemaphoreW, ReleaseSemaphore, WaitForSingleObject,
    };

    use super::{Held, Path};

    pub struct SessionLock(OwnedHandle);

    pub fn take(lock: &Path) -> Result<Option<SessionLock>, Held> {
        let digest = hex::encode(Sha256::digest(lock.to_string_lossy().to_lowercase()));
        let name: Vec<u16> = format!("Local\\dsh-session-lock-{digest}\0")
            .encode_utf16()
            .collect();
        // SAFETY: `name` ends in a NUL, and the handle is checked before it gets its one owner.
        unsafe {
            let handle = CreateSemaphoreW(std::ptr::null(), 1, 1, name.as_ptr());
            // It exists and is not ours to open: an elevated dsh has it.
            if handle.is_null() {
                return Err(Held);
            }
            let semaphore = OwnedHandle::from_raw_handle(handle);
            if WaitForSingleObject(handle, 0) == WAIT_OBJECT_0 {
                Ok(Some(SessionLock(semaphore)))
            } else {
                Err(Held)
            }
        }
    }

    impl Drop for SessionLock {
        fn drop(&mut self) {
            // SAFETY: the handle is open, and we took the count that we give back.
            unsafe { ReleaseSemaphore(self.0.as_raw_handle(), 1, std::ptr::null_mut()) };
        }
    }
}
