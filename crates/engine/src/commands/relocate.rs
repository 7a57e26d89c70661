//! Follows a project folder that has moved: records, headers, session folders and caches together.

use foldhash::{HashMap, HashSet};
use mend_home::log::{Head, Log, names};
use mend_home::registry::Registry;
use mend_home::release::NEWEST;
use mend_home::tree::{Folder, Link};
use mend_home::{Snapshot, paths};

use crate::mend::copies::Wish;
use crate::mend::filing::{Filed, Filer};
use crate::mend::{invariants, rows};
use crate::plan::{Action, Context, Draft, Plan, Refusal, Remark};
use crate::sessions::Sessions;
use crate::{About, Reason};

#[derive(Clone, Debug)]
pub struct Mapping {
    /// The spellings that the old folder may have in records and headers.
    pub old: Vec<String>,
    /// A realpath.
    pub new: String,
}

impl Mapping {
    /// Where `path` is now, if it has moved.
    pub fn follow(&self, path: &str) -> Option<String> {
        self.old
            .iter()
            .find_map(|old| {
                let has_arrived = paths::below(&self.new, old).is_some_and(|rest| !rest.is_empty())
                    && paths::below(path, &self.new).is_some();
                paths::below(path, old)
                    .filter(|_| !has_arrived)
                    .map(|rest| paths::join(&self.new, &rest))
            })
            .filter(|new| new != path)
    }

    /// The paths that a plan will want looked up.
    pub fn destinations(&self, snapshot: &Snapshot) -> Vec<String> {
        snapshot
            .paths
            .known()
            .filter_map(|path| self.follow(path))
            .collect()
    }
}

/// The new cwd for each that lies under the old folder, or leads there through a link.
fn new_cwds(snapshot: &Snapshot, mapping: &Mapping) -> HashMap<String, String> {
    let new_cwd = |cwd: &str| {
        mapping
            .follow(cwd)
            .or_else(|| mapping.follow(snapshot.paths.destination(cwd)?))
    };
    snapshot
        .paths
        .known()
        .filter_map(|cwd| Some((cwd.to_owned(), new_cwd(cwd)?)))
        .collect()
}

/// The sessions whose cached rows may need the new path: those that move, and those moved by hand.
pub fn affected(snapshot: &Snapshot, mapping: &Mapping) -> Vec<String> {
    let new_cwds = new_cwds(snapshot, mapping);
    let is_affected =
        |folder: &&Folder| is_moving(folder, &new_cwds) || has_arrived(folder, mapping);
    snapshot
        .tree
        .folders
        .iter()
        .filter(is_affected)
        .map(|folder| folder.session_id().into())
        .collect()
}

fn is_moving(folder: &Folder, new_cwds: &HashMap<String, String>) -> bool {
    folder
        .header()
        .and_then(|header| header.cwd())
        .is_some_and(|cwd| new_cwds.contains_key(cwd))
}

fn has_arrived(folder: &Folder, mapping: &Mapping) -> bool {
    folder
        .header()
        .and_then(|header| header.cwd())
        .is_some_and(|cwd| paths::below(cwd, &mapping.new).is_some())
}

