//! Which releases a fault stops. As for the registry, a dsh that comes up without its sessions
//! counts as stopped.

use crate::config::{Damage, Fault, FileKind};
use crate::release::Release;

impl Fault {
    /// Whether the release does not start with the profile that the fault is in.
    pub fn stops(&self, release: &Release) -> bool {
        match self.damage {
            Damage::TooLargeToCheck => false,
            Damage::KeyMissing(_) | Damage::UnknownCompression => true,
            Damage::RowInsertedTwice | Damage::TwoSessionProviders | Damage::UnknownReloadMode => {
                release.log_format <= 3
            }
            _ => needs(release, &self.kind),
        }
    }
}

/// Whether the release stops at a file of this kind that it cannot read.
pub fn needs(release: &Release, kind: &FileKind) -> bool {
    match kind {
        FileKind::HomePatch | FileKind::ProfilePatch | FileKind::Manifest => true,
        FileKind::Credentials => true,
        FileKind::Bundle(_) | FileKind::Settings => release.log_format <= 3,
        FileKind::Feedback => release.log_format == 0,
        FileKind::Cache => !release.checks_header_version,
        FileKind::Schedule | FileKind::PluginStore => false,
    }
}
