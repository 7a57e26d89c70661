//! Walks a session root on all cores, with no more system calls than a header scan must make.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use rayon::prelude::*;
use walkdir::cursor::Dir;
use walkdir::{FileType, WalkDir};

use super::listing::{Listing, read_log};
use super::{Folder, Link, STAGE, Spare, Tree};
use crate::layout::{Place, Root};
use crate::log::{Compression, Log, LogName, Placement, names};
use crate::{IoFault, Progress};

/// How far below a folder without logs we look for the names of sessions.
const DEEPEST_TRACE: usize = 4;
/// How many sessions there are is known only at the end, so progress gives each project an equal share.
const SHARE_OF_A_PROJECT: u64 = 1 << 24;
/// A smaller project is read faster than it is shared out.
const WORTH_SHARING: usize = 16;

impl Tree {
    /// Reads the session root at `prefix` below `base`, which is the folder that `root` stands for.
    pub fn scan(base: &Path, root: Root, prefix: &str, progress: &Progress) -> Self {
        let scan = Scan::new(base, root, progress);
        let mut folders = scan.session_root(prefix);
        // The stage is found under `.mend`, which sorts differently.
        folders.sort_by(|left, right| left.project.cmp(&right.project));
        let mut tree = scan.oddities.into_inner().expect("no worker panicked");
        tree.unreadable
            .sort_by(|left, right| left.file.cmp(&right.file));
        tree.links.sort_by(|left, right| left.path.cmp(&right.path));
        tree.spares
            .sort_by(|left, right| (&left.project, &left.name).cmp(&(&right.project, &right.name)));
        Self { folders, ..tree }
    }
}

/// Reads the session folders and lone logs at `places`, which all start from `base`.
pub fn scan_places(base: &Path, places: &[&Place]) -> Vec<Folder> {
    let progress = Progress::default();
    let mut wanted: Vec<_> = places.iter().map(|place| Folder::at(place)).collect();
    wanted.sort_by(|left, right| (&left.project, &left.name).cmp(&(&right.project, &right.name)));
    let mut found = Vec::new();
    for siblings in wanted.chunk_by(|left, right| left.project == right.project) {
        let Folder { root, project, .. } = &siblings[0];
        let scan = Scan::new(base, *root, &progress);
        let Ok(parent) = Dir::open(scan.path(project, "")).and_then(Listing::of) else {
            continue;
        };
        for (name, kind) in &parent.entries {
            if siblings
                .binary_search_by(|folder| (*folder.name).cmp(name))
                .is_ok()
            {
                found.extend(scan.entry_of_project(parent.dir(), project, name, *kind));
            }
        }
    }
    found
}

struct Scan<'a> {
    base: &'a Path,
    root: Root,
    progress: &'a Progress,
    /// All of the tree but its folders.
    oddities: Mutex<Tree>,
}

impl<'a> Scan<'a> {
    fn new(base: &'a Path, root: Root, progress: &'a Progress) -> Self {
        Self {
            base,
            root,
            progress,
            oddities: Mutex::default(),
        }
    }

