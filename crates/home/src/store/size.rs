use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::log::names::LOCK_FILE;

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
        for entry in walkdir::WalkDir::new(path)
            .follow_root_links(false)
            .into_iter()
            .flatten()
        {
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
