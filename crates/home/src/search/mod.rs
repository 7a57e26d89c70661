//! The search for project folders that have moved: which files their conversations worked on, and
//! which folders hold such files now. Of a project, only the names in its folders are read.
//!
//! Files and names are compared in lower case, since a home may come from a system that ignores case.

mod old_place;
mod walk;
mod worked_on;

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::Progress;
use crate::layout::{Layout, Place};
use crate::log::Compression;

/// How many levels below each root are searched.
pub const DEEPEST: usize = 24;
pub const LONGEST_WALK: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Default)]
pub struct Search {
    /// Realpaths.
    pub roots: Vec<String>,
    /// Also search the user's home, and near where each folder was.
    pub adds_usual_roots: bool,
    pub folders: Vec<Sought>,
}

#[derive(Clone, Debug)]
pub struct Sought {
    pub path: String,
    /// The last part of its path.
    pub name: String,
    /// Of its conversations, the newest first.
    pub logs: Vec<(Place, Compression)>,
    /// An instant at which it was still there.
    pub last_used: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Where the search began.
    pub roots: Vec<String>,
    /// By the path of each folder that was sought.
    pub traces: HashMap<String, Traces>,
    pub sightings: Sightings,
    pub ran_out_of_time: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Traces {
    /// What its conversations worked on, from the folder and joined by `/`, the latest first.
    pub files: Vec<String>,
    /// Its drive or share may only be unplugged.
    pub may_be_offline: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Sightings {
    /// The folders that hold each file, by that file in lower case.
    pub holders: HashMap<String, Vec<Arc<str>>>,
    /// The folders of each name, by that name in lower case.
    pub namesakes: HashMap<String, Vec<Arc<str>>>,
}

impl Search {
    pub(crate) fn run(self, layout: &Layout, progress: &Progress) -> Found {
        progress.expect(self.folders.len() as u64);
        let trace = |folder: &Sought| {
            let traces = Traces {
                files: worked_on::files(layout, folder),
                may_be_offline: old_place::may_be_offline(folder),
            };
            progress.advance(1);
            (folder.path.clone(), traces)
        };
        let traces: HashMap<_, _> = self.folders.par_iter().map(trace).collect();

        let mut roots = self.roots;
        if self.adds_usual_roots {
            roots.extend(old_place::user_home());
            roots.extend(
                self.folders
                    .iter()
                    .filter_map(|folder| old_place::surroundings(&folder.path)),
            );
        }
        roots.sort();
        roots.dedup();

        let files = traces.values().flat_map(|traces| &traces.files);
        let names = self.folders.iter().map(|folder| &folder.name);
        let walk = walk::Walk::new(layout, &roots, files, names);
        let (sightings, is_whole) = walk.run(LONGEST_WALK);
        Found {
            roots,
            traces,
            sightings,
            ran_out_of_time: !is_whole,
        }
    }
}
