//! Applies a change to a snapshot, the way the journal will apply it to the disk.
//!
//! It goes by the change alone, and the registry is read back from its new bytes, so a planner's
//! mistake shows here before it shows in a home.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use mend_home::Snapshot;
use mend_home::change::{Change, Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Cwd, Head, Log, LogName};
use mend_home::registry::RegistryFile;
use mend_home::tree::{Folder, Tree};

pub fn after(snapshot: &Snapshot, change: &Change) -> Snapshot {
    let mut after = after_moves(snapshot, &change.moves);
    if change.replaces_registry() {
        after.registry = RegistryFile::of(change.registry_after.clone(), None).into();
    }
    after
}

pub fn after_moves(snapshot: &Snapshot, moves: &[Move]) -> Snapshot {
    if moves.is_empty() {
        return snapshot.clone();
    }
    let moves: HashMap<_, _> = moves.iter().map(|step| (&step.from, step)).collect();
    let mut folders = BTreeMap::<(Root, Arc<str>, String), Folder>::new();
    let sources =
        snapshot.tree.folders.iter().chain(&snapshot.set_aside.folders).chain(&snapshot.details.incoming);
    for folder in sources {
        let whole = moves.get(&folder.place());
        for log in &folder.logs {
            let place = folder.place_of(log);
            let own = moves.get(&place);
            let inside = |whole: &&Move| whole.to.join(place.name());
            let to = own.map(|step| step.to.clone()).or(whole.map(inside));
            let mut log = log.clone();
            own.and_then(|step| step.rewrite.as_ref())
                .into_iter()
                .for_each(|rewrite| apply(rewrite, &mut log));
            put(&mut folders, folder, to.as_ref().unwrap_or(&place), log, to.is_some());
        }
    }
    let tree_of = |root, old: &Tree| {
        let folders = folders.values().filter(|folder| folder.root == root).cloned().collect();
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

fn apply(rewrite: &Rewrite, log: &mut Log) {
    let (Head::Line(header) | Head::Joined(header)) = &mut log.head else { return };
    if let Rewrite::Cwd(_, cwd) | Rewrite::Reframe { cwd: Some(cwd), .. } = rewrite {
        header.cwd = Some(Cwd::new(cwd));
    }
    if let Rewrite::Reframe { .. } = rewrite {
        log.head = Head::Line(header.clone());
    }
}

fn put(
    folders: &mut BTreeMap<(Root, Arc<str>, String), Folder>,
    source: &Folder,
    place: &Place,
    mut log: Log,
    is_moved: bool,
) {
    let is_flat_file = source.is_flat_file && (place.root != Root::Sessions || *place == source.place());
    let folder_place = if is_flat_file { place.clone() } else { place.parent().unwrap_or(place.clone()) };
    log.name = LogName::parse(place.name()).filter(|_| !is_flat_file).unwrap_or(log.name);
    let (root, name) = (place.root, folder_place.name().to_owned());
    let project: Arc<str> = folder_place.parent().map(|parent| parent.path).unwrap_or_default().into();
    let empty = || Folder {
        root,
        project: project.clone(),
        name: name.clone(),
        is_flat_file,
        logs: Vec::new(),
        has_lock_file: false,
    };
    let folder = folders.entry((root, project.clone(), name.clone())).or_insert_with(empty);
    if is_moved {
        log.placement = folder.placement_of(&log);
    }
    let logs = &mut folder.logs;
    logs.insert(logs.partition_point(|other| other.name > log.name), log);
}
