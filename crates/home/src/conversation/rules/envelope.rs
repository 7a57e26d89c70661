//! The members that every event has, and how it joins the surface.

use crate::conversation::fault::{Cause, Violation};
use crate::conversation::row::{Row, packed_payload};
use crate::conversation::tables::releases::{Format, Releases};
use crate::conversation::tables::types::Kind;

pub fn check(row: Row, format: &Format, found: &mut Vec<Violation>) {
    if row.kind() == Kind::PackedChunks {
        return check_packed_chunks(row, format, found);
    }
    let breach = |member: &str| {
        // A migration folds chunks into their reply, and drops these with them.
        if row.kind() == Kind::Chunk && matches!(member, "surfaceOp" | "sourceEventSeqs") {
            return malformed(row, format.native, member);
        }
        let mut violation = malformed(row, format.all, member);
        violation.ends_reading = !format.has_chunk_rows();
        violation
    };
    let may_join_surface =
        row.kind().is_on_surface() || row.kind() == Kind::Unknown || is_ignored(row);
    let mut required = 0;
    for member in row.root.children() {
        let (is_required, fits) = match member.key() {
            b"type" => (true, member.is_string()),
            b"time" => (true, member.integer().is_some()),
            b"seq" | b"data" => (true, true),
            b"ignorable" => (false, member.is_true() || row.kind() == Kind::Unknown),
            b"surfaceOp" | b"sourceEventSeqs" => (false, may_join_surface),
            _ => (false, false),
        };
        required += u32::from(is_required);
        if !fits {
            return found.push(breach(&member.key_text()));
        }
    }
    if required < 4 {
        return found.push(breach(""));
    }
    if row.kind().is_on_surface() {
        check_surface_op(row, format, found);
        check_citations(row, format, found);
    }
}

/// A type of another format, which its readers pass over.
fn is_ignored(row: Row) -> bool {
    let event_type = row.facts.event_type;
    event_type.is_some_and(|known| !known.unknown_to.is_empty())
        && row.root.get("ignorable").is_true()
}

fn check_packed_chunks(row: Row, format: &Format, found: &mut Vec<Violation>) {
    let data = row.data();
    let payload = packed_payload(data);
    let is_call = payload.exists() && payload.key() == b"args";
    let members = 5 + usize::from(is_call) + usize::from(is_call && data.get("name").exists());
    let fits = row.root.children().count() == 4
        && row.root.get("time0").integer().is_some()
        && data.children().count() == members
        && data.get("dt").is_array()
        && data.get("dt").length() + 1 == payload.length()
        && (!is_call || data.get("id").is_string());
    if !fits {
        let mut violation = malformed(row, format.all, "");
        violation.ends_reading = true;
        found.push(violation);
    } else if is_call && !data.get("id").is_name() {
        let error = "id and optional name must be strings";
        found.push(Violation::new(Cause::EmptyCallId, format.migrating, error));
    }
}

fn check_surface_op(row: Row, format: &Format, found: &mut Vec<Violation>) {
    let op = row.root.get("surfaceOp");
    let is_earlier = |key| op.get(key).count().is_some_and(|end| end < row.seq());
    if op.is("append") {
        return;
    }
    if !format.span_keys().into_iter().all(is_earlier) {
        found.push(malformed(row, format.all, "surfaceOp"));
    } else if !op.get("op").is("replace") || op.children().count() != 3 {
        // The migration that folds chunks writes this member anew, from its span alone.
        let readers = if format.has_chunk_rows() {
            format.native
        } else {
            format.all
        };
        found.push(malformed(row, readers, "surfaceOp"));
    }
}

fn check_citations(row: Row, format: &Format, found: &mut Vec<Violation>) {
    if !row.root.get("sourceEventSeqs").exists() {
        return;
    }
    let Some(citations) = row.citations() else {
        return found.push(malformed(row, format.all, "sourceEventSeqs"));
    };
    let is_reply = row.kind() == Kind::Reply;
    let fits = (citations.rises() || (!citations.has_pairs && citations.sorted().rises()))
        && citations.runs.iter().all(|run| run.end <= row.seq())
        && (is_reply || !citations.runs.is_empty())
        && (!is_reply || format.has_chunk_rows());
    if !fits {
        found.push(malformed(row, format.all, "sourceEventSeqs"));
    } else if citations.has_pairs && format.number == 0 {
        let first_release = Releases::matching(|release| release.name == "0.1.0");
        let violation = Violation::new(Cause::NewerWriter, first_release, "must densely contain");
        found.push(violation.named("sourceEventSeqs"));
    }
}

/// A breach for which dsh has too many wordings to foretell one.
pub fn malformed(row: Row, releases: Releases, member: &str) -> Violation {
    let name = format!("{} {member}", row.type_name());
    Violation::new(Cause::Malformed, releases, "").named(name.trim())
}
