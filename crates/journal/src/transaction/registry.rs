//! The last step of a change: the registry, which dsh may have written meanwhile.

use foldhash::HashSet;
use mend_home::SessionId;
use mend_home::layout::Root;
use mend_home::log::names;
use mend_home::registry::Bytes;

use super::state::Transaction;
use crate::disk::Replacement;
use crate::error::{Error, Result};

impl Transaction<'_> {
    /// The file is compared once more here, at the last moment, and is never written over unseen.
    pub(super) fn settle_registry(
        &self,
        intended: &Option<Bytes>,
        prepared: Option<Replacement>,
    ) -> Result<()> {
        let found = self.disk.read_registry()?;
        if found == *intended {
            return Ok(());
        }
        let replacement = if prepared.is_some() && found == self.record.registry_before {
            prepared
        } else {
            self.replan_registry(intended)?
        };
        if let Some(replacement) = replacement {
            self.disk.replace(&replacement)?;
            self.disk.sync()?;
        }
        Ok(())
    }

    fn replan_registry(&self, intended: &Option<Bytes>) -> Result<Option<Replacement>> {
        let Some(replan) = self.replan else {
            return Err(Error::ChangedMeanwhile(self.disk.layout.registry()));
        };
        let before = self.record.registry_before.clone();
        let Some(content) = replan(before, intended.clone(), &self.moved_sessions()) else {
            return Ok(None);
        };
        let replacement = self.disk.prepare_registry(Some(&content))?;
        self.disk.sync()?;
        Ok(Some(replacement))
    }

    fn moved_sessions(&self) -> HashSet<SessionId> {
        let mut ids = HashSet::default();
        for step in &self.record.entry.moves {
            for place in [&step.from, &step.to] {
                if place.root == Root::Sessions
                    && let Some(folder) = place.components().nth(1)
                {
                    ids.insert(names::id_of_folder(folder));
                }
            }
        }
        ids
    }
}
