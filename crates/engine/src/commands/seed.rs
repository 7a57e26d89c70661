//! dsh's one-time bootstrap, step for step.

use std::cmp::Reverse;

use foldhash::HashMap;
use mend_home::registry::Registry;
use mend_home::{Snapshot, time};

use crate::mend::grouping::{Group, groups};
use crate::mend::refill::append_missing;
use crate::plan::{Action, Context, Draft, Plan, Refusal, Remark, obstacles};
use crate::sessions::{Sessions, owners};
use crate::{About, Reason, group_by};

pub fn plan(snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
    let mut draft = Draft::open(snapshot, context)?;
    if draft.registry.global.initialized {
        draft.remark(Remark::AlreadySeeded, draft.in_registry());
        return draft.finish();
    }
    let sessions = Sessions::of(snapshot, context.release);
    let groups = groups(sessions.listed(), &snapshot.paths);
    draft = draft.needs_every_session()?;
    if groups.is_empty() {
        draft.remark(Remark::NothingToGroup, draft.in_registry());
    } else {
        draft = Draft::start(snapshot, context)?;
        // dsh's own bootstrap would throw on such a date, or on a broken order that ours would replace.
        let order = &draft.registry.global.order;
        let is_odd = groups[0].newest() > time::LAST_DATE || !order.is_empty();
        if let Some(fatal) = is_odd
            .then(|| obstacles(snapshot, context))
            .filter(|fatal| !fatal.is_empty())
        {
            return Err(Refusal::Blocked(fatal));
        }
        bootstrap(&mut draft, &groups);
    }
    tell_ungrouped(&mut draft, &sessions, Reason::Ungrouped);
    draft.finish()
}

fn bootstrap(draft: &mut Draft, groups: &[Group]) {
    let before = draft.registry.clone();
    let owners = owners(&before);
    let by_path: HashMap<_, _> = before
        .workspaces
        .iter()
        .map(|(id, record)| (record.path.as_str(), (id, record)))
        .collect();
    for group in groups {
        let existing = by_path.get(group.path);
        let is_free = |session: &&String| {
            owners
                .get(session.as_str())
                .is_none_or(|owner| existing.is_some_and(|(id, _)| id == owner))
        };
        let mut members: Vec<_> = group.ids().filter(is_free).cloned().collect();
        match existing {
            None if members.is_empty() => {}
            None => _ = draft.create(group.path, members, group.newest()),
            Some((id, record)) => {
                append_missing(&mut members, &record.sessions);
                if members != record.sessions {
                    draft.step(
                        Action::AttachSessions,
                        About::new().workspace(id).sessions(&members),
                    );
                    draft.touch(id).sessions = members;
                }
            }
        }
    }
    let newest = groups
        .iter()
        .map(|group| (group.path, group.newest()))
        .collect();
    draft.registry.global.order = newest_first(&draft.registry, &newest);
    draft.registry.global.initialized = true;
    draft.complete_global();
    draft.step(Action::MarkInitialized, draft.in_registry());
}

/// All records by time, which is `newest` for their path or else their own date. Ties go by the
/// present order and then by id, and so does a record whose date does not parse.
pub(super) fn newest_first(registry: &Registry, newest: &HashMap<&str, i64>) -> Vec<String> {
    let places: HashMap<_, _> = registry
        .global
        .order
        .iter()
        .enumerate()
        .map(|(place, id)| (id, place))
        .collect();
    let keys = registry.workspaces.iter().map(|(id, record)| {
        let time = newest
            .get(record.path.as_str())
            .copied()
            .or_else(|| time::from_iso(&record.created_at));
        (
            Reverse(time),
            (places.get(id).copied().unwrap_or(usize::MAX), id),
        )
    });
    let (mut order, undated): (Vec<_>, Vec<_>) = keys.partition(|(time, _)| time.0.is_some());
    order.sort_unstable();
    for record in undated {
        order.insert(
            order
                .iter()
                .position(|other| other.1 > record.1)
                .unwrap_or(order.len()),
            record,
        );
    }
    order.into_iter().map(|(_, (_, id))| id.clone()).collect()
}

/// Says how many sessions are in no workspace, and why. `otherwise` is for those that could be.
pub(super) fn tell_ungrouped(draft: &mut Draft, sessions: &Sessions, otherwise: Reason) {
    let owners = owners(&draft.registry);
    let loose = sessions
        .all()
        .filter(|(id, session)| session.dependence.is_none() && !owners.contains_key(id));
    let mut by_reason =
        group_by(loose.map(|(id, session)| (session.directory.err().unwrap_or(otherwise), id)));
    by_reason.sort_keys();
    draft.remarks.extend(
        by_reason
            .into_iter()
            .map(|(reason, ids)| (Remark::LeftUngrouped(reason), About::new().sessions(ids))),
    );
}
