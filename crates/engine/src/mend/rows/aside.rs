//! The rows of a session leave dsh's stores with it, wait in its note, and come back with it.

use foldhash::HashSet;
use mend_home::SessionId;
use mend_home::change::{Edit, FileEdit};
use mend_home::store::KeptRow;
use mend_home::stores::{Row, Source, Store, ValueEdit};

use super::add_edits;
use super::import::{add, fitted, with_room};
use crate::plan::{Draft, Remark};
use crate::status::Sessions;

/// Takes out every row that was read whole, and gives each for its session's note.
pub fn take_out(draft: &mut Draft) -> Vec<(SessionId, KeptRow)> {
    let (mut kept, mut edits) = (Vec::new(), Vec::new());
    for row in &draft.snapshot.details.rows.declared().all {
        let (Some(source), Some(file)) = (&row.source, row.store.file(&row.session)) else {
            continue;
        };
        match source {
            Source::File(content) => {
                let edit = Edit::Delete(content.clone());
                draft.change.edits.push(FileEdit { file, edit });
            }
            Source::Table { index } => {
                let edit = ValueEdit::adding(row.session.clone(), row.text.clone(), *index);
                edits.push((row.store, edit.reversed()));
            }
        }
        kept.push((row.session.clone(), KeptRow::of(row)));
    }
    add_edits(draft, edits);
    kept
}

/// Each row returns to its store unless dsh has made another, and all rows follow their sessions.
pub fn bring_back(draft: &mut Draft, kept: &[Row], after: &Sessions) {
    let in_use = &draft.snapshot.details.rows.declared().stores_in_use;
    let records = kept.iter().filter(|row| row.store == Store::CacheRecords);
    let with_record: HashSet<_> = records.map(|row| &row.session).collect();
    let mut arriving = Vec::new();
    for row in kept {
        // A row of a session whose header we cannot read returns as it left.
        let row = fitted(row, after, &|_| None).unwrap_or_else(|| row.clone());
        // An upgrade imports the single file only once, and this row was not in it then.
        if row.store == Store::CacheFile
            && in_use.contains(&Store::CacheRecords)
            && !with_record.contains(&row.session)
        {
            arriving.push(Row {
                store: Store::CacheRecords,
                ..row.clone()
            });
        }
        arriving.push(row);
    }
    let arriving = with_room(draft, arriving, |file, sessions| {
        Remark::EntriesNotRestored { file, sessions }
    });
    add(draft, arriving, after, &mut |_, present, kept| {
        let items = if present.is_empty() { kept } else { present };
        items.iter().map(|item| item.to_string()).collect()
    });
}
