//! The folders that a missing one may have become, each with what speaks for it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use foldhash::HashSet;
use mend_home::paths;
use mend_home::search::Found;

use super::missing::{Missing, Projects, name_of};
use crate::plan::{Candidate, Evidence};

/// A file that more folders hold comes from a template.
const MOST_HOLDERS_OF_A_RARE_FILE: usize = 2;

/// Names of files and folders that most projects have, less their extensions.
static COMMON: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("common.txt").split_whitespace().collect());

/// A candidate with what is needed to weigh it against the others.
#[derive(Default)]
pub struct Weighed {
    pub candidate: Candidate,
    /// The telling files that it holds, by their number.
    pub telling: BTreeSet<usize>,
    pub rare_count: usize,
    /// It had conversations of its own while the missing folder was in use.
    pub is_other_project: bool,
    /// It lies inside such a project.
    pub is_in_other_project: bool,
}

/// `README.md` and `src/main.rs` tell nothing, and `src/billing/mod.rs` does.
fn is_telling(file: &str) -> bool {
    file.split('/').any(|part| {
        let stem = part.split('.').next().unwrap_or_default();
        !stem.is_empty() && !COMMON.contains(stem.to_lowercase().as_str())
    })
}

/// The folders in which the search has seen this file.
fn holders<'a>(found: &'a Found, file: &str) -> &'a [Arc<str>] {
    let seen = found.sightings.holders.get(&file.to_lowercase());
    seen.map_or(&[], Vec::as_slice)
}

/// Every searched folder for which a telling file, the name or the home speaks.
fn gather<'a>(
    path: &str,
    missing: &'a Missing,
    found: &'a Found,
    telling: &[&String],
) -> BTreeMap<&'a str, Weighed> {
    let mut by_path = BTreeMap::<&str, Weighed>::new();
    for (number, file) in telling.iter().enumerate() {
        let holders = holders(found, file);
        for holder in holders {
            let weighed = by_path.entry(holder).or_default();
            if weighed.telling.insert(number) && holders.len() <= MOST_HOLDERS_OF_A_RARE_FILE {
                weighed.rare_count += 1;
            }
        }
    }
    let name = name_of(path).to_lowercase();
    for namesake in found.sightings.namesakes.get(&name).into_iter().flatten() {
        let weighed = by_path.entry(namesake).or_default();
        weighed.candidate.evidence.same_name = true;
    }
    for lead in &missing.leads {
        let weighed = by_path.entry(lead).or_default();
        weighed.candidate.evidence.half_moved = true;
    }
    let roots = &found.roots;
    by_path.retain(|place, _| roots.iter().any(|root| paths::below(place, root).is_some()));
    by_path
}

/// The likeliest first.
pub fn of(path: &str, missing: &Missing, projects: &Projects, found: &Found) -> Vec<Weighed> {
    let files = found.traces[path].files.iter();
    let (telling, common): (Vec<_>, Vec<_>) = files.partition(|file| is_telling(file));

    // Common files prove nothing, but where there are no others, their absence counts.
    let judged = if telling.is_empty() {
        &common
    } else {
        &telling
    };
    let holder_sets: Vec<HashSet<&str>> = judged
        .iter()
        .map(|file| holders(found, file).iter().map(Arc::as_ref).collect())
        .collect();
    let mut all = Vec::new();
    for (place, mut weighed) in gather(path, missing, found, &telling) {
        let held = judged
            .iter()
            .zip(&holder_sets)
            .filter(|(_, holders)| holders.contains(place));
        weighed.candidate.path = place.into();
        weighed.candidate.evidence.files = held.map(|(file, _)| (*file).clone()).collect();
        weighed.candidate.evidence.files_sought = judged.len();
        add_what_the_home_knows(&mut weighed, path, missing, projects);
        all.push(weighed);
    }
    all.sort_by_key(|weighed| std::cmp::Reverse(rank(&weighed.candidate.evidence)));
    all
}

fn add_what_the_home_knows(
    weighed: &mut Weighed,
    path: &str,
    missing: &Missing,
    projects: &Projects,
) {
    let Candidate {
        path: place,
        evidence,
    } = &mut weighed.candidate;
    if let Some(present) = projects.present.get(place.as_str()) {
        let last_used = missing.last_session_at().or(missing.added_at);
        weighed.is_other_project = present
            .first_session_at
            .is_some_and(|first| Some(first) < last_used);
        evidence.added_since = !weighed.is_other_project
            && present.added_at.is_some()
            && present.added_at >= missing.added_at;
    }
    let is_around = |project: &&str| {
        paths::below(place, project).is_some_and(|rest| !rest.is_empty())
            && paths::below(path, project).is_none()
    };
    weighed.is_in_other_project = evidence.same_name && projects.present.keys().any(is_around);
}

fn rank(evidence: &Evidence) -> (bool, usize, bool, bool) {
    (
        evidence.half_moved,
        evidence.files.len(),
        evidence.added_since,
        evidence.same_name,
    )
}
