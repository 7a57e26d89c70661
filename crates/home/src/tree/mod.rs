//! A session root as it was found: every folder with the header of every log in it.

mod scan;

use std::borrow::Cow;
use std::sync::Arc;

use crate::IoFault;
use crate::layout::{Place, Root};
use crate::log::{Compression, Header, Log, Placement, names};
use crate::release::Release;

/// Where session folders wait while they are moved: one level deeper than dsh looks.
pub const STAGE: &str = ".mend/stage";

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Sorted by project and name.
    pub folders: Vec<Folder>,
    pub unreadable: Vec<IoFault>,
    /// Project and session folders that are symbolic links. dsh does not list what is behind them.
    pub links: Vec<Link>,
    /// Names of other things in the root, which may be what is left of a session.
    pub traces: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub path: String,
    /// The names of the session folders behind it.
    pub folders: Vec<String>,
    /// What it leads to is out of reach, so it could hold any session.
    pub is_broken: bool,
}

/// A session's folder, or a log that lies in a project folder without one. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Folder {
    pub root: Root,
    /// The path from the root to its parent.
    pub project: Arc<str>,
    pub name: Arc<str>,
    pub is_flat_file: bool,
    /// Highest generation first.
    pub logs: Arc<[Log]>,
    pub has_lock_file: bool,
}

impl Tree {
    pub fn has_folder(&self, place: &Place) -> bool {
        let wanted = place.path.rsplit_once('/').unwrap_or_default();
        self.folders
            .binary_search_by(|folder| (&*folder.project, &*folder.name).cmp(&wanted))
            .is_ok()
    }

    pub fn has_logs(&self) -> bool {
        self.folders.iter().any(|folder| !folder.logs.is_empty())
    }
}

impl Folder {
    pub fn place(&self) -> Place {
        Place::new(self.root, [&self.project, "/", &self.name].concat())
    }

    pub fn place_of(&self, log: &Log) -> Place {
        if self.is_flat_file {
            self.place()
        } else {
            self.place().join(&log.name.to_string())
        }
    }

    /// The header of the newest log that has one.
    pub fn header(&self) -> Option<&Header> {
        self.logs.iter().find_map(Log::header)
    }

    /// The id that dsh would find it under, or else the one in its header.
    pub fn session_id(&self) -> Cow<'_, str> {
        if let Some(header) = self
            .logs
            .first()
            .filter(|log| log.placement == Placement::Home)
            .and_then(Log::header)
        {
            return header.id.as_str().into();
        }
        let is_own = |header: &&Header| names::folder_name(&header.id) == *self.name;
        let header = self
            .logs
            .iter()
            .filter_map(Log::header)
            .find(is_own)
            .or(self.header());
        let stem = Compression::split(&self.name)
            .filter(|_| self.is_flat_file)
            .map_or(&*self.name, |(stem, _)| stem);
        header.filter(|header| !header.id.is_empty()).map_or_else(
            || names::id_of_folder(stem),
            |header| header.id.as_str().into(),
        )
    }

    /// The logs whose names this release knows.
    pub fn logs_seen_by(&self, release: &Release) -> impl Iterator<Item = &Log> {
        self.logs
            .iter()
            .filter(|log| release.knows_generations() || log.name.generation == 0)
    }

    /// The one log that this release reads here. It never falls back on another.
    pub fn log_read_by(&self, release: &Release, compression: Compression) -> Option<&Log> {
        self.logs_seen_by(release)
            .find(|log| log.name.compression == compression)
    }

    /// Where the log lies, going by names alone.
    pub fn placement_of(&self, log: &Log) -> Placement {
        let is_home = |header: &Header| {
            header.project_key() == &*self.project && names::folder_name(&header.id) == *self.name
        };
        if !self.is_flat_file && log.header().is_some_and(is_home) {
            Placement::Home
        } else {
            Placement::Elsewhere
        }
    }

    /// Left behind by a change whose journal is gone.
    pub fn is_staged(&self) -> bool {
        &*self.project == STAGE
    }

    /// Renamed, or moved under a parent that is no project: someone wanted it out of the way.
    pub fn is_put_aside(&self) -> bool {
        let is_renamed = !self.is_flat_file && names::folder_name(&self.session_id()) != *self.name;
        let is_out_of_place = is_renamed || !names::is_project_key(&self.project);
        is_out_of_place
            && self.root != Root::SetAside
            && !self.is_staged()
            && !self
                .logs
                .iter()
                .any(|log| log.placement == Placement::Aliased)
    }
}
