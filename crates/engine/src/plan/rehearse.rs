//! Applies a change to a snapshot, the way the journal will apply it to the disk.
//!
//! It goes by the change alone, and the registry is read back from its new bytes, so a planner's
//! mistake shows here before it shows in a home.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::change::{Change, Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Cwd, Head, Log, LogName};
use mend_home::registry::RegistryFile;
use mend_home::release::Release;
use mend_home::tree::{Folder, Tree};

use super::Refusal;
use crate::diagnose::{Diagnosis, Finding, diagnose};
use crate::group_by;

/// The home after `change` and its diagnosis, unless the change itself would stop dsh.
pub fn rehearse(
    snapshot: &Snapshot,
    change: &Change,
    release: &'static Release,
) -> Result<(Snapshot, Diagnosis), Refusal> {
    let mut after = after_moves(snapshot, &change.moves);
    if change.replaces_registry() {
        after.registry = RegistryFile::of(change.registry_after.clone(), None).into();
    }
    let diagnosis = diagnose(&after, release);
    let mut new: Vec<_> = diagnosis
        .fatal()
        .filter(|_| !change.is_empty())
        .cloned()
        .collect();
    if !new.is_empty() {
        let identity = |finding: &Finding| (finding.problem, finding.about.file.clone());
        let before = diagnose(snapshot, release);
        let known: HashSet<_> = before
            .findings
            .iter()
            .filter(|_| before.starts == Some(false))
            .map(identity)
            .collect();
        new.retain(|finding| !known.contains(&identity(finding)));
    }
    if new.is_empty() {
        Ok((after, diagnosis))
    } else {
        Err(Refusal::WouldBreak(new))
    }
}

pub fn after_moves(snapshot: &Snapshot, moves: &[Move]) -> Snapshot {
    if moves.is_empty() {
        return snapshot.clone();
    }
    let by_source: HashMap<_, _> = moves.iter().map(|step| (&step.from, step)).collect();
    let names: HashSet<_> = moves
        .iter()
        .flat_map(|step| step.from.components().chain(step.to.components()))
        .collect();
    let all = snapshot
        .tree
        .folders
        .iter()
        .chain(&snapshot.set_aside.folders)
        .chain(&snapshot.details.incoming);
    let (concerned, untouched): (Vec<_>, Vec<_>) =
        all.partition(|folder| names.contains(&*folder.name));
    let logs = concerned.into_iter().flat_map(|folder| {
        folder
            .logs
            .iter()
            .map(|log| destination(folder, log, &by_source))
    });
    let rebuilt: Vec<_> = group_by(logs)
        .into_iter()
        .map(|((place, is_flat_file), logs)| folder_at(&place, is_flat_file, logs))
        .collect();
    let tree_of = |root, old: &Tree| {
        let mut folders: Vec<_> = untouched
            .iter()
            .copied()
            .chain(&rebuilt)
            .filter(|folder| folder.root == root)
            .cloned()
            .collect();
        folders
            .sort_by(|left, right| (&left.project, &left.name).cmp(&(&right.project, &right.name)));
        Arc::new(Tree {
            folders,
            unreadable: old.unreadable.clone(),
            links: old.links.clone(),
            traces: old.traces.clone(),
        })
    };
    Snapshot {
        tree: tree_of(Root::Sessions, &snapshot.tree),
        set_aside: tree_of(Root::SetAside, &snapshot.set_aside),
        ..snapshot.clone()
    }
}

/// The folder that a log ends in and whether that is a flat file, then the log and whether it has moved.
fn destination(
    folder: &Folder,
    log: &Log,
    by_source: &HashMap<&Place, &Move>,
) -> ((Place, bool), (Log, bool)) {
    let (place, mut log) = (folder.place_of(log), log.clone());
    let own = by_source.get(&place);
    let with_folder = || {
        by_source
            .get(&folder.place())
            .map(|whole| whole.to.join(place.name()))
    };
    let Some(to) = own.map(|step| step.to.clone()).or_else(with_folder) else {
        return ((folder.place(), folder.is_flat_file), (log, false));
    };
    own.and_then(|step| step.rewrite.as_ref())
        .into_iter()
        .for_each(|rewrite| apply(rewrite, &mut log));
    if folder.is_flat_file && to.root != Root::Sessions {
        return ((to, true), (log, true));
    }
    log.name = LogName::parse(to.name()).unwrap_or(log.name);
    ((to.parent().unwrap_or(to), false), (log, true))
}

fn apply(rewrite: &Rewrite, log: &mut Log) {
    let (Head::Line(header) | Head::Joined(header)) = &mut log.head else {
        return;
    };
    if let Rewrite::Cwd(_, cwd) | Rewrite::Reframe { cwd: Some(cwd), .. } = rewrite {
        header.cwd = Some(Cwd::new(cwd));
    }
    if let Rewrite::Reframe { .. } = rewrite {
        log.head = Head::Line(header.clone());
    }
}

fn folder_at(place: &Place, is_flat_file: bool, mut logs: Vec<(Log, bool)>) -> Folder {
    let project = place
        .parent()
        .map(|parent| parent.path)
        .unwrap_or_default()
        .into();
    let folder = Folder {
        root: place.root,
        project,
        name: place.name().into(),
        is_flat_file,
        logs: Arc::default(),
        has_lock_file: false,
    };
    logs.sort_by_key(|(log, _)| std::cmp::Reverse(log.name));
    let placed = |(log, has_moved): (Log, bool)| Log {
        placement: if has_moved {
            folder.placement_of(&log)
        } else {
            log.placement
        },
        ..log
    };
    Folder {
        logs: logs.into_iter().map(placed).collect(),
        ..folder
    }
}
