//! The sessions of a home as one release lists them, and why it does not list the others.

use std::sync::OnceLock;

use indexmap::map::Entry;
use mend_home::log::{Defect, Header, Log, Origin, Reading};
use mend_home::release::Release;
use mend_home::resolve::{Resolutions, Resolved};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot, paths};
use rayon::prelude::*;

use super::whereabouts::Whereabouts;
use super::{LogStatus, Reason};
use crate::collections::OrderedMap;

pub struct Sessions<'a> {
    pub snapshot: &'a Snapshot,
    pub release: &'static Release,
    /// Every session with a log in the root.
    by_id: OrderedMap<SessionId, Session<'a>>,
    whereabouts: OnceLock<Whereabouts>,
}

#[derive(Clone, Copy)]
pub struct Session<'a> {
    /// Its header, even if this release does not list it.
    pub header: Option<&'a Header>,
    pub is_listed: bool,
    /// The directory that dsh would group it under.
    pub directory: Result<&'a str, Reason>,
    /// Subagent and side sessions belong to their parent's conversation, not to the sidebar.
    pub dependence: Option<Reason>,
}

impl<'a> Sessions<'a> {
    pub fn of(snapshot: &'a Snapshot, release: &'static Release) -> Self {
        let folders = snapshot.tree.folders.par_iter().with_min_len(1000);
        let found: Vec<_> = folders
            .map(|folder| Session::in_folder(folder, release, snapshot))
            .collect();
        let mut by_id =
            OrderedMap::<_, Session>::with_capacity_and_hasher(found.len(), Default::default());
        for (id, session) in found.into_iter().flatten() {
            match by_id.entry(id) {
                Entry::Vacant(entry) => {
                    entry.insert(session);
                }
                Entry::Occupied(mut entry) => {
                    entry.insert(entry.get().beside(session));
                }
            }
        }
        Self {
            snapshot,
            release,
            by_id,
            whereabouts: OnceLock::new(),
        }
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = (&SessionId, &Session<'a>)> {
        self.by_id.iter()
    }

    pub fn listed(&self) -> impl Iterator<Item = &'a Header> {
        self.by_id
            .values()
            .filter(|session| session.is_listed)
            .filter_map(|session| session.header)
    }

    pub fn has_log(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    pub fn is_listed(&self, id: &str) -> bool {
        self.by_id.get(id).is_some_and(|session| session.is_listed)
    }

    /// Any id has an answer: one without a log has the reason in place of its directory.
    pub fn get(&self, id: &str) -> Session<'a> {
        if let Some(session) = self.by_id.get(id) {
            return *session;
        }
        let whereabouts = self
            .whereabouts
            .get_or_init(|| Whereabouts::of(self.snapshot));
        Session {
            header: None,
            is_listed: false,
            directory: Err(whereabouts.find(id)),
            dependence: None,
        }
    }

    pub fn header(&self, id: &str) -> Option<&'a Header> {
        self.by_id.get(id)?.header
    }

    /// The folder that its header names: the realpath, or else the text.
    pub fn canonical_cwd(&self, id: &str) -> Option<&'a str> {
        Some(self.snapshot.paths.canonical(self.header(id)?.cwd()?))
    }

    /// Why `id` could be no proper member of a workspace at `path`.
    pub fn objection(&self, id: &str, path: &str) -> Option<Reason> {
        self.get(id).objection(path, &self.snapshot.paths)
    }
}

impl<'a> Session<'a> {
    fn in_folder(
        folder: &'a Folder,
        release: &Release,
        snapshot: &'a Snapshot,
    ) -> Option<(SessionId, Self)> {
        if folder.logs.is_empty() {
            return None;
        }
        let listing = listing(folder, release, snapshot);
        let (id, header) = match listing {
            Ok(header) => (header.id.clone(), Some(header)),
            Err(_) => (
                folder.session_id(),
                folder.logs.iter().find_map(Log::usable_header),
            ),
        };
        let dependence = header.and_then(dependence);
        let directory = listing.and_then(|header| directory_of(header, snapshot));
        Some((
            id,
            Self {
                header,
                is_listed: listing.is_ok(),
                directory,
                dependence,
            },
        ))
    }

