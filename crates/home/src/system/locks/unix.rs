//! dsh takes an exclusive `flock` on the session's lock file.

use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use nix::sys::resource::Resource::RLIMIT_NOFILE;
use nix::sys::resource::{getrlimit, setrlimit};

use super::Held;

pub struct SessionLock(#[expect(dead_code, reason = "closing the file ends the lock")] File);

/// A shared lock keeps out dsh, but not another dsh-mend that is only probing.
pub fn take(lock: &Path) -> Result<Option<SessionLock>, Held> {
    let opened = File::options()
        .read(true)
        .custom_flags(nix::libc::O_NONBLOCK)
        .open(lock);
    let Ok(file) = opened else {
        return Ok(None);
    };
    match fs4::FileExt::try_lock_shared(&file) {
        Ok(()) => Ok(Some(SessionLock(file))),
        Err(fs4::TryLockError::WouldBlock) => Err(Held),
        // Where the file system has no locks, dsh holds none either.
        Err(_) => Ok(None),
    }
}

/// How many locks we can hold. Each is an open file, and the usual soft limit is as low as 256.
pub fn most_held() -> usize {
    /// macOS refuses more than this, whatever the hard limit says.
    const HIGHEST_LIMIT: nix::libc::rlim_t = 10_240;
    const FOR_OTHER_FILES: usize = 128;

    let Ok((mut limit, hard_limit)) = getrlimit(RLIMIT_NOFILE) else {
        return 0;
    };
    let wanted = hard_limit.min(HIGHEST_LIMIT);
    if wanted > limit && setrlimit(RLIMIT_NOFILE, wanted, hard_limit).is_ok() {
        limit = wanted;
    }
    let limit = usize::try_from(limit).unwrap_or(usize::MAX);
    limit.saturating_sub(FOR_OTHER_FILES)
}
