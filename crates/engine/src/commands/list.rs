//! The sidebar as dsh will show it, and for every session that it will not show, the reason.

use std::cmp::Reverse;

use foldhash::HashSet;
use mend_home::Snapshot;
use mend_home::layout::Part;
use mend_home::registry::Workspace;
use mend_home::resolve::Resolved;
use serde::Serialize;

use super::names::{self, WorkspaceName};
use crate::Reason;
use crate::plan::{Context, Refusal, obstacles, see};
use crate::sessions::{Sessions, owners};

#[derive(Default)]
pub struct Filter {
    pub workspace: Option<WorkspaceName>,
    pub sessions: Vec<String>,
    pub ungrouped: bool,
    pub archived: bool,
}

pub struct Overview<'a> {
    pub workspaces: Vec<Section<'a>>,
    pub ungrouped: Vec<Row>,
}

pub struct Section<'a> {
    pub id: &'a str,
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
    pub id: String,
    pub created_at: Option<i64>,
    pub cwd: Option<String>,
    pub is_archived: bool,
    pub is_pinned: bool,
    /// Why it is not shown under a workspace.
    pub hidden: Option<Reason>,
}

pub fn overview<'a>(
    snapshot: &'a Snapshot,
    context: Context,
    filter: &Filter,
) -> Result<Overview<'a>, Refusal> {
    see(snapshot, Part::Registry)?;
    let registry = snapshot
        .registry
        .content
        .as_ref()
        .ok_or_else(|| Refusal::Blocked(obstacles(snapshot, context)))?;
    let sessions = Sessions::of(snapshot, context.release);
    let aside: Vec<_> = snapshot
        .set_aside
        .folders
        .iter()
        .map(|folder| folder.session_id())
        .collect();
    let find = |name: &String| match names::session(registry, &sessions, name) {
        Err(unknown @ Refusal::NoSuchSession(_)) => {
            names::by_prefix(name, aside.iter().map(|id| &**id))?.ok_or(unknown)
        }
        found => found,
    };
    let only_sessions: HashSet<_> = filter.sessions.iter().map(find).collect::<Result<_, _>>()?;
    let only_workspace = filter
        .workspace
        .as_ref()
        .map(|name| names::workspace(registry, &sessions, name))
        .transpose()?;
    let [archived, pinned] = [registry.global.archived(), registry.global.pinned()]
        .map(|ids| ids.iter().map(String::as_str).collect::<HashSet<_>>());

    let row = |id: &str, reason: Option<Reason>| {
        let (header, is_archived) = (sessions.header(id), archived.contains(id));
        let is_wanted = (only_sessions.is_empty() || only_sessions.contains(id))
            && (is_archived || !filter.archived);
        let by_choice = sessions
            .get(id)
            .dependence
            .or(is_archived.then_some(Reason::Archived));
        let hidden = if sessions.get(id).is_listed {
            by_choice.or(reason)
        } else {
            reason
        };
        let (created_at, cwd) = (
            header.map(|header| header.created_at),
            header.and_then(|header| header.cwd()).map(String::from),
        );
        is_wanted.then(|| Row {
            id: id.into(),
            created_at,
            cwd,
            is_archived,
            is_pinned: pinned.contains(id),
            hidden,
        })
    };
    let section = |(id, record): (&'a String, &'a Workspace)| {
        let folder = match snapshot.paths.of(&record.path) {
            Resolved::Directory(_) => FolderStatus::Ok,
            Resolved::Unreachable => FolderStatus::Unreachable,
            _ => FolderStatus::Missing,
        };
        let rows = record
            .sessions
            .iter()
            .filter_map(|session| row(session, sessions.filter(session, &record.path)))
            .collect();
        Section {
            id,
            record,
            folder,
            rows,
        }
    };
    let shows_empty = !filter.archived && only_sessions.is_empty();
    let records = registry.in_order().filter(|(id, _)| {
        !filter.ungrouped && only_workspace.as_ref().is_none_or(|only| only == *id)
    });
    let workspaces = records
        .map(section)
        .filter(|section| shows_empty || !section.rows.is_empty())
        .collect();

    let owners = owners(registry);
    let named_without_log = only_sessions
        .iter()
        .map(String::as_str)
        .filter(|id| !sessions.has_log(id));
    let loose = sessions
        .all()
        .map(|(id, _)| id)
        .chain(named_without_log)
        .filter(|id| only_workspace.is_none() && !owners.contains_key(id));
    let otherwise = if registry.global.initialized {
        Reason::Ungrouped
    } else {
        Reason::NotSeeded
    };
    let mut ungrouped: Vec<_> = loose
        .filter_map(|id| {
            row(
                id,
                Some(sessions.get(id).directory.err().unwrap_or(otherwise)),
            )
        })
        .collect();
    ungrouped.sort_by(|left, right| {
        (Reverse(left.created_at), &left.id).cmp(&(Reverse(right.created_at), &right.id))
    });
    Ok(Overview {
        workspaces,
        ungrouped,
    })
}
