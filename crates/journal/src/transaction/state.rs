//! A change under way, and the marks in `pending/` that say how far it has got.

use std::path::PathBuf;

use foldhash::HashSet;
use mend_home::SessionId;
use mend_home::change::Edit;
use mend_home::layout::{Place, Root};
use mend_home::registry::Bytes;
use mend_home::store;

use crate::disk::{Disk, is_present, temporary_of};
use crate::error::Result;
use crate::waves::Waves;
use mend_home::store::Recorded;

/// From this mark on, the change is finished and no longer rolled back.
pub const COMMITTED: &str = "committed";
/// Every log has left the folder that it came in, so a file under its old name is another one.
pub const DETACHED: &str = "detached";

/// Given the registry as it was, as it was meant to be, and the sessions that were in transit, plans
/// a registry on the home as it is now. `None` leaves the file alone.
pub type Replan<'a> =
    &'a dyn Fn(Option<Bytes>, Option<Bytes>, &HashSet<SessionId>) -> Option<Vec<u8>>;

pub struct Transaction<'a> {
    pub record: Recorded,
    pub waves: Waves,
    pub(super) disk: &'a Disk<'a>,
    pub(super) pending: PathBuf,
    /// Without it, a registry that has changed meanwhile is an error.
    pub(super) replan: Option<Replan<'a>>,
}

impl<'a> Transaction<'a> {
    pub fn new(disk: &'a Disk<'a>, record: Recorded, replan: Option<Replan<'a>>) -> Result<Self> {
        Ok(Self {
            waves: Waves::of(&record.entry.moves, &record.entry.token),
            record,
            disk,
            pending: disk.path_in_mend(store::PENDING)?,
            replan,
        })
    }

    pub fn is_committed(&self) -> Result<bool> {
        self.has_mark(COMMITTED)
    }

    pub(super) fn has_mark(&self, name: &str) -> Result<bool> {
        is_present(&self.pending.join(name))
    }

    pub(super) fn set_mark(&self, name: &str, content: &[u8]) -> Result<()> {
        self.disk
            .write_after_sync(self.pending.join(name), content)?;
        self.disk.sync()
    }

    /// The run that was killed may not have synced its last renames, and we are about to build on them.
    pub fn sync_leftovers(&self) -> Result<()> {
        let disk = self.disk;
        let mut places: Vec<&Place> = self.edited_files().collect();
        for rename in self.waves.all() {
            places.extend([&rename.from, &rename.to]);
        }
        for place in places {
            // No folder is ever made for a configuration file.
            if place.root == Root::Configuration {
                disk.note_changed(&disk.path(place)?);
                continue;
            }
            for step_on_the_way in std::iter::successors(Some(place.clone()), Place::parent) {
                disk.note_changed(&disk.path(&step_on_the_way)?);
            }
        }
        disk.note_changed(&self.pending.join(COMMITTED));
        disk.note_changed(&self.pending);
        disk.note_changed(&disk.registry_target()?);
        disk.sync()
    }

    /// Removes the registry's temporary file, and the folders that the change has left empty.
    pub(super) fn remove_litter(&self) -> Result<()> {
        let disk = self.disk;
        disk.remove(&temporary_of(&disk.registry_target()?))?;
        let kept_registry = store::kept_registry(self.record.entry.id);
        let originals = self.kept_originals();
        let mut places = vec![&kept_registry];
        places.extend(originals.iter().map(|(kept, _)| kept));
        places.extend(self.edited_files());
        for rename in self.waves.into_stage.iter().chain(self.waves.arrivals()) {
            places.extend([&rename.from, &rename.to]);
        }
        disk.remove_empty_parents(&places);
        disk.sync()
    }

    /// Where each file that is replaced whole is kept, and its content.
    pub(super) fn kept_originals(&self) -> Vec<(Place, &[u8])> {
        let entry = &self.record.entry;
        let mut originals = Vec::new();
        for step in &entry.edits {
            if let Edit::Replace { old, .. } = &step.edit {
                originals.push((store::kept_original(entry.id, &step.file), old.as_slice()));
            }
        }
        originals
    }

    pub(super) fn edited_files(&self) -> impl Iterator<Item = &Place> {
        self.record.entry.edits.iter().map(|edit| &edit.file)
    }
}
