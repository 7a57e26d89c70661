//! Puts sessions into the workspace that holds their cwd.

use foldhash::{HashMap, HashSet};
use mend_home::{Snapshot, paths};

use super::names::{self, WorkspaceName};
use crate::mend::grouping::{groups, insert_by_time};
use crate::plan::{Action, Context, Draft, Plan, Refusal, Remark};
use crate::sessions::{Sessions, owners};
use crate::{About, Reason, group_by};

pub struct Options {
    pub create: bool,
    /// Folders or sessions to keep to. None means all.
    pub only: Vec<WorkspaceName>,
    /// The realpath of the system's temporary folder.
    pub temporary: Option<String>,
}

pub fn plan(snapshot: &Snapshot, context: Context, options: &Options) -> Result<Plan, Refusal> {
    let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
    let sessions = Sessions::of(snapshot, context.release);
    let (mut folders, mut named) = (Vec::new(), HashSet::default());
    for name in &options.only {
        match snapshot.paths.directory(&name.path) {
            Some(folder) if !sessions.has_log(&name.text) => folders.push(folder),
            _ if name.text.contains(['/', '\\']) && !sessions.has_log(&name.text) => {
                return Err(Refusal::NotADirectory(name.path.clone()));
            }
            _ => _ = named.insert(names::session(&draft.registry, &sessions, &name.text)?),
        }
    }
    let is_inside = |path: &str, folder: &str| paths::below(path, folder).is_some();
    let is_in_named_folder = |id: &str| {
        sessions
            .canonical_cwd(id)
            .is_some_and(|cwd| folders.iter().any(|folder| is_inside(cwd, folder)))
    };
    let is_wanted =
        |id: &str| options.only.is_empty() || named.contains(id) || is_in_named_folder(id);
    let objection_to_creating = |path: &str| match &options.temporary {
        _ if !options.create => Some(Reason::NoWorkspace),
        Some(temporary) if options.only.is_empty() && is_inside(path, temporary) => {
            Some(Reason::InTemporaryFolder)
        }
        _ => None,
    };
    let mut left = adopt(&mut draft, &sessions, is_wanted, objection_to_creating);
    left.extend(
        named
            .iter()
            .filter_map(|id| Some((sessions.get(id).dependence?, id.clone()))),
    );
    left.sort();
    group_by(left).into_iter().for_each(|(reason, ids)| {
        draft.remark(Remark::LeftUngrouped(reason), About::new().sessions(ids))
    });
    draft.finish()
}

/// Returns the wanted sessions that stay ungrouped, each with its reason.
pub(super) fn adopt(
    draft: &mut Draft,
    sessions: &Sessions,
    is_wanted: impl Fn(&str) -> bool,
    objection_to_creating: impl Fn(&str) -> Option<Reason>,
) -> Vec<(Reason, String)> {
    let (registry, paths) = (&draft.registry, &sessions.snapshot.paths);
    let owners = owners(registry);
    let (mut left, mut homeless) = (Vec::new(), Vec::new());
    for (id, session) in sessions
        .all()
        .filter(|(id, session)| session.dependence.is_none() && is_wanted(id))
    {
        match (owners.get(id), session.directory) {
            (None, Err(reason)) => left.push((reason, id.into())),
            (Some(_), Err(_)) => {}
            (Some(owner), Ok(_))
                if sessions.objection(id, &registry.workspaces[*owner].path)
                    != Some(Reason::OtherFolder) => {}
            _ => homeless.extend(session.header),
        }
    }
    // A record that spells its path as dsh does beats one that only leads to the same folder.
    let mut records: Vec<_> = registry
        .workspaces
        .iter()
        .map(|(id, record)| (paths.canonical(&record.path), record.path.as_str(), id))
        .collect();
    records.sort_by_key(|(real, path, _)| real == path);
    let by_folder: HashMap<_, _> = records
        .into_iter()
        .map(|(real, path, id)| (real, (real == path).then_some(id)))
        .collect();
    let mut placed = Vec::new();
    for group in groups(homeless.into_iter(), paths) {
        let target = match by_folder.get(group.path) {
            Some(Some(id)) => Ok(Some(id.to_string())),
            Some(None) => Err(Reason::PathNotCanonical),
            None => objection_to_creating(group.path).map_or(Ok(None), Err),
        };
        match target {
            Ok(target) => placed.push((target, group)),
            Err(reason) => left.extend(group.ids().map(|id| (reason, id.clone()))),
        }
    }
    let leaving = group_by(
        placed
            .iter()
            .flat_map(|(_, group)| group.ids())
            .filter_map(|id| Some((owners.get(id.as_str())?.to_string(), id))),
    );
    for (owner, ids) in leaving {
        let ids: HashSet<_> = ids.into_iter().collect();
        draft.touch(&owner).sessions.retain(|id| !ids.contains(id));
    }
    let mut created = Vec::new();
    for (target, group) in placed {
        let Some(id) = target else {
            created.push(draft.create(
                group.path,
                group.ids().cloned().collect(),
                draft.context.now,
            ));
            continue;
        };
        draft.step(
            Action::AttachSessions,
            About::new().workspace(&id).sessions(group.ids()),
        );
        insert_by_time(&mut draft.touch(&id).sessions, &group.headers, sessions);
    }
    if !created.is_empty() {
        draft.registry.global.order.splice(..0, created);
        draft.complete_global();
    }
    left
}