    fn oddities(&self) -> MutexGuard<'_, Tree> {
        self.oddities.lock().expect("no worker panicked")
    }

    fn path(&self, project: &str, name: &str) -> PathBuf {
        let mut path = self.base.to_owned();
        path.extend(
            project
                .split('/')
                .chain([name])
                .filter(|part| !part.is_empty()),
        );
        path
    }

    /// `None` for a directory that is gone or, with a note, unreadable.
    fn list(&self, dir: io::Result<Dir>, project: &str, name: &str) -> Option<Listing> {
        match dir.and_then(Listing::of) {
            Ok(listing) => return Some(listing),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => self
                .oddities()
                .unreadable
                .push(IoFault::new(&self.path(project, name), &error)),
        }
        None
    }

    fn session_root(&self, prefix: &str) -> Vec<Folder> {
        let Some(mut root) = self.list(Dir::open(self.path(prefix, "")), prefix, "") else {
            return Vec::new();
        };
        root.entries
            .sort_unstable_by(|left, right| left.0.cmp(&right.0));
        let count = root
            .entries
            .iter()
            .filter(|(_, kind)| kind.is_dir())
            .count();
        self.progress.expect(SHARE_OF_A_PROJECT * count as u64);
        let dir = root.dir();
        let read = |(name, kind): &(String, FileType)| self.project(dir, prefix, name, *kind);
        let projects: Vec<_> = root.entries.par_iter().map(read).collect();
        let mut folders = Vec::with_capacity(projects.iter().map(Vec::len).sum());
        folders.extend(projects.into_iter().flatten());
        folders
    }

    fn project(&self, root: &Dir, prefix: &str, name: &str, kind: FileType) -> Vec<Folder> {
        let name = if name == ".mend" && kind.is_dir() {
            STAGE
        } else {
            name
        };
        let project: Arc<str> = if prefix.is_empty() {
            name.into()
        } else {
            format!("{prefix}/{name}").into()
        };
        if kind.is_symlink() {
            self.note_linked_project(&project);
        }
        if !kind.is_dir() {
            self.oddities().traces.push(name.into());
            return Vec::new();
        }
        let opened = root.open_dir(name).map_err(|error| match error.kind() {
            // Node also fails to open a name that it could not decode.
            ErrorKind::NotFound if name.contains(char::REPLACEMENT_CHARACTER) => {
                ErrorKind::InvalidFilename.into()
            }
            _ => error,
        });
        let Some(listing) = self.list(opened, &project, "") else {
            return Vec::new();
        };
        let (dir, entries) = (listing.dir(), &listing.entries);
        let read = |(name, kind): &(String, FileType)| {
            self.progress
                .advance(SHARE_OF_A_PROJECT / entries.len() as u64);
            self.entry_of_project(dir, &project, name, *kind)
        };
        let mut folders: Vec<_> = if entries.len() < WORTH_SHARING {
            entries.iter().filter_map(read).collect()
        } else {
            entries
                .par_iter()
                .with_min_len(WORTH_SHARING / 2)
                .filter_map(read)
                .collect()
        };
        folders.par_sort_unstable_by(|left, right| left.name.cmp(&right.name));
        folders
    }

    fn note_linked_project(&self, project: &str) {
        let behind = std::fs::read_dir(self.path(project, ""));
        let is_broken = behind
            .as_ref()
            .is_err_and(|error| error.kind() != ErrorKind::NotADirectory);
        let entries = behind.into_iter().flatten().flatten();
        let folders = entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect();
        self.oddities().links.push(Link {
            path: project.into(),
            folders,
            is_broken,
        });
    }

    fn entry_of_project(
        &self,
        parent: &Dir,
        project: &Arc<str>,
        name: &str,
        kind: FileType,
    ) -> Option<Folder> {
        let folder = Folder::named(self.root, project.clone(), name);
        if kind.is_file()
            && let Some((_, compression)) = Compression::split(name)
        {
            return Some(self.flat_file(folder, parent, kind, compression));
        }
        if kind.is_dir()
            && let Some(listing) = self.list(parent.open_dir(name), project, name)
        {
            return Some(self.session_folder(folder, &listing));
        }
        if kind.is_symlink() && self.path(project, name).is_dir() {
            let link = Link {
                path: folder.place().path,
                folders: vec![name.into()],
                is_broken: false,
            };
            self.oddities().links.push(link);
        }
        self.oddities().traces.push(name.into());
        None
    }

    /// Its name tells no generation, so its header does.
    fn flat_file(
        &self,
        file: Folder,
        parent: &Dir,
        kind: FileType,
        compression: Compression,
    ) -> Folder {
        let name = LogName {
            generation: 0,
            compression,
        };
        let mut log = read_log(parent, &file.name, kind, name, || {
            self.path(&file.project, &file.name)
        });
        log.name.generation = log.format();
        Folder {
            is_flat_file: true,
            logs: [log].into(),
            ..file
        }
    }

    fn note_if_spare(&self, folder: &Folder, dir: &Dir, name: &str, kind: FileType) {
        if kind.is_file()
            && name != names::LOCK_FILE
            && let Some((spare, compression)) = Spare::named(name)
        {
            let file = Folder::named(self.root, folder.place().path.into(), name);
            let file = self.flat_file(file, dir, kind, compression);
            if file.header().is_some() {
                self.oddities().spares.push(Folder {
                    spare: Some(spare),
                    ..file
                });
            }
        }
    }

    fn session_folder(&self, folder: Folder, listing: &Listing) -> Folder {
        let path = || self.path(&folder.project, &folder.name);
        let mut logs = Vec::with_capacity(1);
        let mut has_lock_file = false;
        for (file_name, kind) in &listing.entries {
            has_lock_file |= file_name == names::LOCK_FILE && kind.is_file();
            let Some(name) = LogName::parse(file_name) else {
                self.note_if_spare(&folder, listing.dir(), file_name, *kind);
                continue;
            };
            let mut log = read_log(listing.dir(), file_name, *kind, name, || {
                path().join(file_name)
            });
            log.placement = match folder.placement_of(&log) {
                Placement::Elsewhere if self.is_aliased(&log, &path()) => Placement::Aliased,
                by_name => by_name,
            };
            logs.push(log);
        }
        if logs.is_empty() && listing.entries.len() > usize::from(has_lock_file) {
            let inside = WalkDir::new(path())
                .max_depth(DEEPEST_TRACE)
                .into_iter()
                .flatten();
            let found: Vec<_> = inside
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
                .collect();
            self.oddities().traces.extend(found);
        }
        logs.sort_unstable_by_key(|log| std::cmp::Reverse(log.name));
        Folder {
            logs: logs.into(),
            has_lock_file,
            ..folder
        }
    }

    fn is_aliased(&self, log: &Log, folder: &Path) -> bool {
        let Some(header) = log.header() else {
            return false;
        };
        if matches!(self.root, Root::SetAside | Root::Kept) {
            return false;
        }
        let real = |folder: &Path| std::fs::canonicalize(folder.join(log.name.to_string())).ok();
        let proper = real(&self.path(header.project_key(), &names::folder_name(&header.id)));
        proper.is_some() && proper == real(folder)
    }
}
