//! Drops the ids that dsh filters, as far as it is proved that they can never show again.

use mend_home::{SessionId, Snapshot, WorkspaceId};

use crate::Reason;
use crate::collections::group_by;
use crate::mend::lists;
use crate::plan::{Action, Context, Draft, Plan, Planner, Refusal, Remark};
use crate::status::{Membership, Sessions, Sidebar};

pub struct Prune {
    pub unresolved: bool,
    pub archived: bool,
}

enum Verdict {
    Sound,
    Drop(Reason),
    Keep(Reason),
}

impl Planner for Prune {
    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let is_root_empty = !snapshot.tree.has_logs() && snapshot.tree.unreadable.is_empty();
        if is_root_empty && snapshot.registry.bytes().is_some() {
            return Err(Refusal::SessionRootEmpty);
        }
        let sessions = Sessions::of(snapshot, context.release);
        let before = draft.registry.clone();
        let sidebar = Sidebar::of(&before, &sessions);

        self.prune_members(&mut draft, &sidebar);
        if self.archived {
            prune_marks(&mut draft, &sidebar);
        }
        draft.finish()
    }
}

impl Prune {
    fn prune_members(&self, draft: &mut Draft, sidebar: &Sidebar) {
        let mut kept = Vec::new();
        for (workspace, record) in &sidebar.registry.workspaces {
            let mut dropped = Vec::new();
            for session in &record.sessions {
                match self.verdict(sidebar, workspace, session) {
                    Verdict::Sound => {}
                    Verdict::Keep(reason) => kept.push((reason, session.clone())),
                    Verdict::Drop(reason) => {
                        draft.step(Action::PruneSession {
                            workspace: workspace.clone(),
                            session: session.clone(),
                            reason,
                        });
                        dropped.push(session.clone());
                    }
                }
            }
            if !dropped.is_empty() {
                lists::remove_all(&mut draft.touch(workspace).sessions, &dropped);
            }
        }
        for (reason, sessions) in group_by(kept) {
            draft.remark(Remark::NotPruned { sessions, reason });
        }
    }

    fn verdict<'a>(
        &self,
        sidebar: &Sidebar<'a>,
        workspace: &'a WorkspaceId,
        session: &SessionId,
    ) -> Verdict {
        let reason = match sidebar.status_in(session, workspace).membership {
            Membership::Filtered(_, reason) => reason,
            Membership::Tolerated(_) => Reason::CwdMissing,
            _ => return Verdict::Sound,
        };
        let is_proved = match reason {
            Reason::NoLog | Reason::NoCwd | Reason::CwdIsFile | Reason::OtherFolder => true,
            // An unplugged drive looks the same, so the user has to vouch for it.
            Reason::CwdMissing | Reason::CwdBlocked => self.unresolved,
            _ => false,
        };
        if !is_proved {
            Verdict::Keep(reason)
        } else if sidebar.is_mentioned(session) {
            Verdict::Keep(Reason::Mentioned)
        } else {
            Verdict::Drop(reason)
        }
    }
}

/// The archive and the pins.
fn prune_marks(draft: &mut Draft, sidebar: &Sidebar) {
    let global = &mut draft.registry.global;
    let mut gone = Vec::new();
    for list in [&mut global.archived, &mut global.pinned]
        .into_iter()
        .flatten()
    {
        gone.extend(list.extract_if(.., |id| sidebar.is_gone(id)));
    }
    if !gone.is_empty() {
        draft.step(Action::PruneArchive(gone));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Home, ids, log, registry_after};

    fn members_after(unresolved: bool) -> Vec<SessionId> {
        // A missing log proves nothing in a workspace of another system.
        let api = if cfg!(windows) { "//w/api" } else { "/w/api" };
        let home = Home::new()
            .workspace("w", api, &["sound", "no-log", "elsewhere", "offline"])
            .log(log("sound", api))
            .log(log("elsewhere", "/w/web"))
            .log(log("offline", "/mnt/api"))
            .missing("/mnt/api");
        let plan = home
            .plan(&Prune {
                unresolved,
                archived: false,
            })
            .unwrap();
        registry_after(&plan).workspaces["w"].sessions.clone()
    }

    #[test]
    fn a_missing_folder_proves_nothing_unless_the_user_says_so() {
        assert_eq!(members_after(false), ids(&["sound", "offline"]));
        assert_eq!(members_after(true), ids(&["sound"]));
    }
}
