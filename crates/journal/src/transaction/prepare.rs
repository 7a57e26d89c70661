//! Up to the commit mark: everything that needs space, and everything that can still be taken back.

use mend_home::Progress;
use mend_home::change::Change;
use mend_home::layout::{Place, Root};
use mend_home::store;

use super::state::{COMMITTED, Transaction};
use crate::access::Model;
use crate::disk::{Replacement, in_parallel};
use crate::error::Result;
use crate::reversible::ReversibleMoves;
use crate::{checks, history};

/// The files that wait to replace others.
pub struct Prepared {
    pub(super) edits: Vec<Replacement>,
    pub(super) registry: Option<Replacement>,
}

impl Transaction<'_> {
    pub fn prepare_and_commit(
        &self,
        change: &Change,
        reversible: &ReversibleMoves,
        progress: &Progress,
    ) -> Result<Prepared> {
        let disk = self.disk;
        history::write(disk, &self.record, &self.pending)?;
        if change.keeps_old_registry
            && let Some(original) = &change.registry_before
        {
            let kept = store::kept_registry(self.record.entry.id);
            disk.write_new(&disk.path(&kept)?, original)?;
        }
        for (kept, original) in self.kept_originals() {
            disk.write_new(&disk.path(&kept)?, original)?;
        }
        reversible.make_copies(disk, progress)?;
        let prepared = self.prepare_replacements()?;
        disk.sync()?;
        reversible.check_no_log_has_grown(disk)?;
        self.rename_all(&self.waves.into_stage)?;
        self.create_target_folders()?;
        // Two new names may have become one folder.
        checks::spellings_will_hold(disk, &self.record.entry.moves)?;
        checks::registry_is_as_read(disk, change)?;
        self.set_mark(COMMITTED, b"")?;
        Ok(prepared)
    }

    /// Made now, while one that cannot be given the right access still stops the change.
    fn create_target_folders(&self) -> Result<()> {
        let disk = self.disk;
        for step in &self.record.entry.moves {
            if let (Some(old), Some(new)) = (project_of(&step.from), project_of(&step.to)) {
                let old = disk.path(&old)?;
                disk.create_folder_like(&disk.path(&new)?, Model::Replaces(&old))?;
            }
        }
        for rename in self.waves.arrivals() {
            disk.create_parent(&disk.path(&rename.to)?)?;
        }
        Ok(())
    }

    pub(super) fn prepare_replacements(&self) -> Result<Prepared> {
        let (disk, record) = (self.disk, &self.record);
        let edits = in_parallel(&record.entry.edits, |edit| disk.prepare_edit(edit))?;
        let mut prepared = Prepared {
            edits: edits.into_iter().flatten().collect(),
            registry: None,
        };
        if record.entry.replaces_registry {
            prepared.registry = Some(disk.prepare_registry(record.registry_after.as_deref())?);
        }
        Ok(prepared)
    }
}

/// The project folder that holds `place`, if that is a session's own folder.
fn project_of(place: &Place) -> Option<Place> {
    if place.root != Root::Sessions || place.components().count() != 2 {
        return None;
    }
    place.parent()
}
