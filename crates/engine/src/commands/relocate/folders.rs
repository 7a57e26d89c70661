//! Decides for each folder under the old one whether it has moved.

use foldhash::HashSet;
use mend_home::log::{Header, Log};
use mend_home::resolve::{Resolutions, Resolved};
use mend_home::{Snapshot, paths};

use super::memory;
use crate::collections::OrderedMap;
use crate::mend::mapping::Mapping;
use crate::mend::relocations;
use crate::plan::{Draft, Remark};

pub(super) struct FolderMoves<'a> {
    /// A folder comes before the one around it.
    pub mappings: &'a [Mapping],
    /// For each path in a record or a header that moves.
    pub new_places: OrderedMap<&'a str, String>,
    staying: Vec<&'a str>,
}

impl<'a> FolderMoves<'a> {
    /// Every path that lies under the old folder, or leads there through a link.
    pub fn possible(snapshot: &'a Snapshot, mapping: &'a Mapping) -> Self {
        let mut new_places = OrderedMap::default();
        for path in named_in(snapshot) {
            let through_link = || mapping.follow(snapshot.paths.destination(path)?);
            if let Some(new) = mapping.follow(path).or_else(through_link) {
                new_places.insert(path, new);
            }
        }
        // A folder then comes before those inside it.
        new_places.sort_unstable_keys();
        Self {
            mappings: std::slice::from_ref(mapping),
            new_places,
            staying: Vec::new(),
        }
    }

    /// Only the old folders themselves. Those inside them have been decided too.
    pub fn exactly(mappings: &'a [Mapping], staying: Vec<&'a str>) -> Self {
        let mut new_places = OrderedMap::default();
        for mapping in mappings.iter().rev() {
            new_places.insert(mapping.old[0].as_str(), mapping.new.clone());
        }
        Self {
            mappings,
            new_places,
            staying,
        }
    }

    /// Tells of each folder that stays.
    pub fn decide<'s: 'a>(draft: &mut Draft<'s>, mapping: &'a Mapping) -> Self {
        let (snapshot, paths) = (draft.snapshot, &draft.snapshot.paths);
        let mut moves = Self::possible(snapshot, mapping);
        let mut possible = std::mem::take(&mut moves.new_places);
        if let Some(earlier) = memory::same_run(snapshot, mapping) {
            draft.remark(Remark::AlreadyRelocated {
                change: earlier.change,
            });
            possible.retain(|path, _| !memory::has_arrived(earlier, path, paths));
            moves.staying.extend(mapping.old.iter().map(String::as_str));
        }
        let mut left_behind = Vec::new();
        for (path, new) in possible {
            if has_moved(path, &new, &left_behind, paths) {
                moves.new_places.insert(path, new);
            } else {
                left_behind.push(path);
                draft.remark(Remark::FolderStays {
                    path: path.into(),
                    new,
                });
            }
        }
        moves.staying.extend(left_behind);
        moves
    }

    /// Also for a path that no record or header names, such as a cached working directory.
    pub fn follow(&self, path: &str) -> Option<String> {
        if let Some(new) = self.new_places.get(path) {
            Some(new.clone())
        } else if is_within(path, &self.staying) {
            None
        } else {
            self.mappings
                .iter()
                .find_map(|mapping| mapping.follow(path))
        }
    }
}

/// A folder that is at neither place shares the fate of the one that held it.
fn has_moved(path: &str, new: &str, left_behind: &[&str], paths: &Resolutions) -> bool {
    match (paths.of(path), paths.of(new)) {
        (_, Resolved::Directory(_)) => true,
        (Resolved::Directory(_) | Resolved::Unreachable, _)
        | (_, Resolved::File | Resolved::Blocked) => false,
        _ => !is_within(path, left_behind),
    }
}

fn is_within(path: &str, folders: &[&str]) -> bool {
    folders
        .iter()
        .any(|folder| paths::below(path, folder).is_some())
}

/// The paths of the records, and the cwds of all sessions, also of those that are set aside.
pub(super) fn named_in(snapshot: &Snapshot) -> HashSet<&str> {
    let logs = snapshot
        .tree
        .folders
        .iter()
        .flat_map(|folder| &*folder.logs);
    let mut named: HashSet<_> = logs
        .filter_map(Log::header)
        .filter_map(Header::cwd)
        .collect();
    named.extend(
        snapshot
            .set_aside
            .folders
            .iter()
            .filter_map(|folder| relocations::cwd_by_now(snapshot, folder)),
    );
    if let Some(registry) = snapshot.registry.content() {
        named.extend(registry.paths());
    }
    named
}
