//! Files a session: one folder, in the place that its header names, with every log as dsh wants it.
//!
//! `repair`, `relocate`, `merge` and `session restore` all end here. They differ in which folders
//! they hand in, and in what they wish for.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ptr;

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::change::{Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Head, Header, Log, Placement, names};
use mend_home::tree::Folder;

use super::aside::{self, rides_along};
use super::copies::{Choice, Wish, proper_name};
use crate::plan::{Action, AsideReason, Draft, Remark};
use crate::{About, OrderedMap, group_by};

pub struct Filer<'a> {
    snapshot: &'a Snapshot,
    /// Folders of the root, by session. Those that someone put aside are no part of their session.
    pub by_session: OrderedMap<Cow<'a, str>, Vec<&'a Folder>>,
    /// Folders that this plan sets aside.
    vacated: HashSet<Place>,
    /// The path of the workspace that lists each session.
    seats: OnceCell<HashMap<&'a str, &'a str>>,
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
        let own = snapshot
            .tree
            .folders
            .iter()
            .filter(|folder| folder.logs.is_empty() || !folder.is_put_aside());
        let by_session = group_by(own.map(|folder| (folder.session_id(), folder)));
        Self {
            snapshot,
            by_session,
            vacated: HashSet::default(),
            seats: OnceCell::new(),
        }
    }

    pub fn folders_of(&self, id: &str) -> Vec<&'a Folder> {
        self.by_session.get(id).cloned().unwrap_or_default()
    }

    pub fn set_aside(&mut self, draft: &mut Draft, folder: &Folder, reason: AsideReason) {
        self.vacated.insert(folder.place());
        aside::set_aside(draft, folder, None, reason);
    }

    pub fn file(&self, draft: &mut Draft, id: &str, folders: &[&'a Folder], wish: Wish) -> Filed {
        let Some(choice) = Choice::among(folders, id, self.snapshot, wish, || self.seat(id)) else {
            folders
                .iter()
                .for_each(|folder| aside::clear(draft, folder, None, false));
            return Filed::NoUsableLog;
        };
        let Some(home) = self.home(&choice, id, folders) else {
            return Filed::PlaceTaken;
        };
        let winner = choice.winner.folder;
        let at_home = folders
            .iter()
            .copied()
            .find(|folder| folder.place() == home);
        // The folder that goes home takes along the files that we do not know.
        let carrier = Some(winner)
            .filter(|folder| !folder.is_flat_file)
            .or(at_home);
        let is_carrier = |folder: &Folder| carrier.is_some_and(|carrier| ptr::eq(carrier, folder));

        let first_move = draft.change.moves.len();
        let changes_cwd = move_logs(draft, &choice, wish, &home, is_carrier);
        folders
            .iter()
            .for_each(|folder| aside::clear(draft, folder, Some(&choice), is_carrier(folder)));
        let moves = &draft.change.moves[first_move..];
        let is_in_the_way = at_home.is_some_and(|folder| !is_carrier(folder))
            && !moves.iter().any(|step| step.from == home);
        // A folder whose logs change goes through the stage even if it ends where it was.
        let is_reworked = moves
            .iter()
            .flat_map(|step| [&step.from, &step.to])
            .any(|place| place.parent().as_ref() == Some(&home));
        if is_in_the_way {
            draft.push_move(Move::new(
                home.clone(),
                aside::place_in(draft, Root::Kept, &home),
            ));
        }
        if let Some(carrier) = carrier.filter(|carrier| is_reworked || carrier.place() != home) {
            draft.push_move(Move::new(carrier.place(), home.clone()));
        }

        let action = match winner.root {
            Root::OtherSessions => Some(Action::CopySession),
            Root::SetAside => Some(Action::RestoreSession),
            _ if changes_cwd => Some(Action::ChangeCwd),
            _ => (winner.place() != home).then_some(Action::FileSession),
        };
        let about = About {
            path: choice.cwd.clone(),
            ..draft.at(&winner.place()).session(id)
        };
        draft.steps.extend(action.map(|action| (action, about)));
        let is_lost = |log: &Log| log.usable_header().is_none() && !rides_along(log, draft);
        if winner
            .logs
            .iter()
            .any(|log| log.name.generation > choice.winner.format() && is_lost(log))
        {
            draft.remark(Remark::OlderGenerationShows, About::new().session(id));
        }
        Filed::Done {
            from: winner.root,
            covers: choice
                .covered
                .iter()
                .map(|copy| copy.folder.root)
                .chain([winner.root])
                .collect(),
        }
    }

    fn seat(&self, id: &str) -> Option<&'a str> {
        let seats = self.seats.get_or_init(|| {
            let records = self
                .snapshot
                .registry
                .best()
                .into_iter()
                .flat_map(|registry| registry.workspaces.values());
            records
                .flat_map(|record| {
                    record
                        .sessions
                        .iter()
                        .map(|id| (id.as_str(), record.path.as_str()))
                })
                .collect()
        });
        seats.get(id).copied()
    }

    /// The session's place, unless a link stands on the way or a folder that is not among `folders` is there.
    fn home(
        &self,
        Choice { winner, cwd, .. }: &Choice,
        id: &str,
        folders: &[&Folder],
    ) -> Option<Place> {
        if winner.logs[0].placement == Placement::Aliased
            && winner.folder.root == Root::Sessions
            && cwd.as_deref() == winner.header.cwd()
        {
            return Some(winner.folder.place());
        }
        let project = cwd
            .as_deref()
            .map_or(names::NO_CWD.into(), names::project_key);
        let (tree, home) = (
            &self.snapshot.tree,
            Place::new(Root::Sessions, &project).join(&names::folder_name(id)),
        );
        let is_linked = tree
            .links
            .iter()
            .any(|link| link.path == project || link.path == home.path);
        let is_leaving =
            self.vacated.contains(&home) || folders.iter().any(|folder| folder.place() == home);
        (!is_linked && (is_leaving || !tree.has_folder(&home))).then_some(home)
    }
}

