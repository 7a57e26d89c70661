//! Joins their workspaces to ours, by path.

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Registry, Workspace};
use mend_home::{SessionId, WorkspaceId};

use crate::collections::group_by;
use crate::mend::copies::NewCwd;
use crate::mend::{invariants, lists};
use crate::plan::{Action, Draft, Members};
use crate::status::{Sessions, Sidebar};

/// A record that an earlier merge brought in unmapped follows the mapping now, and leaves no twin.
pub fn follow_earlier_merge(draft: &mut Draft, theirs: &Registry, new_cwd: NewCwd) {
    let paths = &draft.snapshot.paths;
    let default_titles = invariants::default_titles(draft);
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
    invariants::merge_by_path(draft, &default_titles, &HashSet::default());
}

/// One of their records, in the terms of this home.
struct Incoming<'a> {
    id: &'a WorkspaceId,
    record: &'a Workspace,
    path: String,
    /// Unless it is the default.
    chosen_title: Option<&'a str>,
    /// Those that are to join.
    members: Vec<SessionId>,
}

pub fn join_records(draft: &mut Draft, theirs: &Registry, sessions: &Sessions, new_cwd: NewCwd) {
    let (paths, before) = (&sessions.snapshot.paths, draft.registry.clone());
    let ours = Sidebar::of(&before, sessions);
    let mut by_path = HashMap::default();
    for (id, record) in &before.workspaces {
        by_path.insert(paths.canonical(&record.path).to_owned(), id.clone());
    }
    for (id, record) in theirs.in_order() {
        let mapped = new_cwd(&record.path);
        let path = paths.canonical(mapped.as_ref().unwrap_or(&record.path));
        let incoming = Incoming {
            id,
            record,
            path: path.into(),
            chosen_title: (record.title != draft.default_title(&record.path))
                .then_some(&record.title),
            members: record
                .sessions
                .iter()
                .filter(|id| joins(&ours, id, path))
                .cloned()
                .collect(),
        };
        take_from_wrong_owners(draft, &ours, &incoming.members);
        if let Some(own) = by_path.get(path) {
            take_title(draft, own, &incoming);
            take_members(draft, own, incoming.members);
        } else if !is_empty_twin(&ours, &incoming) {
            by_path.insert(path.into(), create(draft, incoming));
        }
    }
}

/// A session that we list stays where it is, unless its cwd speaks for their record and against ours.
fn joins(ours: &Sidebar, id: &SessionId, path: &str) -> bool {
    let Some(owner) = ours.owner(id) else {
        return true;
    };
    let paths = &ours.sessions.snapshot.paths;
    let belongs_at = |path: &str| ours.sessions.canonical_cwd(id) == Some(paths.canonical(path));
    belongs_at(path) && !belongs_at(&ours.registry.workspaces[owner].path)
}

fn take_from_wrong_owners(draft: &mut Draft, ours: &Sidebar, ids: &[SessionId]) {
    let with_owner = ids
        .iter()
        .filter_map(|id| Some((ours.owner(id)?, id.clone())));
    for (owner, ids) in group_by(with_owner) {
        lists::remove_all(&mut draft.touch(owner).sessions, &ids);
    }
}

/// It is their view of a workspace that lives elsewhere here.
fn is_empty_twin(ours: &Sidebar, incoming: &Incoming) -> bool {
    let has_same_id = ours.registry.workspaces.contains_key(incoming.id);
    let shares_a_member = incoming
        .record
        .sessions
        .iter()
        .any(|id| ours.owner(id).is_some());
    incoming.members.is_empty() && (has_same_id || shares_a_member)
}

fn create(draft: &mut Draft, incoming: Incoming) -> WorkspaceId {
    let Incoming {
        id,
        record,
        path,
        chosen_title,
        members,
    } = incoming;
    let id = if draft.registry.workspaces.contains_key(id) {
        (draft.context.new_id)()
    } else {
        id.clone()
    };
    draft.step(Action::CreateWorkspace {
        members: Members::new(&id, &members),
        path: path.clone(),
    });
    let title = chosen_title.unwrap_or(draft.default_title(&path)).into();
    draft.registry.workspaces.insert(
        id.clone(),
        Workspace {
            path,
            title,
            sessions: members,
            ..record.clone()
        },
    );
    draft.registry.global.order.push(id.clone());
    id
}

/// A title that someone chose beats a default one.
fn take_title(draft: &mut Draft, id: &WorkspaceId, incoming: &Incoming) {
    let own = &draft.registry.workspaces[id];
    if let Some(title) = incoming.chosen_title
        && own.title != title
        && own.title == draft.default_title(&own.path)
    {
        draft.rename(id, title);
    }
}

fn take_members(draft: &mut Draft, id: &WorkspaceId, members: Vec<SessionId>) {
    if !members.is_empty() {
        draft.step(Action::AttachSessions(Members::new(id, &members)));
        draft.touch(id).sessions.extend(members);
    }
}
