//! Reads the home that a merge takes from.

use std::path::Path;

use super::{Needs, OtherHome, Snapshot};
use crate::layout::{Layout, Overrides, Root};
use crate::stores::{Extent, Rows};
use crate::{Error, IoFault, Progress};

impl OtherHome {
    pub(super) fn read(&self, own: &Layout, progress: &Progress) -> Result<Snapshot, Error> {
        let path = &self.path;
        let metadata = std::fs::metadata(path).map_err(|error| IoFault::new(path, &error))?;
        if path.canonicalize().ok() == own.home.canonicalize().ok() {
            return Err(Error::SameHome);
        }
        let (mut layout, registry_file) = if metadata.is_dir() {
            let layout = self.layout_of_home(path)?;
            let registry_file = layout.registry();
            (layout, registry_file)
        } else {
            // A lone file has no home around it, so every root is one that cannot exist.
            (
                Layout::stock(&path.with_added_extension("no-home")),
                path.clone(),
            )
        };
        if !registry_file.exists() && !layout.sessions.exists() {
            return Err(Error::NoOtherHome(layout.sessions));
        }
        // Its places are named as our home sees them, and have to resolve in both.
        layout.other = Some(layout.clone().into());

        let mut other = Snapshot::read_as(
            Root::OtherSessions,
            layout,
            &registry_file,
            self.encoding,
            progress,
        );
        let sessions: Vec<_> = other
            .tree
            .folders
            .iter()
            .map(|folder| folder.session_id())
            .collect();
        other.details.rows = Rows::read(&other.layout, &sessions, Extent::Whole)?.into();
        other.load(
            Needs {
                attachments: true,
                ..Needs::default()
            },
            progress,
        )?;
        Ok(other)
    }

    fn layout_of_home(&self, home: &Path) -> Result<Layout, Error> {
        let by_default = Layout::of(home, &Overrides::default());
        if by_default.is_ok() || self.profile.is_none() {
            return by_default;
        }
        Layout::of(
            home,
            &Overrides {
                profile: self.profile.clone(),
                ..Overrides::default()
            },
        )
    }
}
