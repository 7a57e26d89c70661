//! Where the parts of a home lie.

pub mod locate;
mod place;
mod profiles;
pub(crate) mod raw_name;
mod settings;

use std::path::{Path, PathBuf};

pub use place::{Place, Root};

use crate::Error;
use crate::config::{Damage, Fault, PATCH_FILE, Plugin, Position};
use crate::log::Compression;
use crate::release::Release;

pub const REGISTRY_FILE: &str = "workspace.json";

#[derive(Clone, Debug)]
pub struct Layout {
    pub home: PathBuf,
    pub sessions: PathBuf,
    pub storages: PathBuf,
    pub compression: Compression,
    pub session_row: SessionRow,
    /// Session roots that other profiles of this home use.
    pub other_session_roots: Vec<PathBuf>,
    /// Sessions may lie where we have not looked: another profile's root cannot be evaluated or is
    /// not mounted, a bundle cannot be read, or a patch was emptied.
    pub has_unseen_root: bool,
    pub blind_spots: Vec<BlindSpot>,
    /// In the patch files, the manifests and the bundles of every profile.
    pub config_faults: Vec<Fault>,
    /// The plugins whose usual file no judged profile reads.
    pub idle_plugins: Vec<Plugin>,
    /// The profiles that are not judged.
    pub other_profiles: Vec<String>,
    /// The release that the user named. Without one, the release is a guess.
    pub named_release: Option<&'static Release>,
    /// The home that a merge reads from.
    pub other: Option<Box<Layout>>,
}

/// Where the user can change the session root and the compression.
#[derive(Clone, Debug, PartialEq)]
pub struct SessionRow {
    pub id: String,
    /// The patch file that has the last word, and reaches no profile but the judged ones.
    pub patch: PathBuf,
}

/// What the command line says in place of the patch files.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub sessions: Option<PathBuf>,
    pub storages: Option<PathBuf>,
    pub compression: Option<Compression>,
    pub profile: Option<String>,
    pub release: Option<&'static Release>,
}

/// A part of the home that dsh sees and we cannot.
#[derive(Clone, Debug, PartialEq)]
pub struct BlindSpot {
    pub part: Part,
    pub file: PathBuf,
    pub cause: Blindness,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Registry,
    Sessions,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Blindness {
    /// The key and the position of its value, which may be a secret. `None` is a file too large to read.
    NotEvaluated(Option<(&'static str, Position)>),
    /// One of the layout's `config_faults` says how.
    Damaged,
    /// With the backend's name.
    OtherBackend(String),
}

impl Blindness {
    fn of(fault: &Fault) -> Self {
        match fault.damage {
            Damage::TooLargeToCheck => Self::NotEvaluated(None),
            _ => Self::Damaged,
        }
    }
}

impl Layout {
    pub fn of(home: &Path, overrides: &Overrides) -> Result<Self, Error> {
        if overrides.sessions.is_none()
            && overrides.storages.is_none()
            && let Some(meant) = locate::home_nearby(home)
        {
            return Err(Error::NotAHome {
                named: home.to_owned(),
                meant,
            });
        }
        let mut layout = profiles::evaluate(home, overrides)?;
        layout.named_release = overrides.release;
        let segments = layout.sessions.join(".segments");
        if segments.exists() {
            let cause = Blindness::OtherBackend("sqlite".into());
            layout.blind_spots.push(BlindSpot {
                part: Part::Sessions,
                file: segments,
                cause,
            });
        }
        Ok(layout)
    }

    /// What dsh uses where no patch says otherwise.
    pub fn stock(home: &Path) -> Self {
        Self {
            home: home.to_owned(),
            sessions: home.join("sessions"),
            storages: home.join("storages"),
            compression: Compression::Zstd,
            session_row: SessionRow {
                id: "session-persistence-jsonl".into(),
                patch: home.join(PATCH_FILE),
            },
            other_session_roots: Vec::new(),
            has_unseen_root: false,
            blind_spots: Vec::new(),
            config_faults: Vec::new(),
            idle_plugins: Vec::new(),
            other_profiles: Vec::new(),
            named_release: None,
            other: None,
        }
    }

    pub fn blind_spot(&self, part: Part) -> Option<&BlindSpot> {
        self.blind_spots.iter().find(|spot| spot.part == part)
    }

    pub fn registry(&self) -> PathBuf {
        self.storages.join(REGISTRY_FILE)
    }

    pub fn mend(&self) -> PathBuf {
        self.home.join("mend")
    }

    pub fn root(&self, root: Root) -> PathBuf {
        let other = || {
            self.other
                .as_deref()
                .expect("only a merge names the other home")
        };
        match root {
            Root::Sessions => self.sessions.clone(),
            Root::Storages => self.storages.clone(),
            Root::Configuration => self.home.clone(),
            Root::Attachments => self.home.join("attachments"),
            Root::SetAside => self.mend().join("set-aside"),
            Root::Kept => self.mend().join("kept"),
            Root::OtherSessions => other().root(Root::Sessions),
            Root::OtherAttachments => other().root(Root::Attachments),
            Root::OtherSetAside => other().root(Root::SetAside),
        }
    }

    /// The place of a store or a configuration file that `repair` may mend.
    pub fn place_of_startup_file(&self, file: &Path) -> Option<Place> {
        [Root::Configuration, Root::Storages]
            .into_iter()
            .find_map(|root| {
                let relative = file.strip_prefix(self.root(root)).ok()?;
                let names: Option<Vec<_>> = relative.iter().map(|name| name.to_str()).collect();
                Some(Place::new(root, names?.join("/"))).filter(Place::is_plain)
            })
    }

    pub fn path(&self, place: &Place) -> PathBuf {
        let mut path = self.root(place.root);
        if matches!(place.root, Root::Attachments | Root::OtherAttachments) {
            path.extend(place.components().map(raw_name::from_text));
        } else {
            path.extend(place.components());
        }
        path
    }
}
