//! Merges the order of a workspace's members, and that of the workspaces.

use foldhash::HashSet;
use mend_home::registry::Workspace;
use mend_home::store::{Agreed, Pair};
use mend_home::{SessionId, WorkspaceId};

use super::base::Base;
use super::records::Logs;
use super::three_way::merge_lists;
use crate::plan::{Action, Draft, Members, Remark};

pub fn merge_members(
    draft: &mut Draft,
    pair: &Pair,
    their_record: &Workspace,
    joining: &[SessionId],
    logs: Logs,
    base: &mut Base,
) {
    let ours = &draft.registry.workspaces[&pair.own].sessions;
    let mut listed: HashSet<_> = ours.iter().chain(joining).collect();
    let is_joining: HashSet<_> = joining.iter().collect();
    let mut theirs = Vec::new();
    for id in &their_record.sessions {
        // They do not see a member whose log they lack, so its place there says nothing.
        let is_shown =
            logs.theirs.has_log(id) || logs.theirs.all().len() == 0 || is_joining.contains(id);
        if is_shown && listed.remove(id) {
            theirs.push(id.clone());
        }
    }
    let agreed = &mut base
        .agreed
        .workspaces
        .entry(pair.clone())
        .or_default()
        .order;
    let merged = merge_lists(&agreed.value, ours, &theirs, base.trust);
    if merged.is_conflict {
        draft.remark(Remark::OrderConflict(Some(pair.own.clone())));
    } else {
        let is_listed: HashSet<_> = ours.iter().collect();
        agree(agreed, theirs, |id| {
            is_listed.contains(id) && logs.after.has_log(id)
        });
    }
    if !merged.moved.is_empty() {
        draft.step(Action::MoveSessions(Members::new(&pair.own, &merged.moved)));
    }
    if !joining.is_empty() {
        draft.step(Action::AttachSessions(Members::new(&pair.own, joining)));
    }
    if !merged.moved.is_empty() || !joining.is_empty() {
        draft.touch(&pair.own).sessions = merged.list;
    }
}

/// `pairs` are in their order, and include the records that were just made.
pub fn merge_workspaces(draft: &mut Draft, pairs: &[Pair], base: &mut Base) {
    // Two of their folders may be mapped to one.
    let (mut unique, mut seen) = (Vec::new(), HashSet::default());
    for pair in pairs {
        if seen.insert(&pair.own) {
            unique.push(pair.clone());
        }
    }
    let own_ids = |pairs: &[Pair]| {
        pairs
            .iter()
            .map(|pair| pair.own.clone())
            .collect::<Vec<_>>()
    };
    let agreed = &mut base.agreed.order;
    let merged = merge_lists(
        &own_ids(&agreed.value),
        &draft.registry.global.order,
        &own_ids(&unique),
        base.trust,
    );
    if merged.is_conflict {
        draft.remark(Remark::OrderConflict(None));
    } else {
        agree(agreed, unique, |pair| {
            draft.registry.workspaces.contains_key(&pair.own)
        });
    }
    // From the end, so that each is put in front of one that has its place already.
    let moved: HashSet<_> = merged.moved.iter().collect();
    let mut before: Option<&WorkspaceId> = None;
    for workspace in merged.list.iter().rev() {
        if moved.contains(workspace) {
            draft.step(Action::MoveWorkspace {
                workspace: workspace.clone(),
                before: before.cloned(),
            });
        }
        before = Some(workspace);
    }
    draft.registry.global.order = merged.list;
}

/// A removal here is no news, so a merge after one has nothing to write.
fn agree<Id: PartialEq>(
    agreed: &mut Agreed<Vec<Id>>,
    order: Vec<Id>,
    is_still_here: impl Fn(&Id) -> bool,
) {
    if !agreed
        .value
        .iter()
        .filter(|id| is_still_here(id))
        .eq(&order)
    {
        agreed.set(order);
    }
}
