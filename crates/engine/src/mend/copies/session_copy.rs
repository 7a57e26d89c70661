//! One copy of a session, and whether it holds all of another.

use std::cmp::Ordering;
use std::ptr;

use mend_home::layout::Root;
use mend_home::log::{Body, Defect, Header, Log, Origin, Reading};
use mend_home::release::{NEWEST, Release};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use super::{NewCwd, bodies, proper_name};
use crate::mend::conversations;
use crate::mend::relocations;
use crate::status::LogStatus;

/// The logs that dsh would take for one session's generations, or a log that stands apart from them.
pub struct SessionCopy<'a> {
    pub folder: &'a Folder,
    /// Newest first, and never empty.
    pub logs: Vec<&'a Log>,
    /// Of the newest log, as is the body.
    pub header: &'a Header,
    /// Not read where the session has no other copy.
    body: Option<&'a Body>,
    /// The bodies of its older generations.
    older_bodies: Vec<&'a Body>,
    outlook: Outlook,
    /// The cwd in its header, or the one that the command gives in its place.
    pub(super) cwd: Option<String>,
    pub(super) is_at_supported_place: bool,
    pub(super) visibility: Visibility,
}

/// How far the judged release would show a copy once it is filed. A cwd that leads nowhere does not
/// count against it, since another copy can lend it one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Visibility {
    Hidden,
    /// It has no cwd, and cannot be given one.
    Ungrouped,
    /// Its header makes it a subagent's log, which has no row in the sidebar.
    Subagent,
    Grouped,
}

impl Visibility {
    fn of(log: &Log, release: &Release) -> Self {
        // A release that knows one format goes on reading that generation, whatever lies above it.
        let reader = if release.sees_generation(log.format()) {
            release
        } else {
            NEWEST
        };
        match log.once_filed().reading(reader) {
            Reading::Listed(header) if header.cwd.is_none() => Self::Ungrouped,
            Reading::Listed(header) if header.origin != Origin::User => Self::Subagent,
            Reading::Listed(_) | Reading::Skipped(Defect::CwdNotAbsolute) => Self::Grouped,
            Reading::Skipped(_) | Reading::Throws(_) => Self::Hidden,
        }
    }
}

/// Whether dsh will open a copy, if that is the one that stays.
#[derive(Clone, Copy, PartialEq)]
enum Outlook {
    NotExamined,
    Opens,
    OpensOnceMended,
    Fails,
}

impl<'a> SessionCopy<'a> {
    /// A log of the wrong name or kind competes with its neighbours as a copy of its own.
    pub(super) fn all_in(
        folder: &'a Folder,
        id: &SessionId,
        snapshot: &'a Snapshot,
        release: &Release,
        new_cwd: NewCwd,
    ) -> Vec<Self> {
        let mut generations = Vec::new();
        let mut strays = Vec::new();
        for log in folder.logs.iter() {
            let is_of_session = log.usable_header().is_some_and(|header| header.id == *id);
            if !is_of_session || resists_conversion(folder, log, snapshot) {
                continue;
            }
            if is_generation(folder, log, snapshot) {
                generations.push(log);
            } else {
                strays.push(vec![log]);
            }
        }
        let groups = [generations].into_iter().chain(strays);
        groups
            .filter_map(|logs| Self::of(folder, logs, snapshot, release, new_cwd))
            .collect()
    }

    fn of(
        folder: &'a Folder,
        logs: Vec<&'a Log>,
        snapshot: &'a Snapshot,
        release: &Release,
        new_cwd: NewCwd,
    ) -> Option<Self> {
        let newest = *logs.first()?;
        let header = newest.header()?;
        let mut cwd = header.cwd().map(String::from);
        if folder.root == Root::SetAside && cwd.as_deref() == folder.cwd() {
            cwd = relocations::cwd_by_now(snapshot, folder).map(String::from);
        }
        // A merge maps the other home's paths, and leaves ours.
        let is_mapped = folder.root.is_other_home() || snapshot.layout.other.is_none();
        if is_mapped && let Some(new) = header.cwd().and_then(new_cwd) {
            cwd = Some(new);
        }
        let older = logs[1..].iter();
        Some(Self {
            older_bodies: older
                .filter_map(|log| body_of(folder, log, snapshot))
                .collect(),
            outlook: outlook(folder, newest, snapshot),
            folder,
            logs,
            header,
            body: body_of(folder, newest, snapshot),
            cwd,
            visibility: Visibility::of(newest, release),
            is_at_supported_place: is_generation(folder, newest, snapshot) && newest.is_at_home(),
        })
    }

