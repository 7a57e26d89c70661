//! Everything that diagnosing and planning may know of a home.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::layout::{Layout, Part, Place, Root};
use crate::log::{Body, Head, Log};
use crate::registry::{Encoding, Registry, RegistryFile};
use crate::release::Release;
use crate::resolve::Resolutions;
use crate::store::{self, AsideNote};
use crate::tree::{Folder, Tree};
use crate::{IoFault, Progress, side, system};

/// Cheap to clone, so that a rehearsal can change one part and share the rest.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub layout: Layout,
    pub store: store::State,
    pub registry_file: PathBuf,
    pub registry: Arc<RegistryFile>,
    pub registry_is_link: bool,
    /// Why dsh could not save the registry.
    pub unwritable: Option<IoFault>,
    pub tree: Arc<Tree>,
    pub set_aside: Arc<Tree>,
    /// The session roots of other profiles.
    pub other_roots: Arc<[Tree]>,
    pub paths: Arc<Resolutions>,
    pub details: Arc<Details>,
}

/// What costs too much to read for every command. Each part is empty until it is asked for.
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub bodies: HashMap<Place, Body>,
    /// Older registries that are sound, the likeliest first.
    pub backups: Vec<(PathBuf, Registry)>,
    pub rows: Vec<side::Row>,
    pub stores_in_use: Vec<side::Store>,
    pub notes: Vec<AsideNote>,
    pub attachments: Vec<String>,
    /// The session folders of the home that a merge reads.
    pub incoming: Vec<Folder>,
}

impl Snapshot {
    pub fn read(layout: Layout, encoding: Option<&'static Encoding>, progress: &Progress) -> Self {
        let file = layout.registry();
        Self::read_with(layout, &file, Root::Sessions, encoding, progress)
    }

    /// Reads the home that a merge takes from. `registry` may be a lone file.
    pub fn read_other(
        layout: Layout,
        registry: &Path,
        encoding: Option<&'static Encoding>,
        progress: &Progress,
    ) -> Self {
        Self::read_with(layout, registry, Root::OtherSessions, encoding, progress)
    }

    fn read_with(
        layout: Layout,
        file: &Path,
        root: Root,
        encoding: Option<&'static Encoding>,
        progress: &Progress,
    ) -> Self {
        // First, so that a commit can tell whether another run came in between.
        let store = store::State::read(&layout);
        let (tree, registry) = rayon::join(
            || Tree::scan(&layout.sessions, root, "", progress),
            || match layout.blind_spot(Part::Registry) {
                Some(_) => RegistryFile { parses_in_dsh: true, ..RegistryFile::default() },
                None => RegistryFile::read(file, encoding),
            },
        );
        let mut set_aside = Tree::default();
        let base = layout.root(Root::SetAside);
        for (_, slot) in store::numbered(&base) {
            let mut part = Tree::scan(&base, Root::SetAside, &slot, progress);
            set_aside.folders.extend(part.folders.into_iter().filter(|folder| !folder.logs.is_empty()));
            set_aside.unreadable.append(&mut part.unreadable);
            set_aside.traces.append(&mut part.traces);
        }
        let mut paths = Resolutions::default();
        let records = registry
            .content
            .iter()
            .chain(&registry.salvage)
            .flat_map(|registry| registry.workspaces.values());
        let headers = tree
            .folders
            .iter()
            .chain(&set_aside.folders)
            .flat_map(|folder| &*folder.logs)
            .filter_map(Log::header);
        // Neighbours mostly share their cwd, and comparing pointers is cheaper than hashing it again.
        let mut previous = None;
        let cwds = headers
            .filter_map(|header| header.cwd.as_ref())
            .filter(|cwd| previous.replace(Arc::as_ptr(cwd)) != Some(Arc::as_ptr(cwd)));
        paths.look_up(cwds.map(|cwd| cwd.text.as_str()).chain(records.map(|record| record.path.as_str())));
        Self {
            store,
            registry_file: file.to_owned(),
            registry: registry.into(),
            registry_is_link: file.is_symlink(),
            unwritable: system::user::check_writable(&layout.storages).err(),
            tree: tree.into(),
            set_aside: set_aside.into(),
            other_roots: layout
                .other_session_roots
                .iter()
                .map(|other| Tree::scan(other, root, "", progress))
                .collect(),
            paths: paths.into(),
            details: Arc::default(),
            layout,
        }
    }

