//! The parts of a snapshot that only some commands need.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::layout::{Place, Root};
use crate::log::{Body, Log};
use crate::registry::{Registry, RegistryFile};
use crate::store::{self, AsideNote};
use crate::tree::Folder;
use crate::{IoFault, Progress, Snapshot, side};

/// Each part is empty until it is asked for.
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
    /// Reads the bodies of sessions that have more than one copy, here or among `rivals`, or a log
    /// to convert. Returns their ids.
    pub fn read_bodies(&mut self, rivals: &[Folder], progress: &Progress) -> Vec<String> {
        let is_odd = |log: &Log| {
            log.name.compression != self.layout.compression || log.format() != log.name.generation
        };
        let folders = || {
            self.tree
                .folders
                .iter()
                .chain(rivals)
                .filter(|folder| !folder.logs.is_empty())
        };
        let mut seen =
            HashSet::with_capacity_and_hasher(self.tree.folders.len(), Default::default());
        let suspects = folders()
            .filter(|folder| !seen.insert(folder.session_id()) || folder.logs.iter().any(is_odd));
        let suspects: HashSet<_> = suspects
            .map(|folder| folder.session_id().into_owned())
            .collect();
        let copies = folders()
            .filter(|folder| !suspects.is_empty() && suspects.contains(&*folder.session_id()));
        let logs = copies.flat_map(|folder| {
            folder
                .logs
                .iter()
                .map(move |log| (folder.place_of(log), log))
        });
        let logs: Vec<_> = logs.filter(|(_, log)| log.first_line().is_some()).collect();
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
        let is_temporary =
            |name: &str| name.len() == 41 && name.starts_with('.') && name.ends_with(".tmp");
        let beside = std::fs::read_dir(&self.layout.storages)
            .into_iter()
            .flatten()
            .flatten();
        let mut temporaries: Vec<_> = beside
            .filter(|entry| entry.file_name().to_str().is_some_and(is_temporary))
            .collect();
        temporaries.sort_by_cached_key(|entry| {
            entry
                .metadata()
                .and_then(|metadata| metadata.modified())
                .ok()
        });
        let temporaries: Vec<_> = temporaries.iter().map(std::fs::DirEntry::path).collect();
        let entries = store::history(&self.layout).into_iter();
        let copies = entries.flat_map(|(_, entry)| {
            [store::REGISTRY_BEFORE, store::REGISTRY_AFTER].map(|name| entry.join(name))
        });
        let sound = |file: PathBuf| {
            let read = RegistryFile::read(&file, None);
            let registry = read
                .sound()
                .filter(|registry| read.bytes.is_some() && registry.fits_the_schema())?;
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
        details.rows = side::rows(
            &self.layout,
            &sessions.iter().map(String::as_str).collect(),
            in_full,
        )?;
        details.stores_in_use = side::Store::ALL
            .into_iter()
            .filter(|store| store.is_in_use(&self.layout))
            .collect();
        Ok(())
    }

    /// A session can be restored without its note, so one that is damaged is passed over.
    pub fn read_notes(&mut self) {
        let slots = store::numbered(&self.layout.root(Root::SetAside));
        let read = |(_, slot): (u64, String)| {
            store::read_json::<Vec<AsideNote>>(&self.layout.path(&store::notes_file(&slot))).ok()?
        };
        Arc::make_mut(&mut self.details).notes =
            slots.into_iter().filter_map(read).flatten().collect();
    }

    /// Lists the regular files under `attachments/`, less dsh's own temporary ones.
    pub fn read_attachments(&mut self) -> Result<(), IoFault> {
        let root = self.layout.root(Root::Attachments);
        let mut files = Vec::new();
        for entry in root
            .exists()
            .then(|| walkdir::WalkDir::new(&root).sort_by_file_name())
            .into_iter()
            .flatten()
        {
            let entry = entry.map_err(|error| {
                let file = error.path().unwrap_or(&root).to_owned();
                IoFault::new(&file, &error.into())
            })?;
            let parts: Vec<_> = entry
                .relative_path()
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            files.extend(
                Some(parts.join("/"))
                    .filter(|path| entry.file_type().is_file() && !path.starts_with("v1/tmp/")),
            );
        }
        Arc::make_mut(&mut self.details).attachments = files;
        Ok(())
    }
}
