//! Moves conversations to another workspace. dsh goes by the cwd, so their headers get its folder.

use foldhash::HashSet;
use mend_home::log::Header;
use mend_home::tree::Folder;
use mend_home::{Needs, RowsWanted, SessionId, Snapshot, WorkspaceId};

use super::edit::detach;
use super::family::Family;
use crate::Reason;
use crate::commands::names::{self, Names, WorkspaceName};
use crate::mend::conversations::{Rewriter, rewritable};
use crate::mend::copies::{self, Preference};
use crate::mend::filing::{Filed, Filer};
use crate::mend::{directories, lists, rows};
use crate::plan::{Action, Context, Draft, Members, Plan, Planner, Refusal, Remark};
use crate::status::{LogStatus, Sessions, Sidebar};

pub struct SessionTransfer {
    pub named: Vec<String>,
    pub to: WorkspaceName,
}

/// What the names stand for.
struct Request {
    workspace: WorkspaceId,
    /// The workspace's folder.
    cwd: String,
    family: Family,
    /// The members that have another cwd.
    moving: HashSet<SessionId>,
}

impl Planner for SessionTransfer {
    fn named(&self) -> Needs {
        Needs {
            titles: names::possible_titles(&self.named),
            ..names::needs([&self.to])
        }
    }

    fn needs(&self, snapshot: &Snapshot, context: Context) -> Needs {
        let Ok(Request { moving, .. }) = self.resolve(snapshot, context) else {
            return Needs::default();
        };
        let folders = snapshot.tree.folders.iter();
        let folders = folders.filter(|folder| moving.contains(&folder.session_id()));
        Needs {
            bodies: Some(copies::to_compare(snapshot, []).1),
            conversations: Some(directories::wanted(folders, context)),
            rows: Some(RowsWanted::Required(moving.into_iter().collect())),
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let request = self.resolve(snapshot, context)?;
        let before = Sessions::of(snapshot, context.release);
        request.move_logs(&mut draft, &before)?;
        request.change_directories(&mut draft)?;

        let moved = draft.after_moves();
        let after = Sessions::of(&moved, context.release);
        request.list_at_the_top(&mut draft, &after)?;
        rows::follow(&mut draft, &after, &|_| Some(request.cwd.clone()));
        request.tell(&mut draft, &after);
        draft.finish()
    }
}

impl SessionTransfer {
    fn resolve(&self, snapshot: &Snapshot, context: Context) -> Result<Request, Refusal> {
        let registry = Draft::start(snapshot, context)?.registry;
        let sessions = Sessions::of(snapshot, context.release);
        let names = Names::of(&registry, &sessions);
        let mut named = Vec::new();
        for name in &self.named {
            named.push(names.session_or_set_aside(name)?);
        }
        let workspace = match names.workspace(&self.to) {
            Err(Refusal::NoSuchWorkspace(_))
                if snapshot.paths.directory(&self.to.path).is_some() =>
            {
                return Err(Refusal::NotAWorkspace(self.to.path.clone()));
            }
            found => found?,
        };
        let cwd = registry.workspaces[&workspace].path.clone();
        if snapshot.paths.directory(&cwd).is_none() {
            return Err(Refusal::WorkspaceWithoutFolder {
                workspace,
                path: cwd,
            });
        }

        let family = Family::of(&named, &snapshot.tree.folders);
        family.refuse_to_split(&sessions)?;
        let members = family.members.iter();
        let moving = members.filter(|id| sessions.get(id).directory != Ok(&cwd));
        Ok(Request {
            moving: moving.cloned().collect(),
            workspace,
            cwd,
            family,
        })
    }
}

impl Request {
    fn move_logs(&self, draft: &mut Draft, sessions: &Sessions) -> Result<(), Refusal> {
        let filer = Filer::new(draft.snapshot);
        let preference = Preference {
            new_cwd: &|_| Some(self.cwd.clone()),
            favourite: None,
        };
        for id in self
            .family
            .members
            .iter()
            .filter(|id| self.moving.contains(*id))
        {
            let folders = filer.folders_of(id);
            if let Some(reason) = obstacle(id, &folders, sessions) {
                return Err(cannot_transfer(id, reason));
            }
            if filer.file(draft, id, &folders, preference) == Filed::PlaceTaken {
                return Err(Refusal::PlaceTaken(id.clone()));
            }
        }
        Ok(())
    }

