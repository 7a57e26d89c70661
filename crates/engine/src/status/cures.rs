//! The command that does away with each reason for a session to be hidden.

use mend_home::{SessionId, paths};

use super::{Reason, Sidebar, Status};
use crate::Cure;

impl Sidebar<'_> {
    /// `reason` is one that the session `id` has.
    pub fn cure(&self, id: &SessionId, status: &Status, reason: Reason) -> Cure {
        match reason {
            Reason::CwdMissing | Reason::CwdBlocked | Reason::CwdFromOtherSystem => Cure::Relocate,
            Reason::PathNotCanonical | Reason::LogDamaged | Reason::LogMisplaced => Cure::Repair,
            Reason::OtherFolder => self.cure_in_wrong_workspace(id, status),
            Reason::Ungrouped => self.adoption(status),
            Reason::NoLog | Reason::NoCwd | Reason::CwdIsFile if status.owner().is_some() => {
                Cure::Prune
            }
            Reason::NoLog => Cure::PruneArchived,
            Reason::SetAside => Cure::Restore,
            Reason::Archived => Cure::Unarchive,
            Reason::NotSeeded => Cure::Seed,
            _ => Cure::Manual,
        }
    }

    fn cure_in_wrong_workspace(&self, id: &SessionId, status: &Status) -> Cure {
        if status
            .owner()
            .is_some_and(|owner| self.meant_path(owner).is_some())
        {
            return Cure::Relocate;
        }
        if status.session.dependence.is_none() {
            return self.adoption(status);
        }
        // `adopt` leaves it with its parent's conversation, and `prune` keeps what a fork may need.
        if self.is_mentioned(id) {
            Cure::Manual
        } else {
            Cure::Prune
        }
    }

    fn adoption(&self, status: &Status) -> Cure {
        let Ok(folder) = status.session.directory else {
            return Cure::Manual;
        };
        let temporary = self.sessions.snapshot.temporary_folder.as_ref();
        if self.has_workspace_at(folder) {
            Cure::Adopt
        } else if temporary.is_some_and(|temporary| paths::below(folder, temporary).is_some()) {
            Cure::AdoptNamed
        } else {
            Cure::AdoptCreate
        }
    }
}
