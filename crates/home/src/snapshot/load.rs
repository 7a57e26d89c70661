//! Adds to a snapshot what a planner has asked for.

use std::sync::Arc;

use super::copies::{Mends, read_bodies};
use super::{Needs, RowsWanted, Snapshot, attachments};
use crate::conversation::Conversations;
use crate::layout::Layout;
use crate::store::{self, PastChange};
use crate::stores::{Extent, Rows, Schedule};
use crate::{Error, IoFault, Progress, SessionId};

impl Snapshot {
    pub fn load(&mut self, needs: Needs, progress: &Progress) -> Result<(), Error> {
        let Needs {
            mut paths,
            other_home,
            past_change,
            bodies,
            mut conversations,
            rows,
            titles,
            schedule,
            backups,
            saved_copies,
            restorable,
            notes,
            relocations,
            attachments,
            attachments_in_use,
            merges,
            search,
        } = needs;
        if let Some(wanted) = titles {
            self.load_titles(wanted);
        }
        if let Some(other_home) = other_home {
            let other = other_home.read(&self.layout, progress)?;
            self.layout.other = Some(other.layout.clone().into());
            self.details.other_home = other.into();
        }
        if let Some(logs) = bodies {
            let mut bodies = Default::default();
            if !logs.is_empty() {
                let mends = Mends::read(&self.layout);
                bodies = read_bodies(self, logs, &mends, progress);
                if let Some(wanted) = &mut conversations {
                    mends.inherit_judges(wanted, &bodies);
                }
            }
            self.details.bodies = bodies.into();
        }
        let (layout, details) = (&self.layout, &mut self.details);
        if let Some(which) = past_change {
            details.past_change = PastChange::read(layout, which)?.into();
        }
        let mut shifted = Vec::new();
        if let Some(wanted) = conversations {
            let (examined, sessions) = Conversations::read(layout, wanted, progress);
            details.conversations = examined.into();
            shifted = sessions;
        }
        if let Some(wanted) = rows {
            details.rows = read_rows(layout, wanted, shifted)?.into();
        }
        if backups {
            let found = store::find_backups(layout);
            paths.extend(
                found
                    .iter()
                    .flat_map(|backup| backup.registry.paths())
                    .map(String::from),
            );
            details.backups = found.into();
        }
        if schedule {
            details.schedule = Schedule::read(layout)?.into();
        }
        if saved_copies {
            details.saved_copies = store::SavedCopies::read(layout, &self.registry)?.into();
        }
        if let Some(which) = restorable {
            let found = store::Restorable::read(layout, which)?;
            let lost = self.copy_of_lost_registry.iter();
            let of_lost = lost.flat_map(|read| read.registry.paths());
            paths.extend(found.paths().chain(of_lost).map(String::from));
            details.restorable = found.into();
        }
        if notes {
            details.notes = store::read_notes(layout).into();
        }
        if relocations {
            let found = store::read_relocations(layout);
            let moved = found.iter().flat_map(|relocation| &relocation.folders);
            paths.extend(moved.map(|folder| folder.to.clone()));
            details.relocations = found.into();
        }
        if attachments {
            details.attachments = attachments::list(layout)?.files.into();
        }
        if merges {
            details.merges = store::Merges::read(layout).into();
        }
        if let Some(search) = attachments_in_use {
            details.attachments_in_use = search.run().into();
        }
        if let Some(search) = search {
            details.search = search.run(layout, progress).into();
        }
        if !paths.is_empty() {
            Arc::make_mut(&mut self.paths).look_up(paths.iter().map(String::as_str));
        }
        Ok(())
    }
}

fn read_rows(layout: &Layout, wanted: RowsWanted, more: Vec<SessionId>) -> Result<Rows, IoFault> {
    match wanted {
        RowsWanted::Required(sessions) => {
            Rows::read(layout, &[sessions, more].concat(), Extent::Paths)
        }
        RowsWanted::Removable(sessions) => Rows::read(layout, &sessions, Extent::Removable),
        RowsWanted::IfReadable(sessions) => {
            Ok(Rows::read(layout, &[sessions, more].concat(), Extent::Paths).unwrap_or_default())
        }
    }
}
