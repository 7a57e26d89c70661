//! What a later command has to know of this run, and what this run has to know of earlier ones.
//!
//! After `relocate p/p p`, the project that was at `p/p/p` is at `p/p`, and nothing in the home
//! itself says that it has moved already.

use mend_home::change::{Edit, FileEdit};
use mend_home::layout::Root;
use mend_home::resolve::Resolutions;
use mend_home::store::{self, MovedFolder, Relocation};
use mend_home::{SessionId, Snapshot, paths};

use super::folders::FolderMoves;
use crate::collections::group_by;
use crate::mend::mapping::Mapping;
use crate::mend::relocations;
use crate::plan::{Action, Draft};

/// An earlier run with the same two ends, whose results could be taken for folders yet to move.
/// It no longer counts once another run has brought something to the old folder.
pub(super) fn same_run<'a>(snapshot: &'a Snapshot, mapping: &Mapping) -> Option<&'a Relocation> {
    if !moves_to_a_parent(mapping) {
        return None;
    }
    for earlier in snapshot.details.relocations.declared().iter().rev() {
        if earlier.new == mapping.new && earlier.old.iter().any(|old| mapping.old.contains(old)) {
            return Some(earlier);
        }
        if earlier
            .folders
            .iter()
            .any(|moved| mapping.follow(&moved.to).is_some())
        {
            break;
        }
    }
    None
}

fn moves_to_a_parent(mapping: &Mapping) -> bool {
    mapping
        .old
        .iter()
        .any(|old| paths::below(old, &mapping.new).is_some())
}

/// Only a folder that has gone since `earlier` can have moved again.
pub(super) fn has_arrived(earlier: &Relocation, path: &str, paths: &Resolutions) -> bool {
    paths.directory(path).is_some()
        || earlier
            .folders
            .iter()
            .any(|moved| moved.to == path && !moved.found)
}

/// Leaves a note in `mend/`, where a second run or a `session restore` would go wrong without one.
pub(super) fn remember(draft: &mut Draft, moves: &FolderMoves) {
    let snapshot = draft.snapshot;
    let mut is_needed = moves.mappings.iter().any(moves_to_a_parent)
        || !snapshot.details.relocations.declared().is_empty();
    is_needed |= draft
        .change
        .moves
        .iter()
        .any(|step| step.to.root == Root::SetAside);
    for (cwd, sessions) in group_by(out_of_the_root(snapshot, moves)) {
        draft.step(Action::RedirectSetAside {
            sessions,
            cwd: cwd.clone(),
        });
        is_needed = true;
    }
    if !is_needed || moves.new_places.is_empty() {
        return;
    }

    let mut folders = Vec::new();
    for (from, to) in &moves.new_places {
        let found = snapshot.paths.directory(to).is_some();
        folders.push(MovedFolder {
            from: (*from).into(),
            to: to.clone(),
            found,
        });
    }
    let change = snapshot.store.next_id;
    // A run with several mappings cannot be given again, so it has no ends to be known by.
    let (old, new) = match moves.mappings {
        [only] => (only.old.clone(), only.new.clone()),
        _ => Default::default(),
    };
    let note = Relocation {
        change,
        old,
        new,
        folders,
    };
    let text = serde_json::to_string_pretty(&note).expect("a note is plain data") + "\n";
    draft.change.edits.push(FileEdit {
        file: store::relocation_file(change),
        edit: Edit::Create(text),
    });
}

/// The sessions that are set aside or hidden by hand, each after its new cwd.
fn out_of_the_root<'m>(
    snapshot: &Snapshot,
    moves: &'m FolderMoves,
) -> Vec<(&'m String, SessionId)> {
    let mut found = Vec::new();
    for folder in &snapshot.set_aside.folders {
        if let Some(cwd) = relocations::cwd_by_now(snapshot, folder)
            && let Some(new) = moves.new_places.get(cwd)
        {
            found.push((new, folder.session_id()));
        }
    }
    for folder in &snapshot.tree.folders {
        if let Some(cwd) = folder.cwd()
            && let Some(new) = moves.new_places.get(cwd)
            && folder.is_hidden_by_hand()
        {
            found.push((new, folder.session_id()));
        }
    }
    found.sort();
    found.dedup();
    found
}
