//! Knows the folders of every session and which places are free, and files one session at a time.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use mend_home::layout::{Place, Root};
use mend_home::log::{Placement, names};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use super::session_move::SessionMove;
use crate::collections::{OrderedMap, group_by};
use crate::mend::aside;
use crate::mend::copies::{Choice, Preference, competing_spares};
use crate::plan::{AsideReason, Draft};

pub struct Filer<'a> {
    snapshot: &'a Snapshot,
    /// Folders of the root, by session. Those that were hidden by hand are no part of their session.
    pub by_session: OrderedMap<SessionId, Vec<&'a Folder>>,
    /// Those that earlier changes have set aside.
    set_aside: OrderedMap<SessionId, Vec<&'a Folder>>,
    /// Folders that this plan sets aside.
    vacated: HashSet<Place>,
    /// The path of the workspace that lists each session.
    workspace_paths: OnceCell<HashMap<&'a SessionId, &'a str>>,
}

#[derive(Debug, PartialEq)]
pub enum Filed {
    /// With the root of the copy that stays, and the roots of all whose content it has.
    Done {
        from: Root,
        covers: Vec<Root>,
    },
    NoUsableLog,
    /// Something that was not handed in stands at its place. Nothing is planned.
    PlaceTaken,
}

impl<'a> Filer<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let folders = snapshot.tree.folders.iter();
        let live = folders.filter(|folder| folder.logs.is_empty() || !folder.is_hidden_by_hand());
        Self {
            snapshot,
            by_session: group_by(live.map(|folder| (folder.session_id(), folder))),
            set_aside: group_by(
                snapshot
                    .set_aside
                    .folders
                    .iter()
                    .map(|folder| (folder.session_id(), folder)),
            ),
            vacated: HashSet::default(),
            workspace_paths: OnceCell::new(),
        }
    }

    pub fn folders_of(&self, id: &str) -> Vec<&'a Folder> {
        self.by_session.get(id).cloned().unwrap_or_default()
    }

    pub fn set_aside_copies(&self, id: &str) -> &[&'a Folder] {
        self.set_aside.get(id).map_or(&[], Vec::as_slice)
    }

    /// Its place is then free for a session that is filed later.
    pub fn set_aside(&mut self, draft: &mut Draft, folder: &Folder, reason: AsideReason) {
        self.vacated.insert(folder.place());
        aside::set_folder_aside(draft, folder, reason);
    }

    /// Makes one session of `folders` and the spare copies in them, and sets aside the logs that it does not keep.
    pub fn file(
        &self,
        draft: &mut Draft,
        id: &SessionId,
        folders: &[&'a Folder],
        preference: Preference,
    ) -> Filed {
        let folders = &[
            folders,
            &competing_spares(folders, id, self.snapshot, draft.context.release),
        ]
        .concat();
        let Some(mut choice) = Choice::among(
            folders,
            id,
            self.snapshot,
            draft.context.release,
            preference,
            self.workspace_path(id),
        ) else {
            for folder in folders {
                aside::clear_unusable(draft, folder);
            }
            return Filed::NoUsableLog;
        };
        if !draft.context.release.knows_generations() {
            choice.keep_longest_of_format_0();
        }
        let Some(destination) = self.destination(&choice, folders) else {
            return Filed::PlaceTaken;
        };
        SessionMove::new(&choice, folders, destination).plan(
            draft,
            preference.new_cwd,
            self.set_aside_copies(id),
        );

        let from = choice.winner.folder.root;
        let covered = choice.covered.iter().map(|copy| copy.folder.root);
        Filed::Done {
            from,
            covers: covered.chain([from]).collect(),
        }
    }

    fn workspace_path(&self, id: &SessionId) -> Option<&'a str> {
        let paths = self
            .workspace_paths
            .get_or_init(|| workspace_paths(self.snapshot));
        paths.get(id).copied()
    }

    /// The session's place, unless a link stands on the way or a folder that is not among `folders` is there.
    fn destination(&self, choice: &Choice, folders: &[&Folder]) -> Option<Place> {
        let (winner, cwd) = (&choice.winner, choice.cwd.as_deref());
        // On a disk that ignores case, its place may be another spelling of where it lies.
        let is_aliased =
            winner.logs[0].placement == Placement::Aliased && winner.folder.root == Root::Sessions;
        if is_aliased && cwd == winner.header.cwd() {
            return Some(winner.folder.place());
        }

        let project = cwd.map_or(names::NO_CWD.into(), names::project_key);
        let place =
            Place::new(Root::Sessions, &project).join(&names::folder_name(&winner.header.id));
        let tree = &self.snapshot.tree;
        if tree
            .links
            .iter()
            .any(|link| link.path == project || link.path == place.path)
        {
            return None;
        }
        let is_handed_in = folders.iter().any(|folder| folder.place() == place);
        let is_free =
            is_handed_in || self.vacated.contains(&place) || tree.folder_at(&place).is_none();
        is_free.then_some(place)
    }
}

fn workspace_paths(snapshot: &Snapshot) -> HashMap<&SessionId, &str> {
    let mut paths = HashMap::default();
    if let Some(registry) = snapshot.registry.best() {
        for record in registry.workspaces.values() {
            paths.extend(record.sessions.iter().map(|id| (id, record.path.as_str())));
        }
    }
    paths
}
