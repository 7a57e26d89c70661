//! Whether every step can be made. Each step checks its own path too, but an obstacle must show now
//! and not half-way through.

use std::collections::BTreeSet;
use std::path::Path;

use mend_home::store::{self, Entry};

use crate::access::{check_folder_writable, check_replaceable};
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

/// After the commit mark there is no way back, so every folder that will gain or lose a name is tried now.
pub fn folders_are_writable(disk: &Disk, entry: &Entry) -> Result<()> {
    let layout = disk.layout;
    let mut replaced = Vec::new();
    let mut folders = BTreeSet::from([layout.mend().join(store::HISTORY)]);
    for step in &entry.moves {
        let source = layout.path(&step.from);
        // A folder that moves gets a new `..`, and may take in logs while it is in the stage.
        if source.is_dir() {
            folders.insert(source.clone());
        }
        folders.extend(source.parent().map(Path::to_owned));
        if step.rewrite.is_some() {
            replaced.push(source);
        }
        folders.extend(layout.path(&step.to).parent().map(Path::to_owned));
    }
    for edit in &entry.edits {
        replaced.push(disk.path(&edit.file)?);
    }
    if entry.replaces_registry {
        replaced.push(disk.registry_target()?);
    }
    for file in &replaced {
        folders.extend(file.parent().map(Path::to_owned));
    }
    for folder in &folders {
        check_folder_writable(folder)?;
    }
    for file in &replaced {
        check_replaceable(file)?;
    }
    Ok(())
}
