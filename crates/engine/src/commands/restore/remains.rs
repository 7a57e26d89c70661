//! What a restore starts from, where the registry is gone or dsh cannot use it.

use mend_home::SessionId;
use mend_home::registry::{FileFault, Registry};
use mend_home::store::kept_registry;

use crate::mend::refill::fill_record;
use crate::mend::{adoption, fields, invariants, registry_file};
use crate::plan::{Context, Draft, Refusal, Remark, obstacles};
use crate::status::{Membership, Sessions, Sidebar, owners};

/// A draft with a consistent registry. It is not `initialized` if workspaces or members may be lost.
pub fn open<'a>(
    copy: &Registry,
    sessions: &Sessions<'a>,
    context: Context,
) -> Result<Draft<'a>, Refusal> {
    let snapshot = sessions.snapshot;
    let file = &*snapshot.registry;
    if file.sound().is_some_and(Registry::is_consistent) {
        return Draft::start(snapshot, context);
    }
    let blocked = || Refusal::Blocked(obstacles(snapshot, context.release));
    let remains = file.best().ok_or_else(blocked)?;
    // Garbled paths would pass for later workspaces.
    if remains.unit.is_too_new() || file.faults().contains(&FileFault::UnknownEncoding) {
        return Err(blocked());
    }

    let mut draft = Draft::on(snapshot, context, in_the_frame_of(copy, remains));
    draft.rewrites_registry = true;
    let is_complete = file.salvage().is_none()
        && remains.fits_the_schema()
        && remains.global.order.len() <= remains.workspaces.len();
    draft.registry.global.initialized = remains.global.initialized && is_complete;
    if file.bytes().is_some() {
        draft.change.keeps_old_registry = true;
        let kept = draft.path_of(&kept_registry(snapshot.store.next_id));
        draft.remark(Remark::OriginalKept(kept));
    }
    registry_file::mend(&mut draft);
    fields::derive_records(&mut draft, sessions);
    invariants::restore(&mut draft, sessions);
    Ok(draft)
}

/// The records and lists that remain. The copy gives the text around them, with any key that we do not know.
fn in_the_frame_of(copy: &Registry, remains: &Registry) -> Registry {
    let mut registry = copy.clone();
    registry.workspaces.clear();
    for (id, record) in remains.in_order() {
        let mut record = record.clone();
        if let Some(older) = copy.workspaces.get(id) {
            fill_record(&mut record, older);
        }

        if remains.doomed() != Some(id) {
            registry.workspaces.insert(id.clone(), record);
        }
    }
    let global = &mut registry.global;
    global.pending = None;
    global.order = registry.workspaces.keys().cloned().collect();
    global.archived = Some(remains.global.archived().to_vec());
    global.pinned = remains.global.pinned.clone();
    if remains.global.default_workspace.is_some() {
        global.default_workspace = remains.global.default_workspace.clone();
    }
    registry
}

/// A registry that was lost cannot tell what came after the copy, so the sessions' dates do.
/// An older session that the copy does not list was ungrouped by then, and stays so.
pub fn group_later_sessions(draft: &mut Draft, copy: &Registry, sessions: &Sessions) {
    draft.registry.global.initialized = true;
    draft.complete_global();
    let known = copy.known_sessions();
    let date = |id: &SessionId| sessions.header(id).map(|header| header.created_at);
    let newest_known = known.iter().filter_map(|id| date(id)).max();
    let members = owners(copy);
    let is_wanted = |id: &SessionId| {
        members.contains_key(id) || (!known.contains(id) && date(id) >= newest_known)
    };
    adoption::adopt(draft, sessions, is_wanted, |_| None);

    let mut left = Vec::new();
    for (id, status) in Sidebar::of(&draft.registry, sessions).all() {
        if status.is_ungrouped() && matches!(status.membership, Membership::Ungrouped(_)) {
            left.push(id.clone());
        }
    }
    if !left.is_empty() {
        left.sort();
        draft.remark(Remark::StaysUngrouped(left));
    }
}
