//! What a cwd or a workspace path leads to on this machine, found out within a bounded time.

mod lookup;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
pub use lookup::{Resolved, realpath};

/// How long a path may go unanswered before it counts as unreachable.
pub const PATIENCE: Duration = Duration::from_secs(5);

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

    pub fn look_up<'a>(&mut self, paths: impl IntoIterator<Item = &'a str>) {
        let mut new = Vec::new();
        for path in paths {
            if !self.0.contains_key(path) {
                let path: Arc<str> = path.into();
                self.0.insert(path.clone(), Resolved::Unreachable);
                new.push(path);
            }
        }
        for (path, resolved) in workers::answer_in_time(new, PATIENCE, lookup::resolve) {
            self.insert(path, resolved);
        }
    }

    pub fn insert(&mut self, path: Arc<str>, resolved: Resolved) {
        if let Resolved::Directory(real) = &resolved
            && *real != path
        {
            self.0.insert(real.clone(), resolved.clone());
        }
        self.0.insert(path, resolved);
    }
}
