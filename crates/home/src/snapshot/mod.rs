//! Everything that diagnosing and planning may know of a home.
//!
//! [`Snapshot::read`] reads what every command needs: the registry and the header of each log. What
//! else a planner needs, it declares as [`Needs`], and [`Snapshot::load`] adds that.

mod attachments;
mod copies;
mod extras;
mod load;
mod needs;
mod other_home;
mod read;
mod titles;

use std::path::PathBuf;
use std::sync::Arc;

pub use attachments::AttachmentSearch;
pub use extras::Extras;
use foldhash::{HashMap, HashSet};
pub use needs::{Needs, OtherHome, RowsWanted, TitlesWanted};

use crate::config;
use crate::conversation::Conversations;
use crate::layout::{Layout, Place};
use crate::log::Body;
use crate::registry::RegistryFile;
use crate::release::Release;
use crate::resolve::Resolutions;
use crate::search::Found;
use crate::store::{self, AsideNote, Backup, Merges, PastChange, Relocation};
use crate::stores::{Rows, Schedule};
use crate::tree::Tree;
use crate::{IoFault, SessionId};

/// Cheap to clone, so that a rehearsal can change one part and share the rest.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub layout: Layout,
    pub store: store::State,
    pub registry_file: PathBuf,
    pub registry: Arc<RegistryFile>,
    pub registry_is_link: bool,
    /// Where the registry is gone or was seeded anew, the copy from before.
    pub copy_of_lost_registry: Option<Arc<store::ReadCopy>>,
    /// Why dsh could not save the registry.
    pub unwritable: Option<IoFault>,
    /// In the other files that dsh reads at its start.
    pub startup_faults: Arc<[config::Fault]>,
    pub tree: Arc<Tree>,
    pub set_aside: Arc<Tree>,
    /// The session roots of other profiles.
    pub other_roots: Arc<[Tree]>,
    pub paths: Arc<Resolutions>,
    /// The realpath of the system's temporary folder.
    pub temporary_folder: Option<String>,
    pub details: Details,
}

/// The parts that only some commands need. Each answers the field of that name in [`Needs`].
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub other_home: Detail<Snapshot>,
    pub past_change: Detail<PastChange>,
    pub bodies: Detail<HashMap<Place, Body>>,
    pub conversations: Detail<Conversations>,
    pub rows: Detail<Rows>,
    pub titles: Detail<HashMap<SessionId, String>>,
    pub schedule: Detail<Schedule>,
    pub backups: Detail<Vec<Backup>>,
    pub saved_copies: Detail<store::SavedCopies>,
    pub restorable: Detail<store::Restorable>,
    pub notes: Detail<Vec<AsideNote>>,
    pub relocations: Detail<Vec<Relocation>>,
    pub search: Detail<Found>,
    pub attachments: Detail<Vec<String>>,
    pub merges: Detail<Merges>,
    /// Only of the other home.
    pub extras: Detail<Extras>,
    pub attachments_in_use: Detail<HashSet<String>>,
}

/// Keeps "there is none" apart from "nobody has looked".
#[derive(Debug, Default)]
pub enum Detail<T> {
    #[default]
    NotRead,
    Read(Arc<T>),
}

impl<T> Detail<T> {
    pub fn if_read(&self) -> Option<&T> {
        match self {
            Self::NotRead => None,
            Self::Read(value) => Some(value),
        }
    }

    /// For a planner that has asked for it. To go on without would be to plan on a false picture.
    #[track_caller]
    pub fn declared(&self) -> &T {
        self.if_read().expect("a planner declares what it reads")
    }
}

impl<T> From<T> for Detail<T> {
    fn from(value: T) -> Self {
        Self::Read(value.into())
    }
}

impl<T> Clone for Detail<T> {
    fn clone(&self) -> Self {
        match self {
            Self::NotRead => Self::NotRead,
            Self::Read(value) => Self::Read(value.clone()),
        }
    }
}

impl Snapshot {
    /// A home with nothing in it, made without a look at the disk.
    pub fn empty(layout: Layout) -> Self {
        Self {
            store: store::State {
                next_id: 1,
                is_interrupted: false,
            },
            registry_file: layout.registry(),
            registry: Arc::new(RegistryFile::Missing),
            registry_is_link: false,
            copy_of_lost_registry: None,
            temporary_folder: None,
            unwritable: None,
            startup_faults: Arc::default(),
            tree: Arc::default(),
            set_aside: Arc::default(),
            other_roots: Arc::default(),
            paths: Arc::default(),
            details: Details::default(),
            layout,
        }
    }

    /// The newest release that could have written this home.
    pub fn likely_release(&self) -> &'static Release {
        // A new home has no evidence of its own of the dsh that will run on it.
        if self.tree.folders.is_empty()
            && let Some(other) = self.details.other_home.if_read()
        {
            return other.likely_release();
        }
        let logs = self.tree.folders.iter().flat_map(|folder| &*folder.logs);
        let newest_format = logs.map(|log| log.format().max(log.name.generation)).max();
        let global = self.registry.best().map(|registry| &registry.global);
        let has_pins = global
            .is_some_and(|global| global.pinned.is_some() || global.default_workspace.is_some());
        Release::of_evidence(newest_format, has_pins)
    }
}
