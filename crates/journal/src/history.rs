//! The finished changes in `mend/history/`, and how much room `mend/` takes.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use mend_home::layout::{Layout, Root};
use mend_home::registry::Bytes;
use mend_home::store::{self, Entry};

use crate::disk::{At, Disk};
use crate::space::Size;
use crate::{Error, Result};

/// Entries hold copies of the registry and of headers. Nothing else in `mend/` expires.
pub const MOST_ENTRIES: usize = 50;

pub struct Overview {
    /// Newest first, each with its size. One that cannot be read has only its id.
    pub entries: Vec<(u64, Option<Entry>, u64)>,
    pub set_aside_bytes: u64,
    pub kept_bytes: u64,
    pub total_bytes: u64,
}

pub fn overview(layout: &Layout) -> Result<Overview> {
    store::check_format(layout)?;
    if let Err(error) = std::fs::read_dir(layout.mend())
        && error.kind() != ErrorKind::NotFound
    {
        return Err(error).at(&layout.mend());
    }
    let describe = |(id, folder): (u64, PathBuf)| {
        (
            id,
            store::read_json(&folder.join(store::ENTRY_FILE))
                .ok()
                .flatten(),
            Size::of(&folder).bytes,
        )
    };
    Ok(Overview {
        entries: store::history(layout)
            .into_iter()
            .rev()
            .map(describe)
            .collect(),
        set_aside_bytes: Size::of(&layout.root(Root::SetAside)).bytes,
        kept_bytes: Size::of(&layout.root(Root::Kept)).bytes,
        total_bytes: Size::of(&layout.mend()).bytes,
    })
}

/// The roots as an entry records them. They are only ever compared, never followed.
pub(crate) fn roots(layout: &Layout) -> [String; 2] {
    [&layout.sessions, &layout.storages].map(|root| {
        root.strip_prefix(&layout.home)
            .unwrap_or(root)
            .to_string_lossy()
            .replace('\\', "/")
    })
}

/// The entry in `folder`, with the registry before and after it.
pub(crate) fn read(
    layout: &Layout,
    folder: &Path,
) -> Result<(Entry, Option<Bytes>, Option<Bytes>)> {
    let file = folder.join(store::ENTRY_FILE);
    let entry: Entry = store::read_json(&file)?
        .ok_or(ErrorKind::NotFound)
        .at(&file)?;
    if entry.roots != roots(layout) {
        return Err(Error::OtherRoots(entry.roots));
    }
    let before = store::registry_copy(folder, store::REGISTRY_BEFORE)?;
    let after = if entry.replaces_registry {
        store::registry_copy(folder, store::REGISTRY_AFTER)?
    } else {
        before.clone()
    };
    Ok((entry, before, after))
}

/// A free name for an entry that is not complete yet, or no longer.
pub(crate) fn scratch(disk: &Disk) -> Result<PathBuf> {
    let scratch = disk.own("scratch")?;
    disk.remove(&scratch).map(|()| scratch)
}

/// Removes an entry so that it never shows in part.
pub(crate) fn discard(disk: &Disk, entry: &Path) -> Result<()> {
    let scratch = scratch(disk)?;
    disk.rename(entry, &scratch)?;
    disk.sync()?;
    disk.remove(&scratch)
}

/// The change is done by now, so an old entry that will not go is left for the next time.
pub(crate) fn expire(disk: &Disk) {
    store::history(disk.layout)
        .iter()
        .rev()
        .skip(MOST_ENTRIES)
        .for_each(|(_, entry)| _ = discard(disk, entry));
}
