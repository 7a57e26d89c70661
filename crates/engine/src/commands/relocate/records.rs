//! Gives the workspaces under the old folder their new paths.

use foldhash::HashSet;

use super::folders::FolderMoves;
use crate::mend::invariants;
use crate::mend::mapping::Mapping;
use crate::plan::Draft;

/// A default title follows the folder's name. A record that stood at the new path joins the one that arrives.
pub(super) fn move_records(draft: &mut Draft, moves: &FolderMoves) {
    let default_titles = invariants::default_titles(draft);
    let records = draft.registry.workspaces.iter();
    let moving: Vec<_> = records
        .filter_map(|(id, record)| Some((id.clone(), moves.new_places.get(record.path.as_str())?)))
        .collect();

    for (id, path) in &moving {
        draft.set_path(id, draft.snapshot.paths.canonical(path));
        draft.touch(id);
    }
    let mut with_chosen_title = HashSet::default();
    for (id, record) in &draft.registry.workspaces {
        if !default_titles.contains(id) {
            with_chosen_title.insert(record.path.clone());
        }
    }
    for (id, path) in &moving {
        let path = draft.snapshot.paths.canonical(path);
        let title = draft.default_title(path);
        if !with_chosen_title.contains(path) && draft.registry.workspaces[id].title != title {
            draft.rename(id, title);
        }
    }
    let moved = moving.into_iter().map(|(id, _)| id).collect();
    invariants::merge_by_path(draft, &default_titles, &moved);
}

/// A record whose path was changed by hand may still be called after the old folder.
pub(super) fn retitle_record_moved_by_hand(draft: &mut Draft, mapping: &Mapping) {
    let (old_title, new_title) = (
        draft.default_title(&mapping.old[0]),
        draft.default_title(&mapping.new),
    );
    let Some((id, record)) = draft
        .registry
        .workspaces
        .iter()
        .find(|(_, record)| record.path == mapping.new)
    else {
        return;
    };
    let before = draft.snapshot.registry.content();
    let was_there = before.is_some_and(|before| before.workspaces[id].path == mapping.new);
    if was_there && record.title == old_title && old_title != new_title {
        draft.rename(&id.clone(), new_title);
    }
}
