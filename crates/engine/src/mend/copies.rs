//! Chooses between the copies of one session: which body stays, and under which cwd.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::ptr;

use mend_home::Snapshot;
use mend_home::layout::Root;
use mend_home::log::{Body, Compression, Defect, Header, Log, LogName, Reading};
use mend_home::release::NEWEST;
use mend_home::tree::Folder;

use crate::plan::AsideReason;

/// Gives the cwd that a session should have in place of the one that it has.
pub type NewCwd<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Copy)]
pub struct Wish<'w> {
    pub new_cwd: NewCwd<'w>,
    /// The copy that stays, unless another holds all of it.
    pub favourite: Option<&'w Folder>,
}

impl Default for Wish<'_> {
    fn default() -> Self {
        Self {
            new_cwd: &|_| None,
            favourite: None,
        }
    }
}

/// The logs that dsh would take for one session's generations, or a log that stands apart from them.
pub struct Copy<'a> {
    pub folder: &'a Folder,
    /// Newest first, and never empty.
    pub logs: Vec<&'a Log>,
    pub header: &'a Header,
    body: Option<&'a Body>,
    is_at_supported_place: bool,
}

pub fn proper_name(log: &Log, compression: Compression) -> LogName {
    LogName {
        generation: log.format(),
        compression,
    }
}

impl<'a> Copy<'a> {
    /// A log of the wrong name or kind competes with its neighbours as a copy of its own.
    fn all_in(
        folder: &'a Folder,
        id: &str,
        snapshot: &'a Snapshot,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let compression = snapshot.layout.compression;
        let body = |log: &Log| snapshot.details.bodies.get(&folder.place_of(log));
        let converts = |log: &Log| {
            log.name.compression == compression || body(log).is_none_or(|body| body.is_intact)
        };
        let usable = folder.logs.iter().filter(|log| {
            log.usable_header().is_some_and(|header| header.id == id) && converts(log)
        });
        let is_regular =
            move |log: &Log| !folder.is_flat_file && log.name == proper_name(log, compression);
        let (regular, strays): (Vec<_>, Vec<_>) = usable.partition(|log| is_regular(log));
        [regular]
            .into_iter()
            .chain(strays.into_iter().map(|log| vec![log]))
            .filter_map(move |logs| {
                let newest = *logs.first()?;
                let is_at_supported_place = is_regular(newest) && newest.is_at_home();
                Some(Self {
                    folder,
                    header: newest.header()?,
                    body: body(newest),
                    is_at_supported_place,
                    logs,
                })
            })
    }

    pub fn format(&self) -> u64 {
        self.logs[0].format()
    }

    fn is_too_new(&self) -> bool {
        matches!(
            self.logs[0].reading(NEWEST),
            Reading::Skipped(Defect::TooNew | Defect::Unknown)
        ) || self.format() > NEWEST.log_format
    }

    /// Its claim to be the one that stays, before the bodies are compared.
    fn standing(&self) -> (bool, bool, bool) {
        (
            self.folder.root == Root::Sessions,
            self.body.is_none_or(|body| body.is_intact),
            self.is_at_supported_place,
        )
    }

    /// Whether dsh, reading this copy's newest log alone, shows everything that `other` holds.
    fn covers(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (self.body, other.body) else {
            return ptr::eq(self, other);
        };
        let is_as_readable =
            (own.is_intact || !theirs.is_intact) && (!self.is_too_new() || other.is_too_new());
        let holds_all = match self.format().cmp(&other.format()) {
            Ordering::Equal => own.lines.starts_with(&theirs.lines),
            Ordering::Greater => own.turn_times.starts_with(&theirs.turn_times),
            Ordering::Less => false,
        };
        self.header.created_at == other.header.created_at && is_as_readable && holds_all
    }

    /// A merge maps the other home's paths, and leaves ours.
    fn wished_cwd(&self, wish: Wish, snapshot: &Snapshot) -> Option<String> {
        let is_mapped = self.folder.root.is_other_home() || snapshot.layout.other.is_none();
        self.header.cwd().map(|cwd| {
            (wish.new_cwd)(cwd)
                .filter(|_| is_mapped)
                .unwrap_or(cwd.into())
        })
    }
}

