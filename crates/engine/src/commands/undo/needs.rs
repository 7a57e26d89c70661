//! What has to be read before the home can be foreseen as it was.

use foldhash::HashSet;
use mend_home::change::Edit;
use mend_home::layout::Root;
use mend_home::log::{Header, Log};
use mend_home::registry::RegistryFile;
use mend_home::store::{PastChange, RecordedMove};
use mend_home::{Needs, RowsWanted, SessionId, Snapshot};

use super::{attachments, moves};
use crate::mend::copies;

pub fn of(snapshot: &Snapshot, past: &PastChange) -> Needs {
    let mut needs = Needs {
        paths: former_folders(past),
        rows: Some(RowsWanted::Required(edited_sessions(past))),
        attachments_in_use: attachments::search(snapshot, past),
        ..Needs::default()
    };
    let targets = past.recorded.entry.moves.iter().map(|step| &step.to);
    let names: HashSet<_> = targets
        .filter(|place| place.root == Root::SetAside)
        .flat_map(|place| place.components())
        .collect();
    let returning = snapshot
        .set_aside
        .folders
        .iter()
        .filter(|folder| names.contains(&*folder.name));
    let rivals: Vec<_> = returning.chain(&past.kept).collect();
    if !rivals.is_empty() {
        needs.bodies = Some(copies::to_compare(snapshot, rivals).1);
    }
    needs
}

fn edited_sessions(past: &PastChange) -> Vec<SessionId> {
    let mut sessions = Vec::new();
    for edit in &past.recorded.entry.edits {
        if let Edit::Values(values) = &edit.edit {
            sessions.extend(values.iter().map(|value| value.session.clone()));
        }
    }
    sessions
}

/// The project folders that the home named before the change, and may not name now.
fn former_folders(past: &PastChange) -> Vec<String> {
    let mut folders = Vec::new();
    if past.recorded.entry.replaces_registry {
        let file = RegistryFile::of(past.recorded.registry_before.clone(), None);
        let registries = [file.content(), file.salvage()].into_iter().flatten();
        folders.extend(
            registries
                .flat_map(|registry| registry.paths())
                .map(String::from),
        );
    }
    let reversed = past.recorded.entry.moves.iter().map(RecordedMove::reversed);
    let restored: Vec<_> = reversed
        .filter_map(|step| moves::restored_header(&step))
        .collect();
    let kept = past
        .kept
        .iter()
        .flat_map(|folder| &*folder.logs)
        .filter_map(Log::header);
    folders.extend(
        restored
            .iter()
            .chain(kept)
            .filter_map(Header::cwd)
            .map(String::from),
    );
    folders
}
