//! What a session inherited from its parent, and whether the header and the events agree on it.

use crate::conversation::fault::{Cause, Faults, Position, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;
use crate::conversation::tape::{self, Depth};
use crate::conversation::value::{Value, is_same};

#[derive(Default)]
pub struct Seed {
    /// How many events are inherited. Formats 0 and 1 say so in the header, later ones by a marker.
    pub length: Option<u64>,
    session_id: Vec<u8>,
    is_seeded: bool,
    has_parent: bool,
    /// The last receipt of an upload that names another session.
    foreign_receipt: Option<(u64, Position)>,
}

impl Seed {
    pub fn of_header(line: &[u8], format: &Format) -> Self {
        let mut nodes = Vec::new();
        tape::index(line, Depth::ForRules, &mut nodes);
        let header = Value::root(line, &nodes);
        let mut seed = Self {
            session_id: header.get("id").raw().to_vec(),
            is_seeded: header.get("isSeeded").is_true(),
            has_parent: header.get("parentSession").exists(),
            ..Self::default()
        };
        if format.has_chunk_rows() {
            seed.length = header.get("seedLength").count();
        }
        seed
    }

    pub fn take(&mut self, row: Row, format: &Format, position: Position) {
        let data = row.data();
        if row.kind() == Kind::EndOfSeed
            && !format.has_chunk_rows()
            && data.get("inherited").is_true()
        {
            self.length = Some(row.seq());
        }
        if is_own_receipt(row, format) && !is_same(data.get("sessionId").raw(), &self.session_id) {
            self.foreign_receipt = Some((row.seq(), position));
        }
    }

    pub fn finish(&self, events: u64, format: &Format, faults: &mut Faults) {
        let header = Position::Line {
            number: 1,
            seq: None,
        };
        let mut refuse = |releases, error, position| {
            faults.add(&Violation::new(Cause::Malformed, releases, error), position);
        };
        if format.has_chunk_rows() && self.length > Some(events) {
            refuse(format.migrating, "exceeds its event count", header);
        }
        if !format.has_chunk_rows() && self.is_seeded != self.length.is_some() {
            refuse(format.all, "inherited end-seed marker", header);
        }
        if let Some((seq, position)) = self.foreign_receipt
            && !(self.has_parent && Some(seq) < self.length)
        {
            refuse(format.checking_order, "names the wrong Session", position);
        }
    }
}

/// A receipt that counts the events of this generation of the log, and not of an earlier one.
pub fn is_own_receipt(row: Row, format: &Format) -> bool {
    row.kind() == Kind::Delivery
        && row.data().get("sessionFormatVersion").count().unwrap_or(0) == format.number
}
