//! Spreads work that waits for the disk over threads.

use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;

const WORTH_THREADS: usize = 32;

/// Many syncs at once share the disk's flushes, so there are more threads than cores.
static POOL: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(8).build().ok());

/// The result of `work` for each item, or one of its errors.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync + Send,
) -> Result<Vec<R>> {
    if items.len() >= WORTH_THREADS
        && let Some(pool) = POOL.as_ref()
    {
        return pool.install(|| items.par_iter().with_max_len(1).map(work).collect());
    }
    items.iter().map(work).collect()
}
