//! Chooses the profiles to judge, and takes the layout from their settings.

use std::path::{Path, PathBuf};

use super::settings::{Setting, Settings};
use super::{BlindSpot, Layout, Overrides, Part};
use crate::Error;
use crate::config::patch::Patch;
use crate::config::profile::{self, Profile};
use crate::config::rows::Config;
use crate::config::{Damage, Fault, FileKind, PATCH_FILE, Plugin};

struct Evaluated {
    profile: Profile,
    settings: Settings,
    is_judged: bool,
}

pub fn evaluate(home: &Path, overrides: &Overrides) -> Result<Layout, Error> {
    let profiles = read_profiles(home, overrides)?;
    let judged: Vec<_> = profiles.iter().filter(|each| each.is_judged).collect();
    let mut layout = Layout::stock(home);
    layout.take_settings(common_settings(&judged)?);
    layout.take_session_row(&judged[0].profile, judged.len() == profiles.len());
    for plugin in [Plugin::Settings, Plugin::Credentials] {
        let is_read = |each: &&Evaluated| each.profile.reads_usual_file(plugin);
        if !judged.iter().any(is_read) {
            layout.idle_plugins.push(plugin);
        }
    }
    for plugin in [Plugin::Cache, Plugin::Feedback] {
        if !judged.iter().any(|each| each.profile.runs(plugin)) {
            layout.idle_plugins.push(plugin);
        }
    }
    // The judged ones first, so that a fault which others share counts as theirs.
    for each in judged {
        layout.take_faults(each);
    }
    for each in &profiles {
        if !each.is_judged {
            layout.other_profiles.push(each.profile.name.clone());
            layout.take_faults(each);
        }
        layout.take_other_roots(each, overrides);
    }
    Ok(layout)
}

/// Judged is the one named, or else those that have a registry, or else all.
fn read_profiles(home: &Path, overrides: &Overrides) -> Result<Vec<Evaluated>, Error> {
    let mut names = profile::names(home);
    if let Some(name) = &overrides.profile
        && !names.contains(name)
    {
        return Err(Error::UnknownProfile {
            name: name.clone(),
            known: names,
        });
    }
    if names.is_empty() {
        names.push("web".into());
    }
    let home_patch = Patch::read(&home.join(PATCH_FILE), FileKind::HomePatch);
    let read = |name: &String| Profile::read(home, name, &home_patch);
    let profiles: Vec<Profile> = names.iter().map(read).collect();
    let any_has_registry = profiles.iter().any(|each| each.runs(Plugin::Registry));

    let mut evaluated = Vec::new();
    for mut profile in profiles {
        let is_judged = match &overrides.profile {
            Some(name) => profile.name == *name,
            None => profile.runs(Plugin::Registry) || !any_has_registry,
        };
        let (settings, faults) = match &profile.illegible {
            Some(fault) => (Settings::unknown(fault), Vec::new()),
            None => Settings::of(home, &profile.rows),
        };
        profile.faults.extend(faults);
        evaluated.push(Evaluated {
            profile,
            settings: settings.overridden(overrides),
            is_judged,
        });
    }
    Ok(evaluated)
}

/// A profile that is broken cannot disagree: its fault is what the user has to hear of.
fn common_settings(judged: &[&Evaluated]) -> Result<Settings, Error> {
    if let Some(broken) = judged.iter().find(|each| each.settings.is_damaged()) {
        return Ok(broken.settings.clone());
    }
    let first = &judged[0].settings;
    if judged.iter().any(|each| each.settings != *first) {
        let names = judged.iter().map(|each| each.profile.name.clone());
        return Err(Error::ProfilesDisagree(names.collect()));
    }
    Ok(first.clone())
}

impl Layout {
    fn take_settings(&mut self, settings: Settings) {
        if let Some(root) = self.known(Part::Sessions, settings.sessions) {
            self.sessions = root;
        }
        if let Some(compression) = self.known(Part::Sessions, settings.compression) {
            self.compression = compression;
        }
        if let Some(root) = self.known(Part::Registry, settings.storages) {
            self.storages = root;
        }
    }

    fn take_session_row(&mut self, profile: &Profile, are_all_judged: bool) {
        let rows = &profile.rows;
        let Some(row) = rows.of(Plugin::Sessions).find(|row| !rows.is_off(row)) else {
            return;
        };
        self.session_row.id = row.id.clone();
        let is_set_for_all =
            matches!(&row.config, Config::Written(config) if config.kind == FileKind::HomePatch);
        if !are_all_judged && !is_set_for_all {
            let folder = self.home.join("profiles").join(&profile.name);
            self.session_row.patch = folder.join(PATCH_FILE);
        }
    }

    /// What is unknown becomes a blind spot. The first reason for each part is enough.
    fn known<T>(&mut self, part: Part, setting: Setting<T>) -> Option<T> {
        let (file, cause) = match setting {
            Ok(value) => return Some(value),
            Err(unknown) => unknown,
        };
        if self.blind_spot(part).is_none() {
            self.blind_spots.push(BlindSpot { part, file, cause });
        }
        None
    }

    fn take_faults(&mut self, each: &Evaluated) {
        for fault in &each.profile.faults {
            let is_same = |known: &Fault| {
                (&known.file, &known.kind) == (&fault.file, &fault.kind)
                    && known.damage == fault.damage
            };
            // A patch that is only too large for us is a blind spot, and no fault.
            let is_blind_spot = fault.damage == Damage::TooLargeToCheck
                && each.is_judged
                && each.profile.illegible.as_ref() == Some(fault);
            if !is_blind_spot && !self.config_faults.iter().any(is_same) {
                self.config_faults.push(Fault {
                    other_profile: (!each.is_judged).then(|| each.profile.name.clone()),
                    ..fault.clone()
                });
            }
        }
    }

    fn take_other_roots(&mut self, each: &Evaluated, overrides: &Overrides) {
        if overrides.sessions.is_some() {
            return;
        }
        self.has_unseen_root |= each.profile.may_lack_rows;
        let has_two_roots = |fault: &Fault| fault.damage == Damage::TwoSessionProviders;
        self.has_unseen_root |= each.profile.faults.iter().any(has_two_roots);
        let Ok(root) = &each.settings.sessions else {
            self.has_unseen_root = true;
            return;
        };
        self.add_session_root(root.clone());
        let (without_bundles, _) = Settings::of(&self.home, &each.profile.rows_without_bundles);
        if let Ok(root) = without_bundles.sessions {
            self.add_session_root(root);
        }
    }

    fn add_session_root(&mut self, root: PathBuf) {
        if root == self.sessions || self.other_session_roots.contains(&root) {
            return;
        }
        if !root.starts_with(&self.home) && !root.exists() {
            self.has_unseen_root = true;
        }
        self.other_session_roots.push(root);
    }
}
