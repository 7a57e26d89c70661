//! The log that a session keeps of each format. An older dsh goes on writing to the one that it knows,
//! so the newest generation does not speak for the others.

use std::collections::BTreeMap;

use mend_home::Snapshot;
use mend_home::log::{Body, Log};
use mend_home::tree::Folder;

use super::session_copy::{SessionCopy, body_of};
use crate::status::LogStatus;

pub struct Generations<'a> {
    snapshot: &'a Snapshot,
    created_at: i64,
    /// Never empty.
    by_format: BTreeMap<u64, (&'a Folder, &'a Log)>,
}

impl<'a> Generations<'a> {
    /// The winner's logs, and those of a covered copy that it lacks or has less of.
    pub fn of(
        winner: &SessionCopy<'a>,
        covered: &[SessionCopy<'a>],
        snapshot: &'a Snapshot,
    ) -> Self {
        let mut generations = Self {
            snapshot,
            created_at: winner.header.created_at,
            by_format: BTreeMap::new(),
        };
        for copy in [winner].into_iter().chain(covered) {
            for log in &copy.logs {
                generations.take_if_longer(copy, log);
                generations
                    .by_format
                    .entry(log.format())
                    .or_insert((copy.folder, *log));
            }
        }
        generations
    }

    /// In place of the kept log of its format, if it goes on from that.
    pub fn take_if_longer(&mut self, copy: &SessionCopy<'a>, log: &'a Log) {
        let Some((folder, kept)) = self.by_format.get(&log.format()) else {
            return;
        };
        // A header cannot be given a cwd, or another origin, and dsh shows a session by both.
        let shown_as = |log: &Log| {
            log.header()
                .map(|header| (header.cwd.is_some(), header.origin))
        };
        if shown_as(log) != shown_as(kept) {
            return;
        }
        let (Some(kept), Some(rival)) = (
            body_of(folder, kept, self.snapshot),
            self.body_in(copy, log),
        ) else {
            return;
        };
        let is_readable = rival.is_intact && !LogStatus::of(&log.once_filed()).is_from_newer_dsh();
        if is_readable
            && rival.lines.len() > kept.lines.len()
            && rival.lines.starts_with(&kept.lines)
        {
            self.by_format.insert(log.format(), (copy.folder, log));
        }
    }

    pub fn newest_first(&self) -> Vec<(&'a Folder, &'a Log)> {
        self.by_format.values().rev().copied().collect()
    }

    /// The kept log of its format starts with its lines, or a newer one with its turns.
    pub fn hold_all_of(&self, copy: &SessionCopy, log: &Log) -> bool {
        let Some(body) = self.body_in(copy, log) else {
            return false;
        };
        self.by_format
            .range(log.format()..)
            .any(|(format, (folder, kept))| {
                let is_shown = !LogStatus::of(kept).is_from_newer_dsh();
                let Some(kept) = body_of(folder, kept, self.snapshot) else {
                    return false;
                };
                let holds_all = if *format == log.format() {
                    kept.lines.starts_with(&body.lines)
                } else {
                    kept.turn_times.starts_with(&body.turn_times)
                };
                holds_all && is_shown && (kept.is_intact || !body.is_intact)
            })
    }

    /// `None` also where the copy is of another session with this id.
    fn body_in(&self, copy: &SessionCopy, log: &Log) -> Option<&'a Body> {
        if copy.header.created_at != self.created_at {
            return None;
        }
        body_of(copy.folder, log, self.snapshot)
    }
}
