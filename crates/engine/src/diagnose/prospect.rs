//! What the user will see when they start a release on the home.

use mend_home::release::Release;

use super::Report;
use crate::status::count_too_new;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prospect {
    /// With how many sessions it hides because their logs are too new for it.
    Starts {
        too_new: usize,
    },
    /// The application comes up, but without its workspaces and sessions.
    EmptySidebar,
    Aborts,
}

/// A release whose verdict is the opposite of the judged one's.
#[derive(Debug)]
pub struct Dissenter {
    pub release: &'static Release,
    pub prospect: Prospect,
}

impl Dissenter {
    pub(super) fn of(report: &Report) -> Self {
        let prospect = if report.is_fatal() {
            Prospect::of_failure(report.release, &report.findings)
        } else {
            Prospect::Starts {
                too_new: count_too_new(report.snapshot, report.release),
            }
        };
        Self {
            release: report.release,
            prospect,
        }
    }
}

impl Prospect {
    pub(super) fn of_failure(release: &Release, findings: &[crate::Finding]) -> Self {
        if release.runs_without_workspaces && !findings.iter().any(super::startup::aborts) {
            Self::EmptySidebar
        } else {
            Self::Aborts
        }
    }
}
