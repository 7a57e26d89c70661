//! Files a session: one folder, in the place that its header names, with every log as dsh wants it.
//!
//! `repair`, `relocate`, `merge` and `session restore` all end here. They differ in which folders
//! they hand in, and in the cwd that they wish for.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::change::{Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Head, Log, Placement, Reading, names};
use mend_home::release::NEWEST;
use mend_home::tree::Folder;

use super::aside::{self, set_aside};
use super::copies::{Copy, proper_name, winner};
use crate::plan::{Action, AsideReason, Draft, Remark};
use crate::{About, OrderedMap, group_by};

/// Gives the cwd that a session should have in place of the one that it has.
pub type NewCwd<'a> = &'a dyn Fn(&str) -> Option<String>;

pub struct Filer<'a> {
    snapshot: &'a Snapshot,
    /// Folders of the root, by session. Those that someone put aside are no part of their session.
    pub by_session: OrderedMap<Cow<'a, str>, Vec<&'a Folder>>,
    occupied: HashSet<String>,
    /// The path of the workspace that lists each session.
    seats: LazyCell<HashMap<&'a str, &'a str>, Box<dyn FnOnce() -> HashMap<&'a str, &'a str> + 'a>>,
}

#[derive(Debug, PartialEq)]
pub enum Filed {
    /// With the root that the copy that stays came from, and those of the copies that it covers.
    Done {
        from: Root,
        covers: Vec<Root>,
    },
    NoUsableLog,
    /// Something that was not handed in stands at its place. Nothing is planned.
    PlaceTaken,
}

#[derive(Clone, Copy)]
pub struct Wish<'w> {
    pub new_cwd: NewCwd<'w>,
    /// The copy that stays, unless another holds more of the same conversation.
    pub favourite: Option<&'w Folder>,
}

impl Default for Wish<'_> {
    fn default() -> Self {
        Self { new_cwd: &|_| None, favourite: None }
    }
}

/// The logs that the session keeps, by format.
type Chosen<'a> = BTreeMap<u64, (&'a Folder, &'a Log)>;

