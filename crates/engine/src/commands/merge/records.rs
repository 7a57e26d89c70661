//! Joins their workspaces to ours, by path. Nothing goes because they lack it.

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Registry, Workspace};
use mend_home::store::Pair;
use mend_home::{SessionId, WorkspaceId};

use super::base::Base;
use super::order;
use super::three_way::{self, Changed};
use crate::collections::group_by;
use crate::mend::copies::NewCwd;
use crate::mend::lists;
use crate::plan::{Action, Draft, Members, Remark};
use crate::status::{Sessions, Sidebar};

/// Our sessions, before and after their logs have come, and theirs.
#[derive(Clone, Copy)]
pub struct Logs<'a> {
    pub before: &'a Sessions<'a>,
    pub after: &'a Sessions<'a>,
    pub theirs: &'a Sessions<'a>,
}

/// One of their records, in the terms of this home.
struct Incoming<'a> {
    id: &'a WorkspaceId,
    record: &'a Workspace,
    path: String,
    /// Those that are to join.
    members: Vec<SessionId>,
    /// Those that would, had they not been taken out here.
    detached: Vec<SessionId>,
}

pub fn join_records(
    draft: &mut Draft,
    theirs: &Registry,
    logs: Logs,
    base: &mut Base,
    new_cwd: NewCwd,
) {
    let (paths, before) = (&logs.after.snapshot.paths, draft.registry.clone());
    let ours = Sidebar::of(&before, logs.after);
    let mut by_path = HashMap::default();
    for (id, record) in &before.workspaces {
        by_path.insert(paths.canonical(&record.path).to_owned(), id.clone());
    }
    let counterparts = group_by(
        base.agreed
            .workspaces
            .keys()
            .map(|pair| (pair.other.clone(), pair.own.clone())),
    );
    let mut pairs = Vec::new();
    for (id, record) in theirs.in_order() {
        let mapped = new_cwd(&record.path);
        let path = paths.canonical(mapped.as_ref().unwrap_or(&record.path));
        let incoming = Incoming::of(id, record, path, &ours, logs, base);
        let earlier = counterparts.get(id).map_or(&[][..], Vec::as_slice);
        let living = earlier
            .iter()
            .find(|own| before.workspaces.contains_key(*own));
        let pair_with = |own: &WorkspaceId| Pair {
            own: own.clone(),
            other: id.clone(),
        };

        if let Some(own) = by_path.get(path) {
            take_from_wrong_owners(draft, &ours, &incoming.members);
            merge_title(draft, &pair_with(own), record, base);
            order::merge_members(
                draft,
                &pair_with(own),
                record,
                &incoming.members,
                logs,
                base,
            );
            pairs.push(pair_with(own));
        } else if incoming.is_empty_twin(&ours, living.is_some()) {
            if let Some(own) = living {
                merge_title(draft, &pair_with(own), record, base);
                order::merge_members(draft, &pair_with(own), record, &[], logs, base);
                pairs.push(pair_with(own));
            }
        } else if !earlier.is_empty()
            && living.is_none()
            && !record.sessions.iter().any(|id| logs.has_new_cwd(id))
        {
            draft.remark(Remark::WorkspaceRemovedHere {
                title: record.title.clone(),
                path: path.into(),
            });
            continue;
        } else {
            take_from_wrong_owners(draft, &ours, &incoming.members);
            let own = create(draft, &incoming, base);
            pairs.push(pair_with(&own));
            by_path.insert(path.into(), own);
        }
        if !incoming.detached.is_empty() {
            draft.remark(Remark::DetachedHere(incoming.detached));
        }
    }
    order::merge_workspaces(draft, &pairs, base);
}

impl Logs<'_> {
    /// A mapping or a relocation takes effect, so what was done about the old folder no longer counts.
    fn has_new_cwd(self, id: &SessionId) -> bool {
        self.before.header(id).is_some()
            && self.before.canonical_cwd(id) != self.after.canonical_cwd(id)
    }

    /// dsh drops a member that it cannot list or place, and that was nobody's decision.
    fn is_mended(self, id: &SessionId) -> bool {
        self.has_new_cwd(id) || (self.after.get(id).is_listed && !self.before.get(id).is_listed)
    }
}

