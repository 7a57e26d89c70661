//! The logs that hold the conversations that the user names, wherever they lie.

use foldhash::HashSet;
use mend_home::layout::{Part, Place, Root};
use mend_home::log::{Head, Log};
use mend_home::release::NEWEST;
use mend_home::tree::Folder;
use mend_home::{Needs, SessionId, Snapshot};

use super::names::{SessionNames, possible_titles};
use crate::collections::group_by;
use crate::plan::{AsideReason, Refusal, require_visible};

pub struct Source<'a> {
    pub id: SessionId,
    pub folder: &'a Folder,
    pub log: &'a Log,
}

impl Source<'_> {
    pub fn place(&self) -> Place {
        self.folder.place_of(self.log)
    }

    pub fn is_set_aside(&self) -> bool {
        self.folder.root == Root::SetAside
    }

    /// It may hold messages of a shape that we do not know.
    pub fn is_too_new(&self) -> bool {
        self.log.format() > NEWEST.log_format
    }
}

/// What it takes to understand the names.
pub fn named(names: &[String]) -> Needs {
    Needs {
        titles: possible_titles(names),
        ..Needs::default()
    }
}

/// Only the copies of one session are compared.
pub fn needs(snapshot: &Snapshot, names: &[String]) -> Result<Needs, Refusal> {
    let mut logs = Vec::new();
    for copies in copies(snapshot, names)? {
        if copies.len() > 1 {
            logs.extend(
                copies
                    .iter()
                    .map(|copy| (copy.place(), copy.log.name.compression)),
            );
        }
    }
    Ok(Needs {
        bodies: Some(logs),
        notes: true,
        ..Needs::default()
    })
}

/// Each copy of a session that may hold something of its own, the one that dsh has first.
pub fn sources<'a>(snapshot: &'a Snapshot, names: &[String]) -> Result<Vec<Source<'a>>, Refusal> {
    let mut sources = Vec::new();
    for copies in copies(snapshot, names)? {
        let mut kept = Vec::new();
        for copy in copies {
            if !kept.iter().any(|earlier| repeats(snapshot, &copy, earlier)) {
                kept.push(copy);
            }
        }
        sources.append(&mut kept);
    }
    Ok(sources)
}

/// For each session that is named.
fn copies<'a>(snapshot: &'a Snapshot, names: &[String]) -> Result<Vec<Vec<Source<'a>>>, Refusal> {
    let mut folders: Vec<_> = snapshot.tree.folders_with_logs().collect();
    folders.sort_by_key(|folder| !folder.logs[0].is_at_home());
    folders.extend(snapshot.set_aside.folders.iter().rev());
    let by_session = group_by(
        folders
            .into_iter()
            .map(|folder| (folder.session_id(), folder)),
    );
    let ids = SessionNames::of(snapshot, by_session.keys().cloned());

    let (mut all, mut named) = (Vec::new(), HashSet::default());
    for name in names {
        let found = ids.find(name);
        if matches!(found, Err(Refusal::NoSuchSession(_))) {
            require_visible(snapshot, Part::Sessions)?;
        }
        let id = found?;
        if named.insert(id.clone()) {
            let mut copies = Vec::new();
            for folder in &by_session[&id] {
                copies.extend(logs(snapshot, folder).into_iter().map(|log| Source {
                    id: id.clone(),
                    folder,
                    log,
                }));
            }
            all.push(copies);
        }
    }
    Ok(all)
}

/// Across formats the lines differ, but the note of a copy that was set aside tells.
fn repeats(snapshot: &Snapshot, copy: &Source, earlier: &Source) -> bool {
    let bodies = snapshot.details.bodies.declared();
    let (body, earlier) = (&bodies[&copy.place()], &bodies[&earlier.place()]);
    if body.is_intact && earlier.lines.starts_with(&body.lines) {
        return true;
    }
    let mut notes = snapshot.details.notes.declared().iter();
    copy.is_set_aside()
        && earlier.is_intact
        && earlier.turn_times.starts_with(&body.turn_times)
        && notes.any(|note| {
            note.place == copy.folder.place().path
                && note.reason.parse() == Ok(AsideReason::Duplicate)
        })
}

/// The newest generation. If that has lost its start, the one before it too.
fn logs<'a>(snapshot: &Snapshot, folder: &'a Folder) -> Vec<&'a Log> {
    let mut logs: Vec<_> = folder.logs.iter().collect();
    logs.sort_by_key(|log| {
        let is_used = log.name.compression == snapshot.layout.compression;
        std::cmp::Reverse((log.name.generation, is_used))
    });
    if let Some(first_sound) = logs.iter().position(|log| log.header().is_some()) {
        logs.truncate(first_sound + 1);
        logs.retain(|log| !matches!(log.head, Head::Cut | Head::NotAFile));
    }
    logs
}
