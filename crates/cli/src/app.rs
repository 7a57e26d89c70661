//! One run: its flags, the home that they name, and where its output goes.

use std::cell::OnceCell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use mend_engine::plan::Context;
use mend_home::conversation::Certainty;
use mend_home::layout::{Layout, Overrides, locate};
use mend_home::registry::Encoding;
use mend_home::system::user;
use mend_home::{IoFault, Needs, Snapshot, time};

use crate::failure::{Error, Failure};
use crate::flags::Flags;
use crate::output::progress::{Unit, with_bar};
use crate::output::{Outcome, View, json, printer};
use crate::redact::Text;
use crate::terminal::{Doc, Shell, shown};
use crate::text;

pub struct App {
    pub flags: Flags,
    /// As the history and JSON name it, such as `session archive`.
    pub command: String,
    pub view: View,
    homes: OnceCell<json::Homes>,
}

impl App {
    pub fn new(flags: Flags, command: String) -> Self {
        Self {
            view: flags.view(),
            flags,
            command,
            homes: OnceCell::new(),
        }
    }

    /// Finds the home, and from here on acts as its owner.
    pub fn layout(&self) -> Result<Layout, Failure> {
        let flags = &self.flags;
        let from_environment = std::env::var_os("DSH_HOME").map(PathBuf::from);
        let home = locate::absolute(flags.home.as_deref().or(from_environment.as_deref()))?;
        let others = if flags.home.is_none() {
            other_homes(&home)
        } else {
            Vec::new()
        };
        self.tell_of_homes(&home, &others);

        let overrides = Overrides {
            sessions: existing_folder("--sessions", flags.sessions.as_deref())?,
            storages: existing_folder("--storages", flags.storages.as_deref())?,
            compression: flags.compression,
            profile: flags.profile.clone(),
            release: flags.dsh.as_ref().map(|(_, release)| *release),
        };
        user::act_as_owner(&home, flags.user.as_deref())?;
        if let Err(error) = std::fs::read_dir(&home) {
            if error.kind() != ErrorKind::NotFound {
                return Err(IoFault::new(&home, &error).into());
            }
            if flags.home.is_some() {
                return Err(Error::NoSuchFolder {
                    flag: "--home",
                    path: home,
                }
                .into());
            }
        }
        Ok(Layout::of(&home, &overrides)?)
    }

    fn tell_of_homes(&self, home: &Path, others: &[PathBuf]) {
        let mut doc = Doc::default();
        for other in others {
            let command = Shell::default().command_on(&["--home"], &[other.into()]);
            doc.line(0, text::verdict::other_home(&shown(other)));
            doc.command(2, command);
        }
        printer::notice(&self.view, &doc);
        self.homes.get_or_init(|| json::Homes {
            home: home.into(),
            other_homes: others.iter().map(Text::from).collect(),
        });
    }

    /// Refuses a home whose registry is past our limits, since no verdict on it would be true.
    pub fn read_home(&self, encoding: Option<&'static Encoding>) -> Result<Snapshot, Failure> {
        let snapshot = self.read(self.layout()?, encoding);
        if let Some(fault) = snapshot.registry.too_large_to_judge() {
            return Err(mend_home::Error::Io(fault.clone()).into());
        }
        Ok(snapshot)
    }

    pub fn read(&self, layout: Layout, encoding: Option<&'static Encoding>) -> Snapshot {
        let label = text::progress::reading();
        with_bar(&self.view, label, Unit::Items, |progress| {
            Snapshot::read(layout, encoding, progress)
        })
    }

    pub fn load(&self, snapshot: &mut Snapshot, needs: Needs) -> Result<(), Failure> {
        let (label, unit) = if needs.search.is_some() {
            (text::found::searching(), Unit::Items)
        } else if needs.conversations.is_some() {
            (text::progress::checking(), Unit::Bytes)
        } else if needs.bodies.is_some() {
            (text::progress::comparing(), Unit::Items)
        } else {
            (text::progress::reading(), Unit::Items)
        };
        with_bar(&self.view, label, unit, |progress| {
            snapshot.load(needs, progress)
        })?;
        Ok(())
    }

    pub fn context(&self, snapshot: &Snapshot) -> Context {
        let release = match self.flags.dsh {
            Some((_, release)) => release,
            None => snapshot.likely_release(),
        };
        let typed = self.flags.dsh.as_ref().map(|(version, _)| version.as_str());
        Context {
            release,
            certainty: Certainty::of(release, typed),
            now: time::now(),
            new_id: || random_id().as_str().into(),
        }
    }

    /// Prints the outcome, and returns the exit status.
    pub fn finish(self, outcome: Outcome) -> u8 {
        let run = json::Run {
            command: Text::public(self.command),
            homes: self.homes.into_inner(),
        };
        outcome.print(&self.view, Some(run))
    }
}

pub fn random_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// The homes that the user may have meant instead.
fn other_homes(home: &Path) -> Vec<PathBuf> {
    let mut others = locate::desktop_homes();
    if !home.exists()
        && let Ok(usual) = locate::absolute(None)
        && usual.is_dir()
    {
        others.push(usual);
    }
    others.retain(|other| other.canonicalize().ok() != home.canonicalize().ok());
    others
}

fn existing_folder(flag: &'static str, named: Option<&Path>) -> Result<Option<PathBuf>, Error> {
    if named.is_none() {
        return Ok(None);
    }
    let path = locate::absolute(named)?;
    if !path.is_dir() {
        return Err(Error::NoSuchFolder { flag, path });
    }
    Ok(Some(path))
}
