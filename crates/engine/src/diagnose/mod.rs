//! Finds every problem in one run, and gives the verdict that dsh would.
//!
//! The checks go from structure to content: the home, the registry as a file, its invariants, the
//! session tree, what is hidden although dsh starts, and last the conversations, if they were read.

mod conversations;
mod hidden;
mod home;
mod invariants;
mod prospect;
mod registry;
mod report;
mod startup;
mod tree;

pub use conversations::{Count, Summary, Tally};
use foldhash::HashSet;
use mend_home::conversation::{Effort, Judge};
use mend_home::release::{RELEASES, Release};
use mend_home::tree::Folder;
use mend_home::{Needs, Snapshot};
pub use prospect::{Dissenter, Prospect};
use report::Report;

use crate::status::{self, Sessions};
use crate::{Fault, Finding, Problem, Severity};

#[derive(Debug)]
pub struct Diagnosis {
    pub release: &'static Release,
    /// `None` where part of the home cannot be seen.
    pub starts: Option<bool>,
    pub dissenters: Vec<Dissenter>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub workspaces: usize,
    pub sessions: usize,
    /// `None` unless every conversation was read.
    pub conversations: Option<Summary>,
}

impl Diagnosis {
    /// Whether dsh fails by coming up without its workspaces, and not by aborting.
    pub fn shows_empty_sidebar(&self) -> bool {
        self.starts == Some(false)
            && Prospect::of_failure(self.release, &self.findings) == Prospect::EmptySidebar
    }

    pub fn fatal(&self) -> impl Iterator<Item = &Finding> {
        self.findings
            .iter()
            .filter(|finding| finding.severity == Severity::Fatal)
    }
}

/// What to load so that the diagnosis covers the conversations.
pub fn needs(snapshot: &Snapshot, judge: Judge) -> Needs {
    Needs {
        conversations: Some(status::conversation::wanted_in_home(
            snapshot,
            judge,
            Effort::Advise,
        )),
        ..Needs::default()
    }
}

pub fn diagnose(snapshot: &Snapshot, release: &'static Release) -> Diagnosis {
    let (sessions, suspects) = rayon::join(
        || Sessions::of(snapshot, release),
        || tree::suspects(snapshot),
    );
    let (mut report, hidden) = rayon::join(
        || check_for_all_releases(&sessions),
        || hidden::check(&sessions),
    );
    let stops_every_release = report.is_fatal();
    check_for_one_release(&mut report, &suspects);
    startup::check(&mut report, snapshot.layout.named_release.is_none());

    let starts = verdict(&report);
    let mut dissenters = Vec::new();
    if !stops_every_release {
        for other in RELEASES.iter().filter(|other| *other != release) {
            let mut theirs = Report::new(snapshot, other);
            check_for_one_release(&mut theirs, &suspects);
            startup::check(&mut theirs, false);
            if Some(theirs.is_fatal()) == starts {
                dissenters.push(Dissenter::of(&theirs));
            }
        }
    }

    let conversations = conversations::check(&mut report);
    let mut findings = joined(report.findings, hidden);
    findings.sort_by_key(|finding| (finding.severity, finding.problem()));
    let workspaces = snapshot
        .registry
        .content()
        .map_or(0, |registry| registry.workspaces.len());
    Diagnosis {
        release,
        starts,
        dissenters,
        findings,
        workspaces,
        conversations,
        sessions: sessions.all().len(),
    }
}

/// The findings of the conversations that were read, and no others.
pub fn conversation_findings(snapshot: &Snapshot, release: &'static Release) -> Vec<Finding> {
    let mut report = Report::new(snapshot, release);
    conversations::check(&mut report);
    report
        .findings
        .sort_by_key(|finding| (finding.severity, finding.problem()));
    report.findings
}

/// The checks whose fatal findings stop every release alike.
fn check_for_all_releases<'a>(sessions: &Sessions<'a>) -> Report<'a> {
    let mut report = Report::new(sessions.snapshot, sessions.release);
    home::check(&mut report);
    invariants::check(&mut report, sessions);
    report
}

fn check_for_one_release(report: &mut Report, suspects: &[&Folder]) {
    registry::check(report);
    tree::check(report, suspects);
}

fn verdict(report: &Report) -> Option<bool> {
    if report.is_fatal() {
        return Some(false);
    }
    let has_unchecked_log = report
        .findings
        .iter()
        .any(|finding| finding.problem() == Problem::HeaderOversized);
    let is_all_seen = report.snapshot.layout.blind_spots.is_empty() && !has_unchecked_log;
    is_all_seen.then_some(true)
}

/// A member that is listed twice is told once, with its cure, and not again as hidden in one of the two.
fn joined(mut findings: Vec<Finding>, mut hidden: Vec<Finding>) -> Vec<Finding> {
    let mut told = HashSet::default();
    for finding in &findings {
        if let Fault::SessionOwnedTwice { session, .. } = &finding.fault {
            told.insert(session);
        }
    }
    hidden.retain(|finding| {
        finding
            .fault
            .hidden_member()
            .is_none_or(|member| !told.contains(&member.session))
    });
    findings.append(&mut hidden);
    findings
}
