//! Walks folder trees level by level, and notes each name and file that is sought.

use std::fs::{self, DirEntry};
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{DEEPEST, Sightings};
use crate::layout::Layout;
use crate::resolve::realpath;

/// Dependencies, build results and the system's own. Nobody keeps a project in them, and they hold copies.
const PASSED_OVER: [&str; 19] = [
    "node_modules",
    "bower_components",
    "vendor",
    "venv",
    "site-packages",
    "__pycache__",
    "Pods",
    "target",
    "build",
    "dist",
    "out",
    "obj",
    "DerivedData",
    "AppData",
    "$RECYCLE.BIN",
    "System Volume Information",
    "Program Files",
    "Program Files (x86)",
    "lost+found",
];

pub fn is_passed_over(name: &str) -> bool {
    name.starts_with('.')
        || PASSED_OVER
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
}

pub struct Walk {
    roots: Vec<String>,
    /// Not entered from above: the roots, which have their own turn, and what holds no projects.
    barred: HashSet<String>,
    /// The sought files, by the last part of each.
    files: HashMap<String, Vec<String>>,
    names: HashSet<String>,
    sightings: Mutex<Sightings>,
    is_stopped: AtomicBool,
}

impl Walk {
    pub fn new<'a>(
        layout: &Layout,
        roots: &[String],
        files: impl Iterator<Item = &'a String>,
        names: impl Iterator<Item = &'a String>,
    ) -> Self {
        let mut barred: HashSet<_> = roots.iter().cloned().collect();
        barred.extend(
            [&layout.home, &layout.sessions]
                .into_iter()
                .filter_map(|own| realpath(own).ok()),
        );
        barred.extend(["/proc", "/sys", "/dev"].map(String::from));
        if cfg!(target_os = "macos") {
            barred.extend(super::old_place::user_home().map(|home| home + "/Library"));
        }
        let mut by_last_part = HashMap::<_, Vec<_>>::default();
        for file in files
            .map(|file| file.to_lowercase())
            .collect::<HashSet<_>>()
        {
            let last = file.rsplit('/').next().unwrap_or_default().to_owned();
            by_last_part.entry(last).or_default().push(file);
        }
        Self {
            roots: roots.to_vec(),
            barred,
            files: by_last_part,
            names: names.map(|name| name.to_lowercase()).collect(),
            sightings: Mutex::default(),
            is_stopped: AtomicBool::new(false),
        }
    }

    /// What was seen in time, and whether that is all. A call on a dead share cannot be cancelled, so
    /// the walk has threads of its own that we can leave behind.
    pub fn run(self, patience: Duration) -> (Sightings, bool) {
        let walk = Arc::new(self);
        let (report_end, end) = mpsc::channel();
        let walker = walk.clone();
        let Ok(pool) = rayon::ThreadPoolBuilder::new().build() else {
            return (Sightings::default(), false);
        };
        pool.spawn(move || {
            walker.descend();
            _ = report_end.send(());
        });
        let is_whole = end.recv_timeout(patience).is_ok();
        walk.is_stopped.store(true, Relaxed);
        let sightings = std::mem::take(&mut *walk.sightings());
        (sightings, is_whole)
    }

    fn sightings(&self) -> std::sync::MutexGuard<'_, Sightings> {
        self.sightings.lock().expect("no walker panics")
    }

    fn descend(&self) {
        let mut level = self.roots.clone();
        for _ in 0..=DEEPEST {
            level = level
                .par_iter()
                .flat_map_iter(|folder| self.visit(folder))
                .collect();
        }
    }

    /// Gives the folders to go on with. One that cannot be read holds nothing.
    fn visit(&self, folder: &str) -> Vec<String> {
        let mut inner = Vec::new();
        if self.is_stopped.load(Relaxed) {
            return inner;
        }
        let own_name = Path::new(folder)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if self.names.contains(&own_name) {
            self.sightings()
                .namesakes
                .entry(own_name)
                .or_default()
                .push(folder.into());
        }
        for entry in fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map_while(Result::ok)
        {
            // dsh could not record a name that is not Unicode.
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            for file in self.files.get(&name.to_lowercase()).into_iter().flatten() {
                if let Some(holder) = holder(folder, file) {
                    self.sightings()
                        .holders
                        .entry(file.clone())
                        .or_default()
                        .push(holder.into());
                }
            }
            if is_open_folder(&entry) && !is_passed_over(&name) {
                let path = format!(
                    "{}{MAIN_SEPARATOR}{name}",
                    folder.trim_end_matches(MAIN_SEPARATOR)
                );
                if !self.barred.contains(&path) {
                    inner.push(path);
                }
            }
        }
        inner
    }
}

/// The folder from which `file` leads into `folder`.
fn holder<'a>(folder: &'a str, file: &str) -> Option<&'a str> {
    let mut holder = Path::new(folder);
    for expected in file.rsplit('/').skip(1) {
        if holder.file_name()?.to_str()?.to_lowercase() != expected {
            return None;
        }
        holder = holder.parent()?;
    }
    holder.to_str()
}

/// A link or a junction is no folder here.
fn is_open_folder(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const HIDDEN: u32 = 2;
        if entry
            .metadata()
            .is_ok_and(|found| found.file_attributes() & HIDDEN != 0)
        {
            return false;
        }
    }
    entry.file_type().is_ok_and(|kind| kind.is_dir())
}
