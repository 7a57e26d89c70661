//! Which faults count for the release that the user has, or wants.

use super::checker::Check;
use super::fault::{Cause, Effect, Fault, Work};
use super::tables::types;
use crate::release::{NEWEST, Release};

/// How well we know which dsh the user runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Certainty {
    /// From what the home holds.
    Guessed,
    /// They named a version that shares the release's row, and that may know more event types.
    Named,
    /// They named this very release, and we hold its list of event types.
    Exact,
}

impl Certainty {
    /// `typed` is the version as the user gave it, if they did.
    pub fn of(release: &Release, typed: Option<&str>) -> Self {
        let Some(version) = typed else {
            return Self::Guessed;
        };
        let rest = version
            .trim()
            .trim_start_matches('v')
            .strip_prefix(release.name);
        let is_this_release =
            rest.is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()));
        if is_this_release && types::list(release.name).is_some() {
            Self::Exact
        } else {
            Self::Named
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judge {
    pub release: &'static Release,
    pub certainty: Certainty,
}

impl Judge {
    /// As with `--dsh` and the release's own name.
    pub fn named(release: &'static Release) -> Self {
        Self {
            release,
            certainty: Certainty::of(release, Some(release.name)),
        }
    }

    /// Our table says that the fault stops the release, but the user's dsh may know better.
    pub fn doubts(&self, cause: Cause, format: u64) -> bool {
        self.certainty != Certainty::Exact
            && match cause {
                Cause::UnknownEvent => format == NEWEST.log_format,
                Cause::NewerWriter => format == self.release.log_format,
                _ => false,
            }
    }
}

impl Check {
    /// The faults that keep the conversation from opening whole, or from going on.
    pub fn stopping(&self, judge: Judge) -> impl Iterator<Item = &Fault> {
        self.faults.iter().filter(move |fault| {
            fault.releases.contains(judge.release)
                && fault.effect > Effect::Risk
                && !judge.doubts(fault.cause, self.format)
        })
    }

    /// The faults that a mend must be rid of.
    pub fn to_mend(&self, judge: Judge) -> impl Iterator<Item = &Fault> {
        self.stopping(judge)
            .filter(|fault| fault.cause.work() != Work::Outside)
    }

    /// The worst that the user meets.
    pub fn effect(&self, judge: Judge) -> Option<Effect> {
        self.stopping(judge).map(|fault| fault.effect).max()
    }
}
