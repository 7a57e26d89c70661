//! Which of the copies that the other home has set aside hold something that no live log does.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};
use mend_home::layout::{Place, Root};
use mend_home::log::{Compression, Log};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use crate::mend::copies;

/// A log, and its place as our home names it.
type Placed<'a> = (Place, &'a Log);

/// Adds the logs whose bodies [`with_news`] will read.
pub fn add_logs_to_compare(
    ours: &Snapshot,
    other: &Snapshot,
    logs: &mut Vec<(Place, Compression)>,
) {
    let live = live_logs(ours, other);
    let mut known: HashSet<_> = logs.iter().map(|(place, _)| place.clone()).collect();
    for folder in &other.set_aside.folders {
        let Some(rivals) = live.get(&folder.session_id()) else {
            continue;
        };
        for (place, log) in logs_in(folder).iter().chain(rivals) {
            if log.usable_header().is_some() && known.insert(place.clone()) {
                logs.push((place.clone(), log.name.compression));
            }
        }
    }
}

pub fn with_news<'a>(ours: &Snapshot, other: &'a Snapshot) -> Vec<&'a Folder> {
    let live = live_logs(ours, other);
    let mut folders = Vec::new();
    for folder in &other.set_aside.folders {
        let rivals = live
            .get(&folder.session_id())
            .map_or(&[][..], Vec::as_slice);
        let is_held = |copy: &Placed| rivals.iter().any(|rival| holds_all(ours, rival, copy));
        if !logs_in(folder).iter().all(is_held) {
            folders.push(folder);
        }
    }
    folders
}

/// In either home, of the sessions that the other has set aside.
fn live_logs<'a>(ours: &'a Snapshot, other: &'a Snapshot) -> HashMap<SessionId, Vec<Placed<'a>>> {
    let wanted: HashSet<_> = other
        .set_aside
        .folders
        .iter()
        .map(Folder::session_id)
        .collect();
    let mut live: HashMap<_, Vec<_>> = HashMap::default();
    if wanted.is_empty() {
        return live;
    }
    for folder in ours.tree.folders.iter().chain(&other.tree.folders) {
        let id = folder.session_id();
        if wanted.contains(&id) && !folder.is_hidden_by_hand() {
            let logs = folder.logs.iter().map(|log| (folder.place_of(log), log));
            live.entry(id).or_default().extend(logs);
        }
    }
    live
}

fn logs_in(set_aside: &Folder) -> Vec<Placed<'_>> {
    let place = |log| Place::new(Root::OtherSetAside, set_aside.place_of(log).path);
    set_aside.logs.iter().map(|log| (place(log), log)).collect()
}

/// Never where either log is damaged, since nobody knows what it holds.
fn holds_all(ours: &Snapshot, (live_place, live): &Placed, (place, copy): &Placed) -> bool {
    let bodies = ours.details.bodies.declared();
    let (Some(live_body), Some(body)) = (bodies.get(live_place), bodies.get(place)) else {
        return false;
    };
    let created_at = |log: &Log| log.header().map(|header| header.created_at);
    if created_at(live) != created_at(copy) || !live_body.is_intact || !body.is_intact {
        return false;
    }
    match live.format().cmp(&copy.format()) {
        Ordering::Equal => copies::holds_all(live_body, body),
        Ordering::Greater => live_body.has_every_turn_of(body),
        Ordering::Less => false,
    }
}
