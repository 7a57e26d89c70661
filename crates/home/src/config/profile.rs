//! Composes one profile: its bundles in order, then its own patch, then the home's.

use std::path::Path;

use super::bundle::Bundle;
use super::manifest::{MANIFEST_FILE, Manifest};
use super::patch::{PATCH_FILE, Patch};
use super::rows::{Config, Rows};
use super::{Damage, Fault, FileKind, Plugin, stock};

pub struct Profile {
    pub name: String,
    pub rows: Rows,
    /// The rows if dsh skips the installed bundles, as later releases do with an outdated one.
    pub rows_without_bundles: Rows,
    pub faults: Vec<Fault>,
    /// A file whose content cannot be made out, so that nothing is known of the rows.
    pub illegible: Option<Fault>,
    /// A bundle could not be read or a patch was emptied, and either may move the session root.
    pub may_lack_rows: bool,
}

/// The folders under `profiles/`, sorted.
pub fn names(home: &Path) -> Vec<String> {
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

impl Profile {
    /// One that does not exist yet is read as dsh would make it.
    pub fn read(home: &Path, name: &str, home_patch: &Patch) -> Self {
        let folder = home.join("profiles").join(name);
        let own_patch = Patch::read(&folder.join(PATCH_FILE), FileKind::ProfilePatch);
        let mut profile = Self {
            name: name.into(),
            rows: Rows::default(),
            rows_without_bundles: Rows::default(),
            faults: Vec::new(),
            illegible: None,
            may_lack_rows: false,
        };
        let is_self_made = [&own_patch, home_patch].into_iter().any(inserts_rows);
        for bundle in profile.read_manifest(&folder.join(MANIFEST_FILE), is_self_made) {
            profile.add_bundle(&folder, &bundle);
        }
        profile.add_patch(&own_patch);
        profile.add_patch(home_patch);
        profile.faults.extend(profile.rows.faults());
        profile
    }

    /// Returns the names of the bundles.
    fn read_manifest(&mut self, file: &Path, is_self_made: bool) -> Vec<String> {
        let mut manifest = Manifest::read(file);
        if manifest.bundles.as_ref().is_some_and(Vec::is_empty) && !is_self_made {
            manifest = Manifest::refused(file, Damage::NoBundles.into());
        }
        self.faults.extend(manifest.faults.iter().cloned());
        let Some(mut bundles) = manifest.bundles else {
            self.illegible = manifest.faults.pop();
            return stock::bundles_of(&self.name);
        };
        stock::drop_retired_bundles(&self.name, &mut bundles);
        bundles
    }

    fn add_bundle(&mut self, folder: &Path, name: &str) {
        if let Some(rows) = stock::rows(name) {
            self.rows.add_stock(name, rows);
            self.rows_without_bundles.add_stock(name, rows);
            return;
        }
        let bundle = Bundle::read(folder, name);
        self.faults.extend(bundle.fault);
        self.may_lack_rows |= bundle.patches.is_none();
        for patch in bundle.patches.iter().flatten() {
            self.rows.apply(patch);
        }
    }

    fn add_patch(&mut self, patch: &Patch) {
        self.rows.apply(patch);
        self.rows_without_bundles.apply(patch);
        let Some(fault) = &patch.fault else { return };
        self.faults.push(fault.clone());
        self.may_lack_rows |= fault.is_emptied_patch();
        if fault.mend.is_none() {
            self.illegible = Some(fault.clone());
        }
    }

    pub fn runs(&self, plugin: Plugin) -> bool {
        self.rows.of(plugin).any(|row| !self.rows.is_off(row))
    }

    /// Whether the plugin runs, and has not been pointed at a file outside its usual place.
    pub fn reads_usual_file(&self, plugin: Plugin) -> bool {
        self.rows.of(plugin).any(|row| {
            let is_moved = matches!(&row.config, Config::Written(config)
                if config.node.get("path").or(config.node.get("dshHome")).is_some());
            !self.rows.is_off(row) && !is_moved
        })
    }
}

fn inserts_rows(patch: &Patch) -> bool {
    patch.items.iter().any(|item| item.get("insert").is_some())
}
