//! The faults of the other files that dsh reads at its start, once a change is made.

use mend_home::change::{Change, Edit};
use mend_home::config::Fault;
use mend_home::layout::Root;
use mend_home::{Snapshot, startup};

pub fn faults_after(snapshot: &Snapshot, change: &Change) -> Vec<Fault> {
    let layout = &snapshot.layout;
    let mut faults = snapshot.startup_faults.to_vec();
    for step in &change.edits {
        if let Edit::Replace { new, .. } = &step.edit {
            let file = layout.path(&step.file);
            // A fault in the rows was found in the mended text already, and stays.
            faults.retain(|fault| fault.file != file || fault.mend.is_none());
            faults.extend(startup::check_bytes(layout, &step.file, new.clone()));
        }
    }
    for step in &change.moves {
        if step.from.root == Root::Storages {
            faults.retain(|fault| fault.file != layout.path(&step.from));
        }
        if step.to.root == Root::Storages
            && let Some(past) = snapshot.details.past_change.if_read()
        {
            let file = layout.path(&step.to);
            faults.extend(
                past.retired_stores
                    .iter()
                    .filter(|fault| fault.file == file)
                    .cloned(),
            );
        }
    }
    faults
}
