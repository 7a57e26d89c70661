//! Checks the files besides the registry and the logs that dsh reads at its start.
//!
//! Patch files, manifests and bundles were checked while the layout was composed from them. This
//! adds the settings, the other stores and the mode of the credentials file, which is never opened.

mod effect;
mod json_file;
mod settings;
mod stores;

use std::path::Path;

use crate::config::{Fault, Plugin};
use crate::layout::{Layout, Part};
use crate::release::Release;

pub use settings::SETTINGS_FILE;

/// A store can have hundreds of megabytes. Such a one is read whole only where the `named` release
/// depends on it; else its two ends tell whether it was cut or zeroed.
pub fn check(layout: &Layout, named: Option<&Release>) -> Vec<Fault> {
    let mut faults = layout.config_faults.clone();
    if !layout.idle_plugins.contains(&Plugin::Settings) {
        faults.extend(settings::check(&layout.home.join(SETTINGS_FILE)));
    }
    if !layout.idle_plugins.contains(&Plugin::Credentials) {
        faults.extend(check_mode(&layout.home.join(".credentials.yaml")));
    }
    if layout.blind_spot(Part::Registry).is_none() {
        faults.extend(stores::check_all(&layout.storages, named));
    }
    faults
}

#[cfg(unix)]
fn check_mode(file: &Path) -> Option<Fault> {
    use std::os::unix::fs::PermissionsExt;

    use crate::config::{Damage, FileKind};

    let mode = std::fs::metadata(file).ok()?.permissions().mode() & 0o777;
    let fault = Fault::new(file, FileKind::Credentials, Damage::OpenToOthers(mode));
    (mode & 0o077 != 0).then_some(fault)
}

/// dsh does not look at access rights on Windows.
#[cfg(not(unix))]
fn check_mode(_: &Path) -> Option<Fault> {
    None
}
