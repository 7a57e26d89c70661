//! The documents of `list`, `session restore`, `history` and `explain`.

use mend_engine::commands::list::{FolderStatus, Overview, Row};
use mend_engine::plan::AsideReason;
use mend_engine::{Reason, Severity};
use mend_home::{SessionId, WorkspaceId, time};
use serde::Serialize;

use super::{Finding, findings};
use crate::output::View;
use crate::text::{Names, reasons};

#[derive(Serialize)]
pub struct Sidebar {
    workspaces: Vec<Workspace>,
    ungrouped: Vec<Session>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Workspace {
    id: WorkspaceId,
    title: String,
    path: String,
    folder: FolderStatus,
    sessions: Vec<Session>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Session {
    id: SessionId,
    title: Option<String>,
    created_at: Option<String>,
    cwd: Option<String>,
    archived: bool,
    pinned: bool,
    hidden: Option<Reason>,
    why: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetAside {
    pub set_aside: Vec<SetAsideCopy>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetAsideCopy {
    pub id: SessionId,
    pub title: Option<String>,
    pub created_at: Option<String>,
    pub reason: Option<AsideReason>,
    pub set_aside_at: Option<String>,
    pub file: String,
}

#[derive(Serialize)]
pub struct History {
    pub entries: Vec<HistoryEntry>,
    pub interrupted: bool,
    pub bytes: StoreBytes,
}

/// One that cannot be read has no time and no command.
#[derive(Serialize)]
pub struct HistoryEntry {
    pub id: u64,
    pub time: Option<String>,
    pub command: Option<String>,
    pub bytes: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StoreBytes {
    pub total: u64,
    pub set_aside: u64,
    pub kept: u64,
}

#[derive(Serialize)]
pub struct Explanations {
    pub symptom: Option<String>,
    pub plugins: Vec<String>,
    pub problems: Vec<Explained>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Explained {
    pub name: &'static str,
    pub summary: String,
    pub explanation: String,
    pub fatal_in: Vec<&'static str>,
    pub otherwise: Severity,
    pub severity_text: String,
    pub dsh_says: &'static [&'static str],
    pub next: Option<String>,
}

impl Sidebar {
    pub fn of(view: &View, names: &Names, overview: &Overview) -> Self {
        let sessions = |rows: &[Row]| rows.iter().map(|row| Session::of(names, row)).collect();
        let mut workspaces = Vec::new();
        for section in &overview.workspaces {
            workspaces.push(Workspace {
                id: section.id.clone(),
                title: section.record.title.clone(),
                path: section.record.path.clone(),
                folder: section.folder,
                sessions: sessions(&section.rows),
            });
        }
        Self {
            workspaces,
            findings: findings(view, names, &overview.findings),
            ungrouped: sessions(&overview.ungrouped),
        }
    }
}

impl Session {
    fn of(names: &Names, row: &Row) -> Self {
        Self {
            id: row.id.clone(),
            title: names.title(&row.id).map(String::from),
            created_at: row.created_at.map(time::to_iso),
            cwd: row.cwd.clone(),
            archived: row.is_archived,
            pinned: row.is_pinned,
            hidden: row.hidden,
            why: row.hidden.map(reasons::clause),
        }
    }
}