pub fn plan(snapshot: &Snapshot, context: Context, mapping: &Mapping) -> Result<Plan, Refusal> {
    let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
    move_records(&mut draft, mapping);

    let new_cwds = new_cwds(snapshot, mapping);
    let old_keys: HashSet<_> = new_cwds
        .keys()
        .chain(&mapping.old)
        .map(|cwd| names::project_key(cwd))
        .collect();
    let new_cwd = |cwd: &str| new_cwds.get(cwd).cloned();
    let filer = Filer::new(snapshot);
    refuse_sessions_behind_links(&draft, &filer, &old_keys)?;
    for (id, folders) in &filer.by_session {
        let logs = || {
            folders
                .iter()
                .flat_map(|folder| folder.logs.iter().map(move |log| (*folder, log)))
        };
        let is_behind = |(_, log): (&Folder, &Log)| {
            !log.is_at_home()
                || log
                    .header()
                    .and_then(|header| new_cwd(header.cwd()?))
                    .is_some()
        };
        let is_half_done = folders.iter().any(|folder| has_arrived(folder, mapping))
            && (folders.len() > 1 || logs().any(is_behind));
        let moves = is_half_done || folders.iter().any(|folder| is_moving(folder, &new_cwds));
        // A log that does not tell its cwd is known only by the key that it lies under.
        let is_concerned = |folder: &Folder| {
            moves || (folder.header().is_none() && old_keys.contains(&*folder.project))
        };
        if let Some((folder, log, reason)) = logs()
            .filter(|(folder, _)| is_concerned(folder))
            .find_map(|(folder, log)| Some((folder, log, why_fixed(log)?)))
        {
            return Err(Refusal::CannotMove(
                reason,
                draft.at(&folder.place_of(log)).session(id),
            ));
        }
        if moves
            && filer.file(
                &mut draft,
                id,
                folders,
                Wish {
                    new_cwd: &new_cwd,
                    favourite: None,
                },
            ) == Filed::PlaceTaken
        {
            return Err(Refusal::PlaceTaken(About::new().session(id)));
        }
    }
    let after = draft.after_moves();
    let sessions = Sessions::of(&after, context.release);
    rows::follow(&mut draft, &sessions, &|path| mapping.follow(path));
    invariants::mend_owners(&mut draft, &sessions);
    if !draft.change.moves.is_empty() {
        retitle(&mut draft, mapping);
    }
    if draft.steps.is_empty() {
        draft.remark(Remark::NothingUnder, About::new().path(&mapping.old[0]));
    } else if paths::is_foreign(&mapping.old[0]) {
        draft.remark(Remark::SyncedHome, About::new());
    }
    draft.finish()
}

/// Nothing is written through a link, so such a session would be left with the old cwd.
fn refuse_sessions_behind_links(
    draft: &Draft,
    filer: &Filer,
    old_keys: &HashSet<String>,
) -> Result<(), Refusal> {
    let Snapshot { tree, layout, .. } = draft.snapshot;
    let is_under_old_key = |link: &&Link| {
        link.path
            .split('/')
            .next()
            .is_some_and(|key| old_keys.contains(key))
    };
    let hides_a_session = |link: &&Link| {
        link.folders
            .iter()
            .any(|name| !filer.by_session.contains_key(&*names::id_of_folder(name)))
    };
    tree.links
        .iter()
        .filter(is_under_old_key)
        .find(hides_a_session)
        .map_or(Ok(()), |link| {
            Err(Refusal::CannotMove(
                Reason::BehindLink,
                About::new().file(layout.sessions.join(&link.path)),
            ))
        })
}

/// A record whose path was changed by hand may still be called after the old folder.
fn retitle(draft: &mut Draft, mapping: &Mapping) {
    let (old, new) = (
        draft.default_title(&mapping.old[0]),
        draft.default_title(&mapping.new),
    );
    let was_there = |id: &String| {
        draft
            .snapshot
            .registry
            .content
            .as_ref()
            .is_some_and(|before| before.workspaces[id].path == mapping.new)
    };
    let stale = draft.registry.workspaces.iter().find(|(id, record)| {
        record.path == mapping.new && record.title == old && old != new && was_there(id)
    });
    if let Some(id) = stale.map(|(id, _)| id.clone()) {
        draft.touch(&id).title = new.into();
        draft.step(
            Action::RenameWorkspace(old.into()),
            About::new().workspace(&id),
        );
    }
}

/// Why a log's header cannot be rewritten.
pub(super) fn why_fixed(log: &Log) -> Option<Reason> {
    match log.head {
        _ if log.format().max(log.name.generation) > NEWEST.log_format => Some(Reason::LogTooNew),
        Head::Unreadable(_) | Head::Oversized => Some(Reason::LogUnreadable),
        _ => log.is_link.then_some(Reason::BehindLink),
    }
}

fn move_records(draft: &mut Draft, mapping: &Mapping) {
    let default_titles = invariants::default_titles(draft);
    let Registry { workspaces, .. } = &draft.registry;
    let moving: Vec<_> = workspaces
        .iter()
        .filter_map(|(id, record)| Some((id.clone(), mapping.follow(&record.path)?)))
        .collect();
    for (id, path) in &moving {
        let path = draft.snapshot.paths.canonical(path);

        let title = default_titles
            .contains(id)
            .then(|| draft.default_title(path).to_owned());
        draft.set_path(id, path);
        let record = draft.touch(id);
        title.into_iter().for_each(|title| record.title = title);
    }
    invariants::merge_by_path(
        draft,
        &default_titles,
        &moving.into_iter().map(|(id, _)| id).collect(),
    );
}
