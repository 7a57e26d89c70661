//! Takes back all that was done before the commit mark.

use mend_home::store;

use super::state::{COMMITTED, Transaction};
use crate::disk::{arriving_name, is_present, leaving_name, temporary_of};
use crate::error::Result;
use crate::waves::Rename;
use crate::{history, reversible};

impl Transaction<'_> {
    pub fn roll_back(&self) -> Result<()> {
        let disk = self.disk;
        // Nothing is touched before the journal is in place.
        if !is_present(&self.pending)? {
            return Ok(());
        }
        disk.remove(&self.pending.join(COMMITTED))?;
        disk.sync()?;
        let staged = self.waves.into_stage.iter();
        let out_of_stage: Vec<_> = staged
            .map(|rename| Rename::new(&rename.to, &rename.from))
            .collect();
        self.rename_all(&out_of_stage)?;
        self.remove_prepared_files()?;
        // dsh may have dropped the members that were in the stage.
        if !self.record.entry.moves.is_empty() {
            self.settle_registry(&self.record.registry_before, None)?;
        }
        self.remove_litter()?;
        history::discard(disk, &self.pending)
    }

    fn remove_prepared_files(&self) -> Result<()> {
        let (disk, id) = (self.disk, self.record.entry.id);
        for rename in &self.waves.rewrite {
            disk.remove(&disk.path(&rename.from)?)?;
        }
        disk.remove(&disk.path(&reversible::copies_folder(id))?)?;
        disk.remove(&disk.path(&store::kept_registry(id))?)?;
        for (kept, _) in self.kept_originals() {
            disk.remove(&disk.path(&kept)?)?;
        }
        for rename in &self.waves.into_stage {
            disk.remove(&leaving_name(&disk.path(&rename.from)?))?;
            disk.remove(&arriving_name(&disk.path(&rename.to)?))?;
        }
        for file in self.edited_files() {
            disk.remove(&temporary_of(&disk.path(file)?))?;
        }
        Ok(())
    }
}
