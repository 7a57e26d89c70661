//! Plans the reverse of a history entry. It is committed like any other change, so it can be undone.

mod attachments;
mod ids;
mod moves;
mod needs;

use mend_home::change::{Change, Edit, FileEdit};
use mend_home::layout::Root;
use mend_home::registry::RegistryFile;
use mend_home::store::{PastChange, Since, WhichChange};
use mend_home::stores::Store;
use mend_home::{Needs, Snapshot};

use crate::diagnose::diagnose;
use crate::plan::{
    Action, Context, Gain, Loss, Plan, Planner, Refusal, Rehearsal, Remark, compare,
};

pub struct Undo {
    /// `None` where there is nothing to take back.
    pub which: Option<WhichChange>,
    /// What has changed since is reversed as far as it can be without hiding a new turn.
    pub force: bool,
}

impl Planner for Undo {
    fn named(&self) -> Needs {
        Needs {
            past_change: self.which,
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, _: Context) -> Needs {
        snapshot
            .details
            .past_change
            .if_read()
            .map_or_else(Needs::default, |past| needs::of(snapshot, past))
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let Some(past) = snapshot.details.past_change.if_read() else {
            return Ok(Plan::empty(snapshot, diagnose(snapshot, context.release)));
        };
        if !self.force {
            refuse_if_changed_since(snapshot, context, past)?;
        }
        let entry = &past.recorded.entry;
        let mut change = reversed(snapshot, past);
        let kept = attachments::keep_those_in_use(snapshot, &mut change);
        let grown = moves::grown(past);
        moves::refuse_to_take_out(snapshot, &change.moves, &grown)?;
        change
            .moves
            .extend(moves::newer_generations(snapshot, &change.moves, &grown));

        let step = Action::Undo {
            id: entry.id,
            command: entry.command.clone(),
            time: entry.time.clone(),
        };
        let mut rehearsal = Rehearsal::of(snapshot, context.release, change, vec![step], kept)?;
        moves::refuse_to_hide(snapshot, &rehearsal.losses, &grown)?;
        moves::refuse_without_original(snapshot, past, &rehearsal.losses)?;
        let with_present_ids = ids::with_present_ids(snapshot, &rehearsal.plan.after);
        if let Some(then) = &with_present_ids {
            let moves = &rehearsal.plan.change.moves;
            rehearsal.losses = compare(snapshot, then, moves, context.release).losses;
        }
        let then = with_present_ids.as_ref().unwrap_or(&rehearsal.plan.after);
        // To take things back is its purpose, so it names whatever goes.
        let told = sidebar_changes(snapshot, then, rehearsal.losses.clone(), context);
        rehearsal.plan.remarks.extend(told);
        rehearsal.unless_it_loses_more()
    }
}

fn refuse_if_changed_since(
    snapshot: &Snapshot,
    context: Context,
    past: &PastChange,
) -> Result<(), Refusal> {
    let recorded = &past.recorded;
    let has_later_changes = !past.is_latest;
    if recorded.entry.replaces_registry
        && snapshot.registry.bytes() != recorded.registry_after.as_ref()
    {
        let registry = RegistryFile::of(recorded.registry_after.clone(), None).into();
        let then = Snapshot {
            registry,
            ..snapshot.clone()
        };
        let then = ids::with_present_ids(snapshot, &then).unwrap_or(then);
        let losses = compare(snapshot, &then, &[], context.release).losses;
        let discarded = sidebar_changes(snapshot, &then, losses, context);
        return Err(Refusal::ChangedSince {
            file: snapshot.registry_file.clone(),
            has_later_changes,
            discarded,
        });
    }
    let moved = recorded
        .entry
        .moves
        .iter()
        .map(|step| &step.to)
        .zip(&past.moved);
    let edited = recorded
        .entry
        .edits
        .iter()
        .map(|edit| &edit.file)
        .zip(&past.edited);
    match moved
        .chain(edited)
        .find(|(_, since)| **since != Since::Unchanged)
    {
        Some((place, Since::Gone))
            if past.is_latest && matches!(place.root, Root::SetAside | Root::Kept) =>
        {
            Err(Refusal::KeptFileGone(snapshot.layout.path(place)))
        }
        Some((place, _)) => Err(Refusal::ChangedSince {
            file: snapshot.layout.path(place),
            has_later_changes,
            discarded: Vec::new(),
        }),
        None => Ok(()),
    }
}

/// The opposite of all that is still there to be taken back.
fn reversed(snapshot: &Snapshot, past: &PastChange) -> Change {
    let entry = &past.recorded.entry;
    let present = snapshot.registry.bytes().cloned();
    let mut change = Change {
        registry_before: present.clone(),
        registry_after: present,
        ..Change::default()
    };
    if entry.replaces_registry {
        change.registry_after = past.recorded.registry_before.clone();
    }
    for (step, since) in entry.moves.iter().zip(&past.moved) {
        if *since != Since::Gone {
            change.moves.push(step.reversed());
        }
    }
    for (edit, since) in entry.edits.iter().zip(&past.edited) {
        match since {
            Since::Unchanged => change.edits.push(edit.reversed()),
            Since::Changed => change
                .edits
                .extend(values_that_still_fit(snapshot, edit.reversed())),
            Since::Gone => {}
        }
    }
    change
}

/// Of a store that dsh has written since, the values that it has left as they were.
fn values_that_still_fit(snapshot: &Snapshot, edit: FileEdit) -> Option<FileEdit> {
    let Edit::Values(mut values) = edit.edit else {
        return None;
    };
    let (store, _) = Store::of_file(&edit.file)?;
    let rows = &snapshot.details.rows.declared().all;
    values.retain(|value| {
        let found =
            rows.binary_search_by(|row| (row.store, &row.session).cmp(&(store, &value.session)));
        match found {
            Ok(index) => rows[index].clone().apply(value),
            Err(_) => value.before.is_none(),
        }
    });
    (!values.is_empty()).then_some(FileEdit {
        file: edit.file,
        edit: Edit::Values(values),
    })
}

/// What the user will see go, and come back.
fn sidebar_changes(
    now: &Snapshot,
    then: &Snapshot,
    losses: Vec<Loss>,
    context: Context,
) -> Vec<Remark> {
    let mut remarks: Vec<_> = losses.into_iter().map(Remark::TakenBack).collect();
    for loss in compare(then, now, &[], context.release).losses {
        remarks.extend(Gain::reversing(loss).map(Remark::ComesBack));
    }
    remarks
}
