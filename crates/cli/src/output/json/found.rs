//! What `relocate --find` adds to a step and to a remark.

use mend_engine::plan::{Action, Evidence, Remark};
use serde::Serialize;

use crate::output::{View, candidates};
use crate::redact::Text;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    old_path: Text,
    evidence: EvidenceFields,
}

#[derive(Serialize)]
pub struct Candidate {
    path: Text,
    evidence: EvidenceFields,
    next: Text,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct EvidenceFields {
    files: Vec<Text>,
    files_sought: usize,
    same_name: bool,
    added_since: bool,
    half_moved: bool,
    moved_along: bool,
}

impl Match {
    pub fn of(action: &Action) -> Option<Self> {
        let Action::FindFolder(folder) = action else {
            return None;
        };
        Some(Self {
            old_path: Text::from(&folder.old),
            evidence: EvidenceFields::of(&folder.new.evidence),
        })
    }
}

impl Candidate {
    pub fn all_of(view: &View, remark: &Remark) -> Vec<Self> {
        let Remark::FolderUndecided(folder) = remark else {
            return Vec::new();
        };
        let candidates = folder.candidates.iter().map(|candidate| Self {
            path: Text::from(&candidate.path),
            evidence: EvidenceFields::of(&candidate.evidence),
            next: candidates::command(view, &folder.path, &candidate.path),
        });
        candidates.collect()
    }
}

impl EvidenceFields {
    fn of(evidence: &Evidence) -> Self {
        Self {
            files: evidence.files.iter().map(Text::from).collect(),
            files_sought: evidence.files_sought,
            same_name: evidence.same_name,
            added_since: evidence.added_since,
            half_moved: evidence.half_moved,
            moved_along: evidence.moved_along,
        }
    }
}