    /// Otherwise a conversation that once changed its directory would go on working in the old project.
    fn change_directories(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let moved = draft.after_moves();
        let mut rewriter = Rewriter::new(draft);
        for found @ (folder, _, examined) in rewritable(&moved) {
            let recorded = examined.check.directory.as_ref();
            if recorded.is_some_and(|recorded| *recorded != self.cwd)
                && !directories::change(draft, &mut rewriter, found, self.cwd.clone())
            {
                return Err(cannot_transfer(&folder.session_id(), Reason::LogDamaged));
            }
        }
        Ok(())
    }

    /// A subagent is listed only if it was, as after dsh's first start.
    fn list_at_the_top(&self, draft: &mut Draft, after: &Sessions) -> Result<(), Refusal> {
        let registry = draft.registry.clone();
        let sidebar = Sidebar::of(&registry, after);
        let (mut top, mut arriving) = (Vec::new(), Vec::new());
        for id in &self.family.members {
            let is_conversation = after.get(id).dependence.is_none();
            if is_conversation && let Some(reason) = after.objection(id, &self.cwd) {
                return Err(cannot_transfer(id, reason));
            }
            let owner = sidebar.owner(id);
            let arrives = owner != Some(&self.workspace) && (is_conversation || owner.is_some());
            if arrives {
                arriving.push(id.clone());
            }
            if arrives || is_conversation {
                top.push(id.clone());
            }
        }

        let members = &registry.workspaces[&self.workspace].sessions;
        let Some(members) = lists::moved(members, &top, members.first()) else {
            return Ok(());
        };
        draft.touch(&self.workspace).sessions = members;
        detach(draft, &sidebar, &arriving);
        if !arriving.is_empty() {
            draft.step(Action::AttachSessions(Members::new(
                &self.workspace,
                &arriving,
            )));
        }
        lists::remove_all(&mut top, &arriving);
        if !top.is_empty() {
            draft.step(Action::MoveSessions(Members::new(&self.workspace, &top)));
        }
        Ok(())
    }

    fn tell(&self, draft: &mut Draft, after: &Sessions) {
        if draft.steps.is_empty() {
            draft.remark(Remark::AlreadyAtTheTop(self.workspace.clone()));
        }
        if self.moving.is_empty() {
            return;
        }
        self.family
            .tell(draft, |fork| after.objection(fork, &self.cwd).is_some());
        let mut archived = draft.registry.global.archived().to_vec();
        archived.retain(|id| self.moving.contains(id));
        if !archived.is_empty() {
            draft.remark(Remark::StillArchived(archived));
        }
    }
}

/// Why the session cannot be given another cwd.
fn obstacle(id: &SessionId, folders: &[&Folder], sessions: &Sessions) -> Option<Reason> {
    let logs = || folders.iter().flat_map(|folder| &*folder.logs);
    let Some(newest) = logs().next() else {
        return sessions.get(id).directory.err();
    };
    if let Some(reason) = logs().find_map(LogStatus::obstacle_to_rewriting) {
        return Some(reason);
    }
    match newest.usable_header().map(Header::cwd) {
        None => Some(Reason::LogDamaged),
        Some(None) => Some(Reason::NoCwd),
        Some(Some(_)) => None,
    }
}

fn cannot_transfer(session: &SessionId, reason: Reason) -> Refusal {
    Refusal::CannotTransfer {
        session: session.clone(),
        reason,
    }
}
