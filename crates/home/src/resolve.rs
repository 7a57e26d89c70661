//! What a cwd or a workspace path leads to on this machine, found out within a bounded time.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use foldhash::HashMap;

use crate::layout::locate::normalize;
use crate::paths;

/// How long a path may go unanswered before it counts as unreachable.
pub const PATIENCE: Duration = Duration::from_secs(5);
/// How many paths may hang before those behind them are no longer tried.
const MOST_WORKERS: usize = 512;
const MOST_LINKS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Resolved {
    /// A directory, with its realpath.
    Directory(Arc<str>),
    File,
    /// Proved not to exist. With the realpath that it would have, if links lead elsewhere.
    Missing(Option<Arc<str>>),
    /// A file or a loop of links stands in its way.
    Blocked,
    /// No answer, or no permission. It may well exist.
    Unreachable,
    /// Relative, or from another system: never looked up.
    NotLocal,
}

/// The realpath as Node spells it.
pub fn realpath(path: &Path) -> io::Result<String> {
    let real = std::fs::canonicalize(path)?;
    Ok(paths::without_verbatim_prefix(&real.to_string_lossy()))
}

#[derive(Clone, Debug, Default)]
pub struct Resolutions(HashMap<Arc<str>, Resolved>);

impl Resolutions {
    /// A path that was never looked up is as unknown as one that did not answer.
    pub fn of(&self, path: &str) -> &Resolved {
        self.0.get(path).unwrap_or(&Resolved::Unreachable)
    }

    pub fn directory(&self, path: &str) -> Option<&str> {
        match self.of(path) {
            Resolved::Directory(real) => Some(real),
            _ => None,
        }
    }

    /// The realpath where there is one, else the path as it stands.
    pub fn canonical<'a>(&'a self, path: &'a str) -> &'a str {
        self.directory(path).unwrap_or(path)
    }

    /// Where the links on `path` lead, whether or not anything is there.
    pub fn destination(&self, path: &str) -> Option<&str> {
        match self.of(path) {
            Resolved::Directory(real) | Resolved::Missing(Some(real)) => Some(real),
            _ => None,
        }
    }

    pub fn known(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|path| &**path)
    }

    pub fn look_up<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        let mut new = Vec::new();
        for path in paths {
            if !self.0.contains_key(path) {
                let path: Arc<str> = path.into();
                self.0.insert(path.clone(), Resolved::Unreachable);
                new.push(path);
            }
        }
        for (path, resolved) in answer_in_time(new, PATIENCE, resolve) {
            if let Resolved::Directory(real) = &resolved
                && *real != path
            {
                self.0.insert(real.clone(), resolved.clone());
            }
            self.0.insert(path, resolved);
        }
    }
}

/// Parent folders that are known to be their own realpaths.
type CanonicalParents = HashMap<String, bool>;

fn resolve(path: &Arc<str>, parents: &mut CanonicalParents) -> Resolved {
    if !paths::is_fully_qualified(path) {
        return Resolved::NotLocal;
    }
    let look = |parents: &mut CanonicalParents| {
        // Linux keeps no other spelling of a name, so one lstat settles a plain child of a canonical parent.
        if cfg!(target_os = "linux")
            && let Some((parent, name)) = path.rsplit_once('/')
            && !matches!(name, "" | "." | "..")
            && std::fs::symlink_metadata(&**path)?.is_dir()
            && *parents
                .entry(parent.into())
                .or_insert_with(|| realpath(parent.as_ref()).is_ok_and(|real| real == parent))
        {
            return Ok(Resolved::Directory(path.clone()));
        }
        let real = realpath(Path::new(&**path))?;
        io::Result::Ok(if std::fs::metadata(&real)?.is_dir() {
            Resolved::Directory(real.into())
        } else {
            Resolved::File
        })
    };
    look(parents).unwrap_or_else(|error| match error.kind() {
        ErrorKind::NotFound if !is_offline_share(&error) => Resolved::Missing(
            would_be(Path::new(&**path), MOST_LINKS)
                .filter(|real| *real != **path)
                .map(Arc::from),
        ),
        ErrorKind::NotADirectory => Resolved::Blocked,
        #[cfg(unix)]
        _ if error.raw_os_error() == Some(nix::libc::ELOOP) => Resolved::Blocked,
        _ => Resolved::Unreachable,
    })
}

/// Follows the links on a path as far as they go, though it ends nowhere.
fn would_be(path: &Path, links_left: usize) -> Option<String> {
    let (parent, name) = (path.parent()?, path.file_name()?);
    let parent = PathBuf::from(
        realpath(parent)
            .ok()
            .or_else(|| would_be(parent, links_left))?,
    );
    match std::fs::read_link(parent.join(name)) {
        Ok(target) => would_be(&normalize(&parent.join(target)), links_left.checked_sub(1)?),
        Err(_) => parent
            .join(name)
            .to_str()
            .map(paths::without_verbatim_prefix),
    }
}

/// Rust files `ERROR_BAD_NETPATH` and `ERROR_BAD_NET_NAME` under "not found".
fn is_offline_share(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(53 | 67))
}

/// Answers what it can. A system call on a dead share cannot be cancelled, so the work goes to
/// threads that we can walk away from, and a stuck one gets company.
fn answer_in_time(
    paths: Vec<Arc<str>>,
    patience: Duration,
    answer: fn(&Arc<str>, &mut CanonicalParents) -> Resolved,
) -> Vec<(Arc<str>, Resolved)> {
    const TICK: Duration = Duration::from_millis(50);
    let slots: Arc<[_]> = paths
        .into_iter()
        .map(|path| (path, OnceLock::new()))
        .collect();
    let taken = Arc::new(AtomicUsize::new(0));
    let (report_exit, exits) = mpsc::channel();
    let (mut working, mut last_taken, mut stalled) = (0, 0, Duration::ZERO);
    let mut wanted = slots.len().div_ceil(1000).min(rayon::current_num_threads());
    while wanted + working > 0 && stalled < patience {
        for _ in 0..std::mem::take(&mut wanted) {
            let (slots, taken, report_exit) = (slots.clone(), taken.clone(), report_exit.clone());
            let worker = std::thread::Builder::new()
                .stack_size(256 << 10)
                .spawn(move || {
                    let mut parents = CanonicalParents::default();
                    while let Some((path, slot)) = slots.get(taken.fetch_add(1, Relaxed)) {
                        slot.get_or_init(|| answer(path, &mut parents));
                    }
                    report_exit.send(())
                });
            working += usize::from(worker.is_ok());
        }
        if exits.recv_timeout(TICK).is_ok() {
            working -= 1;
            continue;
        }
        let now_taken = taken.load(Relaxed).min(slots.len());
        if std::mem::replace(&mut last_taken, now_taken) == now_taken {
            stalled += TICK;
            wanted = working
                .min(slots.len() - now_taken)
                .min(MOST_WORKERS - working);
        } else {
            stalled = Duration::ZERO;
        }
    }
    slots
        .iter()
        .filter_map(|(path, slot)| Some((path.clone(), slot.get()?.clone())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_behind_ones_that_hang_are_still_answered() {
        let paths = ["/share/a", "/share/b", "/share/c", "/local"]
            .map(Arc::from)
            .to_vec();
        let answers = answer_in_time(paths, Duration::from_secs(1), |path, _| {
            while path.starts_with("/share") {
                std::thread::park();
            }
            Resolved::File
        });
        assert_eq!(answers, [("/local".into(), Resolved::File)]);
    }
}
