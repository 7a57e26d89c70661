//! Findings and plans, as pure functions of a [`mend_home::Snapshot`]. Nothing here does I/O.
//!
//! [`diagnose`] says what is wrong. Each module in [`commands`] fills a draft, which is rehearsed
//! and becomes a [`plan::Plan`]. What several commands do to a home is in `mend`.

mod about;
pub mod commands;
pub mod diagnose;
mod mend;
pub mod plan;
mod problem;
mod sessions;

pub use about::About;
pub use problem::{Cure, Problem, Severity};
pub use sessions::Reason;

/// A map that is walked in the order of insertion, so that reports come out the same each time.
type OrderedMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

fn group_by<K: std::hash::Hash + Eq, V>(
    pairs: impl IntoIterator<Item = (K, V)>,
) -> OrderedMap<K, Vec<V>> {
    let mut groups = OrderedMap::<K, Vec<V>>::default();
    pairs
        .into_iter()
        .for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}
