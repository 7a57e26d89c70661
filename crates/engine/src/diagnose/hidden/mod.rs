//! History that is hidden or at risk although dsh starts. These checks only read each session's status.

mod folders;
mod members;

use mend_home::layout::Root;
use mend_home::paths;

use super::Report;
use crate::status::{Sessions, Sidebar};
use crate::{Fault, Finding};

pub fn check(sessions: &Sessions) -> Vec<Finding> {
    let snapshot = sessions.snapshot;
    let mut report = Report::new(snapshot, sessions.release);
    check_set_aside(&mut report);
    if let Some(registry) = snapshot.registry.content()
        && !registry.unit.is_too_new()
        && snapshot.layout.blind_spots.is_empty()
    {
        let sidebar = Sidebar::of(registry, sessions);
        let mut of_folders = Report::new(snapshot, sessions.release);
        rayon::join(
            || members::check(&mut report, &sidebar),
            || folders::check(&mut of_folders, &sidebar),
        );
        report.findings.append(&mut of_folders.findings);
        check_root(&mut report, &sidebar);
        check_archive(&mut report, &sidebar);
    }
    report.findings
}

fn check_set_aside(report: &mut Report) {
    let snapshot = report.snapshot;
    let mut sessions: Vec<_> = snapshot
        .set_aside
        .folders
        .iter()
        .map(|folder| folder.session_id())
        .collect();
    sessions.sort();
    sessions.dedup();
    if !sessions.is_empty() {
        report.add(Fault::SessionSetAside {
            folder: snapshot.layout.root(Root::SetAside),
            sessions,
        });
    }
}

fn check_root(report: &mut Report, sidebar: &Sidebar) {
    let snapshot = report.snapshot;
    if snapshot.tree.has_logs() || snapshot.set_aside.has_logs() {
        return;
    }
    // The logs of a fork's remote workspace are not on this machine.
    let mut local = sidebar
        .registry
        .surviving()
        .filter(|(_, record)| paths::is_fully_qualified(&record.path));
    if local.any(|(_, record)| !record.sessions.is_empty()) {
        report.add(Fault::SessionRootEmpty {
            root: snapshot.layout.sessions.clone(),
        });
    }
}

fn check_archive(report: &mut Report, sidebar: &Sidebar) {
    let global = &sidebar.registry.global;
    let marked = global.archived().iter().chain(global.pinned());
    let gone: Vec<_> = marked.filter(|id| sidebar.is_gone(id)).cloned().collect();
    if !gone.is_empty() {
        report.add(Fault::ArchiveWithoutLog(gone));
    }
    let archived: Vec<_> = global
        .archived()
        .iter()
        .filter(|id| sidebar.sessions.get(id).is_listed)
        .cloned()
        .collect();
    if !archived.is_empty() {
        report.add(Fault::SessionArchived(archived));
    }
}
