//! A home in a folder of its own, and dsh-mend run on it with nothing from the outside.

mod files;
mod run;
mod transcript;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::build::build;
use crate::placeholder::expand;
use crate::{Fixture, NEWEST};
pub use files::Files;
pub use run::{Ran, RunToEnd, binary};

pub struct Sandbox {
    pub root: PathBuf,
    pub home: PathBuf,
    pub sessions: PathBuf,
    pub is_plain: bool,
    /// Passed as `--dsh`.
    pub release: Option<String>,
    /// The fixture's edits of the registry that found nothing to change.
    pub idle_edits: Vec<String>,
    /// Passed to every command.
    flags: Vec<String>,
    _folder: Option<tempfile::TempDir>,
}

impl Sandbox {
    pub fn of(fixture: &Fixture) -> Self {
        Self {
            release: None,
            ..Self::for_release(fixture, NEWEST)
        }
    }

    pub fn named(name: &str) -> Self {
        Self::of(&Fixture::named(name))
    }

    pub fn described(text: &str) -> Self {
        Self::of(&Fixture::new("inline", text))
    }

    /// With logs in that release's format, unless the fixture names one.
    pub fn for_release(fixture: &Fixture, release: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("mend").tempdir().unwrap();
        let built = Self::built(folder.path(), fixture, release);
        Self {
            _folder: Some(folder),
            release: Some(release.into()),
            ..built
        }
    }

    /// In a folder that stays.
    pub fn at(folder: &Path, fixture: &Fixture) -> Self {
        fs::create_dir_all(folder).unwrap();
        Self::built(folder, fixture, NEWEST)
    }

    fn built(folder: &Path, fixture: &Fixture, release: &str) -> Self {
        let root = PathBuf::from(mend_home::resolve::realpath(folder).unwrap());
        let built = build(&root, fixture, release);
        Self {
            home: root.join("home"),
            root,
            sessions: built.sessions,
            is_plain: built.is_plain,
            release: None,
            idle_edits: built.idle_edits,
            flags: fixture.words("flags").unwrap_or_default(),
            _folder: None,
        }
    }

    /// The fixture's `other-home`, which lasts as long as this one.
    pub fn other_home(&self) -> Self {
        let home = self.root.join("other");
        Self {
            root: self.root.clone(),
            sessions: home.join("sessions"),
            home,
            is_plain: self.is_plain,
            release: self.release.clone(),
            idle_edits: Vec::new(),
            flags: self.flags.clone(),
            _folder: None,
        }
    }

    /// `@api` and the like as a path; anything else from the home.
    pub fn path(&self, word: &str) -> PathBuf {
        self.home.join(expand(&self.root, word))
    }

    pub fn registry(&self) -> PathBuf {
        self.home.join("storages").join("workspace.json")
    }

    pub fn registry_json(&self) -> Value {
        serde_json::from_slice(&fs::read(self.registry()).unwrap()).unwrap()
    }

    /// Moves the session root to `folder`, which may be on another file system, and leaves a link.
    #[cfg(unix)]
    pub fn move_sessions_to(&self, folder: &Path) {
        let moved = folder.join("sessions");
        let mut mv = self.program("mv");
        mv.arg(&self.sessions).arg(&moved).run().exits(0);
        std::os::unix::fs::symlink(moved, &self.sessions).unwrap();
    }
}
