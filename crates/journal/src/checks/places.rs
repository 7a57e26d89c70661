//! Whether every step can be made. Each step checks its own path too, but an obstacle must show now
//! and not half-way through.

use mend_home::store::{self, Entry};

use crate::disk::Disk;
use crate::error::Result;
use crate::waves::Waves;

pub fn no_link_is_in_the_way(disk: &Disk, entry: &Entry, waves: &Waves) -> Result<()> {
    disk.path_in_mend(store::HISTORY)?;
    for rename in &waves.into_stage {
        disk.path(&rename.to)?;
    }
    for edit in &entry.edits {
        disk.path(&edit.file)?;
    }
    disk.path(&store::kept_registry(entry.id))?;
    Ok(())
}
