//! Checks many logs of a home at once, and finds out what a repair could do for each.

use std::cmp::Reverse;
use std::fs::File;
use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::checker::Check;
use super::fault::{Cause, Effect, Faults, Violation, Work};
use super::judge::Judge;
use super::mend::{Mend, Refusal, mend};
use super::scan::{Cores, Source, check};
use super::tables::releases::Format;
use crate::layout::{Layout, Place, Root};
use crate::log::Compression;
use crate::{IoFault, Progress, SessionId};

/// Each holds a decoder and a few batches, and more would only wait for the disk.
const MOST_WORKERS: usize = 8;
/// A log is worth all cores from this size on.
const LARGE_FILE: u64 = 4 << 20;

#[derive(Clone, Debug)]
pub struct Wanted {
    pub logs: Vec<WantedLog>,
    pub judge: Judge,
    pub effort: Effort,
    /// These are the logs of all its sessions.
    pub is_whole_home: bool,
}

/// A log with a sound header, in a format that some release reads.
#[derive(Clone, Debug)]
pub struct WantedLog {
    pub session: SessionId,
    pub place: Place,
    pub compression: Compression,
    pub format: u64,
    /// The release to mend it for.
    pub judge: Judge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// Only find the faults.
    Check,
    /// Also try the mends whose success cannot be foretold.
    Advise,
    /// Make every mend.
    Mend,
}

#[derive(Clone, Debug)]
pub struct Conversations {
    pub judge: Judge,
    pub is_whole_home: bool,
    pub by_log: HashMap<Place, Result<Examined, IoFault>>,
}

#[derive(Clone, Debug)]
pub struct Examined {
    /// Where the log was when it was read. A rehearsal files it under its new place.
    pub origin: Place,
    pub check: Arc<Check>,
    /// The release that `prospect` is for.
    pub judge: Judge,
    pub prospect: Prospect,
}

/// What a repair can do for a log.
#[derive(Clone, Debug)]
pub enum Prospect {
    NothingToMend,
    NotTried,
    Mend(Arc<Mend>),
    Refused(Refusal),
}

impl Conversations {
    pub fn get(&self, log: &Place) -> Option<&Examined> {
        self.by_log.get(log)?.as_ref().ok()
    }

    /// Also gives the sessions whose mend would move events. `progress` counts the bytes of the files.
    pub fn read(layout: &Layout, wanted: Wanted, progress: &Progress) -> (Self, Vec<SessionId>) {
        let size = |log: &WantedLog| {
            layout
                .path(&log.place)
                .metadata()
                .map_or(0, |found| found.len())
        };
        let mut logs: Vec<(u64, &WantedLog)> =
            wanted.logs.par_iter().map(|log| (size(log), log)).collect();
        logs.sort_by_key(|(size, _)| Reverse(*size));
        let total: u64 = logs.iter().map(|(size, _)| size).sum();
        progress.expect(total);

        let examiner = Examiner {
            layout,
            effort: wanted.effort,
            progress,
        };
        // A log that would keep one worker busy long after the others is checked first, by all of them.
        let workers = rayon::current_num_threads().min(MOST_WORKERS);
        let long = LARGE_FILE.max(total / workers as u64 * 5 / 4);
        let mut queue = Vec::new();
        for (size, log) in logs {
            let checked = (size > long).then(|| examiner.check(log, Cores::All));
            queue.push((log, checked));
        }

        let queue = std::sync::Mutex::new(queue.into_iter());
        let next = || queue.lock().ok()?.next();
        let work = |_| {
            let mut done = Vec::new();
            while let Some((log, checked)) = next() {
                let checked = checked.unwrap_or_else(|| examiner.check(log, Cores::One));
                done.push((log.place.clone(), examiner.conclude(log, checked)));
            }
            done
        };
        let examined = Self {
            judge: wanted.judge,
            is_whole_home: wanted.is_whole_home,
            by_log: (0..workers).into_par_iter().flat_map_iter(work).collect(),
        };
        let shifted = wanted
            .logs
            .iter()
            .filter(|log| examined.would_shift(&log.place));
        let sessions = shifted.map(|log| log.session.clone()).collect();
        (examined, sessions)
    }

    fn would_shift(&self, log: &Place) -> bool {
        let prospect = self.get(log).map(|examined| &examined.prospect);
        matches!(prospect, Some(Prospect::Mend(mend)) if mend.outcome.shifts_events)
    }
}

struct Examiner<'a> {
    layout: &'a Layout,
    effort: Effort,
    progress: &'a Progress,
}

impl Examiner<'_> {
    fn with_source<T>(&self, log: &WantedLog, read: impl FnOnce(Source) -> T) -> io::Result<T> {
        let file = File::open(self.layout.path(&log.place))?;
        Ok(read(Source {
            file: &file,
            compression: log.compression,
            format: log.format,
            progress: self.progress,
        }))
    }

    fn check(&self, log: &WantedLog, cores: Cores) -> io::Result<Check> {
        self.with_source(log, |source| check(source, cores))?
    }

    fn conclude(&self, log: &WantedLog, checked: io::Result<Check>) -> Result<Examined, IoFault> {
        let mut check =
            checked.map_err(|error| IoFault::new(&self.layout.path(&log.place), &error))?;
        self.look_for_attachments(log, &mut check);
        let prospect = self.prospect(log, &check);
        // The snapshot holds the checks of all logs at once.
        check.text = None;
        Ok(Examined {
            origin: log.place.clone(),
            prospect,
            check: check.into(),
            judge: log.judge,
        })
    }

    fn prospect(&self, log: &WantedLog, check: &Check) -> Prospect {
        let works = || check.to_mend(log.judge).map(|fault| fault.cause.work());
        let Some(hardest) = works().max() else {
            return Prospect::NothingToMend;
        };
        // A fault that has no mend may lie in a row that another mend drops or puts right.
        if works().all(|work| work == Work::Impossible) {
            return Prospect::Refused(Refusal::FaultRemains);
        }
        if self.effort == Effort::Check
            || (self.effort == Effort::Advise && hardest == Work::Routine)
        {
            return Prospect::NotTried;
        }
        match self.with_source(log, |source| mend(source, check, log.judge)) {
            Ok(Ok(mut mend)) => {
                self.look_for_attachments(log, &mut mend.after);
                Prospect::Mend(mend.into())
            }
            Ok(Err(refusal)) => Prospect::Refused(refusal),
            Err(_) => Prospect::Refused(Refusal::Unreadable),
        }
    }

    fn look_for_attachments(&self, log: &WantedLog, check: &mut Check) {
        // A merge brings the other home's attachments along.
        let roots: &[Root] = if log.place.root.is_other_home() {
            &[Root::Attachments, Root::OtherAttachments]
        } else {
            &[Root::Attachments]
        };
        let mut faults = Faults(std::mem::take(&mut check.faults));
        for image in std::mem::take(&mut check.attachments) {
            let path = format!("v1/objects/{}/{}", &image.hash[..2], image.hash);
            let file = |root: &Root| self.layout.path(&Place::new(*root, &path));
            if roots
                .iter()
                .all(|root| matches!(file(root).try_exists(), Ok(false)))
            {
                let readers = Format::new(check.format).all;
                let violation =
                    Violation::new(Cause::MissingAttachment, readers, "transport failed");
                let violation = violation
                    .with_effect(Effect::Stuck)
                    .named(format!("attachments/{path}"));
                faults.add(&violation, image.position);
            }
        }
        check.faults = faults.0;
    }
}
