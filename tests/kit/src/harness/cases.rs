//! Many cases in one test.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::count_from;

/// A worker stops after so many, since the rest would mostly repeat them.
const MOST_FAILURES: usize = 4;

/// Runs `check` on every case, two at a time, and reports those that fail by name.
pub fn for_all<T: Sync>(
    cases: &[T],
    name: impl Fn(&T) -> String + Sync,
    check: impl Fn(&T) + Sync,
) {
    assert!(!cases.is_empty(), "there is nothing to check");
    let next = AtomicUsize::new(0);
    let work = || {
        let mut failed = Vec::new();
        while failed.len() < MOST_FAILURES
            && let Some(case) = cases.get(next.fetch_add(1, Ordering::Relaxed))
        {
            if catch_unwind(AssertUnwindSafe(|| check(case))).is_err() {
                eprintln!("^^^ {}\n", name(case));
                failed.push(name(case));
            }
        }
        failed
    };
    let failed = std::thread::scope(|scope| {
        let workers = [scope.spawn(work), scope.spawn(work)];
        workers.map(|worker| worker.join().unwrap()).concat()
    });
    assert!(failed.is_empty(), "failed: {failed:?}");
}

/// All the cases, or `SAMPLE_PERCENT` of them where a lane would take too long. `SAMPLE_SEED` chooses.
pub fn sample<T>(mut cases: Vec<T>) -> Vec<T> {
    let percent = count_from("SAMPLE_PERCENT", 100) as usize;
    if percent < 100 {
        fastrand::Rng::with_seed(count_from("SAMPLE_SEED", 1)).shuffle(&mut cases);
        cases.truncate((cases.len() * percent).div_ceil(100));
    }
    cases
}
