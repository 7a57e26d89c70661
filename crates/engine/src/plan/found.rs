//! What a plan tells of the search for a missing folder.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq)]
pub struct FoundFolder {
    pub old: String,
    pub new: Candidate,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UndecidedFolder {
    pub path: String,
    pub doubt: Doubt,
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Candidate {
    /// A realpath.
    pub path: String,
    pub evidence: Evidence,
}

/// What speaks for a candidate.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// Those that it holds, of the `files_sought` that the conversations worked on.
    pub files: Vec<String>,
    pub files_sought: usize,
    pub same_name: bool,
    /// The user has since made it a workspace.
    pub added_since: bool,
    /// The record or the headers name it already.
    pub half_moved: bool,
    /// It has the same place in a folder that was found.
    pub moved_along: bool,
    /// By the user.
    pub chosen: bool,
}

/// Why no candidate is taken unasked. The names are part of the contract with scripts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    SeveralFit,
    WeakEvidence,
    /// The best one is, or may be, the folder of another project.
    OtherProject,
    MayBeOffline,
    /// A better one may lie where the search did not get.
    OutOfTime,
}
