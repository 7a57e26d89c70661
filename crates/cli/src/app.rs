//! One run: its flags, the home that they name, and where its output goes.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use mend_engine::commands::WorkspaceName;
use mend_engine::plan::Context;
use mend_home::layout::{Layout, Overrides, locate};
use mend_home::registry::Encoding;
use mend_home::system::user;
use mend_home::tree::Folder;
use mend_home::{IoFault, Progress, Snapshot, paths, time};
use serde_json::json;

use crate::args::Flags;
use crate::failure::Failure;
use crate::output::{Doc, Outcome, Printer, Shell, Unit, shown};
use crate::text::ui;

pub struct App {
    pub flags: Flags,
    pub command: String,
    pub printer: Printer,
    pub shell: Shell,
    /// The home, and the others that the user may have meant.
    homes: OnceCell<(PathBuf, Vec<PathBuf>)>,
}

impl App {
    pub fn new(flags: Flags, command: String) -> Self {
        let printer = Printer {
            json: flags.json,
            quiet: flags.quiet,
            verbose: flags.verbose,
        };
        Self {
            shell: Shell::repeating(&flags),
            printer,
            flags,
            command,
            homes: OnceCell::new(),
        }
    }

    /// Finds the home, and from here on acts as its owner.
    pub fn layout(&self) -> Result<Layout, Failure> {
        let flags = &self.flags;
        let home = locate::absolute(
            flags
                .home
                .clone()
                .or(std::env::var_os("DSH_HOME").map(PathBuf::from))
                .as_deref(),
        )?;
        let mut others = Vec::new();
        if flags.home.is_none() {
            others = locate::desktop_homes();
            others.extend(
                locate::absolute(None)
                    .ok()
                    .filter(|usual| usual.is_dir() && !home.exists()),
            );
            others.retain(|other| other.canonicalize().ok() != home.canonicalize().ok());
        }
        let mut preface = Doc::default();
        for other in &others {
            preface.line(0, ui::other_home(&shown(other))).command(
                2,
                Shell::default().command(&["--home", &other.to_string_lossy()]),
            );
        }
        self.printer.aside(&preface);
        self.homes.get_or_init(|| (home.clone(), others));

        let folder = |flag, named: &Option<PathBuf>| {
            let path = named
                .as_deref()
                .map(|path| locate::absolute(Some(path)))
                .transpose()?;
            path.map(|path| {
                if path.is_dir() {
                    Ok(path)
                } else {
                    Err(Failure::NoSuchFolder(flag, path))
                }
            })
            .transpose()
        };
        let (sessions, storages) = (
            folder("--sessions", &flags.sessions)?,
            folder("--storages", &flags.storages)?,
        );
        user::act_as_owner(&home, flags.user.as_deref())?;
        match std::fs::read_dir(&home) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                return Err(IoFault::new(&home, &error).into());
            }
            Err(_) if flags.home.is_some() => return Err(Failure::NoSuchFolder("--home", home)),
            _ => {}
        }
        Ok(Layout::of(
            &home,
            &Overrides {
                sessions,
                storages,
                compression: flags.compression,
                profile: flags.profile.clone(),
            },
        )?)
    }

    pub fn read(&self, layout: Layout, encoding: Option<&'static Encoding>) -> Snapshot {
        self.scanning(|progress| Snapshot::read(layout, encoding, progress))
    }

    /// Shows the progress of a scan that takes long.
    pub fn scanning(&self, scan: impl FnOnce(&Progress) -> Snapshot) -> Snapshot {
        self.printer.with_progress(ui::reading(), Unit::Items, scan)
    }

    pub fn read_bodies(&self, snapshot: &mut Snapshot, rivals: &[Folder]) -> Vec<String> {
        self.printer
            .with_progress(ui::comparing(), Unit::Items, |progress| {
                snapshot.read_bodies(rivals, progress)
            })
    }

    pub fn context(&self, snapshot: &Snapshot) -> Context {
        let release = self
            .flags
            .dsh
            .as_ref()
            .map_or_else(|| snapshot.likely_release(), |(_, release)| release);
        Context {
            release,
            now: time::now(),
            new_id,
        }
    }

    /// Prints the outcome, with the fields that every JSON document has. Returns the exit status.
    pub fn finish(&self, mut outcome: Outcome) -> u8 {
        let mut common = json!({ "command": self.command });
        if let Some((home, others)) = self.homes.get() {
            common["home"] = home.to_string_lossy().into();
            common["otherHomes"] = others.iter().map(|other| other.to_string_lossy()).collect();
        }
        outcome.json = crate::output::json::joined(common, outcome.json);
        self.printer.finish(outcome)
    }
}

pub fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// A path from the command line as an absolute one. One from another system stays as it is.
pub fn absolute(text: &str) -> String {
    let local = locate::absolute(Some(Path::new(text)))
        .ok()
        .filter(|_| !paths::is_foreign(text) && !text.trim().is_empty());
    local.map_or(text.into(), |path| path.to_string_lossy().into_owned())
}

pub fn workspace_name(snapshot: &mut Snapshot, text: &str) -> WorkspaceName {
    let path = absolute(text);
    snapshot.look_up([path.as_str()].into_iter());
    WorkspaceName {
        text: text.into(),
        path,
    }
}
