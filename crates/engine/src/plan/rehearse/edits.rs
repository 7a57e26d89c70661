//! The rows of the caches and of the feedback, once their files are edited.

use mend_home::SessionId;
use mend_home::change::{Edit, FileEdit};
use mend_home::layout::Place;
use mend_home::stores::{Row, Rows, Store, ValueEdit};

use crate::collections::OrderedMap;

type RowsByKey = OrderedMap<(Store, SessionId), Row>;

/// The error is a file whose edit cannot be made.
pub fn after_edits<'e>(before: &Rows, edits: &'e [FileEdit]) -> Result<Rows, &'e Place> {
    let mut rows: RowsByKey = before.all.iter().cloned().map(with_key).collect();
    let mut after = before.clone();
    for FileEdit { file, edit } in edits {
        let Some((store, own_id)) = Store::of_file(file) else {
            continue;
        };
        let is_made = match edit {
            Edit::Create(text) => {
                let is_there = match store {
                    Store::CacheRecords => rows.contains_key(&(store, SessionId::from(own_id))),
                    Store::CacheFile | Store::Feedback => after.stores_in_use.contains(&store),
                };
                rows.extend(Row::all_in(store, own_id, text).into_iter().map(with_key));
                if !after.stores_in_use.contains(&store) {
                    after.stores_in_use.push(store);
                }
                !is_there
            }
            Edit::Delete(text) => {
                for row in Row::all_in(store, own_id, text) {
                    rows.swap_remove(&(store, row.session));
                }
                after
                    .stores_in_use
                    .retain(|used| *used != store || store == Store::CacheRecords);
                true
            }
            // It mends the spelling of a store, and changes no row.
            Edit::Replace { .. } => true,
            Edit::Values(values) => values
                .iter()
                .all(|value| edit_value(&mut rows, store, value)),
        };
        if !is_made {
            return Err(file);
        }
    }
    rows.sort_unstable_keys();
    after.all = rows.into_values().collect();
    Ok(after)
}

fn with_key(row: Row) -> ((Store, SessionId), Row) {
    ((row.store, row.session.clone()), row)
}

/// False where the row is not as the edit expects it.
fn edit_value(rows: &mut RowsByKey, store: Store, edit: &ValueEdit) -> bool {
    let key = (store, edit.session.clone());
    match (&edit.before, &edit.after) {
        (Some(_), Some(_)) => rows.get_mut(&key).is_some_and(|row| row.apply(edit)),
        (None, Some(text)) => {
            let row = Row {
                store,
                session: edit.session.clone(),
                version: String::new(),
                text: text.clone(),
                source: None,
            };
            rows.insert(key, row).is_none()
        }
        (_, None) => rows.swap_remove(&key).is_some(),
    }
}
