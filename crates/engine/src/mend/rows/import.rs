//! Brings in another home's cached titles and message feedback.

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use mend_home::change::{Edit, FileEdit};
use mend_home::stores::{Row, Rows, Store, ValueEdit};
use mend_home::{SessionId, json};

use super::{add_edits, corrections, edits_to_follow, header_of, stale};
use crate::collections::group_by;
use crate::mend::copies::NewCwd;
use crate::plan::{Action, Draft, Remark};
use crate::status::Sessions;

/// Given a session's items of feedback here and there, gives those that it is to have.
pub type MergeRatings<'m> = &'m mut dyn FnMut(&SessionId, &[&str], &[&str]) -> Vec<String>;

/// Their row comes where we have none, feedback on both sides is joined, and our own rows follow
/// their sessions.
pub fn import<'r>(
    draft: &mut Draft,
    theirs: impl Iterator<Item = &'r Row>,
    after: &Sessions,
    new_cwd: NewCwd,
    merge_ratings: MergeRatings,
) {
    let ours = draft.snapshot.details.rows.declared();
    let mut arriving = as_they_would_be_here(theirs, ours, after, new_cwd);
    let shifted = stale::shifted_sessions(draft);
    for row in arriving
        .iter_mut()
        .filter(|row| shifted.contains(&row.session))
    {
        for edit in stale::edits(row) {
            row.apply(&edit);
        }
    }
    let arriving = with_room(draft, arriving, |file, sessions| Remark::StoreUnusable {
        file,
        sessions,
    });
    add(draft, arriving, after, merge_ratings);
}

/// Adds the rows that we lack, joins feedback, and has our own rows follow their sessions.
pub(super) fn add(
    draft: &mut Draft,
    arriving: Vec<Row>,
    after: &Sessions,
    merge_ratings: MergeRatings,
) {
    let ours = draft.snapshot.details.rows.declared();
    let (new_rows, mut edits) = new_or_joined(arriving, ours, merge_ratings);
    tell(draft, &new_rows, &edits);

    for (store, rows) in group_by(new_rows.into_iter().map(|row| (row.store, row))) {
        if store == Store::CacheRecords {
            for row in &rows {
                create(draft, row, record_file(row));
            }
        } else if ours.stores_in_use.contains(&store) {
            edits.extend(rows.into_iter().map(|row| (store, addition(row))));
        } else {
            create(draft, &rows[0], table_file(&rows));
        }
    }
    edits.extend(edits_to_follow(draft, after, &|_| None));
    add_edits(draft, edits);
}

/// The rows of sessions that we will have, each with our cwd and in the store that we use.
fn as_they_would_be_here<'r>(
    theirs: impl Iterator<Item = &'r Row>,
    ours: &Rows,
    after: &Sessions,
    new_cwd: NewCwd,
) -> Vec<Row> {
    // A first record would keep dsh from ever importing the single file, so rows go where ours are.
    let caches = [Store::CacheRecords, Store::CacheFile];
    let mut cache = caches
        .into_iter()
        .find(|store| ours.stores_in_use.contains(store));
    let mut rows = Vec::new();
    for mut row in theirs.filter_map(|row| fitted(row, after, new_cwd)) {
        if row.store != Store::Feedback {
            row.store = *cache.get_or_insert(row.store);
        }
        rows.push(row);
    }
    rows
}

/// The row with the cwd that its session will have. `None` where there will be no such session.
pub(super) fn fitted(row: &Row, after: &Sessions, new_cwd: NewCwd) -> Option<Row> {
    let mut fitted = row.clone();
    for edit in corrections(row, header_of(row, after)?, new_cwd) {
        fitted.apply(&edit);
    }
    Some(fitted)
}

/// A file that dsh cannot read is never written to, so its rows stay behind, with that `remark`.
pub(super) fn with_room(
    draft: &mut Draft,
    arriving: Vec<Row>,
    remark: fn(PathBuf, Vec<SessionId>) -> Remark,
) -> Vec<Row> {
    let ours = draft.snapshot.details.rows.declared();
    let unusable: HashSet<_> = ours.unusable_files.iter().collect();
    let (mut with_room, mut refused) = (Vec::new(), Vec::new());
    for row in arriving {
        match row.store.file(&row.session) {
            Some(file) if unusable.contains(&file) => refused.push((file, row.session)),
            Some(_) => with_room.push(row),
            None => {}
        }
    }
    for (file, sessions) in group_by(refused) {
        draft.remark(remark(draft.path_of(&file), sessions));
    }
    with_room
}