    /// The conversation as it is once dsh lists it with this header.
    pub fn listed_with(header: &'a Header, snapshot: &'a Snapshot) -> Self {
        Self {
            header: Some(header),
            is_listed: true,
            directory: directory_of(header, snapshot),
            dependence: None,
        }
    }

    /// The session, given that it has a second folder.
    fn beside(self, other: Self) -> Self {
        if !other.is_listed {
            return self;
        }
        if !self.is_listed {
            return other;
        }
        // Until one of its copies is chosen, it is anyone's guess which cwd it has.
        Self {
            header: None,
            is_listed: false,
            directory: Err(Reason::LogMisplaced),
            ..other
        }
    }

    pub fn cwd(&self) -> Option<&'a str> {
        self.header?.cwd()
    }

    pub fn objection(&self, path: &str, paths: &Resolutions) -> Option<Reason> {
        match self.directory {
            Ok(directory) if directory == path => None,
            Ok(directory) => Some(match paths.of(path) {
                Resolved::Directory(real) if **real == *directory => Reason::PathNotCanonical,
                Resolved::Unreachable => Reason::CwdUnreachable,
                _ => Reason::OtherFolder,
            }),
            // The logs of a fork's remote workspace are not on this machine.
            Err(Reason::NoLog) if !paths::is_fully_qualified(path) => Some(Reason::MaybeElsewhere),
            Err(reason) => Some(reason),
        }
    }
}

/// Why the session is part of its parent's conversation, if it is.
pub fn dependence(header: &Header) -> Option<Reason> {
    match header.origin {
        Origin::Subagent => Some(Reason::Subagent),
        Origin::Side => Some(Reason::Side),
        Origin::User | Origin::Unknown => None,
    }
}

/// How many session folders hold a log that is too new for `release`.
pub fn count_too_new(snapshot: &Snapshot, release: &Release) -> usize {
    let folders = snapshot.tree.folders_with_logs();
    folders
        .filter(|folder| matches!(listing(folder, release, snapshot), Err(Reason::LogTooNew)))
        .count()
}

fn directory_of<'a>(header: &Header, snapshot: &'a Snapshot) -> Result<&'a str, Reason> {
    let cwd = header.cwd().ok_or(Reason::NoCwd)?;
    match snapshot.paths.of(cwd) {
        Resolved::Directory(real) => Ok(real),
        Resolved::File => Err(Reason::CwdIsFile),
        Resolved::Missing(_) => Err(Reason::CwdMissing),
        Resolved::Blocked => Err(Reason::CwdBlocked),
        Resolved::Unreachable => Err(Reason::CwdUnreachable),
        Resolved::NotLocal => Err(why_not_local(cwd)),
    }
}

fn listing<'a>(
    folder: &'a Folder,
    release: &Release,
    snapshot: &Snapshot,
) -> Result<&'a Header, Reason> {
    let Some(log) = folder.log_read_by(release, snapshot.layout.compression) else {
        let knows_a_name = folder.logs_seen_by(release).next().is_some();
        return Err(if knows_a_name {
            Reason::LogMisplaced
        } else {
            Reason::LogTooNew
        });
    };
    Err(match log.reading(release) {
        Reading::Listed(header) if log.is_at_home() => return Ok(header),
        Reading::Listed(_) => Reason::LogMisplaced,
        Reading::Skipped(Defect::TooNew) => Reason::LogTooNew,
        Reading::Skipped(Defect::Side) => Reason::Side,
        Reading::Skipped(Defect::CwdNotAbsolute) => {
            why_not_local(log.header().and_then(Header::cwd).unwrap_or_default())
        }
        reading => match LogStatus::of(log) {
            LogStatus::Unreadable => Reason::LogUnreadable,
            status if status.is_from_newer_dsh() && matches!(reading, Reading::Skipped(_)) => {
                Reason::LogTooNew
            }
            _ => Reason::LogDamaged,
        },
    })
}

fn why_not_local(cwd: &str) -> Reason {
    if paths::is_foreign(cwd) {
        Reason::CwdFromOtherSystem
    } else {
        Reason::CwdRelative
    }
}