impl<'a> Incoming<'a> {
    fn of(
        id: &'a WorkspaceId,
        record: &'a Workspace,
        path: &str,
        ours: &Sidebar,
        logs: Logs,
        base: &Base,
    ) -> Self {
        let (mut members, mut detached, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        let paths = &logs.after.snapshot.paths;
        for session in &record.sessions {
            if !seen.insert(session) {
                continue;
            }
            let belongs_at =
                |path: &str| logs.after.canonical_cwd(session) == Some(paths.canonical(path));
            match ours.owner(session) {
                None if base.was_member(session) && !logs.is_mended(session) => {
                    detached.push(session.clone())
                }
                None => members.push(session.clone()),
                // One that we list stays where it is, unless its cwd speaks for their record and against ours.
                Some(owner)
                    if belongs_at(path) && !belongs_at(&ours.registry.workspaces[owner].path) =>
                {
                    members.push(session.clone())
                }
                Some(_) => {}
            }
        }
        Self {
            id,
            record,
            path: path.into(),
            members,
            detached,
        }
    }

    /// It is their view of a workspace that lives elsewhere here.
    fn is_empty_twin(&self, ours: &Sidebar, has_counterpart: bool) -> bool {
        let has_same_id = ours.registry.workspaces.contains_key(self.id);
        let shares_a_member = self
            .record
            .sessions
            .iter()
            .any(|id| ours.owner(id).is_some());
        self.members.is_empty() && (has_counterpart || has_same_id || shares_a_member)
    }
}

fn take_from_wrong_owners(draft: &mut Draft, ours: &Sidebar, ids: &[SessionId]) {
    let with_owner = ids
        .iter()
        .filter_map(|id| Some((ours.owner(id)?, id.clone())));
    for (owner, ids) in group_by(with_owner) {
        lists::remove_all(&mut draft.touch(owner).sessions, &ids);
    }
}

/// It gets its place in the order later.
fn create(draft: &mut Draft, incoming: &Incoming, base: &mut Base) -> WorkspaceId {
    let Incoming {
        record,
        path,
        members,
        ..
    } = incoming;
    let is_taken = draft.registry.workspaces.contains_key(incoming.id);
    let id = if is_taken {
        (draft.context.new_id)()
    } else {
        incoming.id.clone()
    };
    draft.step(Action::CreateWorkspace {
        members: Members::new(&id, members),
        path: path.clone(),
    });
    let chosen = chosen_title(draft, record);
    let title = chosen
        .as_deref()
        .unwrap_or(draft.default_title(path))
        .into();
    draft.registry.workspaces.insert(
        id.clone(),
        Workspace {
            path: path.clone(),
            title,
            sessions: members.clone(),
            ..(*record).clone()
        },
    );

    let agreed = base
        .agreed
        .workspaces
        .entry(Pair {
            own: id.clone(),
            other: incoming.id.clone(),
        })
        .or_default();
    agreed.title.set(chosen);
    agreed.order.set(members.clone());
    id
}

fn chosen_title(draft: &Draft, record: &Workspace) -> Option<String> {
    (record.title != draft.default_title(&record.path)).then(|| record.title.clone())
}

/// With nothing remembered the base is the default title, so one that someone chose beats it.
fn merge_title(draft: &mut Draft, pair: &Pair, their_record: &Workspace, base: &mut Base) {
    let record = &draft.registry.workspaces[&pair.own];
    let (own, their) = (
        chosen_title(draft, record),
        chosen_title(draft, their_record),
    );
    let agreed = &mut base
        .agreed
        .workspaces
        .entry(pair.clone())
        .or_default()
        .title;
    // One home has chosen what is the default in the other.
    if own != their && record.title == their_record.title {
        return;
    }
    match three_way::compare(agreed, &own, &their, base.trust) {
        Changed::Nowhere | Changed::Here => {}
        Changed::There => {
            let title = their.unwrap_or_else(|| draft.default_title(&record.path).into());
            if title != record.title {
                draft.rename(&pair.own, &title);
            }
        }
        Changed::Both => draft.remark(Remark::TitleConflict {
            workspace: pair.own.clone(),
            other_title: their_record.title.clone(),
        }),
    }
}
