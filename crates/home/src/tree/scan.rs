//! Walks a session root on all cores, with no more system calls than a header scan must make.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashSet;
use rayon::prelude::*;
use walkdir::cursor::{Dir, ReadDir, ReadDirBuffer};
use walkdir::{FileType, WalkDir};

use super::{Folder, Link, STAGE, Tree};
use crate::change::Move;
use crate::layout::Root;
use crate::log::{Compression, Head, HeadReader, Log, LogName, Placement, names};
use crate::{IoFault, Progress};

/// How far below a folder without logs we look for the names of sessions.
const DEEPEST_TRACE: usize = 4;

/// How many sessions there are is known only at the end, so progress gives each project an equal share.
const SHARE_OF_A_PROJECT: u64 = 1 << 24;

thread_local! {
    static SCRATCH: RefCell<(Option<ReadDirBuffer>, HeadReader)> = RefCell::default();
}

impl Tree {
    /// Reads the session root at `prefix` below `base`, which is the folder that `root` stands for.
    pub fn scan(base: &Path, root: Root, prefix: &str, progress: &Progress) -> Self {
        Self::scan_projects(base, root, prefix, progress, |_| true)
    }

    /// This session root once `moves` are made. Only the project folders that they name are read again.
    pub fn rescan(&self, base: &Path, moves: &[Move], progress: &Progress) -> Self {
        // The disk may spell a project in another case.
        let project_of = |path: &str| path.split('/').next().unwrap_or_default().to_lowercase();
        let places = moves.iter().flat_map(|step| [&step.from, &step.to]);
        let named: HashSet<_> = places
            .filter(|place| place.root == Root::Sessions)
            .map(|place| project_of(&place.path))
            .collect();
        // A move could show through a link, or in a folder that we could not read, in any project.
        let is_plain = self.links.is_empty() && self.unreadable.is_empty();
        let is_stale = |project: &str| !is_plain || named.contains(&project_of(project));
        let mut tree = Self::scan_projects(base, Root::Sessions, "", progress, is_stale);
        let projects = self
            .folders
            .chunk_by(|left, right| left.project == right.project);
        tree.folders.extend(
            projects
                .filter(|folders| !is_stale(&folders[0].project))
                .flatten()
                .cloned(),
        );
        tree.folders
            .sort_by(|left, right| left.project.cmp(&right.project));
        tree.traces.extend_from_slice(&self.traces);
        tree
    }

    fn scan_projects(
        base: &Path,
        root: Root,
        prefix: &str,
        progress: &Progress,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let scan = Scan {
            base,
            root,
            progress,
            oddities: Mutex::default(),
        };
        let path = base.join(prefix);
        let mut folders = Vec::new();
        if let Some((dir, mut entries)) = scan.list(Dir::open(&path), || path.clone()) {
            entries.retain(|(name, _)| is_wanted(name));
            entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
            progress.expect(
                SHARE_OF_A_PROJECT
                    * entries.iter().filter(|(_, kind)| kind.is_dir()).count() as u64,
            );
            let project =
                |(name, kind): &(String, FileType)| scan.project(dir.dir(), prefix, name, *kind);
            let projects: Vec<_> = entries.par_iter().map(project).collect();
            folders.reserve_exact(projects.iter().map(Vec::len).sum());
            folders.extend(projects.into_iter().flatten());
        }
        // The stage is found under `.mend`, which sorts differently.
        folders.sort_by(|left, right| left.project.cmp(&right.project));
        let mut tree = scan.oddities.into_inner().expect("no worker panicked");
        tree.unreadable
            .sort_by(|left, right| left.file.cmp(&right.file));
        tree.links.sort_by(|left, right| left.path.cmp(&right.path));
        Self { folders, ..tree }
    }
}

/// A directory whose entries have been read, kept to open them through.
type Listed = ReadDir<ReadDirBuffer>;

struct Scan<'a> {
    base: &'a Path,
    root: Root,
    progress: &'a Progress,
    oddities: Mutex<Tree>,
}

