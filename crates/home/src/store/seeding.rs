//! Tells a registry that dsh has seeded anew from one whose workspaces the user has added again.

use foldhash::HashSet;

use crate::registry::{Registry, Workspace};
use crate::time;
use crate::tree::Tree;

/// For a registry that has none of the ids that it had at `seen_at`, when it held `old_paths`.
///
/// dsh's bootstrap gives a folder a new id and the date of a session. A workspace that the user adds
/// again has the date of that moment.
pub fn was_seeded_anew<'a>(
    registry: &Registry,
    tree: &Tree,
    old_paths: impl Iterator<Item = &'a str>,
    seen_at: Option<i64>,
) -> bool {
    let old_paths: HashSet<_> = old_paths.collect();
    let headers = tree.folders.iter().filter_map(|folder| folder.header());
    let session_dates: HashSet<_> = headers.map(|header| header.created_at).collect();
    let is_seeded = |record: &Workspace| {
        time::from_iso(&record.created_at)
            .is_none_or(|date| Some(date) < seen_at || session_dates.contains(&date))
    };
    registry
        .workspaces
        .values()
        .any(|record| old_paths.contains(record.path.as_str()) && is_seeded(record))
}
