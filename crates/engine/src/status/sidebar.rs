//! The one status of each session: where the registry has it, and whether dsh shows it there.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use mend_home::registry::Registry;
use mend_home::{SessionId, WorkspaceId};

use super::id_search::IdSearch;
use super::{Reason, Session, Sessions};

/// A registry and the sessions together, as dsh has them once it has started.
pub struct Sidebar<'a> {
    pub registry: &'a Registry,
    pub sessions: &'a Sessions<'a>,
    archived: HashSet<&'a SessionId>,
    /// The registry's keys that we do not know.
    unknown_keys: IdSearch,
    owners: OnceLock<HashMap<&'a SessionId, &'a WorkspaceId>>,
    /// The realpath of every workspace.
    folders: OnceLock<HashSet<&'a str>>,
    pub(super) meant_paths: OnceLock<HashMap<&'a WorkspaceId, &'a str>>,
}

#[derive(Clone, Copy)]
pub struct Status<'a> {
    pub session: Session<'a>,
    pub membership: Membership<'a>,
    pub is_archived: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Membership<'a> {
    Member(&'a WorkspaceId),
    /// Its folder is gone, and this release shows it all the same.
    Tolerated(&'a WorkspaceId),
    /// A record lists it, and dsh hides it there.
    Filtered(&'a WorkspaceId, Reason),
    /// In no record, and with a directory that could be its workspace.
    Ungrouped(&'a str),
    /// In no record, and none could take it.
    Ungroupable(Reason),
}

impl<'a> Sidebar<'a> {
    pub fn of(registry: &'a Registry, sessions: &'a Sessions<'a>) -> Self {
        Self {
            registry,
            sessions,
            archived: registry.global.archived().iter().collect(),
            unknown_keys: IdSearch::in_text(registry.unknown.clone()),
            owners: OnceLock::new(),
            folders: OnceLock::new(),
            meant_paths: OnceLock::new(),
        }
    }

    pub fn owner(&self, id: &SessionId) -> Option<&'a WorkspaceId> {
        self.owners
            .get_or_init(|| owners(self.registry))
            .get(id)
            .copied()
    }

    /// Any id has one, also without a log.
    pub fn status(&self, id: &SessionId) -> Status<'a> {
        self.status_of(id, self.sessions.get(id))
    }

    /// Every session with a log.
    pub fn all(&self) -> impl Iterator<Item = (&'a SessionId, Status<'a>)> {
        self.sessions
            .all()
            .map(|(id, session)| (id, self.status_of(id, *session)))
    }

    /// Its status under a record that lists it, which may not be the only one.
    pub fn status_in(&self, id: &SessionId, workspace: &'a WorkspaceId) -> Status<'a> {
        self.as_member(id, self.sessions.get(id), workspace)
    }

    fn status_of(&self, id: &SessionId, session: Session<'a>) -> Status<'a> {
        if let Some(workspace) = self.owner(id) {
            return self.as_member(id, session, workspace);
        }
        let membership = match session.directory {
            Ok(directory) => Membership::Ungrouped(directory),
            Err(Reason::NoLog) if self.is_mentioned(id) => {
                Membership::Ungroupable(Reason::Mentioned)
            }
            Err(reason) => Membership::Ungroupable(reason),
        };
        Status {
            session,
            membership,
            is_archived: self.archived.contains(id),
        }
    }

    fn as_member(
        &self,
        id: &SessionId,
        session: Session<'a>,
        workspace: &'a WorkspaceId,
    ) -> Status<'a> {
        let path = &self.registry.workspaces[workspace].path;
        let membership = match session.objection(path, &self.sessions.snapshot.paths) {
            None => Membership::Member(workspace),
            Some(Reason::CwdMissing) if self.sessions.release.keeps_members_of_missing_folders => {
                Membership::Tolerated(workspace)
            }
            Some(Reason::NoLog | Reason::NoCwd | Reason::CwdIsFile) if self.is_mentioned(id) => {
                Membership::Filtered(workspace, Reason::Mentioned)
            }
            Some(reason) => Membership::Filtered(workspace, reason),
        };
        Status {
            session,
            membership,
            is_archived: self.archived.contains(id),
        }
    }

    /// A key that we do not know speaks of the id, so a fork may have a use for it.
    pub fn is_mentioned(&self, id: &SessionId) -> bool {
        self.unknown_keys.contains(id)
    }

    /// An id in the archive or the pins whose log is proved to be gone.
    pub fn is_gone(&self, id: &SessionId) -> bool {
        self.sessions.get(id).directory == Err(Reason::NoLog) && !self.is_mentioned(id)
    }

    /// Why dsh does not have the session under a workspace, leaving the user's own choice aside.
    pub fn obstacle(&self, status: &Status) -> Option<Reason> {
        match status.membership {
            Membership::Member(_) | Membership::Tolerated(_) => None,
            Membership::Filtered(_, reason) | Membership::Ungroupable(reason) => Some(reason),
            Membership::Ungrouped(_) if self.registry.global.initialized => Some(Reason::Ungrouped),
            Membership::Ungrouped(_) => Some(Reason::NotSeeded),
        }
    }

    /// Why the user does not see it under a workspace.
    pub fn why_hidden(&self, status: &Status) -> Option<Reason> {
        if status.session.is_listed
            && let Some(reason) = status.hidden_by_choice()
        {
            return Some(reason);
        }
        self.obstacle(status)
    }

    pub(super) fn has_workspace_at(&self, folder: &str) -> bool {
        let paths = &self.sessions.snapshot.paths;
        let real_paths = || {
            self.registry
                .surviving()
                .map(|(_, record)| paths.canonical(&record.path))
                .collect()
        };
        self.folders.get_or_init(real_paths).contains(folder)
    }
}

impl<'a> Status<'a> {
    pub fn owner(&self) -> Option<&'a WorkspaceId> {
        match self.membership {
            Membership::Member(owner)
            | Membership::Tolerated(owner)
            | Membership::Filtered(owner, _) => Some(owner),
            Membership::Ungrouped(_) | Membership::Ungroupable(_) => None,
        }
    }

    /// A conversation of its own that no record lists.
    pub fn is_ungrouped(&self) -> bool {
        self.owner().is_none() && self.session.dependence.is_none()
    }

    /// It is part of another conversation, or the user has archived it.
    pub fn hidden_by_choice(&self) -> Option<Reason> {
        self.session
            .dependence
            .or(self.is_archived.then_some(Reason::Archived))
    }
}

/// The workspace that lists each session: the first in the table, where there are several.
pub fn owners(registry: &Registry) -> HashMap<&SessionId, &WorkspaceId> {
    let count = registry
        .workspaces
        .values()
        .map(|record| record.sessions.len())
        .sum();
    let mut owners = HashMap::with_capacity_and_hasher(count, Default::default());
    for (id, record) in registry.surviving().rev() {
        owners.extend(record.sessions.iter().map(|session| (session, id)));
    }
    owners
}
