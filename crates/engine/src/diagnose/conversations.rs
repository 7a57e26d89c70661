//! The conversations that dsh lists, and then does not open whole or cannot go on with.

use mend_home::Snapshot;
use mend_home::conversation::{
    self, Cause, Certainty, Conversations, Effect, Examined, Judge, Prospect, Work,
};
use mend_home::log::{Header, Log, Origin};
use mend_home::release::{NEWEST, RELEASES, Release};
use mend_home::tree::Folder;
use serde::Serialize;

use super::report::Report;
use crate::collections::group_by;
use crate::finding::Quotation;
use crate::finding::{Concern, ConversationFault};
use crate::status::conversation::{cure, opened_by};
use crate::{Cure, Severity};

#[derive(Debug)]
pub struct Summary {
    pub tally: Tally,
    pub is_guess: bool,
    /// Where the release is a guess: each later one that would give another tally.
    pub after_upgrade: Vec<(&'static Release, Tally)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub checked: Count,
    pub refused: Count,
    /// They open without their last part.
    pub short: Count,
    /// They open, and the next turn fails.
    pub stuck: Count,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Count {
    pub conversations: usize,
    pub subagents: usize,
}

impl Count {
    pub fn total(self) -> usize {
        self.conversations + self.subagents
    }

    fn add(&mut self, header: &Header) {
        if header.origin == Origin::Subagent {
            self.subagents += 1;
        } else {
            self.conversations += 1;
        }
    }
}

impl Tally {
    fn of(judge: Judge, snapshot: &Snapshot, conversations: &Conversations) -> Self {
        let mut tally = Self::default();
        for folder in &snapshot.tree.folders {
            let Some(opened) = Opened::by(judge.release, folder, snapshot, conversations) else {
                continue;
            };
            tally.checked.add(opened.header);
            match opened.examined.check.effect(judge) {
                Some(Effect::Refused) => tally.refused.add(opened.header),
                Some(Effect::Short) => tally.short.add(opened.header),
                Some(Effect::Stuck) => tally.stuck.add(opened.header),
                Some(Effect::Risk) | None => {}
            }
        }
        tally
    }

    pub fn has_trouble(&self) -> bool {
        self.troubles() != [Count::default(); 3]
    }

    fn troubles(&self) -> [Count; 3] {
        [self.refused, self.short, self.stuck]
    }
}

/// A session as one release opens it.
struct Opened<'a> {
    folder: &'a Folder,
    log: &'a Log,
    header: &'a Header,
    examined: &'a Examined,
}

impl<'a> Opened<'a> {
    fn by(
        release: &Release,
        folder: &'a Folder,
        snapshot: &Snapshot,
        conversations: &'a Conversations,
    ) -> Option<Self> {
        let (log, header) = opened_by(release, folder, snapshot)?;
        let examined = conversations.get(&folder.place_of(log))?;
        Some(Self {
            folder,
            log,
            header,
            examined,
        })
    }
}

/// There is a summary only where every conversation was read.
pub fn check(report: &mut Report) -> Option<Summary> {
    let snapshot = report.snapshot;
    let conversations = snapshot.details.conversations.if_read()?;
    let judge = conversations.judge;
    let first = report.findings.len();
    for folder in &snapshot.tree.folders {
        check_folder(report, folder, conversations);
    }
    // A report shows only the first few of a kind, and those should be the user's own conversations.
    report.findings[first..].sort_by_key(|finding| {
        finding
            .fault
            .in_conversation()
            .map(|found| found.is_subagent)
    });
    let mut unreadable: Vec<_> = conversations
        .by_log
        .values()
        .filter_map(|read| read.as_ref().err())
        .collect();
    unreadable.sort_by_key(|fault| &fault.file);
    for fault in unreadable {
        report.add_unreadable(fault).fatal_only_if(false);
    }

    if !conversations.is_whole_home {
        return None;
    }
    let tally = Tally::of(judge, snapshot, conversations);
    let mut after_upgrade = Vec::new();
    let is_guess = judge.certainty == Certainty::Guessed;
    if is_guess {
        for later in RELEASES
            .iter()
            .skip_while(|release| *release != judge.release)
            .skip(1)
        {
            let theirs = Tally::of(Judge::named(later), snapshot, conversations);
            if theirs.troubles() != tally.troubles() {
                after_upgrade.push((later, theirs));
            }
        }
    }
    Some(Summary {
        tally,
        is_guess,
        after_upgrade,
    })
}

fn check_folder(report: &mut Report, folder: &Folder, conversations: &Conversations) {
    let (snapshot, judge) = (report.snapshot, conversations.judge);
    let mut told = Vec::new();
    if let Some(opened) = Opened::by(judge.release, folder, snapshot, conversations) {
        let check = &opened.examined.check;
        let faults = check
            .faults
            .iter()
            .filter(|fault| fault.releases.contains(judge.release));
        for (cause, faults) in group_by(faults.map(|fault| (fault.cause, fault))) {
            let concern = if judge.doubts(cause, check.format) {
                Concern::Doubtful
            } else {
                Concern::JudgedRelease
            };
            add(report, &opened, &faults, concern);
            told.push(cause);
        }
    }
    if judge.release != NEWEST
        && let Some(opened) = Opened::by(NEWEST, folder, snapshot, conversations)
    {
        let faults = opened.examined.check.stopping(Judge::named(NEWEST));
        for (cause, faults) in group_by(faults.map(|fault| (fault.cause, fault))) {
            if !told.contains(&cause) {
                add(report, &opened, &faults, Concern::AfterUpgrade(NEWEST));
            }
        }
    }
}

/// `faults` are of one cause, and there is at least one.
fn add(report: &mut Report, opened: &Opened, faults: &[&conversation::Fault], concern: Concern) {
    let first = faults[0];
    let mut names: Vec<String> = Vec::new();
    for fault in faults {
        if !fault.name.is_empty() && !names.contains(&fault.name) {
            names.push(fault.name.clone());
        }
    }
    let needs_a_mend = concern == Concern::JudgedRelease && first.cause.work() != Work::Outside;
    let found = ConversationFault {
        log: report.at_log(opened.folder, opened.log),
        cwd: opened.header.cwd().map(String::from),
        is_subagent: opened.header.origin == Origin::Subagent,
        cause: first.cause,
        effect: faults
            .iter()
            .map(|fault| fault.effect)
            .max()
            .unwrap_or(first.effect),
        concern,
        names,
        position: first.position,
        count: faults.iter().map(|fault| fault.count).sum(),
        trial: match &opened.examined.prospect {
            Prospect::Mend(mend) if needs_a_mend => Some(Ok(mend.clone())),
            Prospect::Refused(refusal) if needs_a_mend => Some(Err(*refusal)),
            _ => None,
        },
    };
    // A log that could not be checked to its end gets no all-clear.
    let is_mild = found.effect == Effect::Risk && found.cause != Cause::TooLarge;
    let is_only_a_note = is_mild || concern != Concern::JudgedRelease;
    let finding = report.add(found.into());
    if is_only_a_note {
        finding.severity = Severity::Note;
    }
    finding.cure = match (concern, first.cause.work()) {
        _ if first.cause == Cause::ForeignDirectory => Cure::Relocate,
        (Concern::AfterUpgrade(release), Work::Routine | Work::Trial) => {
            Cure::RepairForUpgrade(release.name)
        }
        // Nothing is written through a link.
        _ if needs_a_mend && !opened.log.is_link => cure(opened.examined),
        _ => Cure::Manual,
    };
    if let Some(quoted) = faults.iter().find(|fault| !fault.dsh_error.is_empty()) {
        finding.dsh_says(Quotation::of_line(&quoted.dsh_error));
    }
}
