//! The sessions of a home as one release sees them, and why it does not see the others.

use std::borrow::Cow;
use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use mend_home::layout::Part;
use mend_home::log::{Defect, Header, Log, Origin, Reading, names};
use mend_home::registry::Registry;
use mend_home::release::Release;
use mend_home::resolve::Resolved;
use mend_home::tree::{Folder, Tree};
use mend_home::{Snapshot, paths};
use serde::Serialize;

use crate::OrderedMap;

/// Why a session is not shown under a workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    NoCwd,
    CwdIsFile,
    CwdMissing,
    /// Like a missing one, but no release keeps its members.
    CwdBlocked,
    CwdUnreachable,
    CwdRelative,
    CwdFromOtherSystem,
    /// Its cwd is a directory, and not its workspace's.
    OtherFolder,
    PathNotCanonical,
    NoLog,
    LogDamaged,
    LogUnreadable,
    LogMisplaced,
    LogTooNew,
    SetAside,
    BehindLink,
    OtherProfile,
    /// No log was found, but its absence is not proved.
    MaybeElsewhere,
    /// A registry key that we do not know speaks of it.
    Mentioned,
    Subagent,
    Side,
    Archived,
    Ungrouped,
    NotSeeded,
    NoWorkspace,
    InTemporaryFolder,
}

pub struct Sessions<'a> {
    pub snapshot: &'a Snapshot,
    pub release: &'static Release,
    listed: OrderedMap<&'a str, &'a Header>,
    /// Sessions that have a log in the root and are not listed, with their header if it is usable.
    unlisted: OrderedMap<Cow<'a, str>, (Reason, Option<&'a Header>)>,
    beyond: OnceCell<Beyond<'a>>,
}

/// Where else a log may be. Worked out only once an id has no log in the root.
struct Beyond<'a> {
    places: HashMap<Cow<'a, str>, Reason>,
    traces: Words,
    is_all_seen: bool,
}

impl<'a> Sessions<'a> {
    pub fn of(snapshot: &'a Snapshot, release: &'static Release) -> Self {
        let mut listed =
            OrderedMap::with_capacity_and_hasher(snapshot.tree.folders.len(), Default::default());
        let (mut unlisted, mut doubled) = (OrderedMap::default(), Vec::new());
        for folder in snapshot.tree.folders.iter().filter(|folder| !folder.logs.is_empty()) {
            match listing(folder, release, snapshot) {
                Ok(header) => doubled.extend(listed.insert(header.id.as_str(), header)),
                Err(reason) => {
                    _ = unlisted.insert(
                        folder.session_id(),
                        (reason, folder.logs.iter().find_map(Log::usable_header)),
                    )
                }
            }
        }
        // Until one of its copies is chosen, it is anyone's guess which cwd such a session has.
        for header in doubled {
            listed.swap_remove(header.id.as_str());
            unlisted.insert(header.id.as_str().into(), (Reason::LogMisplaced, None));
        }
        unlisted.retain(|id, _| !listed.contains_key(&**id));
        Self { snapshot, release, listed, unlisted, beyond: OnceCell::new() }
    }

