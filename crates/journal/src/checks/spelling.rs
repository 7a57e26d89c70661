//! Disks that ignore letter case.
//!
//! dsh wants each session in the folder that its header spells, unless both spellings have one
//! realpath. On Windows and macOS they have; on exFAT under Linux, or in a casefolded folder, they
//! have not, and one session under the other spelling stops dsh.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashMap;
use mend_home::layout::{Place, Root};
use mend_home::store::RecordedMove;

use crate::disk::Disk;
use crate::error::{Error, Result};

/// Each session will be found under the name that it is moved to, and no two share one.
pub fn spellings_will_hold(disk: &Disk, moves: &[RecordedMove]) -> Result<()> {
    let targets = moves.iter().map(|step| &step.to);
    let targets: Vec<_> = targets.filter(|to| to.root == Root::Sessions).collect();
    if targets.is_empty() {
        return Ok(());
    }
    let root = &disk.layout.sessions;
    let names = names_in(root);
    if !ignores_case(root, &names) {
        return Ok(());
    }
    projects_keep_their_spelling(root, &names, &targets)?;
    let mut by_caseless_path = HashMap::default();
    for target in targets {
        if let Some(other) = by_caseless_path.insert(target.path.to_lowercase(), target)
            && other != target
        {
            return Err(clash(root, &target.path, &other.path));
        }
    }
    Ok(())
}

fn projects_keep_their_spelling(
    root: &Path,
    names: &BTreeSet<String>,
    targets: &[&Place],
) -> Result<()> {
    let by_caseless_name: HashMap<_, _> = names
        .iter()
        .map(|name| (name.to_lowercase(), name))
        .collect();
    let projects: BTreeSet<_> = targets
        .iter()
        .filter_map(|to| to.components().next())
        .collect();
    let real_path = |name: &str| root.join(name).canonicalize().ok();
    for project in projects {
        if let Some(existing) = by_caseless_name.get(&project.to_lowercase())
            && real_path(project) != real_path(existing)
        {
            return Err(clash(root, project, existing));
        }
    }
    Ok(())
}

fn names_in(folder: &Path) -> BTreeSet<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}

/// Asks for one of the folder's `names` in another case.
fn ignores_case(folder: &Path, names: &BTreeSet<String>) -> bool {
    let mut respelled = names
        .iter()
        .flat_map(|name| [name.to_ascii_uppercase(), name.to_ascii_lowercase()]);
    respelled
        .find(|name| !names.contains(name))
        .is_some_and(|name| folder.join(name).symlink_metadata().is_ok())
}

fn clash(root: &Path, wanted: &str, other: &str) -> Error {
    Error::NamesClash {
        wanted: root.join(wanted),
        other: root.join(other),
    }
}
