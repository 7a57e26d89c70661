//! How much a file or a folder holds.

use std::path::Path;

use mend_home::log::names::LOCK_FILE;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

/// Logs only ever grow, so this tells whether a session was written to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub files: u64,
    pub bytes: u64,
}

impl Size {
    /// Of a file, or of all in a folder but dsh's lock, which comes with merely opening a session.
    pub fn of(path: &Path) -> Self {
        let mut size = Self::default();
        let entries = WalkDir::new(path).follow_root_links(false);
        for entry in entries.into_iter().flatten() {
            if entry.file_type().is_file()
                && entry.file_name() != LOCK_FILE
                && let Ok(metadata) = entry.metadata()
            {
                size.files += 1;
                size.bytes += metadata.len();
            }
        }
        size
    }
}
