//! The lock that dsh holds on a session while it writes to it.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::path::Path;

pub use platform::{SessionLock, most_held};
use rayon::prelude::*;

use super::sighting::Sighting;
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

/// The first session that dsh has open. On Windows a lock leaves no file, so each one is tried.
pub(super) fn find_held(layout: &Layout, tree: &Tree) -> Option<Sighting> {
    tree.folders
        .par_iter()
        .filter(|folder| folder.has_lock_file || cfg!(windows))
        .map(|folder| layout.path(&folder.place()))
        .find_first(|folder| SessionLock::take(folder).is_err())
        .map(Sighting::HoldsLock)
}
