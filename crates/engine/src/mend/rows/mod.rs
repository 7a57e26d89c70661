//! Keeps cached titles and message feedback with their sessions.

mod aside;
mod import;
mod stale;

pub use aside::{bring_back, take_out};
pub use import::import;
use mend_home::change::{Edit, FileEdit};
use mend_home::log::Header;
use mend_home::stores::{Row, Store, ValueEdit, WORKING_DIRECTORY};
use mend_home::{json, paths};

use super::copies::NewCwd;
use crate::collections::group_by;
use crate::plan::{Action, Draft};
use crate::status::Sessions;

/// Gives every row that was read the cwd that its session will have, and no seq that a mend makes wrong.
pub fn follow(draft: &mut Draft, after: &Sessions, new_cwd: NewCwd) {
    let edits = edits_to_follow(draft, after, new_cwd);
    add_edits(draft, edits);
}

fn edits_to_follow(
    draft: &mut Draft,
    after: &Sessions,
    new_cwd: NewCwd,
) -> Vec<(Store, ValueEdit)> {
    let shifted = stale::shifted_sessions(draft);
    let mut edits = Vec::new();
    for row in &draft.snapshot.details.rows.declared().all {
        if let Some(header) = header_of(row, after) {
            if shifted.contains(&row.session) {
                edits.extend(stale::edits(row).into_iter().map(|edit| (row.store, edit)));
            }
            edits.extend(
                corrections(row, header, new_cwd)
                    .into_iter()
                    .map(|edit| (row.store, edit)),
            );
        }
    }
    if !edits.is_empty() {
        let by_session = group_by(edits.iter().map(|(store, edit)| (&edit.session, store)));
        draft.step(Action::UpdateCaches(
            by_session.into_keys().cloned().collect(),
        ));
    }
    edits
}

/// `None` also where the row belongs to another session of that id.
fn header_of<'a>(row: &Row, sessions: &Sessions<'a>) -> Option<&'a Header> {
    let header = sessions.header(&row.session)?;
    (row.created_at() == Some(header.created_at)).then_some(header)
}

/// The edits that make a row speak of `header`'s cwd.
fn corrections(row: &Row, header: &Header, new_cwd: NewCwd) -> Vec<ValueEdit> {
    let mut edits = Vec::new();
    let (Some(old), Some(new)) = (row.cwd(), header.cwd()) else {
        return edits;
    };
    if old != new {
        edits.push(set_string(row, &[row.store.identity(), "cwd"], new));
    }
    if let Some(directory) = row.working_directory()
        && let Some(followed) = new_cwd(&directory).or_else(|| moved_along(&directory, &old, new))
        && followed != directory
    {
        edits.push(set_string(row, &WORKING_DIRECTORY, &followed));
    }
    edits
}

/// Where a folder inside the old cwd lies in the new one.
fn moved_along(directory: &str, old_cwd: &str, new_cwd: &str) -> Option<String> {
    if old_cwd == new_cwd {
        return None;
    }
    Some(paths::join(new_cwd, &paths::below(directory, old_cwd)?))
}

fn set_string(row: &Row, keys: &[&str], value: &str) -> ValueEdit {
    ValueEdit {
        session: row.session.clone(),
        keys: keys.iter().map(|key| key.to_string()).collect(),
        before: json::at(&row.text, keys).map(String::from),
        after: Some(json::quote(value)),
        index: 0,
    }
}

fn add_edits(draft: &mut Draft, edits: Vec<(Store, ValueEdit)>) {
    let with_file = |(store, edit): (Store, ValueEdit)| Some((store.file(&edit.session)?, edit));
    for (file, edits) in group_by(edits.into_iter().filter_map(with_file)) {
        draft.change.edits.push(FileEdit {
            file,
            edit: Edit::Values(edits),
        });
    }
}