pub struct Choice<'a> {
    pub winner: Copy<'a>,
    /// The other copies of which the winner holds everything.
    pub covered: Vec<Copy<'a>>,
    diverged: Vec<Copy<'a>>,
    pub cwd: Option<String>,
}

impl<'a> Choice<'a> {
    /// `seat` gives the path of the workspace that lists the session. `None` where no log is usable.
    pub fn among(
        folders: &[&'a Folder],
        id: &str,
        snapshot: &'a Snapshot,
        wish: Wish,
        seat: impl Fn() -> Option<&'a str>,
    ) -> Option<Self> {
        // A cwd that exists on disk, else the one in the registry.
        let cwd_rank = |copy: &Copy| {
            let (paths, cwd) = (
                &snapshot.paths,
                copy.wished_cwd(wish, snapshot).unwrap_or_default(),
            );
            (
                paths.directory(&cwd).is_some(),
                seat().is_some_and(|path| paths.canonical(path) == paths.canonical(&cwd)),
            )
        };
        let mut copies: Vec<_> = folders
            .iter()
            .flat_map(|folder| Copy::all_in(folder, id, snapshot))
            .collect();
        let is_wished = |copy: &Copy| {
            wish.favourite
                .is_some_and(|folder| ptr::eq(folder, copy.folder))
        };
        let is_in_place = |copy: &Copy| {
            copies
                .iter()
                .any(|own| own.folder.root == Root::Sessions && own.covers(copy))
        };
        let has_favourite = copies
            .iter()
            .any(|copy| is_wished(copy) && !is_in_place(copy));
        copies.sort_by_cached_key(|copy| {
            let length = (copy.format(), copy.body.map(|body| body.lines.len()));
            Reverse((
                has_favourite && is_wished(copy),
                copy.standing(),
                cwd_rank(copy),
                length,
            ))
        });
        // A copy of lesser standing takes over only by holding more.
        let extends = |rival: usize, best: usize| {
            copies[rival].covers(&copies[best]) && !copies[best].covers(&copies[rival])
        };
        let best = (0..copies.len())
            .reduce(|best, rival| if extends(rival, best) { rival } else { best })?;

        let winner = &copies[best];
        let can_lend_cwd = |copy: &&Copy| {
            winner.covers(copy)
                && copy.header.cwd.is_some() == winner.header.cwd.is_some()
                && !winner.is_too_new()
        };
        let rivals = copies
            .iter()
            .filter(|_| copies.len() > 1)
            .filter(can_lend_cwd);
        let cwd = rivals
            .rev()
            .max_by_key(|copy| cwd_rank(copy))
            .unwrap_or(winner)
            .wished_cwd(wish, snapshot);
        let winner = copies.remove(best);
        let (covered, diverged) = copies.into_iter().partition(|copy| winner.covers(copy));
        Some(Self {
            winner,
            covered,
            diverged,
            cwd,
        })
    }

    /// The logs that the session keeps, newest first: the winner's, and generations that only a covered copy has.
    pub fn kept(&self) -> Vec<(&'a Folder, &'a Log)> {
        let mut by_format = BTreeMap::new();
        for copy in [&self.winner].into_iter().chain(&self.covered) {
            copy.logs.iter().for_each(|log| {
                _ = by_format
                    .entry(Reverse(log.format()))
                    .or_insert((copy.folder, *log))
            });
        }
        by_format.into_values().collect()
    }

    /// Why a usable log is not kept.
    pub fn why_not(&self, log: &Log) -> Option<AsideReason> {
        let is_among = |copies: &[Copy]| {
            copies
                .iter()
                .flat_map(|copy| &copy.logs)
                .any(|own| ptr::eq(*own, log))
        };
        is_among(&self.covered)
            .then_some(AsideReason::Duplicate)
            .or(is_among(&self.diverged).then_some(AsideReason::Diverged))
    }
}
