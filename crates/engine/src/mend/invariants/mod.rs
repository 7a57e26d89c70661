//! Makes a registry keep dsh's invariants, changing only what breaks them.

mod order;
mod owners;
mod paths;
#[cfg(test)]
mod tests;

use foldhash::HashSet;
pub use owners::mend_owners;
pub use paths::{default_titles, merge_by_path};

use crate::plan::Draft;
use crate::status::Sessions;

pub fn restore(draft: &mut Draft, sessions: &Sessions) {
    let default_titles = default_titles(draft);
    paths::mend_paths(draft, sessions);
    merge_by_path(draft, &default_titles, &HashSet::default());
    order::mend_order(draft);
    mend_owners(draft, sessions);
}
