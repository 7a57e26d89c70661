use std::path::PathBuf;

use super::entry::{REGISTRY_AFTER, REGISTRY_BEFORE, Recorded};
use super::folder::history;
use crate::layout::Layout;
use crate::registry::RegistryFile;

/// Our copy of the registry as the latest change left it, if that has any workspace. There is none
/// where that change itself left no registry, as the undoing of a seed does.
pub fn last_known_registry(layout: &Layout) -> Option<PathBuf> {
    let (_, folder) = history(layout).pop()?;
    let recorded = Recorded::read(layout, &folder).ok()?;
    let file = RegistryFile::of(recorded.registry_after, None);
    if file.content()?.workspaces.is_empty() {
        return None;
    }
    let name = if recorded.entry.replaces_registry {
        REGISTRY_AFTER
    } else {
        REGISTRY_BEFORE
    };
    Some(folder.join(name))
}
