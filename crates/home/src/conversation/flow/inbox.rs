//! The two lists of messages that wait for a turn or a step. A splice must fit its list.

use xxhash_rust::xxh3::xxh3_64;

use crate::conversation::fault::{Cause, Effect, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Releases;
use crate::log::patch::Splice;

pub const TARGETS: [&str; 2] = ["next-turn", "next-step"];
/// Among more waiting messages than this, ids are not compared.
const MOST_COMPARED: usize = 1000;

#[derive(Default)]
pub struct Inbox {
    /// For each target, a hash of each message's id.
    pub lists: [Vec<Option<u64>>; 2],
}

/// A splice as it fits its list.
struct Fitted {
    target: usize,
    start: usize,
    removed: usize,
    /// What makes the event say so.
    fixes: Vec<Splice>,
}

impl Inbox {
    pub fn take(&mut self, row: Row, releases: Releases, found: &mut Vec<Violation>) {
        let mut refuse = |cause| {
            let violation = Violation::new(cause, releases, "invalid persisted inbox splice");
            found.push(violation.with_effect(Effect::Stuck));
        };
        let Some(splice) = self.fit(row) else {
            return refuse(Cause::Malformed);
        };
        if !splice.fixes.is_empty() {
            refuse(Cause::InboxSplice);
        }
        let mut inserted = Vec::new();
        for message in row.data().get("inserted").children() {
            let id = message.get("id");
            inserted.push(id.is_name().then(|| xxh3_64(id.raw())));
        }
        let span = splice.start..splice.start + splice.removed;
        self.lists[splice.target].splice(span, inserted.iter().copied());

        let waiting = || self.lists.iter().flatten();
        if self.lists[0].len() + self.lists[1].len() <= MOST_COMPARED {
            let is_repeated = |id: &Option<u64>| {
                id.is_some() && waiting().filter(|other| *other == id).count() > 1
            };
            if inserted.iter().any(is_repeated) {
                refuse(Cause::Malformed);
            }
        }
    }

    pub fn fixes(&self, row: Row) -> Vec<Splice> {
        self.fit(row).map(|splice| splice.fixes).unwrap_or_default()
    }

    fn fit(&self, row: Row) -> Option<Fitted> {
        let data = row.data();
        let target = TARGETS
            .iter()
            .position(|name| data.get("target").is(name))?;
        let length = self.lists[target].len() as i64;
        let asked_start = data.get("start").integer()?;
        let removed_count = data.get("removedCount");
        let asked_removed = match removed_count.raw() {
            b"" | b"null" => 0,
            _ => removed_count.integer()?,
        };
        let start = asked_start.clamp(0, length);
        let removed = asked_removed.clamp(0, length - start);
        let mut fixes = Vec::new();
        if start != asked_start {
            fixes.push(data.get("start").replace(start));
        }
        if removed != asked_removed {
            fixes.push(removed_count.replace(removed));
        }
        Some(Fitted {
            target,
            start: start as usize,
            removed: removed as usize,
            fixes,
        })
    }
}
