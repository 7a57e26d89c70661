//! Reads the titles of the sessions that will be named, and of no others.

use foldhash::{HashMap, HashSet};
use mend_engine::plan::Plan;
use mend_engine::{Finding, Subject};
use mend_home::limits::LARGEST_STORE;
use mend_home::{Snapshot, stores};

use super::{View, fold};
use crate::text::{NAMED_SESSIONS, Names};

/// A finding is worth no more of the single-file cache than this, which has been seen at 500 MB.
const QUICK_CACHE: u64 = 4 << 20;

pub fn for_findings<'a>(view: &View, snapshot: &'a Snapshot, findings: &[Finding]) -> Names<'a> {
    let subjects = shown_findings(view, snapshot, findings);
    read(view, snapshot, &named(view, &subjects), QUICK_CACHE)
}

pub fn for_plan<'a>(view: &View, snapshot: &'a Snapshot, plan: &'a Plan) -> Names<'a> {
    let registry = &snapshot.registry_file;
    let mut subjects = shown_findings(view, snapshot, &plan.diagnosis.findings);
    for step in fold::steps(view, plan)
        .into_iter()
        .flat_map(|group| group.shown)
    {
        subjects.push(step.subject(registry));
    }
    for remark in fold::remarks(view, plan)
        .into_iter()
        .flat_map(|group| group.shown)
    {
        subjects.push(remark.subject(registry));
    }
    let limit = if plan.change.is_empty() {
        QUICK_CACHE
    } else {
        LARGEST_STORE
    };
    let mut names = read(view, snapshot, &named(view, &subjects), limit);
    names.registries.insert(0, &plan.after.registry);
    names
}

pub fn for_subjects<'a, 's>(
    view: &View,
    snapshot: &'a Snapshot,
    subjects: impl Iterator<Item = Subject<'s>>,
) -> Names<'a> {
    read(
        view,
        snapshot,
        &named(view, &Vec::from_iter(subjects)),
        QUICK_CACHE,
    )
}

pub fn for_sessions<'a>(
    view: &View,
    snapshot: &'a Snapshot,
    sessions: &HashSet<&str>,
) -> Names<'a> {
    read(view, snapshot, sessions, LARGEST_STORE)
}

/// For a text that names only files and workspaces.
pub fn none<'a>(view: &View, snapshot: &'a Snapshot) -> Names<'a> {
    Names {
        home: &snapshot.layout.home,
        registry_file: &snapshot.registry_file,
        registries: vec![&snapshot.registry],
        titles: HashMap::default(),
        is_verbose: view.is_verbose,
    }
}

fn read<'a>(
    view: &View,
    snapshot: &'a Snapshot,
    sessions: &HashSet<&str>,
    limit: u64,
) -> Names<'a> {
    let mut names = none(view, snapshot);
    names.titles = snapshot.titles(sessions, limit);
    if let Some(other) = &snapshot.layout.other {
        for (id, title) in stores::titles(other, sessions, limit) {
            if !title.is_empty() {
                names.titles.entry(id).or_insert(title);
            }
        }
    }
    names
}

fn shown_findings<'a>(
    view: &View,
    snapshot: &'a Snapshot,
    findings: &'a [Finding],
) -> Vec<Subject<'a>> {
    let mut subjects = Vec::new();
    for run in fold::runs(findings) {
        let (shown, _) = fold::findings(view, run);
        for finding in shown {
            subjects.push(finding.fault.subject(&snapshot.registry_file));
        }
    }
    subjects
}

fn named<'a>(view: &View, subjects: &[Subject<'a>]) -> HashSet<&'a str> {
    let most = if view.is_verbose {
        usize::MAX
    } else {
        NAMED_SESSIONS
    };
    let sessions = subjects
        .iter()
        .flat_map(|subject| subject.sessions.iter().take(most));
    sessions.map(|id| id.as_str()).collect()
}
