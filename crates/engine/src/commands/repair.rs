//! Mends the session tree, then the registry in the light of the mended tree.

use std::path::Path;

use foldhash::HashSet;
use mend_home::Snapshot;
use mend_home::change::Change;
use mend_home::layout::Part;
use mend_home::log::{Head, Log};
use mend_home::registry::{Field, FileFault, Registry, Unit};
use mend_home::time;
use mend_home::tree::Folder;

use super::migrate;
use crate::diagnose::diagnose;
use crate::diagnose::tree::{faults, is_beyond_repair};
use crate::mend::copies::{Choice, Wish};
use crate::mend::filing::{Filed, Filer};
use crate::mend::{fields, grouping, invariants, refill, rows};
use crate::plan::{Action, AsideReason, Context, Draft, Plan, Refusal, Remark, see};
use crate::sessions::Sessions;
use crate::{Cure, Problem};

/// The empty plan, where `validate` finds nothing that is ours to mend. Otherwise the snapshot needs
/// its details before [`plan`] is called.
pub fn if_sound(snapshot: &Snapshot, context: Context) -> Option<Plan> {
    let diagnosis = diagnose(snapshot, context.release);
    let is_ours = |cure| (Cure::RepairEncoding..=Cure::Recover).contains(&cure);
    let is_sound = !diagnosis
        .findings
        .iter()
        .any(|finding| is_ours(finding.cure));
    is_sound.then(|| Plan {
        change: Change::default(),
        steps: vec![],
        remarks: vec![],
        after: snapshot.clone(),
        diagnosis,
    })
}

pub fn plan(snapshot: &Snapshot, context: Context, rebuild: bool) -> Result<Plan, Refusal> {
    let file = &snapshot.registry;
    let is_mendable = |fault: &FileFault| match fault {
        FileFault::Unreadable(_) => false,
        FileFault::NotUtf8(None) | FileFault::Syntax(_) => rebuild,
        // A link may lead to a file that never was a registry.
        FileFault::Binary => rebuild || !snapshot.registry_is_link,
        _ => true,
    };
    let registry = file.best().filter(|registry| !registry.unit.is_too_new());
    see(snapshot, Part::Registry)?;
    let Some(registry) = registry.filter(|_| file.faults.iter().all(is_mendable)) else {
        return Draft::on(snapshot, context, file.content.clone().unwrap_or_default())
            .finish_if_no_worse();
    };
    let mut draft = Draft::on(snapshot, context, registry.clone());
    mend_file(&mut draft);
    mend_tree(&mut draft);
    let after = draft.after_moves();
    let sessions = Sessions::of(&after, context.release);
    rows::follow(&mut draft, &sessions, &|_| None);
    if file.salvage.is_some() || draft.registry.table_flaw.take().is_some() {
        refill::refill(&mut draft, &sessions);
    }
    fields::derive_records(&mut draft, &sessions);
    fields::derive_global(&mut draft);
    invariants::restore(&mut draft, &sessions);

    let rests_on_sessions = |action: &Action| match action {
        Action::DeriveFields(fields) => fields
            .iter()
            .any(|field| matches!(field, Field::Path | Field::Sessions)),
        Action::SalvageRegistry
        | Action::RestoreTable
        | Action::DropRecord
        | Action::MergeWorkspaces
        | Action::KeepOneOwner => true,
        _ => false,
    };
    if !draft.change.moves.is_empty()
        || draft
            .steps
            .iter()
            .any(|(action, _)| rests_on_sessions(action))
    {
        draft = draft.needs_every_session()?;
    }
    draft.change.keeps_old_registry = file.salvage.is_some()
        || draft
            .steps
            .iter()
            .any(|(action, _)| matches!(action, Action::RestoreTable | Action::DropRecord));
    if draft.change.keeps_old_registry {
        draft.remark(
            Remark::OriginalKept,
            draft.at(&mend_home::store::kept_registry(snapshot.store.next_id)),
        );
    }
    draft.finish_if_no_worse()
}

