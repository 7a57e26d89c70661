//! The notes that go into `set-aside/` with the sessions of one change.

use foldhash::HashMap;
use mend_home::change::{Edit, FileEdit};
use mend_home::registry::Registry;
use mend_home::store::{self, AsideNote, ListPosition, Neighbours};

use crate::collections::group_by;

/// A file for each session root that the change makes there.
pub fn files(mut notes: Vec<AsideNote>, registry: &Registry) -> Vec<FileEdit> {
    if notes.is_empty() {
        return Vec::new();
    }
    add_positions(&mut notes, registry);
    let mut files = Vec::new();
    for (slot, notes) in group_by(notes.iter().map(|note| (note.slot(), note))) {
        let content = serde_json::to_string_pretty(&notes).expect("notes are plain data") + "\n";
        files.push(FileEdit {
            file: store::notes_file(slot),
            edit: Edit::Create(content),
        });
    }
    files
}

/// dsh drops a member whose log is gone, so the notes are the only record of its place.
fn add_positions(notes: &mut [AsideNote], registry: &Registry) {
    let mut listed = HashMap::default();
    for (workspace, record) in &registry.workspaces {
        for (index, session) in record.sessions.iter().enumerate() {
            listed.insert(session, (workspace, &record.sessions, index));
        }
    }
    for note in notes {
        let Some(&(workspace, members, index)) = listed.get(&note.session) else {
            continue;
        };
        note.position = Some(ListPosition {
            workspace: workspace.clone(),
            neighbours: Neighbours::at(members, index),
        });
    }
}
