//! Applies a change to a snapshot, the way the journal will apply it to the disk.
//!
//! It goes by the change alone, and the registry is read back from its new bytes, so a planner's
//! mistake shows here before it shows in a home.

mod edits;
mod moves;

use foldhash::HashSet;
use mend_home::Snapshot;
use mend_home::change::Change;
use mend_home::registry::RegistryFile;
pub use moves::after_moves;

use super::{Plan, Refusal};
use crate::diagnose::diagnose;
use crate::{Finding, Problem};

pub fn after(snapshot: &Snapshot, change: &Change) -> Snapshot {
    let mut after = after_moves(snapshot, &change.moves);
    if !change.edits.is_empty()
        && let Some(rows) = snapshot.details.rows.if_read()
    {
        after.details.rows = edits::after_edits(rows, &change.edits).into();
    }
    if change.replaces_registry() {
        after.registry = RegistryFile::of(change.registry_after.clone(), None).into();
    }
    after
}

/// Refuses a plan that would itself give dsh a reason not to start.
pub fn refuse_new_fatal_findings(before: &Snapshot, plan: &Plan) -> Result<(), Refusal> {
    let mut fatal: Vec<_> = plan.diagnosis.fatal().cloned().collect();
    if fatal.is_empty() || plan.change.is_empty() {
        return Ok(());
    }
    // One fatal fault can keep dsh from reaching another, so on a broken home every old finding counts.
    let old = diagnose(before, plan.diagnosis.release);
    if old.starts == Some(false) {
        let known: HashSet<_> = old
            .findings
            .iter()
            .map(|finding| identity(finding, before))
            .collect();
        fatal.retain(|finding| !known.contains(&identity(finding, before)));
    }
    if fatal.is_empty() {
        Ok(())
    } else {
        Err(Refusal::WouldBreak(fatal))
    }
}

fn identity(finding: &Finding, snapshot: &Snapshot) -> (Problem, Option<std::path::PathBuf>) {
    let file = finding.fault.subject(&snapshot.registry_file).file;
    (finding.problem(), file.map(ToOwned::to_owned))
}
