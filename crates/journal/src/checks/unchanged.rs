//! Whether the home is still as the plan found it, since time has passed after it was made.

use std::path::Path;

use foldhash::HashSet;
use mend_home::change::{Change, Edit};
use mend_home::layout::{Place, Root};
use mend_home::read_if_present;
use mend_home::store;

use crate::disk::{Disk, is_present};
use crate::error::{Error, Result};

/// No other run has come in between.
pub fn store_is_as_read(disk: &Disk, state: &store::State) -> Result<()> {
    if state.is_interrupted || store::State::read(disk.layout) != *state {
        return Err(Error::ChangedMeanwhile(disk.layout.mend()));
    }
    Ok(())
}

pub fn registry_is_as_read(disk: &Disk, change: &Change) -> Result<()> {
    if disk.read_registry()? != change.registry_before {
        return Err(Error::ChangedMeanwhile(disk.layout.registry()));
    }
    Ok(())
}

/// A file that is replaced whole still has the content that was planned on.
pub fn files_are_as_read(disk: &Disk, change: &Change) -> Result<()> {
    for step in &change.edits {
        if let Edit::Replace { old, .. } = &step.edit {
            let file = disk.path(&step.file)?;
            let found = read_if_present(&file, old.len() as u64);
            if !found.is_ok_and(|found| found.as_ref() == Some(old)) {
                return Err(Error::ChangedMeanwhile(file));
            }
        }
    }
    Ok(())
}

/// Every source is still there, and every target is free or about to be.
pub fn places_are_as_planned(disk: &Disk, change: &Change) -> Result<()> {
    let mut sources = HashSet::default();
    let mut source_folders = HashSet::default();
    for step in &change.moves {
        sources.insert(caseless(&step.from));
        source_folders.extend(step.from.parent().as_ref().map(caseless));
    }
    let will_be_free = |target: &Place| {
        sources.contains(&caseless(target))
            || source_folders.contains(&caseless(target))
            || target
                .parent()
                .is_some_and(|folder| sources.contains(&caseless(&folder)))
    };
    for step in &change.moves {
        let (from, to) = (disk.path(&step.from)?, disk.path(&step.to)?);
        if !is_present(&from)? {
            return Err(Error::ChangedMeanwhile(from));
        }
        if is_present(&to)? && !will_be_free(&step.to) && !is_empty_folder(&to) {
            return Err(Error::ChangedMeanwhile(to));
        }
    }
    Ok(())
}

/// On some disks a target that differs only in case is the source itself.
fn caseless(place: &Place) -> (Root, String) {
    (place.root, place.path.to_lowercase())
}

fn is_empty_folder(path: &Path) -> bool {
    path.read_dir()
        .is_ok_and(|mut entries| entries.next().is_none())
}
