//! Checks the files besides the registry and the logs that dsh reads at its start.
//!
//! Patch files, manifests and bundles were checked while the layout was composed from them. This
//! adds the settings, the other stores and the mode of the credentials file, which is never opened.

mod effect;
mod json_file;
mod settings;
mod stores;

use std::path::Path;

use crate::config::manifest::Manifest;
use crate::config::patch::Patch;
use crate::config::{Fault, FileKind, MANIFEST_FILE, PATCH_FILE, Plugin, SETTINGS_FILE};
use crate::layout::{Layout, Part, Place, Root};
use stores::Store;

/// A store can have hundreds of megabytes. Such a one is read whole only where the named release
/// depends on it; else its two ends tell whether it was cut or zeroed.
pub fn check(layout: &Layout) -> Vec<Fault> {
    let mut faults = layout.config_faults.clone();
    if !layout.idle_plugins.contains(&Plugin::Settings) {
        faults.extend(settings::check(&layout.home.join(SETTINGS_FILE)));
    }
    if !layout.idle_plugins.contains(&Plugin::Credentials) {
        faults.extend(check_mode(&layout.home.join(".credentials.yaml")));
    }
    if layout.blind_spot(Part::Registry).is_none() {
        faults.extend(stores::check_all(layout));
    }
    faults
}

/// The fault that a file would have with this content.
pub fn check_bytes(layout: &Layout, place: &Place, bytes: Vec<u8>) -> Option<Fault> {
    let file = layout.path(place);
    let names: Vec<_> = place.components().collect();
    let fault = match (place.root, names.as_slice()) {
        (Root::Storages, [name]) => Store::named(layout, name)?.check_bytes(bytes),
        (Root::Configuration, [SETTINGS_FILE]) => settings::check_bytes(&file, bytes),
        (Root::Configuration, [PATCH_FILE]) => Patch::of(&file, FileKind::HomePatch, &bytes).fault,
        (Root::Configuration, [_, _, PATCH_FILE]) => {
            Patch::of(&file, FileKind::ProfilePatch, &bytes).fault
        }
        (Root::Configuration, [_, _, MANIFEST_FILE]) => {
            Manifest::of(&file, bytes).faults.into_iter().next()
        }
        _ => None,
    };
    let profile = names.get(1);
    let other_profile = layout
        .other_profiles
        .iter()
        .find(|name| Some(&name.as_str()) == profile);
    Some(Fault {
        other_profile: other_profile.cloned(),
        ..fault?
    })
}

/// The fault that a store would have if `source` took its place.
pub fn check_moved(layout: &Layout, place: &Place, source: &Path) -> Option<Fault> {
    Store::named(layout, &place.path)?.check_file(source)
}

#[cfg(unix)]
fn check_mode(file: &Path) -> Option<Fault> {
    use std::os::unix::fs::PermissionsExt;

    use crate::config::Damage;

    let mode = std::fs::metadata(file).ok()?.permissions().mode() & 0o777;
    let fault = Fault::new(file, FileKind::Credentials, Damage::OpenToOthers(mode));
    (mode & 0o077 != 0).then_some(fault)
}

/// dsh does not look at access rights on Windows.
#[cfg(not(unix))]
fn check_mode(_: &Path) -> Option<Fault> {
    None
}
