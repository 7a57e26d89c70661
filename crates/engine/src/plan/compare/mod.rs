//! Compares what the user has before and after a change. Access to files is the journal's to
//! compare, since only the disk can tell.

mod holdings;
mod records;
mod sessions;
mod turns;

use holdings::Holdings;
use mend_home::Snapshot;
use mend_home::change::Move;
use mend_home::release::Release;

use super::Loss;
use crate::status::Sessions;

pub struct Comparison {
    pub losses: Vec<Loss>,
    pub shown: Shown,
}

/// How many conversations the sidebar has under a workspace. Where dsh does not start, that is how
/// many it would have without the faults that stop it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    pub before: usize,
    pub after: usize,
}

/// `moves` lead from `before` to `after`, and tell which log has taken the place of which.
pub fn compare(
    before: &Snapshot,
    after: &Snapshot,
    moves: &[Move],
    release: &'static Release,
) -> Comparison {
    let old_sessions = Sessions::of(before, release);
    let is_same_tree = std::sync::Arc::ptr_eq(&before.tree, &after.tree);
    let moved_sessions = (!is_same_tree).then(|| Sessions::of(after, release));
    let new_sessions = moved_sessions.as_ref().unwrap_or(&old_sessions);
    let (old, new) = rayon::join(
        || Holdings::of(before, &old_sessions),
        || Holdings::of(after, new_sessions),
    );

    let mut losses = records::losses(&old, &new);
    losses.extend(sessions::losses(&old, &new));
    losses.extend(turns::losses(&old, &new, moves));
    Comparison {
        losses,
        shown: Shown {
            before: old.shown(),
            after: new.shown(),
        },
    }
}

#[cfg(test)]
mod tests;
