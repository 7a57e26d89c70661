//! The session root and `set-aside/`, once the moves of a change are made.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::change::{Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Cwd, Head, Log, LogName};
use mend_home::tree::{Folder, Spare, Tree};

use crate::collections::group_by;

pub fn after_moves(snapshot: &Snapshot, moves: &[Move]) -> Snapshot {
    if moves.is_empty() {
        return snapshot.clone();
    }
    // Most folders have a name that no move mentions, and are shared with the old snapshot.
    let places = moves.iter().flat_map(|step| [&step.from, &step.to]);
    let names: HashSet<_> = places.flat_map(Place::components).collect();
    let (concerned, untouched): (Vec<_>, Vec<_>) = sources(snapshot)
        .partition(|folder| folder.spare.is_some() || names.contains(&*folder.name));

    let by_source: HashMap<_, _> = moves.iter().map(|step| (&step.from, step)).collect();
    let mut arrivals = Vec::new();
    for folder in concerned {
        arrivals.extend(
            folder
                .logs
                .iter()
                .map(|log| follow(folder, log, &by_source)),
        );
    }
    let rebuilt: Vec<_> = group_by(arrivals)
        .into_iter()
        .map(|(holder, logs)| holder.with(logs))
        .collect();

    let tree_of = |root, old: &Tree| {
        let all = untouched.iter().copied().chain(&rebuilt);
        let mut folders: Vec<_> = all.filter(|folder| folder.root == root).cloned().collect();
        if root == Root::SetAside {
            folders.sort_by(|left, right| order_set_aside(left).cmp(&order_set_aside(right)));
        } else {
            folders.sort_by(|left, right| {
                (&left.project, &left.name).cmp(&(&right.project, &right.name))
            });
        }
        let (spares, folders) = folders
            .into_iter()
            .partition(|folder| folder.spare.is_some());
        Arc::new(Tree {
            folders,
            spares,
            unreadable: old.unreadable.clone(),
            links: old.links.clone(),
            traces: old.traces.clone(),
        })
    };
    let mut details = snapshot.details.clone();
    if let Some(before) = snapshot.details.conversations.if_read() {
        details.conversations = super::conversations::after_moves(before, &by_source).into();
    }
    Snapshot {
        details,
        tree: tree_of(Root::Sessions, &snapshot.tree),
        set_aside: tree_of(Root::SetAside, &snapshot.set_aside),
        ..snapshot.clone()
    }
}

/// What was set aside goes by the number of its change first.
fn order_set_aside(folder: &Folder) -> (Option<u64>, &str, &str, &str) {
    let slot = folder.project.split('/').next().unwrap_or_default();
    let change = slot
        .split('-')
        .next()
        .and_then(|digits| digits.parse().ok());
    (change, slot, &folder.project, &folder.name)
}

/// Every folder that a move can start from.
fn sources(snapshot: &Snapshot) -> impl Iterator<Item = &Folder> {
    let details = &snapshot.details;
    let incoming = details.other_home.if_read().map(|other| &other.tree);
    let trees = [&snapshot.tree, &snapshot.set_aside]
        .into_iter()
        .chain(incoming);
    let kept = details.past_change.if_read().map(|past| &past.kept);
    trees
        .flat_map(|tree| [&tree.folders, &tree.spares])
        .chain(kept)
        .flatten()
}

/// Where a log ends.
#[derive(PartialEq, Eq, Hash)]
enum Holder {
    Folder(Place),
    FlatFile(Place),
    /// Beside the logs of a session, under a name that dsh does not read.
    Spare(Place),
}

enum Arrival {
    Stayed(Log),
    Moved(Log),
}

fn follow(folder: &Folder, log: &Log, by_source: &HashMap<&Place, &Move>) -> (Holder, Arrival) {
    let place = folder.place_of(log);
    let mut log = log.clone();
    if let Some(own) = by_source.get(&place) {
        if let Some(rewrite) = &own.rewrite {
            apply(rewrite, &mut log);
        }
        let holder = Holder::of_log_at(&own.to);
        if let Holder::Folder(_) = holder {
            log.name = LogName::parse(own.to.name()).unwrap_or(log.name);
        }
        (holder, Arrival::Moved(log))
    } else if let Some(whole) = by_source.get(&folder.place()) {
        (Holder::Folder(whole.to.clone()), Arrival::Moved(log))
    } else if folder.spare.is_some() {
        let parent = by_source.get(&folder.parent());
        let place = parent.map_or(place, |whole| whole.to.join(&folder.name));
        (Holder::Spare(place), Arrival::Stayed(log))
    } else if folder.is_flat_file {
        (Holder::FlatFile(place), Arrival::Stayed(log))
    } else {
        (Holder::Folder(folder.place()), Arrival::Stayed(log))
    }
}

fn apply(rewrite: &Rewrite, log: &mut Log) {
    let (Head::Line(header) | Head::Joined(header)) = &mut log.head else {
        return;
    };
    match rewrite {
        Rewrite::Cwd(_, cwd) => header.cwd = Some(Cwd::new(cwd)),
        Rewrite::Reframe { cwd, .. } | Rewrite::Mend { cwd, .. } => {
            if let Some(cwd) = cwd {
                header.cwd = Some(Cwd::new(cwd));
            }
            log.head = Head::Line(header.clone());
        }
        Rewrite::Head(swap) => log.head = swap.new_head(log.name.compression),
    }
}

impl Holder {
    /// A log is flat where it lies directly in a project folder.
    fn of_log_at(place: &Place) -> Self {
        let depth_of_flat = if place.root == Root::SetAside { 3 } else { 2 };
        let is_nested = place.components().count() > depth_of_flat;
        match place.parent() {
            Some(folder) if is_nested && LogName::parse(place.name()).is_some() => {
                Self::Folder(folder)
            }
            _ if is_nested => Self::Spare(place.clone()),
            _ => Self::FlatFile(place.clone()),
        }
    }

    fn with(self, arrivals: Vec<Arrival>) -> Folder {
        let folder = match self {
            Self::Folder(place) => Folder::at(&place),
            Self::Spare(place) => Folder {
                is_flat_file: true,
                spare: Spare::named(place.name()).map(|(kind, _)| kind),
                ..Folder::at(&place)
            },
            Self::FlatFile(place) => Folder {
                is_flat_file: true,
                ..Folder::at(&place)
            },
        };
        let mut logs = Vec::new();
        for arrival in arrivals {
            logs.push(match arrival {
                Arrival::Stayed(log) => log,
                Arrival::Moved(log) => Log {
                    placement: folder.placement_of(&log),
                    ..log
                },
            });
        }
        logs.sort_by_key(|log| Reverse(log.name));
        Folder {
            logs: logs.into(),
            ..folder
        }
    }
}
