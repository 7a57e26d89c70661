//! Sizes, and whether a change will fit.

use std::path::{Path, PathBuf};

use mend_home::change::{Change, Edit, Move};
use mend_home::layout::{Layout, Root};
use mend_home::log::names::LOCK_FILE;
use mend_home::registry::Bytes;
use serde::{Deserialize, Serialize};

use crate::lower::Lowered;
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
        let entries = walkdir::WalkDir::new(path)
            .follow_root_links(false)
            .into_iter()
            .flatten();
        let files =
            entries.filter(|entry| entry.file_type().is_file() && entry.file_name() != LOCK_FILE);
        let lengths = files.filter_map(|file| Some(file.metadata().ok()?.len()));
        lengths.fold(Self::default(), |size, length| Self {
            files: size.files + 1,
            bytes: size.bytes + length,
        })
    }
}

/// A file system, known by its capacity: two that are alike only make the check stricter.
#[derive(Clone, PartialEq)]
struct Volume {
    capacity: u64,
    free: u64,
    folder: PathBuf,
}

impl Volume {
    fn of(folder: &Path) -> Option<Self> {
        let stats = fs4::statvfs(folder.ancestors().find(|folder| folder.exists())?).ok()?;
        // Some network and FUSE file systems report no size at all.
        Some(Self {
            capacity: stats.total_space(),
            free: stats.available_space(),
            folder: folder.to_owned(),
        })
        .filter(|volume| volume.capacity > 0)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.capacity == other.capacity
    }
}

pub fn check(layout: &Layout, change: &Change, lowered: &Lowered) -> Result<()> {
    let [sessions, storages, mend] =
        [&layout.sessions, &layout.storages, &layout.mend()].map(|folder| Volume::of(folder));
    let length = |bytes: &Option<Bytes>| bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
    let (before, after) = (
        length(&change.registry_before),
        length(&change.registry_after),
    );
    let edited = change
        .edits
        .iter()
        .filter(|step| matches!(step.edit, Edit::Values(_)));
    let edited: u64 = edited
        .map(|step| Size::of(&layout.path(&step.file)).bytes)
        .sum();
    let made_in = |root| -> u64 {
        lowered
            .makes
            .iter()
            .filter(|(make, _)| make.to.root == root)
            .map(|(_, size)| size.bytes)
            .sum()
    };
    // Between two file systems a move is a copy.
    let is_apart = sessions
        .as_ref()
        .zip(mend.as_ref())
        .is_some_and(|(sessions, mend)| !sessions.is_same(mend));
    let copied = |is_inward: bool| -> u64 {
        let crosses = |step: &&Move| {
            [&step.from, &step.to].map(|place| place.root == Root::Sessions)
                == [!is_inward, is_inward]
        };
        change
            .moves
            .iter()
            .filter(|_| is_apart)
            .filter(crosses)
            .map(|step| Size::of(&layout.path(&step.from)).bytes)
            .sum()
    };
    let needs = [
        (sessions, made_in(Root::Sessions) + copied(true)),
        (storages, after + edited),
        (mend, before + after + made_in(Root::Kept) + copied(false)),
    ];
    let known = || {
        needs
            .iter()
            .filter_map(|(volume, bytes)| Some((volume.as_ref()?, bytes)))
    };
    for (volume, _) in known() {
        let needed = known()
            .filter(|(other, _)| other.is_same(volume))
            .map(|(_, bytes)| bytes)
            .sum();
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
