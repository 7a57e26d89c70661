//! Finds a problem by its name, or by a piece of what dsh printed.

use super::Problem;

/// A shorter piece of an error would fit too many.
const SHORTEST_PIECE: usize = 6;

impl Problem {
    pub fn search(query: &str) -> Vec<Self> {
        let query = query.trim().to_lowercase();
        if let Some(named) = Self::ALL.iter().find(|problem| problem.name() == query) {
            return vec![*named];
        }
        let overlaps = |known: &str| {
            let known = known.to_lowercase();
            query.contains(&known) || (query.len() >= SHORTEST_PIECE && known.contains(&query))
        };
        let all = || Self::ALL.iter().copied();
        let quoted: Vec<_> = all()
            .filter(|problem| problem.row().dsh_says.iter().any(|says| overlaps(says)))
            .collect();
        if !quoted.is_empty() {
            return quoted;
        }
        all()
            .filter(|problem| overlaps(problem.dsh_prefix().unwrap_or(problem.name())))
            .collect()
    }

    /// What dsh puts in front of this message and of several others.
    fn dsh_prefix(self) -> Option<&'static str> {
        match self {
            Self::PendingStillOrdered
            | Self::OrderRepeats
            | Self::OrderNamesNoRecord
            | Self::RecordOutsideOrder
            | Self::PathClaimedTwice
            | Self::SessionOwnedTwice => Some("workspace domain is inconsistent"),
            Self::LogFramesJoined | Self::LogDamaged => Some("corrupt Zstandard session log"),
            Self::LogMisplaced | Self::HeaderUnnameable => Some("corrupt session log"),
            _ => None,
        }
    }
}
