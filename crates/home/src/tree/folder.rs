//! One session's folder, and what its name, its place and its logs say of it.

use std::sync::Arc;

use super::Spare;
use crate::SessionId;
use crate::layout::{Place, Root};
use crate::log::{Compression, Header, Log, Placement, names};
use crate::release::Release;

/// Where session folders wait while they are moved: one level deeper than dsh looks.
pub const STAGE: &str = ".mend/stage";

/// A session's folder, or a log that lies in a project folder without one. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Folder {
    pub root: Root,
    /// The path from the root to its parent.
    pub project: Arc<str>,
    pub name: Arc<str>,
    pub is_flat_file: bool,
    /// For a flat file that lies in a session's folder, beside its logs.
    pub spare: Option<Spare>,
    /// Highest generation first.
    pub logs: Arc<[Log]>,
    pub has_lock_file: bool,
}

impl Folder {
    /// A folder with nothing in it yet.
    pub fn at(place: &Place) -> Self {
        let (project, name) = place.path.rsplit_once('/').unwrap_or(("", &place.path));
        Self::named(place.root, project.into(), name)
    }

    pub(super) fn named(root: Root, project: Arc<str>, name: &str) -> Self {
        Self {
            root,
            project,
            name: name.into(),
            is_flat_file: false,
            spare: None,
            logs: Arc::default(),
            has_lock_file: false,
        }
    }

    pub fn place(&self) -> Place {
        Place::new(self.root, [&self.project, "/", &self.name].concat())
    }

    pub fn parent(&self) -> Place {
        Place::new(self.root, &*self.project)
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

    pub fn cwd(&self) -> Option<&str> {
        self.header()?.cwd()
    }

    /// The id that dsh would find it under, or else the one in its header, or else its name.
    pub fn session_id(&self) -> SessionId {
        if let Some(newest) = self.logs.first()
            && newest.placement == Placement::Home
            && let Some(header) = newest.header()
        {
            return header.id.clone();
        }
        let is_own = |header: &&Header| names::folder_name(&header.id) == *self.name;
        let own = self.logs.iter().filter_map(Log::header).find(is_own);
        if let Some(header) = own.or(self.header())
            && !header.id.is_empty()
        {
            return header.id.clone();
        }
        match Compression::split(&self.name) {
            Some((stem, _)) if self.is_flat_file => names::id_of_folder(stem),
            _ => names::id_of_folder(&self.name),
        }
    }

    /// The logs whose names this release knows.
    pub fn logs_seen_by(&self, release: &Release) -> impl Iterator<Item = &Log> {
        self.logs
            .iter()
            .filter(|log| release.sees_generation(log.name.generation))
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
    pub fn is_hidden_by_hand(&self) -> bool {
        let is_aliased = self
            .logs
            .iter()
            .any(|log| log.placement == Placement::Aliased);
        if self.root == Root::SetAside || self.is_staged() || is_aliased {
            return false;
        }
        let is_renamed = !self.is_flat_file && names::folder_name(&self.session_id()) != *self.name;
        is_renamed || !names::is_project_key(&self.project)
    }
}
