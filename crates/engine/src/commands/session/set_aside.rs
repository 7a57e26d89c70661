//! Takes conversations out of dsh, with every mention of them, and notes all that a restore needs.

use mend_home::layout::{Place, Root};
use mend_home::{Needs, RowsWanted, SessionId, Snapshot};

use super::family::Family;
use super::{positions, tasks};
use crate::Reason;
use crate::collections::group_by;
use crate::commands::names::{self, Names};
use crate::mend::filing::Filer;
use crate::mend::{aside, rows};
use crate::plan::{Action, AsideReason, Context, Draft, Plan, Planner, Refusal, Remark};
use crate::status::Sessions;

pub struct SessionSetAside {
    pub named: Vec<String>,
}

/// What the names stand for.
struct Request {
    family: Family,
    are_out_already: Vec<SessionId>,
}

impl Planner for SessionSetAside {
    fn named(&self) -> Needs {
        Needs {
            titles: names::possible_titles(&self.named),
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, context: Context) -> Needs {
        let Ok(request) = self.resolve(snapshot, context) else {
            return Needs::default();
        };
        Needs {
            rows: Some(RowsWanted::Removable(request.family.members)),
            schedule: true,
            notes: true,
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let request = self.resolve(snapshot, context)?;
        if !request.are_out_already.is_empty() {
            draft.remark(Remark::AlreadySetAside(request.are_out_already));
        }
        let members = &request.family.members;
        if members.is_empty() {
            return draft.finish();
        }

        move_folders(&mut draft, members)?;
        let is_listed = positions::take_out(&mut draft, members);
        let mut rows = group_by(rows::take_out(&mut draft));
        if is_listed || !rows.is_empty() {
            draft.step(Action::ForgetSessions(members.clone()));
        }
        let tasks = tasks::take_out(&mut draft, members);
        let mut tasks = group_by(tasks.into_iter().map(|task| (task.session.clone(), task)));
        for note in draft.notes.iter_mut().rev() {
            note.rows = rows.swap_remove(&note.session).unwrap_or_default();
            note.tasks = tasks.swap_remove(&note.session).unwrap_or_default();
        }

        request.family.tell(&mut draft, |_| true);
        let slot = Place::new(Root::SetAside, snapshot.store.next_id.to_string());
        draft.remark(Remark::NothingDeleted(draft.path_of(&slot)));
        draft.finish()
    }
}

impl SessionSetAside {
    fn resolve(&self, snapshot: &Snapshot, context: Context) -> Result<Request, Refusal> {
        let registry = Draft::start(snapshot, context)?.registry;
        let sessions = Sessions::of(snapshot, context.release);
        let names = Names::of(&registry, &sessions);
        let (mut leaving, mut are_out_already) = (Vec::new(), Vec::new());
        for name in &self.named {
            let id = names.session_or_set_aside(name)?;
            match sessions.get(&id).directory {
                Err(Reason::SetAside) => are_out_already.push(id),
                Err(reason) if !sessions.has_log(&id) => {
                    return Err(Refusal::CannotSetAside {
                        session: id,
                        reason,
                    });
                }
                _ => leaving.push(id),
            }
        }
        are_out_already.sort();
        are_out_already.dedup();
        let family = Family::of(&leaving, &snapshot.tree.folders);
        family.refuse_to_split(&sessions)?;
        Ok(Request {
            family,
            are_out_already,
        })
    }
}

/// No log is opened, so one that is damaged or too new can go as well.
fn move_folders(draft: &mut Draft, sessions: &[SessionId]) -> Result<(), Refusal> {
    let filer = Filer::new(draft.snapshot);
    for id in sessions {
        let mut folders = filer.folders_of(id);
        folders.retain(|folder| !folder.logs.is_empty());
        if folders.is_empty() {
            return Err(Refusal::CannotSetAside {
                session: id.clone(),
                reason: Reason::LogMisplaced,
            });
        }
        for folder in folders {
            aside::set_folder_aside(draft, folder, AsideReason::Requested);
        }
    }
    Ok(())
}
