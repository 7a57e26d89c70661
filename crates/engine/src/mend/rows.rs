//! Keeps cached titles and message feedback with their sessions.

use foldhash::HashSet;
use mend_home::change::{Edit, FileEdit};
use mend_home::log::Header;
use mend_home::side::{Row, Store, ValueEdit, WORKING_DIRECTORY};
use mend_home::{json, paths};

use super::copies::NewCwd;
use crate::plan::{Action, Draft};
use crate::sessions::Sessions;
use crate::{About, group_by};

/// The edits that make a row speak of `header`'s cwd. None if it belongs to another session of that id.
fn corrections(row: &Row, header: &Header, new_cwd: NewCwd) -> Option<Vec<ValueEdit>> {
    (row.created_at == Some(header.created_at)).then_some(())?;
    let edit = |keys: &[&str], before: &Option<String>, after: &str| {
        let is_other = before
            .as_deref()
            .and_then(json::string)
            .is_some_and(|before| before != after);
        let keys = keys.iter().map(|key| key.to_string()).collect();
        is_other.then(|| ValueEdit {
            session: row.session.clone(),
            keys,
            before: before.clone(),
            after: Some(json::quote(after)),
        })
    };
    let (Some(old), Some(new)) = (row.cwd.as_deref().and_then(json::string), header.cwd()) else {
        return Some(Vec::new());
    };
    let directory = row.working_directory.as_deref().and_then(json::string);
    let followed = directory.and_then(|directory| {
        let beside_cwd = || {
            paths::below(&directory, &old)
                .filter(|_| old != new)
                .map(|rest| paths::join(new, &rest))
        };
        new_cwd(&directory).or_else(beside_cwd)
    });
    let directory =
        followed.and_then(|followed| edit(&WORKING_DIRECTORY, &row.working_directory, &followed));
    Some(
        edit(&[row.store.identity(), "cwd"], &row.cwd, new)
            .into_iter()
            .chain(directory)
            .collect(),
    )
}

fn add_edits(draft: &mut Draft, edits: Vec<(Store, ValueEdit)>) {
    let by_file = group_by(
        edits
            .into_iter()
            .filter_map(|(store, edit)| Some((store.file(&edit.session)?, edit))),
    );
    draft
        .change
        .edits
        .extend(by_file.into_iter().map(|(file, edits)| FileEdit {
            file,
            edit: Edit::Values(edits),
        }));
}

/// Gives every row that was read the cwd that its session will have.
pub fn follow(draft: &mut Draft, after: &Sessions, new_cwd: NewCwd) {
    let edits = following(draft, after, new_cwd);
    add_edits(draft, edits);
}

fn following(draft: &mut Draft, after: &Sessions, new_cwd: NewCwd) -> Vec<(Store, ValueEdit)> {
    let of_row = |row: &Row| {
        Some(
            corrections(row, after.header(&row.session)?, new_cwd)?
                .into_iter()
                .map(|edit| (row.store, edit))
                .collect::<Vec<_>>(),
        )
    };
    let edits: Vec<_> = draft
        .snapshot
        .details
        .rows
        .iter()
        .filter_map(of_row)
        .flatten()
        .collect();
    if !edits.is_empty() {
        draft.step(
            Action::UpdateCaches,
            About::new()
                .sessions(group_by(edits.iter().map(|(_, edit)| (&edit.session, ()))).into_keys()),
        );
    }
    edits
}

