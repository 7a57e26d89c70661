//! Reads the home that a merge takes from.

use std::io::Read;
use std::path::Path;

use foldhash::HashSet;

use super::{Extras, OtherHome, Snapshot, attachments, extras};
use crate::layout::{Blindness, Layout, Overrides, Part, Root};
use crate::store::Merges;
use crate::stores::{Extent, Rows};
use crate::tree::Folder;
use crate::{Error, IoFault, Progress, RootKind};

/// Where each kind of archive has its mark: zip, gzip, bzip2, xz, zstd, 7z, rar and tar.
const ARCHIVE_MARKS: [(usize, &[u8]); 8] = [
    (0, b"PK\x03\x04"),
    (0, b"\x1f\x8b"),
    (0, b"BZh"),
    (0, b"\xfd7zXZ"),
    (0, b"\x28\xb5\x2f\xfd"),
    (0, b"7z\xbc\xaf"),
    (0, b"Rar!"),
    (257, b"ustar"),
];

impl OtherHome {
    pub(super) fn read(&self, own: &Layout, progress: &Progress) -> Result<Snapshot, Error> {
        let path = &self.path;
        let metadata = std::fs::metadata(path).map_err(|error| IoFault::new(path, &error))?;
        if path.canonicalize().ok() == own.home.canonicalize().ok() {
            return Err(Error::SameHome);
        }
        if metadata.is_file() && is_archive(path) {
            return Err(Error::OtherHomeIsPacked(path.clone()));
        }
        let is_home = metadata.is_dir();
        let mut layout = if is_home {
            self.layout_of_home()?
        } else {
            self.layout_of_lone_file()
        };
        self.check_roots_exist(&layout)?;
        let registry_file = if is_home {
            layout.registry()
        } else {
            path.clone()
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
        self.check_root_is_theirs(&other)?;
        let sessions: Vec<_> = other.tree.folders.iter().map(Folder::session_id).collect();
        other.details.rows = Rows::read(&other.layout, &sessions, Extent::Whole)?.into();
        let attachments = attachments::list(&other.layout)?;
        other.details.attachments = attachments.files.into();
        if is_home {
            other.details.merges = Merges::read(&other.layout).into();
            let stores = extras::unknown_stores(&other.layout, own);
            other.details.extras = Extras {
                stores,
                attachment_links: attachments.links,
            }
            .into();
        }
        Ok(other)
    }

    fn layout_of_home(&self) -> Result<Layout, Error> {
        let mut overrides = Overrides {
            sessions: self.sessions.clone(),
            storages: self.storages.clone(),
            ..Overrides::default()
        };
        let by_default = Layout::of(&self.path, &overrides);
        if by_default.is_ok() || self.profile.is_none() {
            return by_default;
        }
        overrides.profile = self.profile.clone();
        Layout::of(&self.path, &overrides)
    }

    /// It has no home around it, so a root that is not named is one that cannot exist.
    fn layout_of_lone_file(&self) -> Layout {
        let nowhere = Layout::stock(&self.path.with_added_extension("no-home"));
        Layout {
            sessions: self.sessions.clone().unwrap_or(nowhere.sessions),
            storages: self.storages.clone().unwrap_or(nowhere.storages),
            ..nowhere
        }
    }

    /// A patch or a link is written for the machine that the home comes from.
    fn check_roots_exist(&self, layout: &Layout) -> Result<(), Error> {
        for spot in &layout.blind_spots {
            if let Blindness::NotEvaluated(_) = spot.cause {
                let kind = if spot.part == Part::Sessions {
                    RootKind::Sessions
                } else {
                    RootKind::Storages
                };
                return Err(Error::OtherRootUnknown(kind, spot.file.clone()));
            }
        }
        let stock = Layout::stock(&layout.home);
        let roots = [
            (RootKind::Sessions, &layout.sessions, stock.sessions),
            (RootKind::Storages, &layout.storages, stock.storages),
        ];
        for (kind, root, stock) in roots {
            if is_redirected(root, &stock) && !root.is_dir() {
                return Err(Error::OtherRootMissing(kind, root.clone()));
            }
        }
        Ok(())
    }

    /// The same path on this machine may be an empty mount point, or our own root.
    fn check_root_is_theirs(&self, other: &Snapshot) -> Result<(), Error> {
        let root = &other.layout.sessions;
        let stock = Layout::stock(&other.layout.home);
        let is_inside = root
            .canonicalize()
            .ok()
            .zip(stock.home.canonicalize().ok())
            .is_some_and(|(root, home)| root.starts_with(home));
        if self.sessions.is_some() || is_inside || !is_redirected(root, &stock.sessions) {
            return Ok(());
        }
        let records = other
            .registry
            .best()
            .into_iter()
            .flat_map(|registry| registry.workspaces.values());
        let members: HashSet<_> = records.flat_map(|record| &record.sessions).collect();
        let has_one = other
            .tree
            .folders_with_logs()
            .any(|folder| members.contains(&folder.session_id()));
        if members.is_empty() || has_one {
            return Ok(());
        }
        Err(Error::OtherRootMissing(RootKind::Sessions, root.clone()))
    }
}

fn is_redirected(root: &Path, stock: &Path) -> bool {
    root != stock || root.is_symlink()
}

fn is_archive(file: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = std::fs::File::open(file)
        .and_then(|file| file.take(512).read_to_end(&mut start))
        .is_ok();
    is_read
        && ARCHIVE_MARKS.iter().any(|(offset, mark)| {
            start
                .get(*offset..)
                .is_some_and(|rest| rest.starts_with(mark))
        })
}
