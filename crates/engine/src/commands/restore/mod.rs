//! Takes titles, orders, archive and pins from a copy of the registry, and keeps what came later.

mod folders;
mod marks;
mod records;
mod remains;

use mend_home::layout::Part;
use mend_home::registry::Registry;
use mend_home::store::{CopyId, ReadCopy, Restorable, WhichCopy};
use mend_home::{Needs, Snapshot};

use crate::Problem;
use crate::diagnose::diagnose;
use crate::plan::require_visible;
use crate::plan::{Action, Context, CopyOfRegistry, Draft, Plan, Planner, Refusal, Remark};
use crate::status::Sessions;

pub struct RestoreRegistry {
    pub which: WhichCopy,
}

impl Planner for RestoreRegistry {
    fn named(&self) -> Needs {
        Needs {
            restorable: Some(self.which.clone()),
            relocations: true,
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        require_visible(snapshot, Part::Registry)?;
        require_visible(snapshot, Part::Sessions)?;
        let restorable = snapshot.details.restorable.declared();
        let sessions = Sessions::of(snapshot, context.release);
        for candidate in candidates(snapshot, restorable) {
            let Some(mut draft) = restored(&candidate.registry, &sessions, context)? else {
                continue;
            };
            let step = Action::RestoreRegistry(CopyOfRegistry::of(candidate));
            draft.steps.insert(0, step);
            draft.remarks.extend(others(snapshot, Some(candidate)));
            // A fault among the logs is no reason to go without the registry.
            let mut plan = draft.finish_if_no_worse()?;
            // The rehearsal cannot know that this very change dismisses the older copies.
            let findings = &mut plan.diagnosis.findings;
            findings.retain(|finding| finding.problem() != Problem::RegistrySeededAnew);
            return Ok(plan);
        }
        let mut plan = Plan::empty(snapshot, diagnose(snapshot, context.release));
        plan.remarks.push(Remark::NothingToRestore);
        plan.remarks
            .extend(others(snapshot, restorable.named.as_ref()));
        Ok(plan)
    }
}

/// The first of them that makes a difference is taken.
fn candidates<'a>(snapshot: &'a Snapshot, restorable: &'a Restorable) -> Vec<&'a ReadCopy> {
    if let Some(named) = &restorable.named {
        return vec![named];
    }
    if let Some(lost) = &snapshot.copy_of_lost_registry {
        return vec![lost];
    }
    let mut copies = Vec::from_iter(&restorable.sound);
    copies.retain(|read| !read.copy.is_dismissed);
    let Some(present) = snapshot.registry.sound() else {
        return copies;
    };
    if present.contents().has_choices() {
        // A bare seeding that the user has replaced by hand is not to come back.
        copies
            .retain(|read| read.contents.has_choices() || read.registry.shares_an_id_with(present));
    }
    // A record that has gone back in time shows an overwriting, and no copy made since is to win.
    copies.sort_by_cached_key(|read| !read.registry.has_later_record_than(present));
    copies
}

/// `None` where the registry has all that the copy could give.
fn restored<'a>(
    copy: &Registry,
    sessions: &Sessions<'a>,
    context: Context,
) -> Result<Option<Draft<'a>>, Refusal> {
    let mut draft = remains::open(copy, sessions, context)?;
    let before = draft.registry.clone();
    records::restore(&mut draft, copy, sessions);
    marks::restore(&mut draft, copy, sessions);
    if !draft.rewrites_registry && draft.registry == before {
        return Ok(None);
    }
    let global = &mut draft.registry.global;
    if global.default_workspace.is_none() {
        global.default_workspace = copy.global.default_workspace.clone();
    }
    if !before.global.initialized {
        remains::group_later_sessions(&mut draft, copy, sessions);
    }
    Ok(Some(draft))
}

/// The history has most states twice, so its copies are named only if they are news.
fn others(snapshot: &Snapshot, chosen: Option<&ReadCopy>) -> Vec<Remark> {
    let restorable = snapshot.details.restorable.declared();
    let mut told = Vec::from_iter(chosen);
    let mut remarks = Vec::new();
    for read in &restorable.sound {
        let is_in_history = matches!(
            read.copy.id,
            Some(CopyId::BeforeChange(_) | CopyId::AfterChange(_))
        );
        let is_told = |other: &&ReadCopy| {
            other.copy.file == read.copy.file || (is_in_history && other.registry == read.registry)
        };
        let is_the_present = is_in_history && snapshot.registry.sound() == Some(&read.registry);
        if !is_the_present && !told.iter().any(is_told) {
            told.push(read);
            remarks.push(Remark::OtherCopy(CopyOfRegistry::of(read)));
        }
    }
    remarks
}