    pub fn format(&self) -> u64 {
        self.logs[0].format()
    }

    pub(super) fn has(&self, log: &Log) -> bool {
        self.logs.iter().any(|own| ptr::eq(*own, log))
    }

    pub(super) fn is_in_root(&self) -> bool {
        self.folder.root == Root::Sessions
    }

    pub(super) fn is_intact(&self) -> bool {
        self.body.is_none_or(|body| body.is_intact)
    }

    pub(super) fn is_from_newer_dsh(&self) -> bool {
        LogStatus::of(self.logs[0]).is_from_newer_dsh()
    }

    pub(super) fn line_count(&self) -> Option<usize> {
        self.body.map(|body| body.lines.len())
    }

    /// Whether dsh, reading this copy's newest log alone, shows everything that `other` holds.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (self.body, other.body) else {
            return ptr::eq(self, other);
        };
        let is_same_session = self.header.created_at == other.header.created_at;
        let holds_all = match self.format().cmp(&other.format()) {
            Ordering::Equal => bodies::holds_all(own, theirs),
            Ordering::Greater => {
                let held_it_before_a_mend =
                    |older: &&Body| bodies::an_original_holds(older, theirs);
                own.has_every_turn_of(theirs) || self.older_bodies.iter().any(held_it_before_a_mend)
            }
            Ordering::Less => false,
        };
        // Damage is no drawback in a copy that holds more, if it is about to be mended.
        let is_worth_mending =
            || self.outlook == Outlook::OpensOnceMended && !bodies::holds_all(theirs, own);
        let is_less_readable = (theirs.is_intact && !own.is_intact && !is_worth_mending())
            || (self.outlook == Outlook::Fails
                && matches!(other.outlook, Outlook::Opens | Outlook::OpensOnceMended))
            || (self.is_from_newer_dsh() && !other.is_from_newer_dsh())
            || self.visibility < other.visibility;
        is_same_session && !is_less_readable && holds_all
    }

    /// It holds all of `other`, and more.
    pub(super) fn extends(&self, other: &Self) -> bool {
        self.covers(other) && !other.covers(self)
    }
}

/// It has the name that dsh looks for in a session's folder.
fn is_generation(folder: &Folder, log: &Log, snapshot: &Snapshot) -> bool {
    !folder.is_flat_file && log.name == proper_name(log, snapshot.layout.compression)
}

/// To convert a log that does not decode to its end would drop the rest, unless it is mended on the way.
fn resists_conversion(folder: &Folder, log: &Log, snapshot: &Snapshot) -> bool {
    log.name.compression != snapshot.layout.compression
        && body_of(folder, log, snapshot).is_some_and(|body| !body.is_intact)
        && outlook(folder, log, snapshot) != Outlook::OpensOnceMended
}

fn outlook(folder: &Folder, log: &Log, snapshot: &Snapshot) -> Outlook {
    let examined = snapshot.details.conversations.if_read();
    match examined.and_then(|all| all.get(&folder.place_of(log))) {
        Some(_) if LogStatus::of(log) != LogStatus::Usable => Outlook::NotExamined,
        Some(examined) if conversations::allowed(examined, false).is_some() => {
            Outlook::OpensOnceMended
        }
        Some(examined) if examined.check.to_mend(examined.judge).next().is_some() => Outlook::Fails,
        Some(_) => Outlook::Opens,
        None => Outlook::NotExamined,
    }
}

pub(super) fn body_of<'a>(folder: &Folder, log: &Log, snapshot: &'a Snapshot) -> Option<&'a Body> {
    snapshot
        .details
        .bodies
        .declared()
        .get(&folder.place_of(log))
}
