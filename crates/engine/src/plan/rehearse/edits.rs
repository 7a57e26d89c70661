//! The rows of the caches and of the feedback, once their files are edited.

use mend_home::SessionId;
use mend_home::change::{Edit, FileEdit};
use mend_home::stores::{Row, Rows, Store, ValueEdit};

use crate::collections::OrderedMap;

type RowsByKey = OrderedMap<(Store, SessionId), Row>;

pub fn after_edits(before: &Rows, edits: &[FileEdit]) -> Rows {
    let mut rows: RowsByKey = before.all.iter().cloned().map(with_key).collect();
    let mut after = before.clone();
    for FileEdit { file, edit } in edits {
        let Some((store, own_id)) = Store::of_file(file) else {
            continue;
        };
        match edit {
            Edit::Create(text) => {
                rows.extend(Row::all_in(store, own_id, text).into_iter().map(with_key));
                if !after.stores_in_use.contains(&store) {
                    after.stores_in_use.push(store);
                }
            }
            Edit::Delete(text) => {
                for row in Row::all_in(store, own_id, text) {
                    rows.swap_remove(&(store, row.session));
                }
            }
            Edit::Values(values) => {
                for value in values {
                    edit_value(&mut rows, store, value);
                }
            }
        }
    }
    rows.sort_unstable_keys();
    after.all = rows.into_values().collect();
    after
}

fn with_key(row: Row) -> ((Store, SessionId), Row) {
    ((row.store, row.session.clone()), row)
}

fn edit_value(rows: &mut RowsByKey, store: Store, edit: &ValueEdit) {
    let key = (store, edit.session.clone());
    match (rows.get_mut(&key), &edit.after) {
        (Some(row), Some(_)) => {
            row.apply(edit);
        }
        (Some(_), None) => {
            rows.swap_remove(&key);
        }
        (None, Some(text)) if edit.before.is_none() => {
            let row = Row {
                store,
                session: edit.session.clone(),
                version: String::new(),
                text: text.clone(),
            };
            rows.insert(key, row);
        }
        (None, _) => {}
    }
}
