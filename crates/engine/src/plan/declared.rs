//! Which losses a plan has owned up to. A planner declares one only by a step or a remark, so
//! whatever is declared is also told.

use foldhash::HashSet;
use mend_home::SessionId;

use super::{Action, AsideReason, Loss, Remark};
use crate::Reason;

/// Those of `losses` that no step and no remark declares.
pub fn undeclared(mut losses: Vec<Loss>, steps: &[Action], remarks: &[Remark]) -> Vec<Loss> {
    if losses.is_empty() {
        return losses;
    }
    let mut declared = HashSet::default();
    declared.extend(steps.iter().flat_map(declared_by_step));
    declared.extend(remarks.iter().flat_map(declared_by_remark));
    // That remark says that the archive will be as it is in the copy.
    let takes_old_archive = remarks
        .iter()
        .any(|remark| matches!(remark, Remark::BackupMayBeOld(_)));
    if takes_old_archive {
        losses.retain(|loss| !matches!(loss, Loss::ToArchive(_)));
    }
    losses.retain(|loss| !declared.contains(loss));
    losses
}

fn of_each(sessions: &[SessionId], kinds: &[fn(SessionId) -> Loss]) -> Vec<Loss> {
    sessions
        .iter()
        .flat_map(|id| kinds.iter().map(|kind| kind(id.clone())))
        .collect()
}

fn all_of(session: &SessionId) -> Vec<Loss> {
    of_each(
        std::slice::from_ref(session),
        &[
            Loss::Session,
            Loss::Membership,
            Loss::Turns,
            Loss::CachedTitle,
        ],
    )
}

fn declared_by_step(step: &Action) -> Vec<Loss> {
    match step {
        Action::RemoveWorkspace { members, .. } | Action::DropRecord(members) => {
            let mut losses = of_each(&members.sessions, &[Loss::Membership]);
            losses.push(Loss::Workspace(members.workspace.clone()));
            losses
        }
        Action::MergeWorkspaces {
            survivor, absorbed, ..
        } => {
            let mut losses: Vec<_> = absorbed.iter().cloned().map(Loss::Workspace).collect();
            losses.push(Loss::Title(survivor.clone()));
            losses
        }
        Action::SetPath { workspace, .. } => vec![Loss::Path(workspace.clone())],
        Action::RenameWorkspace { workspace, .. } => vec![Loss::Title(workspace.clone())],
        Action::RestoreOrder(Some(workspace)) => vec![Loss::SessionOrder(workspace.clone())],
        Action::RestoreIds(replaced) => replaced.iter().cloned().map(Loss::Workspace).collect(),
        Action::RestoreOrder(None) | Action::MoveWorkspace { .. } => vec![Loss::WorkspaceOrder],
        Action::MoveSessions(members) => vec![Loss::SessionOrder(members.workspace.clone())],
        Action::DetachSessions(members) => of_each(&members.sessions, &[Loss::Membership]),
        // For any other reason, `prune` drops only what dsh hides already.
        Action::PruneSession {
            session,
            reason: Reason::CwdMissing,
            ..
        } => vec![Loss::Membership(session.clone())],
        Action::ArchiveSessions(sessions) => of_each(sessions, &[Loss::ToArchive, Loss::Pin]),
        Action::UnarchiveSessions(sessions) => of_each(sessions, &[Loss::ArchiveEntry]),
        Action::UnpinSessions(sessions) => of_each(sessions, &[Loss::Pin]),
        Action::PruneArchive(sessions) | Action::ForgetSessions(sessions) => {
            of_each(sessions, &[Loss::ArchiveEntry, Loss::Pin])
        }
        // These two claim that nothing goes with them.
        Action::SetAside {
            reason: AsideReason::Duplicate | AsideReason::HiddenByHand,
            ..
        } => Vec::new(),
        Action::SetAside { from, .. } => all_of(&from.session),
        _ => Vec::new(),
    }
}

fn declared_by_remark(remark: &Remark) -> Vec<Loss> {
    match remark {
        Remark::TakenBack(loss) => vec![loss.clone()],
        Remark::StaysUngrouped(sessions) => of_each(sessions, &[Loss::Membership]),
        Remark::OlderGenerationShows(session) => vec![Loss::Turns(session.clone())],
        Remark::OnlyNewerDshShows(session) => all_of(session),

        _ => Vec::new(),
    }
}
