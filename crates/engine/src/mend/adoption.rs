//! Puts sessions into the workspace that holds their cwd.

use foldhash::HashMap;
use mend_home::log::Header;
use mend_home::registry::Registry;
use mend_home::resolve::Resolutions;
use mend_home::{SessionId, WorkspaceId};

use super::lists;
use crate::Reason;
use crate::collections::group_by;
use crate::plan::{Action, Draft, Members, Remark};
use crate::status::grouping::{Group, groups, insert_by_time};
use crate::status::{Membership, Sessions, Sidebar};

/// Sessions that stay ungrouped, each with its reason.
pub type LeftOut = Vec<(Reason, SessionId)>;

enum Destination {
    Record(WorkspaceId),
    NewRecord,
}

/// Takes the wanted sessions that are in no record or in the wrong one. Returns those that stay ungrouped.
pub fn adopt(
    draft: &mut Draft,
    sessions: &Sessions,
    is_wanted: impl Fn(&SessionId) -> bool,
    objection_to_creating: impl Fn(&str) -> Option<Reason>,
) -> LeftOut {
    let paths = &sessions.snapshot.paths;
    let sidebar = Sidebar::of(&draft.registry, sessions);
    let (homeless, mut left) = homeless(&sidebar, sessions, is_wanted);

    let records = records_by_folder(&draft.registry, paths);
    let (mut placed, mut leaving) = (Vec::new(), Vec::new());
    for group in groups(homeless, paths) {
        let destination = match records.get(group.path) {
            Some(&(id, path)) if path == group.path => Ok(Destination::Record(id.clone())),
            Some(_) => Err(Reason::PathNotCanonical),
            None => objection_to_creating(group.path).map_or(Ok(Destination::NewRecord), Err),
        };
        match destination {
            Ok(destination) => {
                leaving.extend(
                    group
                        .ids()
                        .filter_map(|id| Some((sidebar.owner(id)?.clone(), id.clone()))),
                );
                placed.push((destination, group));
            }
            Err(reason) => left.extend(group.ids().map(|id| (reason, id.clone()))),
        }
    }

    for (owner, ids) in group_by(leaving) {
        lists::remove_all(&mut draft.touch(&owner).sessions, &ids);
    }
    place(draft, sessions, placed);
    left
}

/// The wanted sessions that a workspace could take, and those that none can.
fn homeless<'a>(
    sidebar: &Sidebar,
    sessions: &Sessions<'a>,
    is_wanted: impl Fn(&SessionId) -> bool,
) -> (Vec<&'a Header>, LeftOut) {
    let (mut homeless, mut left) = (Vec::new(), Vec::new());
    for (id, status) in sidebar.all() {
        if status.session.dependence.is_some() || !is_wanted(id) {
            continue;
        }
        match status.membership {
            Membership::Ungrouped(_) | Membership::Filtered(_, Reason::OtherFolder) => {
                homeless.extend(sessions.header(id))
            }
            Membership::Ungroupable(reason) => left.push((reason, id.clone())),
            Membership::Member(_) | Membership::Tolerated(_) | Membership::Filtered(..) => {}
        }
    }
    (homeless, left)
}

/// For each realpath, a record and its path. One that spells it as dsh does beats one that only leads there.
fn records_by_folder<'a>(
    registry: &'a Registry,
    paths: &'a Resolutions,
) -> HashMap<&'a str, (&'a WorkspaceId, &'a str)> {
    let mut records = HashMap::default();
    for (id, record) in &registry.workspaces {
        let real = paths.canonical(&record.path);
        if real == record.path || !records.contains_key(real) {
            records.insert(real, (id, record.path.as_str()));
        }
    }
    records
}

fn place(draft: &mut Draft, sessions: &Sessions, placed: Vec<(Destination, Group)>) {
    let mut created = Vec::new();
    for (destination, group) in placed {
        match destination {
            Destination::NewRecord => {
                let members = group.ids().cloned().collect();
                created.push(draft.create(group.path, members, draft.context.now));
            }
            Destination::Record(id) => {
                draft.step(Action::AttachSessions(Members::new(&id, group.ids())));
                insert_by_time(&mut draft.touch(&id).sessions, &group.headers, sessions);
            }
        }
    }
    if !created.is_empty() {
        draft.registry.global.order.splice(..0, created);
        draft.complete_global();
    }
}

/// Says which sessions are in no workspace, and why. `otherwise` is for those that could be.
pub fn tell_ungrouped(draft: &mut Draft, sessions: &Sessions, otherwise: Reason) {
    let mut left = Vec::new();
    for (id, status) in Sidebar::of(&draft.registry, sessions).all() {
        if !status.is_ungrouped() {
            continue;
        }
        match status.membership {
            Membership::Ungroupable(reason) => left.push((reason, id.clone())),
            _ => left.push((otherwise, id.clone())),
        }
    }
    tell_left_out(draft, left);
}

/// One remark for each reason.
pub fn tell_left_out(draft: &mut Draft, left: LeftOut) {
    let mut by_reason = group_by(left);
    by_reason.sort_keys();
    for (reason, sessions) in by_reason {
        draft.remark(Remark::LeftUngrouped { sessions, reason });
    }
}
