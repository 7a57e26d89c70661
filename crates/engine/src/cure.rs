/// The command that mends a problem, in the order in which they are best run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cure {
    Permissions,
    RepairEncoding,
    RepairRebuild,
    Repair,
    /// `repair` with the consent that it needs: a release named, `--salvage`, or both.
    RepairWith {
        dsh: Option<&'static str>,
        salvage: bool,
    },
    Migrate,
    Recover,
    RestoreRegistry,
    Relocate,
    AdoptCreate,
    Adopt,
    /// `adopt --create` with the folder, without which it passes over a temporary one.
    AdoptNamed,
    Seed,
    Prune,
    PruneArchived,
    Unarchive,
    Restore,
    /// `repair` for a later release than the judged one.
    RepairForUpgrade(&'static str),
    /// Only the user can; the explanation says how.
    Manual,
}

impl Cure {
    /// The command lists or explains, and the choice is then the user's.
    pub fn only_shows(self) -> bool {
        matches!(self, Self::Unarchive | Self::Restore | Self::Manual)
    }

    /// `repair` also does the work of `migrate` and `recover`.
    pub fn is_done_by_repair(self) -> bool {
        matches!(
            self,
            Self::RepairEncoding
                | Self::RepairRebuild
                | Self::Repair
                | Self::RepairWith { .. }
                | Self::Migrate
                | Self::Recover
        )
    }
}
