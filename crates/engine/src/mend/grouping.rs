//! Sorting sessions into workspaces by their cwd.

use std::cmp::Reverse;

use foldhash::HashSet;
use mend_home::log::Header;
use mend_home::registry::Workspace;
use mend_home::resolve::Resolutions;
use mend_home::time;

use crate::group_by;
use crate::sessions::Sessions;

pub struct Group<'a> {
    pub path: &'a str,
    /// Newest first, and never empty.
    pub headers: Vec<&'a Header>,
}

impl Group<'_> {
    pub fn newest(&self) -> i64 {
        self.headers[0].created_at
    }

    pub fn ids(&self) -> impl Iterator<Item = &String> {
        self.headers.iter().map(|header| &header.id)
    }
}

/// Groups by directory as dsh's bootstrap does: newest first, within a group and among them.
pub fn groups<'a>(
    headers: impl Iterator<Item = &'a Header>,
    paths: &'a Resolutions,
) -> Vec<Group<'a>> {
    let by_directory =
        group_by(headers.filter_map(|header| Some((paths.directory(header.cwd()?)?, header))));
    let sorted = |(path, headers)| Group {
        path,
        headers: newest_first(headers),
    };
    let mut groups: Vec<_> = by_directory.into_iter().map(sorted).collect();
    groups.sort_by_cached_key(|group| (Reverse(group.newest()), group.path));
    groups
}

pub fn newest_first(mut headers: Vec<&Header>) -> Vec<&Header> {
    headers.sort_by_cached_key(|header| (Reverse(header.created_at), header.id.as_str()));
    headers
}

/// Puts each newcomer before the first member that is older, and leaves the members' order alone.
pub fn insert_by_time(members: &mut Vec<String>, newcomers: &[&Header], sessions: &Sessions) {
    let mut newcomers = newcomers.iter().peekable();
    for member in std::mem::take(members) {
        let is_newer = |new: &&&Header| {
            sessions
                .header(&member)
                .is_some_and(|old| new.created_at > old.created_at)
        };
        members.extend(
            std::iter::from_fn(|| newcomers.next_if(is_newer)).map(|header| header.id.clone()),
        );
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
) -> HashSet<&'a str> {
    let (mut taken, mut owned) = (HashSet::default(), HashSet::default());
    for record in records {
        taken.insert(record.path.as_str());
        owned.extend(&record.sessions);
    }
    let is_new =
        |group: &Group| !taken.contains(group.path) && group.ids().any(|id| !owned.contains(id));
    let headers = groups(headers, paths)
        .into_iter()
        .filter(is_new)
        .flat_map(|group| group.headers);
    headers
        .filter(|header| header.created_at > time::LAST_DATE)
        .map(|header| header.id.as_str())
        .collect()
}
