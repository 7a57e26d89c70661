//! Which backups go.
//!
//! Periods count only if they hold a copy, and never from today. So neither a long pause nor a clock
//! that jumps empties the folder.

use std::cmp::Reverse;
use std::path::PathBuf;

use foldhash::HashSet;
use mend_home::store::{SavedCopy, Succession};

/// The new one, and the sum of all below.
pub const MOST_BACKUPS: usize = 50;

const DAY: i64 = 86_400_000;
const WEEK: i64 = 7 * DAY;
const NEWEST: usize = 9;
/// The length of a period, and of how many such periods the last copy stays.
const PERIODS: [(i64, usize); 3] = [(DAY, 7), (WEEK, 6), (30 * DAY, 12)];
const BEFORE_A_SEEDING: usize = 5;
const BEFORE_A_LOSS: usize = 10;
const WEEKS_TO_NOTICE_A_LOSS: usize = 6;

type Older = (SavedCopy, Succession);

/// `older` are newest first. Age alone would not save the last good copy from a day of many launches.
pub fn expired(older: &[Older]) -> Vec<PathBuf> {
    let mut kept: Vec<_> = older.iter().take(NEWEST).collect();
    for (length, count) in PERIODS {
        let last_of_each = periods(older, length).map(|copies| &copies[0]);
        kept.extend(last_of_each.take(count));
    }
    let replaced = older.iter().filter(|(_, next)| next.was_replaced);
    kept.extend(replaced.take(BEFORE_A_SEEDING));
    kept.extend(before_the_worst_losses(older));

    let kept: HashSet<_> = kept.iter().map(|(copy, _)| &copy.file).collect();
    let files = older.iter().map(|(copy, _)| &copy.file);
    files.filter(|file| !kept.contains(file)).cloned().collect()
}

fn periods(older: &[Older], length: i64) -> impl Iterator<Item = &[Older]> {
    older.chunk_by(move |(left, _), (right, _)| left.time / length == right.time / length)
}

fn before_the_worst_losses(older: &[Older]) -> Vec<&Older> {
    let recent = periods(older, WEEK).take(WEEKS_TO_NOTICE_A_LOSS).flatten();
    let mut losers: Vec<_> = recent.filter(|(_, next)| next.lost > 0).collect();
    // Of equal losses the first counts, since those that follow may only be the user making do.
    losers.sort_by_key(|(copy, next)| (Reverse((next.went_back, next.lost)), copy.number));
    losers.truncate(BEFORE_A_LOSS);
    losers
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The copies that are left after a launch at each of these times, by number and newest first.
    fn launches(times: impl Iterator<Item = i64>, next: fn(u64) -> Succession) -> Vec<SavedCopy> {
        let mut copies: Vec<Older> = Vec::new();
        for (number, time) in (1..).zip(times) {
            let expired = expired(&copies);
            copies.retain(|(copy, _)| !expired.contains(&copy.file));
            let copy = SavedCopy {
                number,
                time,
                next_change: 1,
                file: number.to_string().into(),
            };
            copies.insert(0, (copy, next(number)));
            assert!(copies.len() <= MOST_BACKUPS);
        }
        copies.into_iter().map(|(copy, _)| copy).collect()
    }

    #[test]
    fn years_of_launches_leave_few_copies_that_reach_far_back() {
        let copies = launches((0..3000).map(|step| step * DAY / 4), |number| Succession {
            was_replaced: number == 10,
            went_back: false,
            lost: number as usize % 7,
        });
        let [newest, .., last_by_age, before_seeding] = &copies[..] else {
            panic!("{copies:?}")
        };
        assert_eq!(before_seeding.number, 10);
        assert!(newest.time - last_by_age.time > 300 * DAY);
    }

    #[test]
    fn a_day_of_launches_and_edits_leaves_the_copy_before_an_overwriting() {
        let copies = launches(0..500, |number| Succession {
            was_replaced: false,
            went_back: number == 100,
            lost: 1,
        });
        assert!(copies.iter().any(|copy| copy.number == 100));
    }

    #[test]
    fn a_clock_that_jumps_by_years_costs_one_period_of_each_length() {
        let days = || (1000..1100).map(|day| day * DAY);
        let steady = launches(days(), |_| Succession::default());
        for wrong in [0, 9000 * DAY] {
            let jumped = launches(days().chain([wrong; 2]), |_| Succession::default());
            assert_eq!(jumped.last(), steady.last());
            assert!(jumped.len() + PERIODS.len() >= steady.len());
        }
    }
}
