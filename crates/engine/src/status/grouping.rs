//! Sorting sessions into workspaces by their cwd.

use std::cmp::Reverse;

use foldhash::HashSet;
use mend_home::log::Header;
use mend_home::registry::{Registry, Workspace};
use mend_home::resolve::Resolutions;
use mend_home::{SessionId, WorkspaceId, time};

use super::Sessions;
use crate::collections::group_by;

pub struct Group<'a> {
    pub path: &'a str,
    /// Newest first, and never empty.
    pub headers: Vec<&'a Header>,
}

impl Group<'_> {
    pub fn newest(&self) -> i64 {
        self.headers[0].created_at
    }

    pub fn ids(&self) -> impl Iterator<Item = &SessionId> {
        self.headers.iter().map(|header| &header.id)
    }
}

/// Groups by directory as dsh's bootstrap does: newest first, within a group and among them.
pub fn groups<'a>(
    headers: impl IntoIterator<Item = &'a Header>,
    paths: &'a Resolutions,
) -> Vec<Group<'a>> {
    let with_directory = |header: &'a Header| Some((paths.directory(header.cwd()?)?, header));
    let mut groups = Vec::new();
    for (path, headers) in group_by(headers.into_iter().filter_map(with_directory)) {
        groups.push(Group {
            path,
            headers: newest_first(headers),
        });
    }
    groups.sort_by_cached_key(|group| (Reverse(group.newest()), group.path));
    groups
}

pub fn newest_first(mut headers: Vec<&Header>) -> Vec<&Header> {
    headers.sort_by_cached_key(|header| (Reverse(header.created_at), header.id.as_str()));
    headers
}

/// Puts each newcomer before the first member that is older, and leaves the members' order alone.
pub fn insert_by_time(members: &mut Vec<SessionId>, newcomers: &[&Header], sessions: &Sessions) {
    let mut newcomers = newcomers.iter().peekable();
    for member in std::mem::take(members) {
        if let Some(old) = sessions.header(&member) {
            while let Some(new) = newcomers.next_if(|new| new.created_at > old.created_at) {
                members.push(new.id.clone());
            }
        }
        members.push(member);
    }
    members.extend(newcomers.map(|header| header.id.clone()));
}

/// The sessions whose date would make dsh's bootstrap throw: it is past what JavaScript can hold,
/// and would become the date of a new record.
pub fn undatable<'a, 'r>(
    records: impl Iterator<Item = &'r Workspace>,
    headers: impl Iterator<Item = &'a Header>,
    paths: &'a Resolutions,
) -> HashSet<&'a SessionId> {
    let (mut taken, mut owned) = (HashSet::default(), HashSet::default());
    for record in records {
        taken.insert(record.path.as_str());
        owned.extend(&record.sessions);
    }
    let mut undatable = HashSet::default();
    for group in groups(headers, paths) {
        let gets_new_record =
            !taken.contains(group.path) && group.ids().any(|id| !owned.contains(id));
        if gets_new_record {
            let too_late = group
                .headers
                .into_iter()
                .filter(|header| header.created_at > time::LAST_DATE);
            undatable.extend(too_late.map(|header| &header.id));
        }
    }
    undatable
}

/// Of the records that list a session, the one that its header speaks for: by realpath, or else by text.
pub fn rightful_owner<'h>(
    registry: &Registry,
    sessions: &Sessions,
    session: &SessionId,
    holders: &[&'h WorkspaceId],
) -> Option<&'h WorkspaceId> {
    let cwd = sessions.canonical_cwd(session)?;
    let paths = &sessions.snapshot.paths;
    holders
        .iter()
        .copied()
        .find(|id| paths.canonical(&registry.workspaces[*id].path) == cwd)
}
