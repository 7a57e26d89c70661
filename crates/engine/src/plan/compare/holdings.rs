//! What the user has in one home. The faults that stop dsh are thought away, since what they hide
//! is still the user's to lose.

use foldhash::{HashMap, HashSet};
use mend_home::log::{Log, Origin, Reading};
use mend_home::registry::{Field, Registry, RegistryFile, Unit};
use mend_home::release::Release;
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use crate::Reason;
use crate::status::{LogStatus, Session, Sessions};

pub struct Holdings<'a> {
    pub snapshot: &'a Snapshot,
    pub registry: &'a Registry,
    pub sessions: &'a Sessions<'a>,
    /// The copies of each session that only a fatal fault keeps dsh from listing.
    blocked: HashMap<&'a SessionId, Vec<(&'a Folder, &'a Log)>>,
    /// The conversations that dsh has under a workspace, archived or not.
    pub grouped: HashSet<&'a SessionId>,
    pub archived: HashSet<&'a SessionId>,
}

impl<'a> Holdings<'a> {
    pub fn of(snapshot: &'a Snapshot, sessions: &'a Sessions<'a>) -> Self {
        let registry = snapshot
            .registry
            .best()
            .or(RegistryFile::Missing.sound())
            .expect("no file is an empty registry");
        let mut holdings = Self {
            snapshot,
            registry,
            sessions,
            blocked: blocked_copies(sessions),
            grouped: HashSet::default(),
            archived: registry.global.archived().iter().collect(),
        };
        holdings.grouped = holdings.find_grouped();
        holdings
    }

    pub fn shown(&self) -> usize {
        self.grouped.len()
            - self
                .archived
                .iter()
                .filter(|id| self.grouped.contains(*id))
                .count()
    }

    pub fn is_listed(&self, id: &SessionId) -> bool {
        self.sessions.is_listed(id) || self.blocked.contains_key(id)
    }

    /// dsh is going to group and order everything at its next start.
    pub fn is_bootstrap_due(&self) -> bool {
        let global = &self.registry.global;
        !global.initialized
            && !global.flaws.contains(&Field::Initialized)
            && self.registry.unit != Unit::Version1
    }

    /// The logs that dsh reads, or would, with the session of each.
    pub fn logs(&self) -> impl Iterator<Item = (&'a Folder, &'a Log)> {
        let (release, compression) = (self.sessions.release, self.snapshot.layout.compression);
        let listed = self.snapshot.tree.folders.iter().filter_map(move |folder| {
            let log = folder.log_read_by(release, compression)?;
            let Reading::Listed(header) = log.reading(release) else {
                return None;
            };
            (log.is_at_home() && self.sessions.is_listed(&header.id)).then_some((folder, log))
        });
        listed.chain(self.blocked.values().flatten().copied())
    }

    fn find_grouped(&self) -> HashSet<&'a SessionId> {
        let mut grouped =
            HashSet::with_capacity_and_hasher(self.sessions.all().len(), Default::default());
        for (_, record) in self
            .registry
            .surviving()
            .filter(|(_, record)| record.has(Field::Path))
        {
            grouped.extend(
                record
                    .sessions
                    .iter()
                    .filter(|id| self.shows_under(id, &record.path)),
            );
        }
        if self.is_bootstrap_due() {
            let owned: HashSet<_> = self
                .registry
                .surviving()
                .flat_map(|(_, record)| &record.sessions)
                .collect();
            for (id, _) in self.sessions.all().filter(|(id, _)| !owned.contains(id)) {
                if self.holds_for_each_copy(id, |session| session.directory.is_ok()) {
                    grouped.insert(id);
                }
            }
        }
        grouped
    }

    fn shows_under(&self, id: &SessionId, path: &str) -> bool {
        self.holds_for_each_copy(id, |session| {
            match session.objection(path, &self.snapshot.paths) {
                None => true,
                Some(reason) => {
                    reason == Reason::CwdMissing
                        && self.sessions.release.keeps_members_of_missing_folders
                }
            }
        })
    }

    /// Whether it is a conversation of its own for which `rule` holds, whichever of its copies is chosen.
    fn holds_for_each_copy(&self, id: &SessionId, rule: impl Fn(&Session) -> bool) -> bool {
        let session = self.sessions.get(id);
        if session.is_listed {
            return session.dependence.is_none() && rule(&session);
        }
        let Some(copies) = self.blocked.get(id) else {
            return false;
        };
        let mut headers = copies.iter().filter_map(|(_, log)| log.header());
        headers.all(|header| {
            header.origin == Origin::User && rule(&Session::listed_with(header, self.snapshot))
        })
    }
}

fn blocked_copies<'a>(
    sessions: &Sessions<'a>,
) -> HashMap<&'a SessionId, Vec<(&'a Folder, &'a Log)>> {
    let mut blocked = HashMap::<_, Vec<_>>::default();
    if sessions.all().all(|(_, session)| session.is_listed) {
        return blocked;
    }
    for folder in sessions.snapshot.tree.folders_with_logs() {
        let id = folder.session_id();
        if sessions.is_listed(&id) || folder.is_hidden_by_hand() || !stops_dsh(folder, sessions) {
            continue;
        }
        let own = |log: &&Log| log.usable_header().is_some_and(|header| header.id == id);
        let mut usable = folder.logs_seen_by(sessions.release).filter(own);
        if let Some(log) = usable.next()
            && let Some(header) = log.header()
            && is_listed_once_filed(log, sessions.release)
        {
            blocked.entry(&header.id).or_default().push((folder, log));
        }
    }
    blocked
}

/// For a folder whose session dsh does not list.
fn stops_dsh(folder: &Folder, sessions: &Sessions) -> bool {
    let (release, compression) = (sessions.release, sessions.snapshot.layout.compression);
    let has_other_compression = folder
        .logs_seen_by(release)
        .any(|log| log.name.compression != compression);
    let is_tripped_over = folder
        .log_read_by(release, compression)
        .is_some_and(|log| !LogStatus::is_passed_over(log, release));
    !folder.is_staged() && (folder.is_flat_file || has_other_compression || is_tripped_over)
}

fn is_listed_once_filed(log: &Log, release: &Release) -> bool {
    release.sees_generation(log.format())
        && matches!(log.once_filed().reading(release), Reading::Listed(_))
}
