//! What dsh's session listing trips over, and what it passes over without a word.

mod dates;
mod folder;
mod header;
mod spares;
mod twins;

use foldhash::HashSet;
use mend_home::layout::Part;
use mend_home::log::{Log, Reading, names};
use mend_home::release::NEWEST;
use mend_home::tree::Folder;
use mend_home::{Snapshot, time};
use rayon::prelude::*;

use super::Report;
use crate::{Fault, Severity};

/// The few folders that could trouble some release. Each release is then judged on these alone.
pub fn suspects(snapshot: &Snapshot) -> Vec<&Folder> {
    let mut seen =
        HashSet::with_capacity_and_hasher(snapshot.tree.folders.len(), Default::default());
    let mut repeated = HashSet::default();
    for folder in snapshot.tree.folders_with_logs() {
        if !seen.insert(&folder.name) {
            repeated.insert(&folder.name);
        }
    }
    let is_sound = |log: &Log| {
        let Reading::Listed(header) = log.reading(NEWEST) else {
            return false;
        };
        header.created_at <= time::LAST_DATE
            && log.name.compression == snapshot.layout.compression
            && log.is_at_home()
    };
    let is_suspect = |folder: &&Folder| {
        let has_twin = !folder.logs.is_empty() && repeated.contains(&folder.name);
        has_twin || !folder.logs.iter().all(is_sound)
    };
    snapshot
        .tree
        .folders
        .par_iter()
        .with_min_len(1000)
        .filter(is_suspect)
        .collect()
}

pub fn check(report: &mut Report, suspects: &[&Folder]) {
    let snapshot = report.snapshot;
    let first = report.findings.len();
    for fault in &snapshot.tree.unreadable {
        report.add_unreadable(fault);
    }
    check_links(report);
    if has_only_other_compression(snapshot) {
        folder::check_compression_setting(report, suspects);
    } else {
        for suspect in suspects {
            folder::check(report, suspect);
        }
        twins::check(report, suspects);
        spares::check(report);
        dates::check(report, suspects);
    }

    let is_listed = lists_this_root(snapshot);
    for finding in &mut report.findings[first..] {
        // Opening the root is the one thing that dsh does whether or not it lists.
        let is_root = matches!(&finding.fault, Fault::FileUnreadable(fault) if fault.file == snapshot.layout.sessions);
        finding.fatal_only_if(is_listed || is_root);
    }
}

fn check_links(report: &mut Report) {
    let Snapshot { layout, tree, .. } = report.snapshot;
    if tree.links.is_empty() {
        return;
    }
    let real_folders: HashSet<_> = tree.folders.iter().map(|folder| &*folder.name).collect();
    for link in tree.links.iter().filter(|link| !link.folders.is_empty()) {
        let sessions = link
            .folders
            .iter()
            .map(|name| names::id_of_folder(name))
            .collect();
        let finding = report.add(Fault::SessionBehindLink {
            link: layout.sessions.join(&link.path),
            sessions,
        });
        if link
            .folders
            .iter()
            .all(|name| real_folders.contains(name.as_str()))
        {
            finding.severity = Severity::Note;
        }
    }
}

fn has_only_other_compression(snapshot: &Snapshot) -> bool {
    let folders = snapshot
        .tree
        .folders
        .iter()
        .filter(|folder| !folder.is_flat_file);
    let mut logs = folders.flat_map(|folder| &*folder.logs).peekable();
    logs.peek().is_some() && logs.all(|log| log.name.compression != snapshot.layout.compression)
}

/// dsh lists no sessions while its registry is initialised and empty, so no log can stop it.
fn lists_this_root(
    Snapshot {
        registry, layout, ..
    }: &Snapshot,
) -> bool {
    let is_idle = registry.content().is_some_and(|registry| {
        registry.global.initialized && registry.surviving().next().is_none()
    });
    let is_root_known = layout
        .blind_spot(Part::Sessions)
        .is_none_or(|spot| spot.file.starts_with(&layout.sessions));
    !is_idle && is_root_known && layout.blind_spot(Part::Registry).is_none()
}
