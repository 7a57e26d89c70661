/// The command that mends a problem, in the order in which they are best run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cure {
    Permissions,
    RepairEncoding,
    RepairRebuild,
    Repair,
    Migrate,
    Recover,
    Relocate,
    AdoptCreate,
    Adopt,
    Seed,
    Prune,
    PruneArchived,
    Unarchive,
    Restore,
    /// Only the user can; the explanation says how.
    Manual,
}

impl Cure {
    /// `repair` also does the work of `migrate` and `recover`.
    pub fn is_done_by_repair(self) -> bool {
        matches!(
            self,
            Self::RepairEncoding
                | Self::RepairRebuild
                | Self::Repair
                | Self::Migrate
                | Self::Recover
        )
    }
}
