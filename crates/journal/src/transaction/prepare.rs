//! Up to the commit mark: everything that needs space, and everything that can still be taken back.

use mend_home::Progress;
use mend_home::change::Change;
use mend_home::store;

use super::state::{COMMITTED, Transaction};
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
        reversible.make_copies(disk, progress)?;
        let prepared = self.prepare_replacements()?;
        disk.sync()?;
        reversible.check_no_log_has_grown(disk)?;
        self.rename_all(&self.waves.into_stage)?;
        checks::registry_is_as_read(disk, change)?;
        self.set_mark(COMMITTED, b"")?;
        Ok(prepared)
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
