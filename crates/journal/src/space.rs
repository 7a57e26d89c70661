//! Sizes, and whether a change will fit.

use std::path::{Path, PathBuf};

use mend_home::log::names::LOCK_FILE;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Logs only ever grow, so this tells whether a session was written to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub files: u64,
    pub bytes: u64,
}

impl Size {
    /// Of a file, or of all in a folder but dsh's lock, which comes with merely opening a session.
    pub fn of(path: &Path) -> Self {
        let entries = walkdir::WalkDir::new(path).follow_root_links(false).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file() && entry.file_name() != LOCK_FILE);
        let lengths = files.filter_map(|file| Some(file.metadata().ok()?.len()));
        lengths
            .fold(Self::default(), |size, length| Self { files: size.files + 1, bytes: size.bytes + length })
    }
}

/// A file system, known by its capacity: two that are alike only make the check stricter.
#[derive(Clone, PartialEq)]
pub struct Volume {
    capacity: u64,
    free: u64,
    folder: PathBuf,
}

impl Volume {
    pub fn of(folder: &Path) -> Option<Self> {
        let stats = fs4::statvfs(folder.ancestors().find(|folder| folder.exists())?).ok()?;
        // Some network and FUSE file systems report no size at all.
        Some(Self { capacity: stats.total_space(), free: stats.available_space(), folder: folder.to_owned() })
            .filter(|volume| volume.capacity > 0)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.capacity == other.capacity
    }
}

pub fn check(needs: &[(Option<Volume>, u64)]) -> Result<()> {
    let known = || needs.iter().filter_map(|(volume, bytes)| Some((volume.as_ref()?, bytes)));
    for (volume, _) in known() {
        let needed = known().filter(|(other, _)| other.is_same(volume)).map(|(_, bytes)| bytes).sum();
        if needed > volume.free {
            return Err(Error::NoSpace { folder: volume.folder.clone(), needed, free: volume.free });
        }
    }
    Ok(())
}
