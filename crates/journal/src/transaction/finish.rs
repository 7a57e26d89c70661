//! After the commit mark: renames only, in the order of `docs/safety.md`.

use foldhash::{HashMap, HashSet};
use mend_home::layout::Root;
use mend_home::store;

use super::prepare::Prepared;
use super::state::{DETACHED, Transaction};
use crate::disk::{in_parallel, is_present};
use crate::error::Result;
use crate::history;
use mend_home::store::SIZES_FILE;
use mend_home::store::Size;

impl Transaction<'_> {
    /// A resumption has nothing `prepared`, and prepares from the files as they are by then.
    pub fn finish(&self, prepared: Option<Prepared>) -> Result<()> {
        self.rework_staged_folders()?;
        self.record_sizes()?;
        self.rename_all(&self.waves.past_stage)?;
        self.move_into_sessions()?;
        self.rename_all(&self.waves.into_mend)?;

        let prepared = match prepared {
            Some(prepared) => prepared,
            None => self.prepare_replacements()?,
        };
        for edit in &prepared.edits {
            self.disk.replace(edit)?;
        }
        self.disk.sync()?;
        self.settle_registry(&self.record.registry_after, prepared.registry)?;
        self.remove_litter()?;
        self.move_to_history()
    }

    fn rework_staged_folders(&self) -> Result<()> {
        let (disk, waves) = (self.disk, &self.waves);
        if !waves.detach.is_empty() && !self.has_mark(DETACHED)? {
            self.rename_all(&waves.detach)?;
            self.set_mark(DETACHED, b"")?;
        }
        // Each rename frees the blocks of the old log, which takes a while.
        in_parallel(&waves.rewrite, |rename| {
            let new_log = disk.path(&rename.from)?;
            if is_present(&new_log)? {
                disk.rename(&new_log, &disk.path(&rename.to)?)?;
            }
            Ok(())
        })?;
        disk.sync()?;
        self.rename_all(&waves.attach)
    }

    /// Taken while dsh cannot yet add to anything, so that an undo can tell what has grown.
    fn record_sizes(&self) -> Result<()> {
        if self.record.entry.moves.is_empty() || self.has_mark(SIZES_FILE)? {
            return Ok(());
        }
        let mut sizes = Vec::new();
        for rename in self.waves.arrivals() {
            sizes.push((&rename.to, Size::of(&self.disk.layout.path(&rename.from))));
        }
        let json = serde_json::to_vec(&sizes).expect("sizes are plain data");
        self.set_mark(SIZES_FILE, &json)
    }

    /// If a session has reappeared where this one was taken from, two would stop dsh.
    fn move_into_sessions(&self) -> Result<()> {
        let wave = &self.waves.into_sessions;
        let targets: HashSet<_> = wave
            .iter()
            .map(|rename| rename.to.path.to_lowercase())
            .collect();
        let mut origin_by_slot = HashMap::default();
        for rename in &self.waves.into_stage {
            let is_refilled = targets.contains(&rename.from.path.to_lowercase());
            if rename.from.root == Root::Sessions && !is_refilled {
                origin_by_slot.insert(&rename.to, &rename.from);
            }
        }
        self.rename_or_displace(wave, |rename| match origin_by_slot.get(&rename.from) {
            Some(origin) => Ok(Size::of(&self.disk.path(origin)?).files > 0),
            None => Ok(false),
        })
    }

    fn move_to_history(&self) -> Result<()> {
        let disk = self.disk;
        let id = self.record.entry.id.to_string();
        disk.rename(&self.pending, &disk.path_in_mend(store::HISTORY)?.join(id))?;
        disk.sync()?;
        history::discard_expired(disk);
        Ok(())
    }
}
