//! The sidebar as dsh will show it, and for every session that it will not show, the reason.

mod search;
mod sizes;

use std::cmp::Reverse;

use foldhash::HashSet;
use mend_home::conversation::Effort;
use mend_home::layout::Part;
use mend_home::registry::Workspace;
use mend_home::resolve::Resolved;

use mend_home::{Needs, SessionId, Snapshot, TitlesWanted, WorkspaceId};
use serde::Serialize;
pub use sizes::Stored;

use self::search::Search;
use super::names::{self, Names, WorkspaceName};
use crate::diagnose::conversation_findings;
use crate::plan::{Context, Refusal, obstacles, require_visible};
use crate::status::{self, Sessions, Sidebar, Status};
use crate::{Cure, Finding, Reason};

#[derive(Default)]
pub struct Filter {
    pub workspace: Option<WorkspaceName>,
    pub sessions: Vec<String>,
    pub ungrouped: bool,
    pub archived: bool,
    /// A part of a title or a path.
    pub search: Option<String>,
}

impl Filter {
    pub fn needs(&self) -> Needs {
        let titles = match self.search {
            Some(_) => Some(TitlesWanted::Always),
            None => names::possible_titles(&self.sessions),
        };
        Needs {
            titles,
            ..names::needs(&self.workspace)
        }
    }

    /// The conversations of the sessions that are named. A name that fits none is refused later.
    pub fn conversations(&self, snapshot: &Snapshot, context: Context) -> Needs {
        let mut needs = Needs::default();
        if !self.sessions.is_empty()
            && let Some(registry) = snapshot.registry.content()
        {
            let sessions = Sessions::of(snapshot, context.release);
            let named =
                find_sessions(&self.sessions, &Names::of(registry, &sessions)).unwrap_or_default();
            let folders = snapshot
                .tree
                .folders
                .iter()
                .filter(|folder| named.contains(&folder.session_id()));
            needs.conversations = Some(status::conversation::wanted(
                folders,
                context.judge(),
                Effort::Advise,
            ));
        }
        needs
    }
}

pub struct Overview<'a> {
    pub workspaces: Vec<Section<'a>>,
    pub ungrouped: Vec<Row>,
    /// After a search, the sessions that it finds and that are no longer in dsh.
    pub found_set_aside: Option<Vec<SessionId>>,
    /// In the conversations of the sessions that are named.
    pub findings: Vec<Finding>,
}

pub struct Section<'a> {
    pub id: &'a WorkspaceId,
    pub record: &'a Workspace,
    pub folder: FolderStatus,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FolderStatus {
    Ok,
    Missing,
    Unreachable,
}

pub struct Row {
    pub id: SessionId,
    pub created_at: Option<i64>,
    pub cwd: Option<String>,
    pub is_archived: bool,
    pub is_pinned: bool,
    /// Why it is not shown under a workspace.
    pub hidden: Option<Reason>,
    /// What does away with that reason.
    pub cure: Option<Cure>,
    /// Once it is measured, and if it has a log.
    pub stored: Option<Stored>,
}

pub fn overview<'a>(
    snapshot: &'a Snapshot,
    context: Context,
    filter: &Filter,
) -> Result<Overview<'a>, Refusal> {
    require_visible(snapshot, Part::Registry)?;
    let Some(registry) = snapshot.registry.content() else {
        return Err(Refusal::Blocked(obstacles(snapshot, context.release)));
    };
    let sessions = Sessions::of(snapshot, context.release);
    let names = Names::of(registry, &sessions);
    let rows = Rows {
        sidebar: Sidebar::of(registry, &sessions),
        pinned: registry.global.pinned().iter().collect(),
        only_sessions: find_sessions(&filter.sessions, &names)?,
        only_archived: filter.archived,
        search: filter
            .search
            .as_ref()
            .map(|text| Search::new(snapshot, text)),
    };
    let only_workspace = filter
        .workspace
        .as_ref()
        .map(|name| names.workspace(name))
        .transpose()?;

    let doomed = registry.doomed();
    let shows_empty = !filter.archived && filter.sessions.is_empty();
    let mut workspaces = Vec::new();
    for (id, record) in registry.in_order() {
        let is_wanted = !filter.ungrouped && only_workspace.as_ref().is_none_or(|only| only == id);
        if !is_wanted || Some(id) == doomed {
            continue;
        }
        let is_found = rows
            .search
            .as_ref()
            .is_none_or(|search| search.finds_workspace(record));
        let mut members = rows.of_members(id, record);
        if !is_found {
            rows.keep_those_found(&mut members);
        }
        if (shows_empty && is_found) || !members.is_empty() {
            let folder = FolderStatus::of(snapshot.paths.of(&record.path));
            workspaces.push(Section {
                id,
                record,
                folder,
                rows: members,
            });
        }
    }
    let ungrouped = if only_workspace.is_none() {
        rows.outside_workspaces()
    } else {
        Vec::new()
    };
    Ok(Overview {
        found_set_aside: rows.search.map(|search| search.among_set_aside(&sessions)),
        findings: conversation_findings(snapshot, context.release),
        workspaces,
        ungrouped,
    })
}

fn find_sessions(named: &[String], names: &Names) -> Result<HashSet<SessionId>, Refusal> {
    named
        .iter()
        .map(|name| names.session_or_set_aside(name))
        .collect()
}

impl FolderStatus {
    fn of(resolved: &Resolved) -> Self {
        match resolved {
            Resolved::Directory(_) => Self::Ok,
            Resolved::Unreachable => Self::Unreachable,
            _ => Self::Missing,
        }
    }
}

/// Makes the rows that pass the filter.
struct Rows<'a> {
    sidebar: Sidebar<'a>,
    pinned: HashSet<&'a SessionId>,
    /// Empty means all.
    only_sessions: HashSet<SessionId>,
    only_archived: bool,
    search: Option<Search<'a>>,
}

impl<'a> Rows<'a> {
    fn of_members(&self, workspace: &'a WorkspaceId, record: &Workspace) -> Vec<Row> {
        let row = |id| self.row(id, &self.sidebar.status_in(id, workspace));
        record.sessions.iter().filter_map(row).collect()
    }

    /// Newest first.
    fn outside_workspaces(&self) -> Vec<Row> {
        let sessions = self.sidebar.sessions;
        let named_without_log = self.only_sessions.iter().filter(|id| !sessions.has_log(id));
        let mut rows = Vec::new();
        for id in sessions.all().map(|(id, _)| id).chain(named_without_log) {
            if self.sidebar.owner(id).is_none() {
                rows.extend(self.row(id, &self.sidebar.status(id)));
            }
        }
        self.keep_those_found(&mut rows);
        rows.sort_by_cached_key(|row| (Reverse(row.created_at), row.id.clone()));
        rows
    }

    fn keep_those_found(&self, rows: &mut Vec<Row>) {
        if let Some(search) = &self.search {
            rows.retain(|row| search.finds_session(&row.id, row.cwd.as_deref()));
        }
    }

    fn row(&self, id: &SessionId, status: &Status) -> Option<Row> {
        let is_named = self.only_sessions.is_empty() || self.only_sessions.contains(id);
        if !is_named || (self.only_archived && !status.is_archived) {
            return None;
        }
        let hidden = self.sidebar.why_hidden(status);
        Some(Row {
            id: id.clone(),
            created_at: status.session.header.map(|header| header.created_at),
            cwd: status.session.cwd().map(String::from),
            is_archived: status.is_archived,
            is_pinned: self.pinned.contains(id),
            hidden,
            cure: hidden.map(|reason| self.sidebar.cure(id, status, reason)),
            stored: None,
        })
    }
}
