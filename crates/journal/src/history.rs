//! The entries in `mend/`: reading, writing and expiring them, and how much room they take.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use mend_home::layout::{Layout, Root};
use mend_home::registry::Contents;

use mend_home::store::{self, Entry, Recorded};

use crate::disk::Disk;
use crate::error::{OnFile, Result};
use mend_home::store::Size;

/// Entries hold copies of the registry and of headers. Only they and backups expire.
pub const MOST_ENTRIES: usize = 50;

pub struct Overview {
    /// Newest first, each with its size. One that cannot be read has only its id.
    pub entries: Vec<(u64, Option<Entry>, u64)>,
    /// Newest first.
    pub backups: Vec<ListedBackup>,
    pub backups_bytes: u64,
    pub set_aside_bytes: u64,
    pub kept_bytes: u64,
    pub total_bytes: u64,
}

pub struct ListedBackup {
    pub copy: store::SavedCopy,
    /// `None` where it is damaged.
    pub contents: Option<Contents>,
    pub bytes: u64,
}

pub fn overview(layout: &Layout) -> Result<Overview> {
    store::check_format(layout)?;
    if let Err(error) = std::fs::read_dir(layout.mend())
        && error.kind() != ErrorKind::NotFound
    {
        return Err(error).on_file(&layout.mend());
    }
    let mut entries = Vec::new();
    for (id, folder) in store::history(layout).into_iter().rev() {
        let entry = store::read_json(&folder.join(store::ENTRY_FILE)).unwrap_or(None);
        entries.push((id, entry, Size::of(&folder).bytes));
    }
    let mut backups = Vec::new();
    for copy in store::saved_copies(layout) {
        backups.push(ListedBackup {
            contents: copy.contents(),
            bytes: Size::of(&copy.file).bytes,
            copy,
        });
    }
    Ok(Overview {
        entries,
        backups,
        backups_bytes: Size::of(&layout.mend().join(store::BACKUPS)).bytes,
        set_aside_bytes: Size::of(&layout.root(Root::SetAside)).bytes,
        kept_bytes: Size::of(&layout.root(Root::Kept)).bytes,
        total_bytes: Size::of(&layout.mend()).bytes,
    })
}

/// Built under another name, so that `folder` is either complete or not there.
pub(crate) fn write(disk: &Disk, record: &Recorded, folder: &Path) -> Result<()> {
    let draft = cleared_scratch(disk)?;
    if let Some(before) = &record.registry_before {
        disk.write_new(&draft.join(store::REGISTRY_BEFORE), before)?;
    }
    if record.entry.replaces_registry
        && let Some(after) = &record.registry_after
    {
        disk.write_new(&draft.join(store::REGISTRY_AFTER), after)?;
    }
    let entry = serde_json::to_vec_pretty(&record.entry).expect("an entry is plain data");
    disk.write_new(&draft.join(store::ENTRY_FILE), &entry)?;
    disk.sync()?;
    disk.rename(&draft, folder)?;
    disk.sync()
}

/// A free name for an entry that is not complete yet, or no longer.
pub(crate) fn cleared_scratch(disk: &Disk) -> Result<PathBuf> {
    let scratch = disk.path_in_mend("scratch")?;
    disk.remove(&scratch)?;
    Ok(scratch)
}

/// Removes an entry so that it never shows in part.
pub(crate) fn discard(disk: &Disk, folder: &Path) -> Result<()> {
    let scratch = cleared_scratch(disk)?;
    disk.rename(folder, &scratch)?;
    disk.sync()?;
    disk.remove(&scratch)
}

pub(crate) fn discard_expired(disk: &Disk) {
    for (_, folder) in store::history(disk.layout).iter().rev().skip(MOST_ENTRIES) {
        // The change is done by now, so an old entry that will not go is left for the next time.
        _ = discard(disk, folder);
    }
}
