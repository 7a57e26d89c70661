//! Every copy of the registry in one order, and which of them the user has already decided against.

use std::cmp::Reverse;
use std::fmt;
use std::path::{Path, PathBuf};

use super::beside::{beside_the_registry, modified};
use super::saved::saved_copies;
use super::sound::read_sound;
use crate::layout::Layout;
use crate::limits::LARGEST_REGISTRY;
use crate::registry::{Contents, Registry};
use crate::store::{
    ENTRY_FILE, Entry, REGISTRY_AFTER, REGISTRY_BEFORE, State, history, read_json, recorded_roots,
};
use crate::{Error, read_if_present, time};

/// What names one of our own copies on the command line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CopyId {
    Backup(u64),
    BeforeChange(u64),
    AfterChange(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RegistryCopy {
    pub file: PathBuf,
    pub time: i64,
    pub id: Option<CopyId>,
    /// Of the change that it stands before or after.
    pub command: Option<String>,
    /// An undo took it back, or a restore has put it behind. It is then taken only if it is named.
    pub is_dismissed: bool,
}

#[derive(Clone, Debug)]
pub struct ReadCopy {
    pub copy: RegistryCopy,
    pub contents: Contents,
    pub registry: Registry,
}

impl fmt::Display for CopyId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Backup(number) => write!(formatter, "b{number}"),
            Self::BeforeChange(id) => write!(formatter, "before-{id}"),
            Self::AfterChange(id) => write!(formatter, "after-{id}"),
        }
    }
}

impl RegistryCopy {
    pub(super) fn of_file(file: PathBuf) -> Self {
        Self {
            time: modified(&file).map_or(0, jiff::Timestamp::as_millisecond),
            file,
            id: None,
            command: None,
            is_dismissed: false,
        }
    }

    pub(super) fn read(&self) -> Result<ReadCopy, Error> {
        let registry = read_sound(&self.file)?;
        Ok(ReadCopy {
            copy: self.clone(),
            contents: registry.contents(),
            registry,
        })
    }
}

/// Where a copy stands among the changes: the number of one, and the stage of it.
type Position = (u64, Stage);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Awaited,
    Before,
    After,
}

struct Change {
    id: u64,
    folder: PathBuf,
    entry: Entry,
}

/// Newest first, and not yet read. Ours are ordered by their numbers, so a clock may jump.
pub fn all_copies(layout: &Layout) -> Vec<RegistryCopy> {
    let changes = changes(layout);
    let mut ours = positioned(layout, &changes);
    let last_restore = dismiss_undone(&mut ours, &changes);
    let mut copies: Vec<_> = ours.into_iter().map(|(_, copy)| copy).collect();

    let now = time::now();
    for file in beside_the_registry(layout) {
        let mut copy = RegistryCopy::of_file(file);
        // A time in the future would keep it in front of every restore.
        copy.is_dismissed = copy.time > now && last_restore.is_some();
        let is_older = |other: &RegistryCopy| other.time < copy.time;
        let index = copies.iter().position(is_older).unwrap_or(copies.len());
        copies.insert(index, copy);
    }

    // Otherwise a second restore would bring the accident back.
    if let Some(id) = last_restore {
        let is_newer = |copy: &&mut RegistryCopy| copy.id != Some(CopyId::AfterChange(id));
        for older in copies.iter_mut().skip_while(is_newer).skip(1) {
            older.is_dismissed = true;
        }
    }
    copies
}

/// Newest first. A change under another storage root was made to another registry.
fn changes(layout: &Layout) -> Vec<Change> {
    let [_, storages] = recorded_roots(layout);
    let mut changes = Vec::new();
    for (id, folder) in history(layout).into_iter().rev() {
        if let Ok(Some(entry)) = read_json::<Entry>(&folder.join(ENTRY_FILE))
            && entry.roots[1] == storages
        {
            changes.push(Change { id, folder, entry });
        }
    }
    changes
}

fn positioned(layout: &Layout, changes: &[Change]) -> Vec<(Position, RegistryCopy)> {
    let mut copies = Vec::new();
    let mut add = |position, file: PathBuf, time, id, command| {
        if file.is_file() {
            let copy = RegistryCopy {
                file,
                time,
                id: Some(id),
                command,
                is_dismissed: false,
            };
            copies.push((position, copy));
        }
    };
    for Change { id, folder, entry } in changes {
        let time = time::from_iso(&entry.time).unwrap_or(0);
        let [before, after] = [REGISTRY_BEFORE, REGISTRY_AFTER].map(|name| folder.join(name));
        let command = Some(entry.command.clone());
        add(
            (*id, Stage::After),
            after,
            time,
            CopyId::AfterChange(*id),
            command.clone(),
        );
        add(
            (*id, Stage::Before),
            before,
            time,
            CopyId::BeforeChange(*id),
            command,
        );
    }
    let mut latest = State::read(layout).next_id;
    for saved in saved_copies(layout) {
        // A higher number counted a history that has been deleted since.
        let is_counted = saved.next_change <= latest;
        latest = if is_counted { saved.next_change } else { 0 };
        let id = CopyId::Backup(saved.number);
        add((latest, Stage::Awaited), saved.file, saved.time, id, None);
    }
    copies.sort_by_key(|(position, _)| Reverse(*position));
    copies
}

/// Dismisses the copies from a change up to its undoing. Returns the last restore that still stands.
fn dismiss_undone(copies: &mut [(Position, RegistryCopy)], changes: &[Change]) -> Option<u64> {
    let content = |file: &Path| read_if_present(file, LARGEST_REGISTRY).ok().flatten();
    let mut changes = changes
        .iter()
        .filter(|change| change.entry.replaces_registry);
    while let Some(change) = changes.next() {
        if change.entry.command == "restore" {
            return Some(change.id);
        }
        if change.entry.command != "undo" {
            continue;
        }
        let result = content(&change.folder.join(REGISTRY_AFTER));
        let mut earlier = changes.clone();
        let Some(undone) = earlier.find(|old| content(&old.folder.join(REGISTRY_BEFORE)) == result)
        else {
            continue;
        };
        let taken_back = (undone.id, Stage::After)..=(change.id, Stage::Before);
        for (position, copy) in &mut *copies {
            copy.is_dismissed |= taken_back.contains(position);
        }
        changes = earlier;
    }
    None
}
