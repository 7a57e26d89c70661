//! Whether a change will fit on the disks of the session root, the storage root and `mend/`.

use std::path::{Path, PathBuf};

use mend_home::change::{Change, Edit};
use mend_home::layout::{Layout, Root};

use crate::error::{Error, Result};
use crate::reversible::PlannedCopy;
use mend_home::store::Size;

/// A file system, known by its capacity: two that are alike only make the check stricter.
struct Volume {
    capacity: u64,
    free: u64,
    folder: PathBuf,
}

impl Volume {
    fn of(folder: &Path) -> Option<Self> {
        let existing = folder.ancestors().find(|folder| folder.exists())?;
        let stats = fs4::statvfs(existing).ok()?;
        // Some network and FUSE file systems report no size at all.
        if stats.total_space() == 0 {
            return None;
        }
        Some(Self {
            capacity: stats.total_space(),
            free: stats.available_space(),
            folder: folder.to_owned(),
        })
    }

    fn is_same(&self, other: &Self) -> bool {
        self.capacity == other.capacity
    }
}

/// The bytes that a change writes below each folder.
struct Needs {
    sessions: u64,
    storages: u64,
    mend: u64,
}

impl Needs {
    fn of_new_files(layout: &Layout, change: &Change, copies: &[PlannedCopy]) -> Self {
        let before = change.registry_before.as_deref().unwrap_or_default().len() as u64;
        let after = change.registry_after.as_deref().unwrap_or_default().len() as u64;
        let mut needs = Self {
            sessions: 0,
            storages: after,
            mend: before + after,
        };
        for step in &change.edits {
            if matches!(step.edit, Edit::Values(_)) {
                needs.storages += Size::of(&layout.path(&step.file)).bytes;
            }
        }
        for copy in copies {
            if copy.to.root == Root::Sessions {
                needs.sessions += copy.size.bytes;
            } else {
                needs.mend += copy.size.bytes;
            }
        }
        needs
    }

    /// Between two file systems a move is a copy.
    fn add_crossing_moves(&mut self, layout: &Layout, change: &Change) {
        for step in &change.moves {
            let bytes = || Size::of(&layout.path(&step.from)).bytes;
            match (step.from.root, step.to.root) {
                (Root::Sessions, Root::Sessions) => {}
                (_, Root::Sessions) => self.sessions += bytes(),
                (Root::Sessions, _) => self.mend += bytes(),
                _ => {}
            }
        }
    }
}

pub fn space_is_enough(layout: &Layout, change: &Change, copies: &[PlannedCopy]) -> Result<()> {
    let sessions = Volume::of(&layout.sessions);
    let mend = Volume::of(&layout.mend());
    let mut needs = Needs::of_new_files(layout, change, copies);
    if let (Some(sessions), Some(mend)) = (&sessions, &mend)
        && !sessions.is_same(mend)
    {
        needs.add_crossing_moves(layout, change);
    }
    let shares = [
        (sessions, needs.sessions),
        (Volume::of(&layout.storages), needs.storages),
        (mend, needs.mend),
    ];
    let known: Vec<(Volume, u64)> = shares
        .into_iter()
        .filter_map(|(volume, bytes)| Some((volume?, bytes)))
        .collect();
    for (volume, _) in &known {
        let on_this_volume = known.iter().filter(|(other, _)| other.is_same(volume));
        let needed = on_this_volume.map(|(_, bytes)| bytes).sum();
        if needed > volume.free {
            return Err(Error::NoSpace {
                folder: volume.folder.clone(),
                needed,
                free: volume.free,
            });
        }
    }
    Ok(())
}
