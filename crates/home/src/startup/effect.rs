//! Which releases a fault stops. As for the registry, a dsh that comes up without its sessions
//! counts as stopped.

use crate::config::{Damage, Fault, FileKind, Plugin};
use crate::layout::Layout;
use crate::release::Release;

impl Fault {
    /// Whether the release does not start with a judged profile.
    pub fn stops(&self, release: &Release, layout: &Layout) -> bool {
        let is_idle = match self.kind {
            FileKind::Cache => layout.idle_plugins.contains(&Plugin::Cache),
            FileKind::Feedback => layout.idle_plugins.contains(&Plugin::Feedback),
            _ => false,
        };
        if is_idle || self.other_profile.is_some() {
            return false;
        }
        match self.damage {
            Damage::TooLargeToCheck => false,
            Damage::KeyMissing(_) | Damage::UnknownCompression => true,
            Damage::UnknownReloadMode => release.checks_reload_mode,
            Damage::RowInsertedTwice
            | Damage::RowWithoutName
            | Damage::TwoSessionProviders
            | Damage::TooLargeForDsh { is_imported: true } => !release.skips_broken_plugins,
            _ => needs(release, &self.kind),
        }
    }
}

/// Whether the release stops at a file of this kind that it cannot read.
pub fn needs(release: &Release, kind: &FileKind) -> bool {
    match kind {
        FileKind::HomePatch
        | FileKind::ProfilePatch
        | FileKind::Manifest
        | FileKind::Credentials => true,
        FileKind::Bundle(_) | FileKind::Settings => !release.skips_broken_plugins,
        FileKind::Feedback => release.needs_feedback_file,
        FileKind::Cache => release.needs_cache_file,
        FileKind::Schedule | FileKind::PluginStore => false,
    }
}