impl Scan<'_> {
    fn note(&self, add: impl FnOnce(&mut Tree)) {
        add(&mut self.oddities.lock().expect("no worker panicked"));
    }

    /// `None` for a directory that is gone or, with a note, unreadable.
    fn list(
        &self,
        dir: io::Result<Dir>,
        path: impl Fn() -> PathBuf,
    ) -> Option<(Listed, Vec<(String, FileType)>)> {
        let list = |spare: &mut Option<ReadDirBuffer>| {
            let mut dir = dir?.read_dir(spare.take().unwrap_or_default())?;
            let mut entries = Vec::new();
            while let Some(entry) = dir.next().transpose()? {
                entries.push((
                    entry.file_name().to_string_lossy().into_owned(),
                    entry.file_type(),
                ));
            }
            *spare = dir.take_buffer();
            io::Result::Ok((dir, entries))
        };
        match SCRATCH.with_borrow_mut(|(buffer, _)| list(buffer)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                self.note(|tree| tree.unreadable.push(IoFault::new(&path(), &error)));
                None
            }
            listed => listed.ok(),
        }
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
        let path = || self.path(&project, "");
        if kind.is_symlink() {
            let behind = std::fs::read_dir(path());
            let is_broken = behind
                .as_ref()
                .is_err_and(|error| error.kind() != ErrorKind::NotADirectory);
            let behind = behind.into_iter().flatten().flatten();
            let folders = behind
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
                .collect();
            self.note(|tree| {
                tree.links.push(Link {
                    path: project.to_string(),
                    folders,
                    is_broken,
                })
            });
        }
        if !kind.is_dir() {
            self.note(|tree| tree.traces.push(name.into()));
            return Vec::new();
        }
        let opened = root.open_dir(name).map_err(|error| match error.kind() {
            // Node also fails to open a name that it could not decode.
            ErrorKind::NotFound if name.contains(char::REPLACEMENT_CHARACTER) => {
                ErrorKind::InvalidFilename.into()
            }
            _ => error,
        });
        let Some((dir, entries)) = self.list(opened, path) else {
            return Vec::new();
        };
        let count = entries.len() as u64;
        let read = |(name, kind)| {
            self.progress.advance(SHARE_OF_A_PROJECT / count);
            self.folder(dir.dir(), &project, name, kind)
        };
        let mut folders: Vec<_> = match count {
            0..16 => entries.into_iter().filter_map(read).collect(),
            _ => entries
                .into_par_iter()
                .with_min_len(8)
                .filter_map(read)
                .collect(),
        };
        folders.par_sort_unstable_by(|left, right| left.name.cmp(&right.name));
        folders
    }

    fn folder(
        &self,
        parent: &Dir,
        project: &Arc<str>,
        name: String,
        kind: FileType,
    ) -> Option<Folder> {
        let flat = Compression::split(&name)
            .filter(|_| kind.is_file())
            .map(|(_, compression)| compression);
        let (root, project) = (self.root, project.clone());
        let folder = Folder {
            root,
            project,
            name: name.into(),
            is_flat_file: flat.is_some(),
            logs: Arc::default(),
            has_lock_file: false,
        };
        let path = || self.path(&folder.project, &folder.name);
        if let Some(compression) = flat {
            let mut log = read_log(
                parent,
                &folder.name,
                kind,
                LogName {
                    generation: 0,
                    compression,
                },
                path,
            );
            log.name.generation = log.format();
            return Some(Folder {
                logs: [log].into(),
                ..folder
            });
        }
        if kind.is_symlink() && path().is_dir() {
            self.note(|tree| {
                tree.links.push(Link {
                    path: folder.place().path,
                    folders: vec![folder.name.to_string()],
                    is_broken: false,
                })
            });
        }
        let listed = kind
            .is_dir()
            .then(|| self.list(parent.open_dir(&*folder.name), path))
            .flatten();
        let Some((dir, entries)) = listed else {
            self.note(|tree| tree.traces.push(folder.name.to_string()));
            return None;
        };
        let mut logs = Vec::with_capacity(1);
        for (file_name, kind) in &entries {
            if let Some(name) = LogName::parse(file_name) {
                let mut log =
                    read_log(dir.dir(), file_name, *kind, name, || path().join(file_name));
                log.placement = match folder.placement_of(&log) {
                    Placement::Elsewhere if self.is_aliased(&log, &path()) => Placement::Aliased,
                    by_name => by_name,
                };
                logs.push(log);
            }
        }
        let has_lock_file = entries
            .iter()
            .any(|(name, kind)| name == names::LOCK_FILE && kind.is_file());
        if logs.is_empty() && entries.len() > usize::from(has_lock_file) {
            let inside = WalkDir::new(path())
                .max_depth(DEEPEST_TRACE)
                .into_iter()
                .flatten();
            let found: Vec<_> = inside
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
                .collect();
            self.note(|tree| tree.traces.extend(found));
        }
        logs.sort_unstable_by_key(|log| std::cmp::Reverse(log.name));
        Some(Folder {
            logs: logs.into(),
            has_lock_file,
            ..folder
        })
    }

    fn is_aliased(&self, log: &Log, folder: &Path) -> bool {
        let Some(header) = log.header().filter(|_| self.root != Root::SetAside) else {
            return false;
        };
        let real = |folder: &Path| std::fs::canonicalize(folder.join(log.name.to_string())).ok();
        real(&self.path(header.project_key(), &names::folder_name(&header.id)))
            .is_some_and(|proper| Some(proper) == real(folder))
    }
}

fn read_log(
    dir: &Dir,
    file_name: &str,
    kind: FileType,
    name: LogName,
    path: impl Fn() -> PathBuf,
) -> Log {
    let read = || {
        // Opening a FIFO would never return.
        if !(kind.is_file() || dir.metadata(file_name)?.is_file()) {
            return Ok(Head::NotAFile);
        }
        let mut file = dir.open_file(file_name)?;
        SCRATCH.with_borrow_mut(|(_, reader)| reader.read(&mut file, name.compression))
    };
    let head = read().unwrap_or_else(|error| match error.kind() {
        ErrorKind::NotFound => Head::Cut,
        _ => Head::Unreadable(Box::new(IoFault::new(&path(), &error))),
    });
    Log {
        name,
        head,
        placement: Placement::Elsewhere,
        is_link: kind.is_symlink(),
    }
}
