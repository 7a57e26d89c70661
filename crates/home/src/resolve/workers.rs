//! Looks up many paths at once, without waiting for those that hang.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use super::lookup::{CanonicalParents, Resolved};

/// How many paths may hang before those behind them are no longer tried.
const MOST_WORKERS: usize = 512;

/// Answers what it can. A system call on a dead share cannot be cancelled, so the work goes to
/// threads that we can walk away from, and a stuck one gets company.
pub fn answer_in_time(
    paths: Vec<Arc<str>>,
    patience: Duration,
    answer: fn(&Arc<str>, &mut CanonicalParents) -> Resolved,
) -> Vec<(Arc<str>, Resolved)> {
    const TICK: Duration = Duration::from_millis(50);
    let slots: Arc<[_]> = paths
        .into_iter()
        .map(|path| (path, OnceLock::new()))
        .collect();
    let taken = Arc::new(AtomicUsize::new(0));
    let (report_exit, exits) = mpsc::channel();
    let (mut working, mut last_taken, mut stalled) = (0, 0, Duration::ZERO);
    let mut wanted = slots.len().div_ceil(1000).min(rayon::current_num_threads());
    while wanted + working > 0 && stalled < patience {
        for _ in 0..std::mem::take(&mut wanted) {
            let (slots, taken, report_exit) = (slots.clone(), taken.clone(), report_exit.clone());
            let worker = std::thread::Builder::new()
                .stack_size(256 << 10)
                .spawn(move || {
                    let mut parents = CanonicalParents::default();
                    while let Some((path, slot)) = slots.get(taken.fetch_add(1, Relaxed)) {
                        slot.get_or_init(|| answer(path, &mut parents));
                    }
                    report_exit.send(())
                });
            working += usize::from(worker.is_ok());
        }
        if exits.recv_timeout(TICK).is_ok() {
            working -= 1;
            continue;
        }
        let now_taken = taken.load(Relaxed).min(slots.len());
        if std::mem::replace(&mut last_taken, now_taken) == now_taken {
            stalled += TICK;
            wanted = working
                .min(slots.len() - now_taken)
                .min(MOST_WORKERS - working);
        } else {
            stalled = Duration::ZERO;
        }
    }
    slots
        .iter()
        .filter_map(|(path, slot)| Some((path.clone(), slot.get()?.clone())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_behind_ones_that_hang_are_still_answered() {
        let paths = ["/share/a", "/share/b", "/share/c", "/local"]
            .map(Arc::from)
            .to_vec();
        let answers = answer_in_time(paths, Duration::from_secs(1), |path, _| {
            while path.starts_with("/share") {
                std::thread::park();
            }
            Resolved::File
        });
        assert_eq!(answers, [("/local".into(), Resolved::File)]);
    }
}
