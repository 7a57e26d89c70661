//! dsh's one-time bootstrap, step for step.

use foldhash::HashMap;
use mend_home::{SessionId, Snapshot, time};

use crate::Reason;
use crate::mend::{adoption, lists};
use crate::plan::{Action, Context, Draft, Members, Plan, Planner, Refusal, Remark, obstacles};
use crate::status::grouping::{Group, groups};
use crate::status::{Sessions, Sidebar};

pub struct Seed;

impl Planner for Seed {
    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::open(snapshot, context)?;
        if draft.registry.global.initialized {
            draft.remark(Remark::AlreadySeeded);
            return draft.finish();
        }
        draft = draft.needs_every_session()?;
        let sessions = Sessions::of(snapshot, context.release);
        let groups = groups(sessions.listed(), &snapshot.paths);
        if let Some(newest) = groups.first() {
            draft = Draft::start(snapshot, context)?;
            refuse_where_dsh_would_throw(&draft, newest)?;
            group_sessions(&mut draft, &sessions, &groups);
            mark_initialized(&mut draft, &groups);
        } else {
            draft.remark(Remark::NothingToGroup);
        }
        adoption::tell_ungrouped(&mut draft, &sessions, Reason::Ungrouped);
        draft.finish()
    }
}

/// The rehearsal would miss these two: a date past JavaScript's, and a broken order that ours replaces.
fn refuse_where_dsh_would_throw(draft: &Draft, newest: &Group) -> Result<(), Refusal> {
    if newest.newest() <= time::LAST_DATE && draft.registry.global.order.is_empty() {
        return Ok(());
    }
    let fatal = obstacles(draft.snapshot, draft.context.release);
    if fatal.is_empty() {
        Ok(())
    } else {
        Err(Refusal::Blocked(fatal))
    }
}

/// Each group goes to the record of its folder, less the sessions that another record lists.
fn group_sessions(draft: &mut Draft, sessions: &Sessions, groups: &[Group]) {
    let before = draft.registry.clone();
    let sidebar = Sidebar::of(&before, sessions);
    let by_path: HashMap<_, _> = before
        .workspaces
        .iter()
        .map(|(id, record)| (record.path.as_str(), id))
        .collect();
    for group in groups {
        let existing = by_path.get(group.path).copied();
        let is_free = |session: &&SessionId| {
            sidebar
                .owner(session)
                .is_none_or(|owner| Some(owner) == existing)
        };
        let mut members: Vec<_> = group.ids().filter(is_free).cloned().collect();
        if let Some(id) = existing {
            let listed = &before.workspaces[id].sessions;
            lists::append_missing(&mut members, listed);
            if members != *listed {
                draft.step(Action::AttachSessions(Members::new(id, &members)));
                draft.touch(id).sessions = members;
            }
        } else if !members.is_empty() {
            draft.create(group.path, members, group.newest());
        }
    }
}

fn mark_initialized(draft: &mut Draft, groups: &[Group]) {
    let newest = groups
        .iter()
        .map(|group| (group.path, group.newest()))
        .collect();
    draft.registry.global.order = lists::newest_first(&draft.registry, &newest);
    draft.registry.global.initialized = true;
    draft.complete_global();
    draft.step(Action::MarkInitialized);
}
