//! Tells a conversation that it now works in another folder.

use super::{Mend, Outcome, closers};
use crate::conversation::checker::Check;
use crate::conversation::fault::Cause;
use crate::json;
use crate::log::Patch;

/// Keeps every line, and appends a change of directory to `cwd`. `None` for a log with damage, which
/// copying its lines would leave out: that is for a repair to decide.
pub fn change_directory(check: &Check, cwd: &str, now: i64) -> Option<Mend> {
    let is_damage = |cause| {
        matches!(
            cause,
            Cause::DamagedBytes | Cause::BrokenLine | Cause::TooLarge
        )
    };
    if !check.is_in_order || check.faults.iter().any(|fault| is_damage(fault.cause)) {
        return None;
    }
    let data = format!(r#"{{"cwd":{}}}"#, json::quote(cwd));
    let line = closers::event("working-directory/change", check.next_seq, now, &data, "");
    let mut after = check.clone();
    after.lines += 1;
    after.next_seq += 1;
    after.directory = Some(cwd.into());
    let faults = after
        .faults
        .extract_if(.., |fault| fault.cause == Cause::ForeignDirectory)
        .collect();
    Some(Mend {
        patch: Patch::appending(check.lines, &line),
        faults,
        outcome: Outcome::default(),
        after,
    })
}