/// The rows that we lack, and the edits that bring their ratings into the feedback that we have.
fn new_or_joined(
    arriving: Vec<Row>,
    ours: &Rows,
    merge_ratings: MergeRatings,
) -> (Vec<Row>, Vec<(Store, ValueEdit)>) {
    let own: HashMap<_, _> = ours
        .all
        .iter()
        .map(|row| ((row.store, row.session.clone()), row))
        .collect();
    let mut seen = HashSet::default();
    let (mut new_rows, mut edits) = (Vec::new(), Vec::new());
    for row in arriving {
        let key = (row.store, row.session.clone());
        match (own.get(&key), row.store) {
            (Some(own), Store::Feedback) if own.created_at() == row.created_at() => {
                edits.extend(
                    joined_feedback(own, &row, merge_ratings).map(|edit| (Store::Feedback, edit)),
                );
            }
            (None, Store::Feedback) => new_rows.extend(new_feedback(row, merge_ratings)),
            (None, _) if seen.insert(key) => new_rows.push(row),
            _ => {}
        }
    }
    (new_rows, edits)
}

fn joined_feedback(own: &Row, other: &Row, merge_ratings: MergeRatings) -> Option<ValueEdit> {
    let items = merge_ratings(&own.session, &items_of(own)?, &items_of(other)?);
    set_items(own, &items)
}

/// `None` where no item of it is to come.
fn new_feedback(mut row: Row, merge_ratings: MergeRatings) -> Option<Row> {
    let items = merge_ratings(&row.session, &[], &items_of(&row)?);
    if let Some(edit) = set_items(&row, &items) {
        row.apply(&edit);
    }
    (!items.is_empty()).then_some(row)
}

fn items_of(row: &Row) -> Option<Vec<&str>> {
    json::elements(json::at(&row.text, &["items"])?)
}

/// `None` where the row has just those.
fn set_items(row: &Row, items: &[String]) -> Option<ValueEdit> {
    if items_of(row)? == items {
        return None;
    }
    Some(ValueEdit {
        session: row.session.clone(),
        keys: vec!["items".into()],
        before: json::at(&row.text, &["items"]).map(String::from),
        after: Some(format!("[{}]", items.join(", "))),
        index: 0,
    })
}

fn tell(draft: &mut Draft, new_rows: &[Row], joined: &[(Store, ValueEdit)]) {
    let (mut titles, mut feedback) = (Vec::new(), Vec::new());
    for row in new_rows {
        match row.store {
            Store::CacheRecords | Store::CacheFile => titles.push(row.session.clone()),
            Store::Feedback => feedback.push(row.session.clone()),
        }
    }
    feedback.extend(joined.iter().map(|(_, edit)| edit.session.clone()));
    titles.dedup();
    if !titles.is_empty() {
        draft.step(Action::CopyTitles(titles));
    }
    if !feedback.is_empty() {
        draft.step(Action::CopyFeedback(feedback));
    }
}

fn addition(row: Row) -> ValueEdit {
    let index = row.index();
    ValueEdit::adding(row.session, row.text, index)
}

/// Makes the file that `row` belongs in.
fn create(draft: &mut Draft, row: &Row, content: String) {
    if let Some(file) = row.store.file(&row.session) {
        draft.change.edits.push(FileEdit {
            file,
            edit: Edit::Create(content),
        });
    }
}

fn record_file(Row { version, text, .. }: &Row) -> String {
    format!("{{\n  \"version\": {version},\n  \"record\": {text}\n}}\n")
}

/// `rows` are of one store, and there is at least one.
fn table_file(rows: &[Row]) -> String {
    let member = |row: &Row| format!("{}: {}", json::quote(&row.session), row.text);
    let table = rows.iter().map(member).collect::<Vec<_>>().join(",\n");
    let (name, version) = (rows[0].store.unit(), &rows[0].version);
    let unit = format!(r#"{{"name": "{name}", "version": {version}}}"#);
    format!(
        "{{\"unit\": {unit}, \"global\": null, \"tables\": {{\"sessions\": {{\n{table}\n}}}}}}\n"
    )
}
