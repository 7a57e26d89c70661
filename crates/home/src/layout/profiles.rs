//! Chooses the profile to judge, and takes the layout from its settings.

use std::path::{Path, PathBuf};

use super::settings::Settings;
use super::{BlindSpot, Blindness, Layout, Overrides, Part};
use crate::Error;

pub fn evaluate(home: &Path, overrides: &Overrides) -> Result<Layout, Error> {
    let mut layout = Layout::stock(home);
    let names = profile_names(home);
    let profiles: Vec<_> = names
        .iter()
        .map(|name| Settings::of(&layout, Some(name), overrides))
        .collect();
    let judged = if let Some(name) = &overrides.profile {
        let Some(index) = names.iter().position(|known| known == name) else {
            return Err(Error::UnknownProfile {
                name: name.clone(),
                known: names,
            });
        };
        profiles[index].clone()
    } else if let Some(first) = profiles.first() {
        if profiles.iter().any(|settings| settings != first) {
            return Err(Error::ProfilesDisagree(names));
        }
        first.clone()
    } else {
        Settings::of(&layout, None, overrides)
    };
    for other in profiles {
        if other.sessions != judged.sessions {
            layout.add_other_session_root(other.sessions.ok());
        }
    }
    layout.apply(judged);
    Ok(layout)
}

fn profile_names(home: &Path) -> Vec<String> {
    let Ok(entries) = std::fs::read_dir(home.join("profiles")) else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for entry in entries.flatten() {
        if let Ok(name) = entry.file_name().into_string()
            && name != "node_modules"
            && !name.starts_with('.')
            && entry.path().is_dir()
        {
            names.push(name);
        }
    }
    names.sort();
    names
}

impl Layout {
    /// `None` is a root that cannot be evaluated.
    fn add_other_session_root(&mut self, root: Option<PathBuf>) {
        let Some(root) = root else {
            self.has_unseen_root = true;
            return;
        };
        if !root.starts_with(&self.home) && !root.exists() {
            self.has_unseen_root = true;
        }
        self.other_session_roots.push(root);
    }

    fn apply(&mut self, settings: Settings) {
        if let Err(unknown) = settings.session_backend {
            self.add_blind_spot(Part::Sessions, unknown);
        }
        match settings.sessions {
            Ok(root) => self.sessions = root,
            Err(unknown) => self.add_blind_spot(Part::Sessions, unknown),
        }
        match settings.compression {
            Ok(compression) => self.compression = compression,
            Err(unknown) => self.add_blind_spot(Part::Sessions, unknown),
        }
        if let Err(unknown) = settings.registry_backend {
            self.add_blind_spot(Part::Registry, unknown);
        }
        match settings.storages {
            Ok(root) => self.storages = root,
            Err(unknown) => self.add_blind_spot(Part::Registry, unknown),
        }
    }

    /// The first reason for each part is enough.
    fn add_blind_spot(&mut self, part: Part, (file, cause): (PathBuf, Blindness)) {
        if self.blind_spot(part).is_none() {
            self.blind_spots.push(BlindSpot { part, file, cause });
        }
    }
}