/// Gives each kept log its name, its framing and its cwd. Returns whether the session's own cwd changes.
fn move_logs(
    draft: &mut Draft,
    choice: &Choice,
    wish: Wish,
    home: &Place,
    is_carrier: impl Fn(&Folder) -> bool,
) -> bool {
    let (to, cwd) = (draft.snapshot.layout.compression, choice.cwd.as_deref());
    let old_cwd = |log: &Log| log.header().and_then(Header::cwd).map(String::from);
    let is_sent_here = |log: &&Log| {
        old_cwd(log)
            .and_then(|old| (wish.new_cwd)(&old))
            .is_some_and(|new| Some(&*new) == cwd)
    };
    // An older generation may keep another cwd, unless the session moves or this release reads it.
    let all_must_agree = cwd != choice.winner.header.cwd()
        || choice.winner.logs.iter().any(is_sent_here)
        || !draft.context.release.knows_generations();
    let mut changes_cwd = false;
    for (age, (folder, log)) in choice.kept().into_iter().enumerate() {
        let (from, name, is_reunited) = (
            log.name.compression,
            proper_name(log, to),
            age > 0 && !is_carrier(folder),
        );
        let must_agree = all_must_agree || age == 0 || is_reunited;
        let cwd = cwd
            .filter(|cwd| must_agree && old_cwd(log).is_some_and(|old| old != *cwd))
            .map(String::from);
        changes_cwd |= cwd.is_some() && !is_reunited;
        let (action, rewrite) = match log.head {
            _ if from != to => (
                Some(Action::ConvertLog),
                Some(Rewrite::Reframe { from, to, cwd }),
            ),
            Head::Joined(_) => (
                Some(Action::ReframeLog),
                Some(Rewrite::Reframe { from, to, cwd }),
            ),
            _ if is_reunited => (
                Some(Action::ReuniteLog),
                cwd.map(|cwd| Rewrite::Cwd(to, cwd)),
            ),
            _ => (
                (name != log.name).then_some(Action::RenameLog),
                cwd.map(|cwd| Rewrite::Cwd(to, cwd)),
            ),
        };
        if action.is_some() || rewrite.is_some() || !is_carrier(folder) {
            draft.push_move(Move {
                from: folder.place_of(log),
                to: home.join(&name.to_string()),
                rewrite,
            });
        }
        let about = draft
            .at(&folder.place_of(log))
            .session(&choice.winner.header.id);
        draft.steps.extend(action.map(|action| (action, about)));
    }
    changes_cwd
}
