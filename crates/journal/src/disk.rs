//! File operations that stay inside the home's roots, and that remember which folders to sync.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use mend_home::IoFault;
use mend_home::layout::{Layout, Place, Root};
use rayon::prelude::*;

use crate::{Error, Result};

pub trait At<T> {
    /// Names the file that an operation failed on.
    fn at(self, file: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> At<T> for std::result::Result<T, E> {
    fn at(self, file: &Path) -> Result<T> {
        self.map_err(|error| IoFault::new(file, &error.into()).into())
    }
}

/// Many syncs at once share the disk's flushes, so there are more threads than cores.
pub fn for_each<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync + Send,
) -> Result<Vec<R>> {
    const WORTH_THREADS: usize = 32;
    static POOL: LazyLock<Option<rayon::ThreadPool>> =
        LazyLock::new(|| rayon::ThreadPoolBuilder::new().num_threads(8).build().ok());
    match (items.len() >= WORTH_THREADS)
        .then(|| POOL.as_ref())
        .flatten()
    {
        Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(work).collect()),
        None => items.iter().map(work).collect(),
    }
}

/// On Windows a virus scanner or an indexer holds a new file for a moment.
pub fn patiently<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    for pause in [10, 20, 40, 80, 160, 320, 640, 1280]
        .into_iter()
        .filter(|_| cfg!(windows))
    {
        match operation() {
            Err(error)
                if matches!(
                    error.raw_os_error(),
                    Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)
                ) =>
            {
                std::thread::sleep(Duration::from_millis(pause));
            }
            outcome => return outcome,
        }
    }
    operation()
}

/// What is at `path` itself. A failed look is an error, never an absence.
pub fn look(path: &Path) -> Result<Option<Metadata>> {
    match fs::symlink_metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        found => found.map(Some).at(path),
    }
}

/// A hidden name beside `path`.
pub fn beside(path: &Path, purpose: &str) -> PathBuf {
    path.with_file_name(format!(
        ".{}.mend-{purpose}",
        path.file_name().unwrap_or_default().to_string_lossy()
    ))
}

pub struct Disk<'a> {
    pub layout: &'a Layout,
    unsynced: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Disk<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            unsynced: Mutex::default(),
        }
    }

    /// dsh's roots may be links. Nothing below them may be, nor anything of ours.
    pub fn path(&self, place: &Place) -> Result<PathBuf> {
        let path = self.layout.path(place);
        let own_folders = if matches!(place.root, Root::SetAside | Root::Kept) {
            2
        } else {
            0
        };
        if !place.is_plain() {
            return Err(Error::LeadsOutside(path));
        }
        let mut folders = path
            .ancestors()
            .skip(1)
            .take(place.components().count() - 1 + own_folders);
        folders.try_for_each(refuse_link).map(|()| path.clone())
    }

    /// A path in `mend/`.
    pub fn own(&self, name: &str) -> Result<PathBuf> {
        let path = self.layout.mend().join(name);
        path.ancestors()
            .take(2)
            .try_for_each(refuse_link)
            .map(|()| path.clone())
    }

    /// Notes that the folder which holds `path` needs a sync.
    pub fn changed(&self, path: &Path) {
        self.unsynced
            .lock()
            .expect("no worker panicked")
            .extend(path.parent().map(Path::to_owned));
    }

    /// Makes every earlier creation, rename and removal durable.
    pub fn sync(&self) -> Result<()> {
        let folders = Vec::from_iter(std::mem::take(
            &mut *self.unsynced.lock().expect("no worker panicked"),
        ));
        let sync = |folder: &PathBuf| match File::open(folder).and_then(|folder| folder.sync_all())
        {
            // It is gone, or its file system cannot sync a folder.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound
                        | ErrorKind::NotADirectory
                        | ErrorKind::InvalidInput
                        | ErrorKind::Unsupported
                ) =>
            {
                Ok(())
            }
            outcome => outcome.at(folder),
        };
        if cfg!(windows) {
            Ok(())
        } else {
            for_each(&folders, sync).map(drop)
        }
    }

    pub fn create_dir(&self, folder: &Path) -> Result<()> {
        if folder.is_dir() {
            return Ok(());
        }
        self.create_parent(folder)?;
        #[cfg_attr(windows, expect(unused_mut))]
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        self.changed(folder);
        builder
            .create(folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
            .at(folder)
    }

    fn create_parent(&self, path: &Path) -> Result<()> {
        path.parent()
            .map_or(Ok(()), |parent| self.create_dir(parent))
    }

    /// Makes a new file and syncs it. It is private unless it takes owner and mode from `like`.
    pub fn create(
        &self,
        path: &Path,
        like: Option<&Metadata>,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        self.create_parent(path)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        self.changed(path);
        let mut file = patiently(|| options.write(true).create_new(true).open(path)).at(path)?;
        fill(&mut file)
            .and_then(|()| like.map_or(Ok(()), |like| take_after(&file, like)))
            .and_then(|()| file.sync_all())
            .at(path)
    }

    pub fn write(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.create(path, None, |file| io::Write::write_all(file, content))
    }

    /// Makes the folders that things are about to be moved into. A power cut must not find a file in a
    /// folder that never reached the disk.
    pub fn make_room<'p>(&self, targets: impl IntoIterator<Item = &'p Path>) -> Result<()> {
        let missing: Vec<_> = targets
            .into_iter()
            .filter_map(Path::parent)
            .filter(|folder| !folder.is_dir())
            .collect();
        missing
            .iter()
            .try_for_each(|folder| self.create_dir(folder))?;
        if missing.is_empty() {
            Ok(())
        } else {
            self.sync()
        }
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        self.make_room([to])?;
        patiently(|| fs::rename(from, to)).at(from)?;
        [from, to].into_iter().for_each(|path| self.changed(path));
        Ok(())
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        let Some(found) = look(path)? else {
            return Ok(());
        };
        self.changed(path);
        patiently(|| {
            if found.is_dir() {
                fs::remove_dir_all(path)
            } else {
                fs::remove_file(path)
            }
        })
        .at(path)
    }

    /// Removes the folders above `places` that are now empty, short of dsh's roots. One that stays is harmless.
    pub fn remove_empty_parents<'p>(&self, places: impl Iterator<Item = &'p Place>) {
        let parents: BTreeSet<_> = places
            .flat_map(|place| std::iter::successors(place.parent(), Place::parent))
            .collect();
        for folder in parents
            .iter()
            .rev()
            .filter_map(|place| self.path(place).ok())
        {
            if fs::remove_dir(&folder).is_ok() {
                self.changed(&folder);
            }
        }
    }
}

pub fn refuse_link(path: &Path) -> Result<()> {
    if look(path)?.is_some_and(|found| found.is_symlink()) {
        Err(Error::LeadsOutside(path.to_owned()))
    } else {
        Ok(())
    }
}

#[cfg(unix)]
fn take_after(file: &File, like: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let own = file.metadata()?;
    // Only root may give a file away. Anyone else who can replace it becomes its owner, as with dsh's own write.
    if (own.uid(), own.gid()) != (like.uid(), like.gid()) {
        _ = fchown(file, Some(like.uid()), Some(like.gid()))
            .or_else(|_| fchown(file, None, Some(like.gid())));
    }
    if own.mode() == like.mode() {
        Ok(())
    } else {
        file.set_permissions(like.permissions())
    }
}

/// A new file takes its rights from its folder, and one marked read-only could not be replaced again.
#[cfg(windows)]
fn take_after(_file: &File, _like: &Metadata) -> io::Result<()> {
    Ok(())
}
