//! Adds to a snapshot what a planner has asked for.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Needs, RowsWanted, Snapshot, attachments};
use crate::layout::{Layout, Place};
use crate::log::{Body, Compression};
use crate::store::{self, PastChange};
use crate::stores::{Extent, Rows};
use crate::{Error, IoFault, Progress};

impl Snapshot {
    pub fn load(&mut self, needs: Needs, progress: &Progress) -> Result<(), Error> {
        let Needs {
            mut paths,
            other_home,
            past_change,
            bodies,
            rows,
            backups,
            notes,
            relocations,
            attachments,
            attachments_in_use,
            merges,
        } = needs;
        if let Some(other_home) = other_home {
            let other = other_home.read(&self.layout, progress)?;
            self.layout.other = Some(other.layout.clone().into());
            self.details.other_home = other.into();
        }
        let (layout, details) = (&self.layout, &mut self.details);
        if let Some(which) = past_change {
            details.past_change = PastChange::read(layout, which)?.into();
        }
        if let Some(logs) = bodies {
            details.bodies = read_bodies(layout, logs, progress).into();
        }
        if let Some(wanted) = rows {
            details.rows = read_rows(layout, wanted)?.into();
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
        if !paths.is_empty() {
            Arc::make_mut(&mut self.paths).look_up(paths.iter().map(String::as_str));
        }
        Ok(())
    }
}

fn read_bodies(
    layout: &Layout,
    logs: Vec<(Place, Compression)>,
    progress: &Progress,
) -> HashMap<Place, Body> {
    progress.expect(logs.len() as u64);
    let read = |(place, compression): (Place, Compression)| {
        let body = Body::read(&layout.path(&place), compression);
        progress.advance(1);
        (place, body)
    };
    logs.into_par_iter().map(read).collect()
}

fn read_rows(layout: &Layout, wanted: RowsWanted) -> Result<Rows, IoFault> {
    match wanted {
        RowsWanted::Required(sessions) => Rows::read(layout, &sessions, Extent::Paths),
        RowsWanted::IfReadable(sessions) => {
            Ok(Rows::read(layout, &sessions, Extent::Paths).unwrap_or_default())
        }
    }
}
