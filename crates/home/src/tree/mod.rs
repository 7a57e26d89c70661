//! A session root as it was found: every folder with the header of every log in it.

mod folder;
mod listing;
mod scan;
mod spare;

pub use folder::{Folder, STAGE};
pub use scan::scan_places;
pub use spare::Spare;

use crate::IoFault;
use crate::layout::Place;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Sorted by project and name.
    pub folders: Vec<Folder>,
    /// Copies of logs that lie beside them, each as a lone file. Sorted likewise.
    pub spares: Vec<Folder>,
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

impl Tree {
    pub fn folder_at(&self, place: &Place) -> Option<&Folder> {
        let wanted = place.path.rsplit_once('/')?;
        let found = self
            .folders
            .binary_search_by(|folder| (&*folder.project, &*folder.name).cmp(&wanted));
        found.ok().map(|index| &self.folders[index])
    }

    pub fn spares_in(&self, folder: &Folder) -> &[Folder] {
        if self.spares.is_empty() {
            return &[];
        }
        let path = folder.place().path;
        let start = self.spares.partition_point(|spare| *spare.project < *path);
        let end = self.spares.partition_point(|spare| *spare.project <= *path);
        &self.spares[start..end]
    }

    pub fn folders_with_logs(&self) -> impl Iterator<Item = &Folder> {
        self.folders.iter().filter(|folder| !folder.logs.is_empty())
    }

    pub fn has_logs(&self) -> bool {
        self.folders_with_logs().next().is_some()
    }
}