impl<'a> Filer<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let (tree, file) = (&snapshot.tree, &snapshot.registry);
        let own = tree.folders.iter().filter(|folder| folder.logs.is_empty() || !folder.is_put_aside());
        let places = tree
            .folders
            .iter()
            .map(|folder| folder.place().path)
            .chain(tree.links.iter().map(|link| link.path.clone()));
        let seats = || {
            let records =
                file.content.iter().chain(&file.salvage).flat_map(|registry| registry.workspaces.values());
            records
                .flat_map(|record| record.sessions.iter().map(|id| (id.as_str(), record.path.as_str())))
                .collect()
        };
        let by_session = group_by(own.map(|folder| (folder.session_id(), folder)));
        Self { snapshot, by_session, occupied: places.collect(), seats: LazyCell::new(Box::new(seats)) }
    }

    pub fn folders_of(&self, id: &str) -> Vec<&'a Folder> {
        self.by_session.get(id).cloned().unwrap_or_default()
    }

    pub fn set_aside(&mut self, draft: &mut Draft, folder: &Folder, reason: AsideReason) {
        self.occupied.remove(&folder.place().path);
        set_aside(draft, folder, None, reason);
    }

    pub fn file(&self, draft: &mut Draft, id: &str, folders: &[&'a Folder], wish: Wish) -> Filed {
        let cwd_of = |copy: &Copy| {
            let cwd = copy.header.cwd()?;
            // A merge maps the other home's paths, and leaves ours.
            let is_mapped = copy.folder.root.is_other_home() || self.snapshot.layout.other.is_none();
            Some((wish.new_cwd)(cwd).filter(|_| is_mapped).unwrap_or(cwd.into()))
        };
        let cwd_rank = |copy: &Copy| {
            let (paths, cwd) = (&self.snapshot.paths, cwd_of(copy).unwrap_or_default());
            (
                paths.directory(&cwd).is_some(),
                self.seats.get(id).is_some_and(|path| paths.canonical(path) == paths.canonical(&cwd)),
            )
        };
        let mut copies: Vec<_> =
            folders.iter().flat_map(|folder| Copy::all_in(folder, id, self.snapshot)).collect();
        if copies.len() > 1 {
            let is_in_place = |wanted: &Folder| {
                copies.iter().filter(|copy| std::ptr::eq(wanted, copy.folder)).all(|wanted| {
                    copies.iter().any(|copy| copy.folder.root == Root::Sessions && copy.covers(wanted))
                })
            };
            let favourite = wish.favourite.filter(|wanted| !is_in_place(wanted));
            let is_favourite =
                |copy: &Copy| favourite.is_some_and(|folder| std::ptr::eq(folder, copy.folder));
            copies.sort_by_cached_key(|copy| {
                std::cmp::Reverse((is_favourite(copy), copy.standing(), cwd_rank(copy), copy.length()))
            });
        }
        let Some(winner) = winner(&copies) else {
            folders.iter().for_each(|folder| self.clear(draft, folder, &Chosen::new(), &[], false));
            return Filed::NoUsableLog;
        };
        let covered: Vec<_> =
            copies.iter().filter(|copy| std::ptr::eq(*copy, winner) || winner.covers(copy)).collect();
        let is_rewritable = |copy: &&&Copy| {
            copy.header.cwd.is_some() == winner.header.cwd.is_some() && winner.format() <= NEWEST.log_format
        };
        let cwd = match &covered[..] {
            [_] => cwd_of(winner),
            several => cwd_of(
                several
                    .iter()
                    .filter(is_rewritable)
                    .rev()
                    .max_by_key(|copy| cwd_rank(copy))
                    .unwrap_or(&winner),
            ),
        };
        let project = cwd.as_deref().map_or(names::NO_CWD.into(), names::project_key);
        let mut home = Place::new(Root::Sessions, &*project).join(&names::folder_name(id));
        if winner.logs[0].placement == Placement::Aliased
            && winner.folder.root == Root::Sessions
            && cwd.as_deref() == winner.header.cwd()
        {
            home = winner.folder.place();
        } else if self.occupied.contains(&project)
            || (self.occupied.contains(&home.path) && !folders.iter().any(|folder| folder.place() == home))
        {
            return Filed::PlaceTaken;
        }

        let mut chosen = Chosen::new();
        for copy in [&winner].into_iter().chain(&covered) {
            copy.logs.iter().for_each(|log| _ = chosen.entry(log.format()).or_insert((copy.folder, log)));
        }
        let shell = [&winner.folder].into_iter().chain(folders).copied().find(|folder| {
            !folder.is_flat_file && (std::ptr::eq(*folder, winner.folder) || folder.place() == home)
        });
        let first_move = draft.change.moves.len();
        let rewrites_all = cwd.as_deref() != winner.header.cwd()
            || cwd.as_deref().is_some_and(|cwd| {
                winner.logs.iter().any(|log| {
                    log.header().and_then(|header| (wish.new_cwd)(header.cwd()?)).as_deref() == Some(cwd)
                })
            });
        let changed_cwd = self.move_logs(draft, &chosen, shell, &home, cwd.as_deref(), rewrites_all);
        for folder in folders {
            let is_shell = shell.is_some_and(|shell| std::ptr::eq(shell, *folder));
            self.clear(
                draft,
                folder,
                &chosen,
                &copies.iter().map(|copy| (copy, winner.covers(copy))).collect::<Vec<_>>(),
                is_shell,
            );
            if !is_shell
                && folder.place() == home
                && !draft.change.moves[first_move..].iter().any(|step| step.from == home)
            {
                draft.push_move(Move::new(home.clone(), aside::place_in(draft, Root::Kept, &home)));
            }
        }
        let touches =
            |step: &Move| [&step.from, &step.to].iter().any(|place| place.parent().as_ref() == Some(&home));
        let is_touched = draft.change.moves[first_move..].iter().any(touches);
        if let Some(shell) = shell.filter(|shell| shell.place() != home || is_touched) {
            draft.push_move(Move::new(shell.place(), home.clone()));
        }

        let about = About { path: cwd, ..draft.at(&winner.folder.place()).session(id) };
        match winner.folder.root {
            Root::OtherSessions => draft.step(Action::CopySession, about),
            Root::SetAside => draft.step(Action::RestoreSession, about),
            _ if changed_cwd => draft.step(Action::ChangeCwd, about),
            _ if winner.folder.place() != home => draft.step(Action::FileSession, about),
            _ => {}
        }
        let is_newer_and_broken = |log: &Log| {
            log.name.generation > winner.format() && log.usable_header().is_none() && !rides_along(log, draft)
        };
        if winner.folder.logs.iter().any(is_newer_and_broken) {
            draft.remark(Remark::OlderGenerationShows, About::new().session(id));
        }
        Filed::Done {
            from: winner.folder.root,
            covers: covered.iter().map(|copy| copy.folder.root).collect(),
        }
    }

    /// Returns whether any header gets another cwd.
    fn move_logs(
        &self,
        draft: &mut Draft,
        chosen: &Chosen,
        shell: Option<&Folder>,
        home: &Place,
        cwd: Option<&str>,
        rewrites_all: bool,
    ) -> bool {
        let to = self.snapshot.layout.compression;
        let mut changed_cwd = false;
        for (rank, (folder, log)) in chosen.values().rev().enumerate() {
            let (from, name) = (log.name.compression, proper_name(log, to));
            let is_inside = shell.is_some_and(|shell| std::ptr::eq(shell, *folder));
            // An older generation may keep another cwd, unless this release reads it.
            let must_agree =
                rank == 0 || rewrites_all || !is_inside || !draft.context.release.knows_generations();
            let old_cwd = log.header().and_then(|header| header.cwd());
            let cwd =
                cwd.filter(|cwd| must_agree && old_cwd.is_some_and(|old| old != *cwd)).map(String::from);
            changed_cwd |= cwd.is_some() && (is_inside || rank == 0);
            let action = match log.head {
                _ if from != to => Some(Action::ConvertLog),
                Head::Joined(_) => Some(Action::ReframeLog),
                _ if !is_inside && rank > 0 => Some(Action::ReuniteLog),
                _ => (name != log.name).then_some(Action::RenameLog),
            };
            let rewrite = match action {
                Some(Action::ConvertLog | Action::ReframeLog) => Some(Rewrite::Reframe { from, to, cwd }),
                _ => cwd.map(|cwd| Rewrite::Cwd(to, cwd)),
            };
            if rewrite.is_some() || !is_inside || name != log.name {
                draft.push_move(Move {
                    from: folder.place_of(log),
                    to: home.join(&name.to_string()),
                    rewrite,
                });
            }
            let about = draft.at(&folder.place_of(log)).session(&folder.session_id());
            draft.steps.extend(action.map(|action| (action, about)));
        }
        changed_cwd
    }

    /// Sets aside the logs of `folder` that the session does not keep. `copies` tells of each copy
    /// whether the one that stays covers it.
    fn clear(
        &self,
        draft: &mut Draft,
        folder: &Folder,
        chosen: &Chosen,
        copies: &[(&Copy, bool)],
        is_shell: bool,
    ) {
        let is_chosen = |log: &Log| chosen.values().any(|(_, kept)| std::ptr::eq(*kept, log));
        let reason = |log: &Log| match copies
            .iter()
            .find(|(copy, _)| copy.logs.iter().any(|own| std::ptr::eq(*own, log)))
        {
            Some((_, true)) => AsideReason::Duplicate,
            Some((_, false)) => AsideReason::Diverged,
            None => aside::flaw(log),
        };
        let stays =
            |log: &Log| !folder.is_flat_file && (is_shell || chosen.is_empty()) && rides_along(log, draft);
        let (staying, leaving): (Vec<_>, Vec<_>) =
            folder.logs.iter().filter(|log| !is_chosen(log)).partition(|log| stays(log));
        let Some(first) = leaving.first() else { return };
        if is_shell || !staying.is_empty() {
            return leaving.iter().for_each(|log| set_aside(draft, folder, Some(log), reason(log)));
        }
        // Of the other home, only a conversation that we would otherwise not have is worth a copy.
        let is_news = |log: &&&Log| reason(log) == AsideReason::Diverged && !self.is_set_aside(folder, log);
        match folder.root {
            Root::SetAside => {}
            Root::OtherSessions if !leaving.iter().any(|log| is_news(&log)) => {}
            _ => set_aside(draft, folder, None, reason(first)),
        }
    }

    fn is_set_aside(&self, folder: &Folder, log: &Log) -> bool {
        let (id, bodies) = (folder.session_id(), &self.snapshot.details.bodies);
        let Some(body) = bodies.get(&folder.place_of(log)) else { return false };
        let aside = self.snapshot.set_aside.folders.iter().filter(|other| other.session_id() == id);
        let mut logs =
            aside.flat_map(|other| other.logs.iter().filter_map(|log| bodies.get(&other.place_of(log))));
        logs.any(|other| other.lines.starts_with(&body.lines))
    }
}

/// A log that we cannot judge and that does not stop dsh goes wherever its folder goes.
fn rides_along(log: &Log, draft: &Draft) -> bool {
    let is_passed_over = !draft.context.release.knows_generations()
        || matches!(log.reading(draft.context.release), Reading::Skipped(_));
    let is_beyond_us =
        log.name.generation > NEWEST.log_format && is_passed_over && log.usable_header().is_none();
    log.name.compression == draft.snapshot.layout.compression
        && (is_beyond_us || matches!(log.head, Head::Oversized | Head::Unreadable(_)))
}
