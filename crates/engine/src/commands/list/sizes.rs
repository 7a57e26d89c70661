//! How much room the listed sessions take. Only a listing that shows it asks the disk.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use mend_home::Snapshot;

use rayon::prelude::*;

use super::{Overview, Row};

/// A session's own folder, and the bytes in it.
pub struct Stored {
    pub folder: PathBuf,
    pub bytes: u64,
}

impl Overview<'_> {
    pub fn measure(&mut self, snapshot: &Snapshot, bytes_at: impl Fn(&Path) -> u64 + Sync) {
        // Of several copies, the one that dsh reads comes last, and so counts.
        let mut live: Vec<_> = snapshot.tree.folders_with_logs().collect();
        live.sort_by_key(|folder| folder.logs[0].is_at_home());
        let all = snapshot.set_aside.folders.iter().chain(live);
        let folders: HashMap<_, _> = all.map(|folder| (folder.session_id(), folder)).collect();

        let members = self
            .workspaces
            .iter_mut()
            .flat_map(|section| &mut section.rows);
        let rows: Vec<_> = members.chain(&mut self.ungrouped).collect();
        rows.into_par_iter().for_each(|row| {
            if let Some(folder) = folders.get(&row.id) {
                let folder = snapshot.layout.path(&folder.place());
                let bytes = bytes_at(&folder);
                row.stored = Some(Stored { folder, bytes });
            }
        });
    }

    /// The largest sessions first, and the workspace that has the largest of all at the top.
    pub fn sort_by_size(&mut self) {
        let largest_first = |row: &Row| Reverse(row.stored.as_ref().map(|stored| stored.bytes));
        for section in &mut self.workspaces {
            section.rows.sort_by_key(largest_first);
        }
        self.workspaces
            .sort_by_key(|section| section.rows.first().map_or(Reverse(None), largest_first));
        self.ungrouped.sort_by_key(largest_first);
    }
}
