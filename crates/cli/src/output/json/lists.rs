//! The documents of `list`, `session restore`, `history` and `explain`.

use mend_engine::commands::list::{FolderStatus, Overview, Row};
use mend_engine::plan::AsideReason;
use mend_engine::{Reason, Severity};
use serde::Serialize;

use super::{Finding, findings};
use crate::output::View;
use crate::redact::Text;
use crate::terminal::iso_time;
use crate::text::{Names, reasons};

#[derive(Serialize)]
pub struct Sidebar {
    workspaces: Vec<Workspace>,
    ungrouped: Vec<Session>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Workspace {
    id: Text,
    title: Text,
    path: Text,
    folder: FolderStatus,
    sessions: Vec<Session>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Session {
    id: Text,
    title: Option<Text>,
    created_at: Option<Text>,
    cwd: Option<Text>,
    size: Option<u64>,
    folder: Option<Text>,
    archived: bool,
    pinned: bool,
    hidden: Option<Reason>,
    why: Option<Text>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetAside {
    pub set_aside: Vec<SetAsideCopy>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetAsideCopy {
    pub id: Text,
    pub title: Option<Text>,
    pub created_at: Option<Text>,
    pub reason: Option<AsideReason>,
    pub set_aside_at: Option<Text>,
    pub file: Text,
    pub size: u64,
}

#[derive(Serialize)]
pub struct History {
    pub entries: Vec<HistoryEntry>,
    pub backups: Vec<super::copies::Backup>,
    pub interrupted: bool,
    pub bytes: StoreBytes,
}

/// One that cannot be read has no time and no command.
#[derive(Serialize)]
pub struct HistoryEntry {
    pub id: u64,
    pub time: Option<Text>,
    pub command: Option<Text>,
    pub bytes: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StoreBytes {
    pub total: u64,
    pub set_aside: u64,
    pub kept: u64,
    pub backups: u64,
}

#[derive(Serialize)]
pub struct Explanations {
    pub symptom: Option<Text>,
    pub plugins: Vec<Text>,
    pub problems: Vec<Explained>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Explained {
    pub name: &'static str,
    pub summary: Text,
    pub explanation: Text,
    pub fatal_in: Vec<&'static str>,
    pub otherwise: Severity,
    pub severity_text: Text,
    pub dsh_says: &'static [&'static str],
    pub next: Option<Text>,
}

impl Sidebar {
    pub fn of(view: &View, names: &Names, overview: &Overview) -> Self {
        let sessions = |rows: &[Row]| rows.iter().map(|row| Session::of(names, row)).collect();
        let mut workspaces = Vec::new();
        for section in &overview.workspaces {
            workspaces.push(Workspace {
                id: Text::from(&section.id),
                title: Text::title(&section.record.title),
                path: Text::from(&section.record.path),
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
            id: Text::from(&row.id),
            title: names.title(&row.id),
            created_at: row.created_at.map(iso_time),
            cwd: row.cwd.as_ref().map(Text::from),
            size: row.stored.as_ref().map(|stored| stored.bytes),
            folder: row.stored.as_ref().map(|stored| Text::from(&stored.folder)),
            archived: row.is_archived,
            pinned: row.is_pinned,
            hidden: row.hidden,
            why: row.hidden.map(reasons::clause),
        }
    }
}
