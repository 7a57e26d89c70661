//! Gives a workspace of ours the path that its counterpart has now.

use foldhash::HashSet;
use mend_home::registry::Registry;

use super::base::Base;
use crate::mend::copies::NewCwd;
use crate::mend::invariants;
use crate::plan::Draft;
use crate::status::Sessions;

pub fn follow(
    draft: &mut Draft,
    theirs: &Registry,
    sessions: &Sessions,
    base: &Base,
    new_cwd: NewCwd,
) {
    let default_titles = invariants::default_titles(draft);
    let before = draft.registry.workspaces.clone();
    follow_new_mapping(draft, theirs, new_cwd);
    follow_relocations(draft, theirs, sessions, base, new_cwd);
    invariants::merge_by_path(draft, &default_titles, &HashSet::default());

    // A default title follows its folder. Left behind, it would pass for one that was chosen here.
    for (id, old) in &before {
        if let Some(record) = draft.registry.workspaces.get(id)
            && default_titles.contains(id)
            && record.title == old.title
        {
            let title = draft.default_title(&record.path).to_owned();
            if title != old.title {
                draft.rename(id, &title);
            }
        }
    }
}

/// A record that an earlier merge brought in unmapped follows the mapping now, and leaves no twin.
fn follow_new_mapping(draft: &mut Draft, theirs: &Registry, new_cwd: NewCwd) {
    let paths = &draft.snapshot.paths;
    for (id, record) in &theirs.workspaces {
        let is_copy = draft
            .registry
            .workspaces
            .get(id)
            .is_some_and(|own| own.path == record.path);
        if is_copy
            && paths.directory(&record.path).is_none()
            && let Some(path) = new_cwd(&record.path)
        {
            draft.set_path(id, paths.canonical(&path));
        }
    }
}

/// They have followed a folder that is gone here too, and all of our members have moved with theirs.
fn follow_relocations(
    draft: &mut Draft,
    theirs: &Registry,
    sessions: &Sessions,
    base: &Base,
    new_cwd: NewCwd,
) {
    let paths = &draft.snapshot.paths;
    for pair in base.agreed.workspaces.keys() {
        let (Some(own), Some(their)) = (
            draft.registry.workspaces.get(&pair.own),
            theirs.workspaces.get(&pair.other),
        ) else {
            continue;
        };
        let mapped = new_cwd(&their.path);
        let Some(path) = paths.directory(mapped.as_ref().unwrap_or(&their.path)) else {
            continue;
        };
        let has_moved = |id: &_| sessions.canonical_cwd(id).is_none_or(|cwd| cwd == path);
        // An empty record could as well be that of a drive which is unplugged.
        let is_proved =
            !own.sessions.is_empty() && own.sessions.iter().all(|id| has_moved(id.as_str()));
        if paths.directory(&own.path).is_none() && is_proved {
            draft.set_path(&pair.own, path);
        }
    }
}