/// Brings in another home's rows where this one has none. Feedback on both sides is joined, and
/// our own rows follow their sessions.
pub fn import<'r>(
    draft: &mut Draft,
    rows: impl Iterator<Item = &'r Row>,
    after: &Sessions,
    new_cwd: NewCwd,
) {
    let details = &draft.snapshot.details;
    let own: foldhash::HashMap<_, _> = details
        .rows
        .iter()
        .map(|row| ((row.store, row.session.as_str()), row))
        .collect();
    // A first record would keep dsh from ever importing the single file, so rows go where ours are.
    let mut cache = [Store::CacheRecords, Store::CacheFile]
        .into_iter()
        .find(|store| details.stores_in_use.contains(store));
    let (mut seen, mut new_rows, mut edits) = (HashSet::default(), Vec::new(), Vec::new());
    for row in rows {
        let Some(corrections) = after
            .header(&row.session)
            .and_then(|header| corrections(row, header, new_cwd))
        else {
            continue;
        };
        let store = if row.store == Store::Feedback {
            row.store
        } else {
            *cache.get_or_insert(row.store)
        };
        match own.get(&(store, row.session.as_str())) {
            Some(own) if store == Store::Feedback && own.created_at == row.created_at => {
                edits.extend(join_feedback(own, row).map(|edit| (store, edit)))
            }
            None if seen.insert((store, &row.session)) && store.file(&row.session).is_some() => {
                new_rows.push((store, (row, corrected(row, &corrections))))
            }
            _ => {}
        }
    }
    let ids = new_rows
        .iter()
        .map(|(store, (row, _))| (*store, &row.session))
        .chain(edits.iter().map(|(store, edit)| (*store, &edit.session)));
    for (is_feedback, ids) in group_by(ids.map(|(store, id)| (store == Store::Feedback, id))) {
        draft.step(
            if is_feedback {
                Action::CopyFeedback
            } else {
                Action::CopyTitles
            },
            About::new().sessions(ids),
        );
    }
    for (store, rows) in group_by(new_rows) {
        let mut create = |session: &str, content| {
            draft
                .change
                .edits
                .extend(store.file(session).map(|file| FileEdit {
                    file,
                    edit: Edit::Create(content),
                }))
        };
        if store == Store::CacheRecords {
            rows.iter().for_each(|(row, text)| {
                create(
                    &row.session,
                    format!(
                        "{{\n  \"version\": {},\n  \"record\": {text}\n}}\n",
                        row.version
                    ),
                )
            });
        } else if details.stores_in_use.contains(&store) {
            let added = |(row, text): (&Row, String)| {
                (
                    store,
                    ValueEdit {
                        session: row.session.clone(),
                        keys: vec![],
                        before: None,
                        after: Some(text),
                    },
                )
            };
            edits.extend(rows.into_iter().map(added));
        } else {
            let table: Vec<_> = rows
                .iter()
                .map(|(row, text)| format!("{}: {text}", json::quote(&row.session)))
                .collect();
            let unit = format!(
                r#"{{"name": "{}", "version": {}}}"#,
                store.unit(),
                rows[0].0.version
            );
            create(
                "",
                format!(
                    "{{\"unit\": {unit}, \"global\": null, \"tables\": {{\"sessions\": {{\n{}\n}}}}}}\n",
                    table.join(",\n")
                ),
            );
        }
    }
    edits.extend(following(draft, after, &|_| None));
    add_edits(draft, edits);
}

fn corrected(row: &Row, corrections: &[ValueEdit]) -> String {
    corrections.iter().fold(row.text.clone(), |mut text, edit| {
        if let (Some(span), Some(after)) = (
            json::at(&text, &edit.keys).map(|value| json::span(&text, value)),
            &edit.after,
        ) {
            text.replace_range(span, after);
        }
        text
    })
}

fn join_feedback(own: &Row, other: &Row) -> Option<ValueEdit> {
    let before = json::at(&own.text, &["items"])?;
    let mut items = json::elements(before)?;
    let count = items.len();
    let mut rated: HashSet<_> = items
        .iter()
        .map(|item| json::at(item, &["messageId"]))
        .collect();
    items.extend(
        json::elements(json::at(&other.text, &["items"])?)?
            .into_iter()
            .filter(|item| rated.insert(json::at(item, &["messageId"]))),
    );
    let after = format!("[{}]", items.join(", "));
    (items.len() > count).then(|| ValueEdit {
        session: own.session.clone(),
        keys: vec!["items".into()],
        before: Some(before.into()),
        after: Some(after),
    })
}
