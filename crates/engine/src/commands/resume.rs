//! Plans the registry of an interrupted change afresh, since dsh may have rewritten it meanwhile.
//!
//! The journal has the registry as it was and as it was meant to be. Their difference is the intent,
//! and it is applied to what is there now.

use foldhash::HashSet;
use mend_home::registry::{Bytes, Global, Registry, RegistryFile, Workspace};
use mend_home::{SessionId, Snapshot};

use crate::mend::lists::{Dropped, rebase};
use crate::mend::{adoption, invariants};
use crate::plan::{Context, Draft};
use crate::status::Sessions;

/// `None` where the file is best left as it is: `repair` deals with one that is damaged.
pub fn registry(
    snapshot: &Snapshot,
    context: Context,
    before: Option<Bytes>,
    intended: Option<Bytes>,
    moved: &HashSet<SessionId>,
) -> Option<Vec<u8>> {
    let (before, intended) = (
        RegistryFile::of(before, None),
        RegistryFile::of(intended, None),
    );
    let (current, intended) = (flawless(&snapshot.registry)?, flawless(&intended)?);
    let mut draft = Draft::on(snapshot, context, current.clone());
    draft.settle_marker();
    apply_intent(
        &mut draft.registry,
        before.content().unwrap_or(&Registry::default()),
        intended,
    );

    let sessions = Sessions::of(snapshot, context.release);
    invariants::restore(&mut draft, &sessions);
    // A bootstrap that ran meanwhile could not see the folders in transit, and will not run again.
    if !intended.global.initialized && current.global.initialized {
        adoption::adopt(&mut draft, &sessions, |id| moved.contains(id), |_| None);
    }
    // What the change takes away was declared, and agreed to, before it was interrupted.
    let rehearsal = draft.rehearse().ok()?;
    rehearsal.refuse_new_fatal_findings().ok()?;
    let change = rehearsal.plan.change;
    if !change.replaces_registry() {
        return None;
    }
    Some(change.registry_after?.to_vec())
}

fn flawless(file: &RegistryFile) -> Option<&Registry> {
    file.sound().filter(|registry| registry.fits_the_schema())
}

fn apply_intent(current: &mut Registry, before: &Registry, intended: &Registry) {
    current.workspaces.retain(|id, _| {
        intended.workspaces.contains_key(id) || !before.workspaces.contains_key(id)
    });
    for (id, wanted) in &intended.workspaces {
        match (before.workspaces.get(id), current.workspaces.get_mut(id)) {
            (None, None) => {
                current.workspaces.insert(id.clone(), wanted.clone());
            }
            (old, Some(record)) => apply_to_record(record, old.unwrap_or(wanted), wanted),
            // The user has removed it in dsh since.
            (Some(_), None) => {}
        }
    }
    apply_to_global(&mut current.global, &before.global, &intended.global);
}

fn apply_to_record(record: &mut Workspace, old: &Workspace, wanted: &Workspace) {
    take_unless_changed(&mut record.path, &old.path, &wanted.path);
    take_unless_changed(&mut record.title, &old.title, &wanted.title);
    // dsh drops a member whose folder it cannot find, and that was never the user's wish.
    record.sessions = rebase(
        &record.sessions,
        &old.sessions,
        &wanted.sessions,
        Dropped::Returns,
    );
}

fn apply_to_global(global: &mut Global, old: &Global, wanted: &Global) {
    global.order = rebase(&global.order, &old.order, &wanted.order, Dropped::StaysOut);
    global.initialized |= wanted.initialized;
    take_unless_changed(
        &mut global.default_workspace,
        &old.default_workspace,
        &wanted.default_workspace,
    );
    if old.archived() != wanted.archived() {
        global.archived = Some(rebase(
            global.archived(),
            old.archived(),
            wanted.archived(),
            Dropped::StaysOut,
        ));
    }
    if old.pinned() != wanted.pinned() {
        global.pinned = Some(rebase(
            global.pinned(),
            old.pinned(),
            wanted.pinned(),
            Dropped::StaysOut,
        ));
    }
}

/// Where both sides changed a value, the later change stands.
fn take_unless_changed<T: PartialEq + Clone>(current: &mut T, old: &T, wanted: &T) {
    if current == old {
        *current = wanted.clone();
    }
}
