//! The members of an event's `data`, which a migration from an early format holds to a table.

use super::envelope::malformed;
use crate::conversation::fault::{Cause, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;

pub fn check(row: Row, format: &Format, found: &mut Vec<Violation>) {
    let data = row.data();
    if row.kind() == Kind::RequestHeader {
        check_request_header(row, format, found);
    }
    // Readers of format 0 convert the earliest ways to end a turn, and so look at every one.
    if row.kind() == Kind::TurnEnd
        && format.number == 0
        && data.is_object()
        && (row.facts.turn < Some(1) || !data.get("reason").get("kind").is_string())
    {
        found.push(malformed(row, format.native, "reason"));
    }
    let readers = format.checking_members;
    let Some(record) = row.facts.event_type.and_then(|known| known.members) else {
        return;
    };
    if readers.is_empty() {
        return;
    }
    if !data.is_object() {
        return found.push(malformed(row, readers, "data"));
    }

    // dsh itself wrote both of these.
    if row.kind() == Kind::Descriptor {
        match data.get("version").count() {
            Some(2) => {
                let error = "unsupported descriptor version 2";
                let violation = Violation::new(Cause::OldDescriptor, readers, error);
                found.push(violation.fixed_by(data.set("version", 3)));
            }
            Some(3) => {}
            _ => return found.push(malformed(row, readers, "version")),
        }
    }
    if row.kind() == Kind::Preset && data.get("origin").exists() {
        let error = "has unexpected member \"origin\"";
        let violation = Violation::new(Cause::PresetOrigin, readers, error);
        found.push(violation.fixed_by(data.remove(data.get("origin"))));
    }

    let tolerated: &[&str] = match row.kind() {
        Kind::Preset => &["origin"],
        Kind::Delivery if format.number > 0 => &["sessionFormatVersion"],
        Kind::Reply if !format.has_chunk_rows() => &["stream"],
        Kind::EndOfSeed if !format.has_chunk_rows() => &["inherited"],
        _ => &[],
    };
    if let Err(mismatch) = record.check(data, tolerated) {
        let mut violation = malformed(row, readers, &mismatch.member());
        violation.dsh_error = mismatch.dsh_error();
        found.push(violation);
    }
}

fn check_request_header(row: Row, format: &Format, found: &mut Vec<Violation>) {
    let header = row.data().get("header");
    let config = header.get("config");
    if !config.get("provider").is_name() || !config.get("model").is_name() {
        found.push(malformed(row, format.all, "config"));
    }
    if format.number >= 3 && header.get("system").exists() {
        found.push(malformed(row, format.all, "system"));
    }
    let reason = row.data().get("reason");
    let is_usual = ["initial", "resume", "change", "series"]
        .iter()
        .any(|word| reason.is(word));
    if reason.is("fallback") || (format.number >= 3 && !is_usual) {
        found.push(malformed(row, format.all, "reason"));
    }
}
