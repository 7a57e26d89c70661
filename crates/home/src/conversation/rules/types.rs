//! Event types that a release does not know.

use super::envelope::malformed;
use crate::conversation::fault::{Cause, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;

pub fn check(row: Row, format: &Format, found: &mut Vec<Violation>) {
    let (cause, unknown_to) = match row.facts.event_type {
        Some(known) if known.unknown_to.is_empty() => return,
        Some(known) if known.kind == Kind::Retired => {
            return found.push(malformed(row, format.all, ""));
        }
        Some(known) => (Cause::NewerWriter, known.unknown_to),
        None => (Cause::UnknownEvent, format.all),
    };
    let name = row.type_name();
    let violation =
        |releases, error| Violation::new(cause, unknown_to & releases, error).named(&name);
    // A type of dsh's own carries meaning, so it is neither marked nor dropped.
    let is_a_plugins = cause == Cause::UnknownEvent;

    // A migration from an early format refuses the type even where it is marked.
    let error = match format.number {
        0 => "unknown historical event type",
        1 => "unknown event type",
        _ => "unclassified event",
    };
    let refusal = violation(format.checking_members, error);
    if is_a_plugins {
        found.push(refusal.dropping_the_row().at_a_plugins_cost());
    } else {
        found.push(refusal);
    }

    if !row.root.get("ignorable").is_true() {
        let unmarked = [
            violation(
                format.native,
                "unknown to this harness and not marked ignorable",
            ),
            violation(
                format.migrating - format.checking_members,
                "unknown event type",
            ),
        ];
        for refusal in unmarked {
            if is_a_plugins {
                found.push(refusal.fixed_by(row.root.set("ignorable", true)));
            } else {
                found.push(refusal);
            }
        }
    }
}
