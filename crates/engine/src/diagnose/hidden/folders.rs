//! One finding for each project folder that is gone or out of reach, or whose sessions are in no workspace.

use mend_home::registry::Field;
use mend_home::release::NEWEST;
use mend_home::resolve::Resolved;
use mend_home::{SessionId, paths};

use crate::collections::{OrderedMap, group_by};
use crate::diagnose::Report;
use crate::finding::ProjectFolder;
use crate::status::{Membership, Sessions, Sidebar};
use crate::{Fault, Reason, Severity};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trouble {
    Missing,
    Unreachable,
    OtherSystem,
    Relative,
}

type Troubled<'a> = OrderedMap<(Trouble, &'a str), ProjectFolder>;

pub fn check(report: &mut Report, sidebar: &Sidebar) {
    let mut troubled = troubled_records(sidebar);
    let (mut ungrouped, mut too_new) = (Vec::new(), Vec::new());
    for (id, session) in sidebar.sessions.all() {
        let trouble = match session.directory {
            Err(Reason::CwdMissing | Reason::CwdBlocked) => Trouble::Missing,
            Err(Reason::CwdUnreachable) => Trouble::Unreachable,
            Err(Reason::CwdFromOtherSystem) => Trouble::OtherSystem,
            Err(Reason::CwdRelative) => Trouble::Relative,
            Err(Reason::LogTooNew) => {
                too_new.push(id.clone());
                continue;
            }
            _ => {
                ungrouped.extend(
                    ungrouped_directory(sidebar, id).map(|directory| (directory, id.clone())),
                );
                continue;
            }
        };
        let folder = troubled
            .entry((trouble, session.cwd().unwrap_or_default()))
            .or_default();
        folder.sessions.push(id.clone());
    }
    add_troubled(report, sidebar, troubled);
    add_ungrouped(report, sidebar, ungrouped);
    add_too_new(report, sidebar, too_new);
}

fn troubled_records<'a>(sidebar: &Sidebar<'a>) -> Troubled<'a> {
    let mut troubled = Troubled::default();
    for (id, record) in sidebar.registry.surviving() {
        let trouble = match sidebar.sessions.snapshot.paths.of(&record.path) {
            Resolved::Missing(_) | Resolved::Blocked | Resolved::File => Trouble::Missing,
            Resolved::Unreachable if record.has(Field::Path) => Trouble::Unreachable,
            Resolved::NotLocal if paths::is_foreign(&record.path) => Trouble::OtherSystem,
            _ => continue,
        };
        troubled
            .entry((trouble, &record.path))
            .or_default()
            .workspaces
            .push(id.clone());
    }
    troubled
}

/// Where a conversation is ungrouped by no wish of the user's.
fn ungrouped_directory<'a>(sidebar: &Sidebar<'a>, id: &SessionId) -> Option<&'a str> {
    if sidebar.owner(id).is_some() {
        return None;
    }
    let status = sidebar.status(id);
    match status.membership {
        Membership::Ungrouped(directory) if status.hidden_by_choice().is_none() => Some(directory),
        _ => None,
    }
}

fn add_troubled(report: &mut Report, sidebar: &Sidebar, troubled: Troubled) {
    for ((trouble, path), mut folder) in troubled {
        let meant = folder
            .workspaces
            .iter()
            .find_map(|id| sidebar.meant_path(id));
        let mut is_at_risk = meant.is_some();
        folder.path = path.into();
        folder.is_blocked = matches!(
            report.snapshot.paths.of(path),
            Resolved::Blocked | Resolved::File
        );
        for id in &folder.sessions {
            let status = sidebar.status(id);
            // dsh drops such members at its next write, which does not make them the user's wish.
            let was_dropped = !folder.workspaces.is_empty() && status.hidden_by_choice().is_none();
            is_at_risk |= was_dropped || status.owner().is_some() || !status.session.is_listed;
            folder.hides_sessions |=
                !folder.workspaces.is_empty() && sidebar.obstacle(&status).is_some();
        }
        let finding = report.add(match trouble {
            Trouble::Missing => Fault::FolderMissing(folder),
            Trouble::Unreachable => Fault::FolderUnreachable(folder),
            Trouble::OtherSystem => Fault::PathFromOtherSystem(folder),
            Trouble::Relative => Fault::CwdRelative(folder),
        });
        if let Some(meant) = meant {
            finding.cured_by_relocating(path, meant);
        }
        if !is_at_risk {
            finding.severity = Severity::Note;
        }
    }
}

/// A format that no known release reads is a note: whoever has it runs a dsh that we cannot judge.
fn add_too_new(report: &mut Report, sidebar: &Sidebar, sessions: Vec<SessionId>) {
    if sessions.is_empty() {
        return;
    }
    let newest = Sessions::of(report.snapshot, NEWEST);
    let is_missed = sessions
        .iter()
        .any(|id| newest.get(id).is_listed && sidebar.status(id).hidden_by_choice().is_none());
    let root = report.snapshot.layout.sessions.clone();
    let finding = report.add(Fault::LogTooNew { root, sessions });
    if !is_missed {
        finding.severity = Severity::Note;
    }
}

fn add_ungrouped(report: &mut Report, sidebar: &Sidebar, ungrouped: Vec<(&str, SessionId)>) {
    // To seed it anew would be the wrong advice.
    let has_lost_its_registry = report.snapshot.copy_of_lost_registry.is_some();
    if sidebar.registry.global.initialized {
        for (directory, sessions) in group_by(ungrouped) {
            let first = &sessions[0];
            let cure = sidebar.cure(first, &sidebar.status(first), Reason::Ungrouped);
            report
                .add(Fault::UngroupedSession {
                    directory: directory.into(),
                    sessions,
                })
                .cure = cure;
        }
    } else if !ungrouped.is_empty() && sidebar.registry.fits_the_schema() && !has_lost_its_registry
    {
        report.add(Fault::NotSeeded(
            ungrouped.into_iter().map(|(_, id)| id).collect(),
        ));
    }
}
