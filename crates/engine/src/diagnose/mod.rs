//! Finds every problem in one run, and gives the verdict that dsh would.
//!
//! The checks go from structure to content: the home, the registry as a file, its invariants, the
//! session tree, and last what is hidden although dsh starts.

mod hidden;
mod home;
mod invariants;
mod prospect;
mod registry;
mod report;
mod tree;

use foldhash::HashSet;
use mend_home::Snapshot;
use mend_home::release::{RELEASES, Release};
use mend_home::tree::Folder;
pub use prospect::{Dissenter, Prospect};
use report::Report;

use crate::status::Sessions;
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

    let starts = verdict(&report);
    let mut dissenters = Vec::new();
    if !stops_every_release {
        for other in RELEASES.iter().filter(|other| *other != release) {
            let mut theirs = Report::new(snapshot, other);
            check_for_one_release(&mut theirs, &suspects);
            if Some(theirs.is_fatal()) == starts {
                dissenters.push(Dissenter::of(&theirs));
            }
        }
    }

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
        sessions: sessions.all().len(),
    }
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