/// What is wrong before the records are looked at.
pub(super) fn mend_file(draft: &mut Draft) {
    let file = &draft.snapshot.registry;
    let mut actions: Vec<_> = (file.faults.iter())
        .map(|fault| match fault {
            FileFault::ByteOrderMark(_) | FileFault::NotUtf8(Some(_)) => Action::ConvertEncoding,
            _ if file.salvage.is_some() => Action::SalvageRegistry,
            _ => Action::MakeStrictJson,
        })
        .collect();
    draft.rewrites_registry = !actions.is_empty();
    if let Unit::Invalid(_) = draft.registry.unit {
        draft.registry.unit = Unit::Current;
        actions.push(Action::RestoreUnit);
    }
    actions.extend(draft.registry.table_flaw.map(|_| Action::RestoreTable));
    actions
        .into_iter()
        .for_each(|action| draft.step(action, draft.in_registry()));
    invariants::settle_marker(draft);
    if draft.registry.unit == Unit::Version1 {
        migrate::upgrade(draft);
    }
}

fn mend_tree(draft: &mut Draft) {
    let (snapshot, release) = (draft.snapshot, draft.context.release);
    let findings = faults(snapshot, release);
    let mendable = findings.iter().filter(|finding| {
        finding.cure == Cure::Repair && finding.problem != Problem::DateOutOfRange
    });
    let files: HashSet<&Path> = mendable
        .filter_map(|finding| finding.about.file.as_deref())
        .collect();
    let undatable = undatable(snapshot, &draft.registry);
    // Filing a stray would convert it to a setting that is itself the fault.
    if (files.is_empty() && undatable.is_empty())
        || findings
            .iter()
            .any(|finding| finding.problem == Problem::HomeWrongCompression)
    {
        return;
    }
    let is_faulty = |folder: &Folder| {
        let places = folder
            .logs
            .iter()
            .map(|log| folder.place_of(log))
            .chain([folder.place()]);
        places
            .into_iter()
            .any(|place| files.contains(&*snapshot.layout.path(&place)))
    };
    // What could not be read is left where it is, for the user to unlock.
    let is_readable = |folder: &Folder| {
        !folder
            .logs
            .iter()
            .any(|log| matches!(log.head, Head::Unreadable(_)))
    };
    let mut filer = Filer::new(snapshot);
    for folder in snapshot
        .tree
        .folders
        .iter()
        .filter(|folder| folder.is_put_aside() && is_readable(folder) && is_faulty(folder))
    {
        filer.set_aside(draft, folder, AsideReason::PutAside);
        let (id, live) = (folder.session_id(), filer.folders_of(&folder.session_id()));
        let choice = Choice::among(
            &[&live[..], &[folder]].concat(),
            &id,
            snapshot,
            Wish::default(),
            || None,
        );
        if choice.is_some_and(|choice| {
            std::ptr::eq(choice.winner.folder, folder) && !choice.covered.is_empty()
        }) {
            draft.remark(
                Remark::AsideHoldsMore,
                draft.at(&folder.place()).session(&id),
            );
        }
    }
    for (id, mut folders) in std::mem::take(&mut filer.by_session) {
        let is_undatable = undatable.contains(&*id);
        if !is_undatable && !folders.iter().any(|folder| is_faulty(folder)) {
            continue;
        }
        folders.retain(|folder| {
            is_readable(folder) && (is_faulty(folder) || !is_beyond_repair(folder, release))
        });
        let reason = match is_undatable {
            true => AsideReason::DateOutOfRange,
            false if filer.file(draft, &id, &folders, Wish::default()) == Filed::PlaceTaken => {
                AsideReason::PlaceTaken
            }
            false => continue,
        };
        let leaving = folders
            .iter()
            .filter(|folder| !folder.logs.is_empty() && (is_undatable || is_faulty(folder)));
        leaving.for_each(|folder| filer.set_aside(draft, folder, reason));
    }
}

/// The sessions that would stop the bootstrap, if one is due once the registry is mended.
fn undatable<'a>(snapshot: &'a Snapshot, registry: &Registry) -> HashSet<&'a str> {
    let headers = || {
        snapshot
            .tree
            .folders
            .iter()
            .filter_map(|folder| folder.logs.iter().find_map(Log::usable_header))
    };
    let is_due = match registry.global.flaws.contains(&Field::Initialized) {
        true => registry.workspaces.is_empty() && snapshot.registry.salvage.is_none(),
        false => !registry.global.initialized,
    };
    if !is_due || headers().all(|header| header.created_at <= time::LAST_DATE) {
        return HashSet::default();
    }
    grouping::undatable(registry.workspaces.values(), headers(), &snapshot.paths)
}
