//! Finds the new place of every project folder that is missing.
//!
//! [`search`] says what to look for, [`Proposals::of`] weighs what was seen, and
//! [`Proposals::settle`] gives the planner, with the user's word where there is doubt.

mod candidates;
mod missing;
mod planner;
mod verdict;

use mend_home::search::Search;
use mend_home::{Needs, Snapshot, paths};

use self::missing::Projects;
pub use self::planner::Settled;
use crate::plan::{Candidate, Doubt, Evidence, FoundFolder, Refusal, UndecidedFolder};

/// Past these, a list helps nobody to choose.
const MOST_CANDIDATES: usize = 9;

/// `folders` are the user's, looked up. Without any, the usual places are searched.
pub fn search(snapshot: &Snapshot, folders: &[String]) -> Result<Needs, Refusal> {
    let mut roots = Vec::new();
    for folder in folders {
        let Some(real) = snapshot.paths.directory(folder) else {
            return Err(Refusal::NotADirectory(folder.clone()));
        };
        roots.push(real.to_owned());
    }
    let Some(projects) = projects(snapshot) else {
        return Ok(Needs::default());
    };
    if folders.is_empty() {
        roots.extend(projects.present.keys().map(|path| (*path).to_owned()));
    }
    let sought = projects
        .missing
        .iter()
        .map(|(path, missing)| missing.sought(path));
    let search = Search {
        roots,
        adds_usual_roots: folders.is_empty(),
        folders: sought.collect(),
    };
    Ok(Needs {
        search: Some(search),
        ..Needs::default()
    })
}

/// None if nothing is missing, or if the planner is going to refuse the registry.
fn projects(snapshot: &Snapshot) -> Option<Projects<'_>> {
    let projects = Projects::of(snapshot, snapshot.registry.sound()?);
    (!projects.missing.is_empty()).then_some(projects)
}

/// One for each missing folder, and each before those inside it.
pub struct Proposals(Vec<Proposal>);

struct Proposal {
    path: String,
    /// Without a doubt, there is just the one.
    candidates: Vec<Candidate>,
    doubt: Option<Doubt>,
}

impl Proposals {
    pub fn of(snapshot: &Snapshot) -> Self {
        let Some(projects) = projects(snapshot) else {
            return Self(Vec::new());
        };
        let found = snapshot.details.search.declared();
        let mut proposals = Vec::new();
        for (path, missing) in &projects.missing {
            let mut weighed = candidates::of(path, missing, &projects, found);
            let mut doubt = None;
            match verdict::of(&weighed) {
                Ok(index) => weighed = vec![weighed.swap_remove(index)],
                Err(reason) => doubt = Some(reason),
            }
            let is_users_word = doubt.is_none() && weighed[0].candidate.evidence.half_moved;
            if found.traces[*path].may_be_offline && !is_users_word {
                doubt = Some(Doubt::MayBeOffline);
            } else if found.ran_out_of_time && !is_users_word {
                doubt = Some(Doubt::OutOfTime);
            }
            let candidates = weighed
                .into_iter()
                .take(MOST_CANDIDATES)
                .map(|weighed| weighed.candidate);
            proposals.push(Proposal {
                path: (*path).into(),
                candidates: candidates.collect(),
                doubt,
            });
        }
        doubt_shared_places(&mut proposals);
        Self(proposals)
    }

    /// Where each missing folder would be, had it moved along with one around it.
    pub fn needs(&self) -> Needs {
        let mut needs = Needs::default();
        for outer in &self.0 {
            for inner in &self.0 {
                let places = outer
                    .candidates
                    .iter()
                    .map(|candidate| carried(&inner.path, &outer.path, &candidate.path));
                needs.paths.extend(places.flatten());
            }
        }
        needs
    }

    /// `choose` may give the index of one of a folder's candidates.
    pub fn settle(
        self,
        snapshot: &Snapshot,
        mut choose: impl FnMut(&UndecidedFolder) -> Option<usize>,
    ) -> Settled {
        let mut settled = Settled::default();
        for Proposal {
            path,
            mut candidates,
            doubt,
        } in self.0
        {
            let Some(doubt) = doubt else {
                settled.found.push(FoundFolder {
                    old: path,
                    new: candidates.remove(0),
                });
                continue;
            };
            if let Some(new) = moved_along(snapshot, &path, &settled.found) {
                settled.found.push(FoundFolder { old: path, new });
                continue;
            }
            if candidates.is_empty() {
                settled.not_found.push(path);
                continue;
            }
            let mut folder = UndecidedFolder {
                path,
                doubt,
                candidates,
            };
            if let Some(index) = choose(&folder) {
                let mut new = folder.candidates.swap_remove(index);
                new.evidence.chosen = true;
                settled.found.push(FoundFolder {
                    old: folder.path,
                    new,
                });
            } else {
                settled.undecided.push(folder);
            }
        }
        settled
    }
}

/// Two projects seldom become one, so a place goes to the better claim or to neither.
fn doubt_shared_places(proposals: &mut [Proposal]) {
    let matched = proposals
        .iter()
        .enumerate()
        .filter(|(_, proposal)| proposal.doubt.is_none());
    let claims: Vec<_> = matched
        .map(|(index, proposal)| (index, proposal.candidates[0].clone()))
        .collect();
    for (index, ours) in &claims {
        let is_contested = claims.iter().any(|(other, theirs)| {
            other != index
                && theirs.path == ours.path
                && !verdict::has_better_claim(&ours.evidence, &theirs.evidence)
        });
        if is_contested {
            proposals[*index].doubt = Some(Doubt::OtherProject);
        }
    }
}

fn carried(inner: &str, old_outer: &str, new_outer: &str) -> Option<String> {
    Some(paths::join(new_outer, &paths::below(inner, old_outer)?))
}

/// Its place in the nearest folder around it that was found, if it is there.
fn moved_along(snapshot: &Snapshot, path: &str, found: &[FoundFolder]) -> Option<Candidate> {
    let place = found
        .iter()
        .rev()
        .find_map(|outer| carried(path, &outer.old, &outer.new.path))?;
    let evidence = Evidence {
        moved_along: true,
        ..Evidence::default()
    };
    Some(Candidate {
        path: snapshot.paths.directory(&place)?.into(),
        evidence,
    })
}
