//! One of the two homes, with the bases that it has stored.

use mend_home::registry::Registry;
use mend_home::store::{BaseFile, MergeBase, Merges, RecordStamp, Side};
use mend_home::{Snapshot, time};

#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub snapshot: &'a Snapshot,
    pub merges: &'a Merges,
}

impl<'a> Home<'a> {
    /// Newest first.
    pub fn bases(self) -> impl Iterator<Item = (&'a BaseFile, &'a MergeBase)> {
        self.merges
            .bases
            .iter()
            .filter_map(|file| Some((file, file.base.as_ref()?)))
    }

    /// A copy of a home becomes a home of its own once it merges.
    pub fn own_token(self) -> Option<String> {
        let (_, base) = self
            .bases()
            .find(|(_, base)| base.own.home == self.merges.home)?;
        base.own.token.clone()
    }

    pub fn side(self, registry: &Registry, now: i64) -> Side {
        let mut side = Side {
            home: self.merges.home.clone(),
            token: self
                .bases()
                .next()
                .and_then(|(_, base)| base.own.token.clone()),
            next_change: self.snapshot.store.next_id,
            seen_at: now,
            records: Default::default(),
        };
        for (id, record) in &registry.workspaces {
            // After a date from a clock that runs ahead, the next edit would look like a step back.
            let updated_at = time::from_iso(&record.updated_at).filter(|date| *date <= now);
            side.records.insert(
                id.clone(),
                RecordStamp {
                    path: record.path.clone(),
                    updated_at,
                },
            );
        }
        side
    }
}