    /// The newest release that could have written this home.
    pub fn likely_release(&self) -> &'static Release {
        let logs = self.tree.folders.iter().flat_map(|folder| &*folder.logs);
        let global = self.registry.best().map(|registry| &registry.global);
        let has_pins =
            global.is_some_and(|global| global.pinned.is_some() || global.default_workspace.is_some());
        Release::of_evidence(logs.map(|log| log.format().max(log.name.generation)).max(), has_pins)
    }

    pub fn look_up<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        Arc::make_mut(&mut self.paths).look_up(paths);
    }

    /// Reads the bodies of sessions that have more than one copy, here or among `rivals`, or a log
    /// to convert. Returns their ids.
    pub fn read_bodies(&mut self, rivals: &[Folder], progress: &Progress) -> Vec<String> {
        let is_odd = |log: &Log| {
            log.name.compression != self.layout.compression || log.format() != log.name.generation
        };
        let folders = || self.tree.folders.iter().chain(rivals).filter(|folder| !folder.logs.is_empty());
        let mut seen = HashSet::with_capacity_and_hasher(self.tree.folders.len(), Default::default());
        let suspects =
            folders().filter(|folder| !seen.insert(folder.session_id()) || folder.logs.iter().any(is_odd));
        let suspects: HashSet<_> = suspects.map(|folder| folder.session_id().into_owned()).collect();
        let copies =
            folders().filter(|folder| !suspects.is_empty() && suspects.contains(&*folder.session_id()));
        let logs = copies.flat_map(|folder| folder.logs.iter().map(move |log| (folder.place_of(log), log)));
        let logs: Vec<_> =
            logs.filter(|(_, log)| matches!(log.head, Head::Line(_) | Head::Joined(_))).collect();
        progress.expect(logs.len() as u64);
        let read = |(place, log): (Place, &Log)| {
            let body = Body::read(&self.layout.path(&place), log.name.compression);
            progress.advance(1);
            (place, body)
        };
        let bodies: Vec<_> = logs.into_par_iter().map(read).collect();
        Arc::make_mut(&mut self.details).bodies.extend(bodies);
        suspects.into_iter().collect()
    }

    /// Finds what can stand in for the lost parts of the registry: the newest sound temporary file
    /// that dsh left beside it, and the newest sound copy in our history.
    pub fn read_backups(&mut self) {
        let is_temporary = |name: &str| name.len() == 41 && name.starts_with('.') && name.ends_with(".tmp");
        let beside = std::fs::read_dir(&self.layout.storages).into_iter().flatten().flatten();
        let mut temporaries: Vec<_> =
            beside.filter(|entry| entry.file_name().to_str().is_some_and(is_temporary)).collect();
        temporaries
            .sort_by_cached_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
        let temporaries: Vec<_> = temporaries.iter().map(std::fs::DirEntry::path).collect();
        let entries = store::history(&self.layout).into_iter();
        let copies = entries.flat_map(|(_, entry)| {
            [store::REGISTRY_BEFORE, store::REGISTRY_AFTER].map(|name| entry.join(name))
        });
        let sound = |file: PathBuf| {
            let read = RegistryFile::read(&file, None);
            let registry =
                read.sound().filter(|registry| read.bytes.is_some() && registry.fits_the_schema())?;
            Some((file, registry.clone()))
        };
        let backups: Vec<_> = [temporaries, copies.collect()]
            .into_iter()
            .filter_map(|files| files.into_iter().rev().find_map(sound))
            .collect();
        self.look_up(
            backups
                .iter()
                .flat_map(|(_, backup)| backup.workspaces.values())
                .map(|record| record.path.as_str()),
        );
        Arc::make_mut(&mut self.details).backups = backups;
    }

    pub fn read_rows(&mut self, sessions: &[String], in_full: bool) -> Result<(), IoFault> {
        let details = Arc::make_mut(&mut self.details);
        details.rows = side::rows(&self.layout, &sessions.iter().map(String::as_str).collect(), in_full)?;
        details.stores_in_use =
            side::Store::ALL.into_iter().filter(|store| store.is_in_use(&self.layout)).collect();
        Ok(())
    }

    /// A session can be restored without its note, so one that is damaged is passed over.
    pub fn read_notes(&mut self) {
        let slots = store::numbered(&self.layout.root(Root::SetAside));
        let read = |(_, slot): (u64, String)| {
            store::read_json::<Vec<AsideNote>>(&self.layout.path(&store::notes_file(&slot))).ok()?
        };
        Arc::make_mut(&mut self.details).notes = slots.into_iter().filter_map(read).flatten().collect();
    }

    /// Lists the regular files under `attachments/`, less dsh's own temporary ones.
    pub fn read_attachments(&mut self) -> Result<(), IoFault> {
        let root = self.layout.root(Root::Attachments);
        let mut files = Vec::new();
        for entry in
            root.exists().then(|| walkdir::WalkDir::new(&root).sort_by_file_name()).into_iter().flatten()
        {
            let entry = entry.map_err(|error| {
                let file = error.path().unwrap_or(&root).to_owned();
                IoFault::new(&file, &error.into())
            })?;
            let parts: Vec<_> = entry.relative_path().iter().map(|part| part.to_string_lossy()).collect();
            files.extend(
                Some(parts.join("/"))
                    .filter(|path| entry.file_type().is_file() && !path.starts_with("v1/tmp/")),
            );
        }
        Arc::make_mut(&mut self.details).attachments = files;
        Ok(())
    }
}