    pub fn listed(&self) -> impl ExactSizeIterator<Item = &'a Header> {
        self.listed.values().copied()
    }

    pub fn is_listed(&self, id: &str) -> bool {
        self.listed.contains_key(id)
    }

    /// Every session with a log in the root.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.listed.keys().copied().chain(self.unlisted.keys().map(|id| &**id))
    }

    pub fn has_log(&self, id: &str) -> bool {
        self.is_listed(id) || self.unlisted.contains_key(id)
    }

    /// Its header, even if this release does not list it.
    pub fn header(&self, id: &str) -> Option<&'a Header> {
        self.listed.get(id).copied().or_else(|| self.unlisted.get(id)?.1)
    }

    /// The folder that its header names: the realpath, or else the text.
    pub fn canonical_cwd(&self, id: &str) -> Option<&'a str> {
        Some(self.snapshot.paths.canonical(self.header(id)?.cwd()?))
    }

    /// The directory that dsh would group it under.
    pub fn directory(&self, id: &str) -> Result<&'a str, Reason> {
        match self.listed.get(id) {
            Some(header) => self.directory_of(header),
            None => Err(self.unlisted.get(id).map_or_else(|| self.whereabouts(id), |(reason, _)| *reason)),
        }
    }

    pub fn directory_of(&self, header: &Header) -> Result<&'a str, Reason> {
        let cwd = header.cwd().ok_or(Reason::NoCwd)?;
        match self.snapshot.paths.of(cwd) {
            Resolved::Directory(real) => Ok(real),
            Resolved::File => Err(Reason::CwdIsFile),
            Resolved::Missing => Err(Reason::CwdMissing),
            Resolved::Blocked => Err(Reason::CwdBlocked),
            Resolved::Unreachable => Err(Reason::CwdUnreachable),
            Resolved::NotLocal => Err(why_not_local(cwd)),
        }
    }

    /// Why `id` is no proper member of the workspace at `path`.
    pub fn objection(&self, id: &str, path: &str) -> Option<Reason> {
        match self.directory(id) {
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
        self.objection(id, path)
            .filter(|reason| *reason != Reason::CwdMissing || !self.release.keeps_members_of_missing_folders)
    }

    /// Subagent and side sessions belong to their parent's conversation, not to the sidebar.
    pub fn dependence(&self, id: &str) -> Option<Reason> {
        match self.header(id)?.origin {
            Origin::Subagent => Some(Reason::Subagent),
            Origin::Side => Some(Reason::Side),
            Origin::User | Origin::Unknown => None,
        }
    }

    pub fn is_root_empty(&self) -> bool {
        self.listed.is_empty() && self.unlisted.is_empty()
    }

    fn whereabouts(&self, id: &str) -> Reason {
        let beyond = self.beyond.get_or_init(|| {
            let Snapshot { tree, set_aside, other_roots, layout, store, .. } = self.snapshot;
            let ids =
                |tree: &'a Tree, reason| tree.folders.iter().map(move |folder| (folder.session_id(), reason));
            let trees = || [&**tree, set_aside].into_iter().chain(&other_roots[..]);
            let linked = trees().flat_map(|tree| &tree.links).flat_map(|link| &link.folders);
            let places = (other_roots.iter().flat_map(|tree| ids(tree, Reason::OtherProfile)))
                .chain(linked.map(|name| (names::id_of_folder(name), Reason::BehindLink)))
                .chain(ids(set_aside, Reason::SetAside));
            // A damaged log in a renamed folder tells its id only by that folder's name.
            let unnamed = trees()
                .flat_map(|tree| &tree.folders)
                .filter(|folder| !folder.logs.is_empty() && folder.header().is_none());
            let traces = trees().flat_map(|tree| &tree.traces).chain(unnamed.map(|folder| &folder.name));
            let is_hidden = trees().any(|tree| !tree.unreadable.is_empty())
                || layout.blind_spot(Part::Sessions).is_some();
            Beyond {
                places: places.collect(),
                traces: Words::of(traces.flat_map(|name| [name, "\n"]).collect()),
                is_all_seen: !is_hidden && !store.is_interrupted && !self.is_root_empty(),
            }
        });
        let is_absent = || beyond.is_all_seen && !beyond.traces.contains(&names::folder_name(id));
        beyond
            .places
            .get(id)
            .copied()
            .unwrap_or_else(|| if is_absent() { Reason::NoLog } else { Reason::MaybeElsewhere })
    }
}

fn listing<'a>(folder: &'a Folder, release: &Release, snapshot: &Snapshot) -> Result<&'a Header, Reason> {
    let Some(log) = folder.log_read_by(release, snapshot.layout.compression) else {
        return Err(if folder.logs_seen_by(release).count() == 0 {
            Reason::LogTooNew
        } else {
            Reason::LogMisplaced
        });
    };
    match log.reading(release) {
        Reading::Listed(header) if folder.is_home_of(log) => Ok(header),
        Reading::Listed(_) => Err(Reason::LogMisplaced),
        Reading::Skipped(defect) | Reading::Throws(defect) => Err(match defect {
            Defect::TooNew | Defect::Unknown => Reason::LogTooNew,
            Defect::Side => Reason::Side,
            Defect::Unreadable | Defect::Oversized => Reason::LogUnreadable,
            Defect::CwdNotAbsolute => why_not_local(log.header().and_then(Header::cwd).unwrap_or_default()),
            _ => Reason::LogDamaged,
        }),
    }
}

fn why_not_local(cwd: &str) -> Reason {
    if paths::is_foreign(cwd) { Reason::CwdFromOtherSystem } else { Reason::CwdRelative }
}

/// Text that can be searched for many ids in linear time.
pub struct Words {
    text: String,
    words: HashSet<String>,
}

impl Words {
    const LONGEST_ID: usize = 255;

    fn is_letter(character: char) -> bool {
        character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
    }

    pub fn of(text: String) -> Self {
        // `<id>-copy` and `<id>_old` mention the id too.
        let words = text.split(|character| !Self::is_letter(character)).flat_map(|word| {
            let ends = word.match_indices(['-', '_']).map(|(end, _)| end).chain([word.len()]);
            ends.take_while(|end| *end <= Self::LONGEST_ID).map(|end| word[..end].to_owned())
        });
        Self { words: words.collect(), text }
    }

    pub fn contains(&self, id: &str) -> bool {
        if id.chars().all(Self::is_letter) { self.words.contains(id) } else { self.text.contains(id) }
    }
}

/// The workspace that lists each session: the first in the table, where there are several.
pub fn owners(registry: &Registry) -> HashMap<&str, &str> {
    let count = registry.workspaces.values().map(|record| record.sessions.len()).sum();
    let mut owners = HashMap::with_capacity_and_hasher(count, Default::default());
    for (id, record) in registry.workspaces.iter().rev() {
        owners.extend(record.sessions.iter().map(|session| (session.as_str(), id.as_str())));
    }
    owners
}
