//! The sessions of a home as one release sees them, and why it does not see the others.

mod beyond;
mod reason;

use std::borrow::Cow;
use std::sync::OnceLock;

use beyond::Beyond;
pub use beyond::Words;
use foldhash::HashMap;
use indexmap::map::Entry;
use mend_home::log::{Defect, Header, Log, Origin, Reading};
use mend_home::registry::Registry;
use mend_home::release::Release;
use mend_home::resolve::Resolved;
use mend_home::tree::Folder;
use mend_home::{Snapshot, paths};
use rayon::prelude::*;
pub use reason::Reason;

use crate::OrderedMap;

pub struct Sessions<'a> {
    pub snapshot: &'a Snapshot,
    pub release: &'static Release,
    /// Every session with a log in the root.
    by_id: OrderedMap<Cow<'a, str>, Session<'a>>,
    beyond: OnceLock<Beyond<'a>>,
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
                Entry::Vacant(entry) => _ = entry.insert(session),
                // Until one of its copies is chosen, it is anyone's guess which cwd such a session has.
                Entry::Occupied(mut entry) if session.is_listed && entry.get().is_listed => {
                    entry.insert(Session {
                        header: None,
                        is_listed: false,
                        directory: Err(Reason::LogMisplaced),
                        ..session
                    });
                }
                Entry::Occupied(mut entry) if session.is_listed => _ = entry.insert(session),
                Entry::Occupied(_) => {}
            }
        }
        Self {
            snapshot,
            release,
            by_id,
            beyond: OnceLock::new(),
        }
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = (&str, &Session<'a>)> {
        self.by_id.iter().map(|(id, session)| (&**id, session))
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

    /// Any id has an answer: one without a log has the reason in place of its directory.
    pub fn get(&self, id: &str) -> Session<'a> {
        self.by_id.get(id).copied().unwrap_or_else(|| {
            let reason = self
                .beyond
                .get_or_init(|| Beyond::of(self.snapshot))
                .whereabouts(id);
            Session {
                header: None,
                is_listed: false,
                directory: Err(reason),
                dependence: None,
            }
        })
    }

    pub fn header(&self, id: &str) -> Option<&'a Header> {
        self.by_id.get(id)?.header
    }

    /// The folder that its header names: the realpath, or else the text.
    pub fn canonical_cwd(&self, id: &str) -> Option<&'a str> {
        Some(self.snapshot.paths.canonical(self.header(id)?.cwd()?))
    }

    /// Why `id` is no proper member of the workspace at `path`.
    pub fn objection(&self, id: &str, path: &str) -> Option<Reason> {
        match self.get(id).directory {
            Ok(directory) if directory == path => None,
            Ok(directory) => Some(match self.snapshot.paths.of(path) {
                Resolved::Directory(real) if **real == *directory => Reason::PathNotCanonical,
                Resolved::Unreachable => Reason::CwdUnreachable,
                _ => Reason::OtherFolder,
            }),
            // The logs of a fork's remote workspace are not on this machine.
            Err(Reason::NoLog) if !paths::is_fully_qualified(path) => Some(Reason::MaybeElsewhere),
            Err(reason) => Some(reason),
        }
    }

    /// The objection, if it makes this release hide the member.
    pub fn filter(&self, id: &str, path: &str) -> Option<Reason> {
        self.objection(id, path).filter(|reason| {
            *reason != Reason::CwdMissing || !self.release.keeps_members_of_missing_folders
        })
    }
}

impl<'a> Session<'a> {
    fn in_folder(
        folder: &'a Folder,
        release: &Release,
        snapshot: &'a Snapshot,
    ) -> Option<(Cow<'a, str>, Self)> {
        let listing = folder
            .logs
            .first()
            .map(|_| listing(folder, release, snapshot))?;
        let header = listing
            .ok()
            .or_else(|| folder.logs.iter().find_map(Log::usable_header));
        let dependence = header.and_then(|header| match header.origin {
            Origin::Subagent => Some(Reason::Subagent),
            Origin::Side => Some(Reason::Side),
            Origin::User | Origin::Unknown => None,
        });
        let id = listing.map_or_else(|_| folder.session_id(), |header| header.id.as_str().into());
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

    pub fn cwd(&self) -> Option<&'a str> {
        self.header?.cwd()
    }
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
        return Err(if folder.logs_seen_by(release).count() == 0 {
            Reason::LogTooNew
        } else {
            Reason::LogMisplaced
        });
    };
    match log.reading(release) {
        Reading::Listed(header) if log.is_at_home() => Ok(header),
        Reading::Listed(_) => Err(Reason::LogMisplaced),
        Reading::Skipped(defect) | Reading::Throws(defect) => Err(match defect {
            Defect::TooNew | Defect::Unknown => Reason::LogTooNew,
            Defect::Side => Reason::Side,
            Defect::Unreadable | Defect::Oversized => Reason::LogUnreadable,
            Defect::CwdNotAbsolute => {
                why_not_local(log.header().and_then(Header::cwd).unwrap_or_default())
            }
            _ => Reason::LogDamaged,
        }),
    }
}

fn why_not_local(cwd: &str) -> Reason {
    if paths::is_foreign(cwd) {
        Reason::CwdFromOtherSystem
    } else {
        Reason::CwdRelative
    }
}

/// The workspace that lists each session: the first in the table, where there are several.
pub fn owners(registry: &Registry) -> HashMap<&str, &str> {
    let count = registry
        .workspaces
        .values()
        .map(|record| record.sessions.len())
        .sum();
    let mut owners = HashMap::with_capacity_and_hasher(count, Default::default());
    for (id, record) in registry.workspaces.iter().rev() {
        owners.extend(
            record
                .sessions
                .iter()
                .map(|session| (session.as_str(), id.as_str())),
        );
    }
    owners
}
