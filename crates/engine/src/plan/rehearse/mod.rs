//! Applies a change to a snapshot, the way the journal will apply it to the disk.
//!
//! It goes by the change alone, and the registry is read back from its new bytes, so a planner's
//! mistake shows here before it shows in a home.

mod conversations;
mod edits;
mod moves;
mod startup;

use foldhash::HashSet;
use mend_home::Snapshot;
use mend_home::change::Change;
use mend_home::registry::RegistryFile;
use mend_home::release::Release;
pub use moves::after_moves;

use super::{Action, Loss, Plan, Refusal, Remark, compare, declared};
use crate::diagnose::diagnose;
use crate::{Finding, Problem};

pub struct Rehearsal<'a> {
    before: &'a Snapshot,
    pub plan: Plan,
    /// All that the change takes from the user, declared or not.
    pub losses: Vec<Loss>,
}

impl<'a> Rehearsal<'a> {
    /// `release` is the one that was judged before the change.
    pub fn of(
        before: &'a Snapshot,
        release: &'static Release,
        change: Change,
        steps: Vec<Action>,
        remarks: Vec<Remark>,
    ) -> Result<Self, Refusal> {
        let after = after(before, &change)?;
        let (diagnosis, comparison) = rayon::join(
            || diagnose(&after, release),
            || (!change.is_empty()).then(|| compare(before, &after, &change.moves, release)),
        );
        let shown = comparison.as_ref().map(|comparison| comparison.shown);
        let losses = comparison
            .map(|comparison| comparison.losses)
            .unwrap_or_default();
        Ok(Self {
            before,
            plan: Plan {
                change,
                steps,
                remarks,
                after,
                diagnosis,
                shown,
            },
            losses,
        })
    }

    /// Refuses a plan that would itself give dsh a reason not to start.
    pub fn refuse_new_fatal_findings(&self) -> Result<(), Refusal> {
        let mut fatal: Vec<_> = self.plan.diagnosis.fatal().cloned().collect();
        if fatal.is_empty() || self.plan.change.is_empty() {
            return Ok(());
        }
        // One fatal fault can keep dsh from reaching another, so on a broken home every old finding counts.
        let old = diagnose(self.before, self.plan.diagnosis.release);
        if old.starts == Some(false) {
            let known: HashSet<_> = old
                .findings
                .iter()
                .map(|finding| identity(finding, self.before))
                .collect();
            fatal.retain(|finding| !known.contains(&identity(finding, self.before)));
        }
        if fatal.is_empty() {
            Ok(())
        } else {
            Err(Refusal::WouldBreak(fatal))
        }
    }

    /// The plan, unless the user would lose something that it does not name.
    pub fn unless_it_loses_more(self) -> Result<Plan, Refusal> {
        let silent = declared::undeclared(self.losses, &self.plan.steps, &self.plan.remarks);
        if silent.is_empty() {
            Ok(self.plan)
        } else {
            Err(Refusal::WouldLose(silent))
        }
    }
}

fn after(snapshot: &Snapshot, change: &Change) -> Result<Snapshot, Refusal> {
    let mut after = after_moves(snapshot, &change.moves);
    if !change.edits.is_empty()
        && let Some(rows) = snapshot.details.rows.if_read()
    {
        let edited = edits::after_edits(rows, &change.edits);
        after.details.rows = edited
            .map_err(|file| Refusal::CannotEdit(snapshot.layout.path(file)))?
            .into();
    }
    after.startup_faults = startup::faults_after(snapshot, change).into();
    if change.replaces_registry() {
        after.registry = RegistryFile::of(change.registry_after.clone(), None).into();
    }
    Ok(after)
}

fn identity(finding: &Finding, snapshot: &Snapshot) -> (Problem, Option<std::path::PathBuf>) {
    let file = finding.fault.subject(&snapshot.registry_file).file;
    (finding.problem(), file.map(ToOwned::to_owned))
}
