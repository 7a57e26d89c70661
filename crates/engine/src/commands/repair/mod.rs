//! Mends the registry's file, then the session tree and the conversations, then the records in the light of that tree.

mod startup;
#[cfg(test)]
mod tests;
mod tree;

use mend_home::conversation::Effort;
use mend_home::layout::Part;
use mend_home::registry::{Encoding, Field, FileFault, Registry, RegistryFile};
use mend_home::{Needs, RowsWanted, Snapshot, store};

use crate::diagnose::diagnose;
use crate::mend::{conversations, copies, fields, invariants, refill, registry_file, rows};
use crate::plan::{Action, Context, Draft, Plan, Planner, Refusal, Remark, require_visible};
use crate::status::{self, Sessions};

#[derive(Default)]
pub struct Repair {
    /// Salvage a registry that the user might rather mend by hand.
    pub rebuild: bool,
    /// Also mend a conversation where that loses or reorders turns.
    pub salvage: bool,
    /// Read no conversation but to compare copies.
    pub quick: bool,
    /// The one that the registry was read with, if the user named one.
    pub encoding: Option<&'static Encoding>,
}

impl Planner for Repair {
    fn needs(&self, snapshot: &Snapshot, context: Context) -> Needs {
        let (contested, logs) = copies::to_compare(snapshot, []);
        let wanted =
            || status::conversation::wanted_in_home(snapshot, context.judge(), Effort::Mend);
        Needs {
            bodies: Some(logs),
            conversations: (!self.quick).then(wanted),
            // Titles are no reason to leave dsh broken.
            rows: Some(RowsWanted::IfReadable(contested)),
            backups: has_gaps(&snapshot.registry),
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        self.refuse_wrong_encoding(snapshot)?;
        let diagnosis = diagnose(snapshot, context.release);
        if !diagnosis
            .findings
            .iter()
            .any(|finding| finding.cure.is_done_by_repair())
        {
            return Ok(Plan::empty(snapshot, diagnosis));
        }
        let is_visible = require_visible(snapshot, Part::Registry);
        let (Ok(()), Some(registry)) = (&is_visible, self.mendable_registry(snapshot)) else {
            if !diagnosis.findings.iter().any(startup::is_mended_here) {
                return is_visible.map(|()| Plan::empty(snapshot, diagnosis));
            }
            let unchanged = snapshot.registry.content().cloned().unwrap_or_default();
            let mut draft = Draft::on(snapshot, context, unchanged);
            startup::mend_files(&mut draft, &diagnosis.findings);
            return draft.finish_if_no_worse();
        };

        let mut draft = Draft::on(snapshot, context, registry.clone());
        registry_file::mend(&mut draft);
        tree::mend_tree(&mut draft, &diagnosis.findings);
        conversations::mend_all(&mut draft, self.salvage, |_| true);

        let mended = draft.after_moves();
        let sessions = Sessions::of(&mended, context.release);
        rows::follow(&mut draft, &sessions, &|_| None);
        mend_records(&mut draft, &sessions);

        if !draft.change.moves.is_empty() || draft.steps.iter().any(rests_on_sessions) {
            require_visible(snapshot, Part::Sessions)?;
        }
        startup::mend_files(&mut draft, &diagnosis.findings);
        keep_registry_that_may_hold_more(&mut draft);
        draft.finish_if_no_worse()
    }
}

impl Repair {
    fn refuse_wrong_encoding(&self, snapshot: &Snapshot) -> Result<(), Refusal> {
        let is_undecoded = snapshot
            .registry
            .faults()
            .contains(&FileFault::UnknownEncoding);
        match self.encoding {
            Some(encoding) if is_undecoded && !self.rebuild => {
                Err(Refusal::WrongEncoding(encoding.name()))
            }
            _ => Ok(()),
        }
    }

    /// `None` where it is unreadable or too new, or where to save it would lose what the user could keep.
    fn mendable_registry<'a>(&self, snapshot: &'a Snapshot) -> Option<&'a Registry> {
        let needs_consent = |fault: &FileFault| match fault {
            FileFault::UnknownEncoding | FileFault::Syntax(_) => true,
            // A link may lead to a file that never was a registry.
            FileFault::Binary => snapshot.registry_is_link,
            _ => false,
        };
        if !self.rebuild && snapshot.registry.faults().iter().any(needs_consent) {
            return None;
        }
        snapshot
            .registry
            .best()
            .filter(|registry| !registry.unit.is_too_new())
    }
}

/// Part of its content is lost, and not just misspelled.
fn has_gaps(file: &RegistryFile) -> bool {
    file.salvage().is_some()
        || file
            .content()
            .is_some_and(|registry| registry.table_flaw.is_some())
}

fn mend_records(draft: &mut Draft, sessions: &Sessions) {
    if has_gaps(&draft.snapshot.registry) {
        draft.registry.table_flaw = None;
        refill::refill(draft, sessions);
    }
    fields::derive_records(draft, sessions);
    fields::derive_global(draft);
    invariants::restore(draft, sessions);
}

/// Such a step could be wrong if there are sessions that we do not see.
fn rests_on_sessions(step: &Action) -> bool {
    match step {
        Action::DeriveFields { fields, .. } => {
            fields.contains(&Field::Path) || fields.contains(&Field::Sessions)
        }
        Action::SalvageRegistry
        | Action::RestoreTable
        | Action::DropRecord(_)
        | Action::MergeWorkspaces { .. }
        | Action::KeepOneOwner { .. } => true,
        _ => false,
    }
}

fn keep_registry_that_may_hold_more(draft: &mut Draft) {
    let drops_a_record = draft
        .steps
        .iter()
        .any(|step| matches!(step, Action::DropRecord(_)));
    if drops_a_record || has_gaps(&draft.snapshot.registry) {
        draft.change.keeps_old_registry = true;
        let kept = draft.path_of(&store::kept_registry(draft.snapshot.store.next_id));
        draft.remark(Remark::OriginalKept(kept));
    }
}
