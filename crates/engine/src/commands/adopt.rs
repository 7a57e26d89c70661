//! Puts ungrouped sessions into the workspaces of their folders.

use foldhash::HashSet;
use mend_home::registry::Registry;
use mend_home::{Needs, SessionId, Snapshot, paths};

use super::names::{self, Names, WorkspaceName};
use crate::Reason;
use crate::mend::adoption;
use crate::plan::{Context, Draft, Plan, Planner, Refusal};
use crate::status::Sessions;

pub struct Adopt {
    pub create: bool,
    /// Folders, workspaces or sessions to keep to. Empty means all.
    pub only: Vec<WorkspaceName>,
}

impl Planner for Adopt {
    fn named(&self) -> Needs {
        let texts: Vec<_> = self.only.iter().map(|name| name.text.clone()).collect();
        Needs {
            titles: names::possible_titles(&texts),
            ..names::needs(&self.only)
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let sessions = Sessions::of(snapshot, context.release);
        let selection = Selection::of(&self.only, &draft.registry, &sessions)?;

        let is_wanted = |id: &SessionId| self.only.is_empty() || selection.has(id, &sessions);
        let mut left = adoption::adopt(&mut draft, &sessions, is_wanted, |path| {
            self.objection_to_creating(snapshot, path)
        });
        for id in &selection.sessions {
            if let Some(reason) = sessions.get(id).dependence {
                left.push((reason, id.clone()));
            }
        }
        left.sort();
        adoption::tell_left_out(&mut draft, left);
        draft.finish()
    }
}

impl Adopt {
    fn objection_to_creating(&self, snapshot: &Snapshot, path: &str) -> Option<Reason> {
        let temporary = snapshot.temporary_folder.as_ref();
        if self.only.is_empty() && temporary.is_some_and(|temporary| is_inside(path, temporary)) {
            return Some(Reason::InTemporaryFolder);
        }
        if self.create {
            None
        } else {
            Some(Reason::NoWorkspace)
        }
    }
}

/// What the user has named.
#[derive(Default)]
struct Selection {
    folders: Vec<String>,
    sessions: HashSet<SessionId>,
}

impl Selection {
    fn of(
        only: &[WorkspaceName],
        registry: &Registry,
        sessions: &Sessions,
    ) -> Result<Self, Refusal> {
        let names = Names::of(registry, sessions);
        let mut selection = Self::default();
        for name in only {
            let is_id = sessions.has_log(&name.text);
            if !is_id && let Some(folder) = sessions.snapshot.paths.directory(&name.path) {
                selection.folders.push(folder.into());
                continue;
            }
            let titled = names.sessions_titled(&name.text);
            let workspaces = names.workspaces_titled(&name.text);
            match (names.session(&name.text), &workspaces[..]) {
                (Ok(id), _) if workspaces.is_empty() || is_id || !titled.contains(&id) => {
                    selection.sessions.insert(id);
                }
                (_, [only]) if titled.is_empty() => {
                    let path = &registry.workspaces[only].path;
                    selection
                        .folders
                        .push(sessions.snapshot.paths.canonical(path).into());
                }
                (Err(Refusal::NoSuchSession(_)), []) if name.text.contains(['/', '\\']) => {
                    return Err(Refusal::NotADirectory(name.path.clone()));
                }
                (Err(refusal), []) => return Err(refusal),
                _ => return Err(Refusal::ambiguous_title(&name.text, &titled, &workspaces)),
            }
        }
        Ok(selection)
    }

    fn has(&self, id: &SessionId, sessions: &Sessions) -> bool {
        let is_in_named_folder = |cwd| self.folders.iter().any(|folder| is_inside(cwd, folder));
        self.sessions.contains(id) || sessions.canonical_cwd(id).is_some_and(is_in_named_folder)
    }
}

fn is_inside(path: &str, folder: &str) -> bool {
    paths::below(path, folder).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Home, ids, log, registry_after};

    #[test]
    fn newcomers_take_their_place_by_time_and_subagents_stay_out() {
        let home = Home::new()
            .workspace("api", "/w/api", &["new", "old"])
            .workspace("web", "/w/web", &["stray"])
            .log(log("new", "/w/api").created_at(40))
            .log(log("loose", "/w/api").created_at(30))
            .log(log("old", "/w/api").created_at(20))
            .log(log("stray", "/w/api").created_at(10))
            .log(log("helper", "/w/api").subagent());
        let plan = home
            .plan(&Adopt {
                create: false,
                only: Vec::new(),
            })
            .unwrap();
        let workspaces = &registry_after(&plan).workspaces;
        assert_eq!(
            workspaces["api"].sessions,
            ids(&["new", "loose", "old", "stray"])
        );
        assert_eq!(workspaces["web"].sessions, []);
    }
}
