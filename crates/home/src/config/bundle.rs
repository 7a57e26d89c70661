//! Finds a bundle that the user installed, and reads its patches.

use std::path::{Path, PathBuf};

use super::manifest::{MANIFEST_FILE, object_text};
use super::patch::Patch;
use super::{Damage, Fault, FileKind, Flaw, text};
use crate::json;

#[derive(Default)]
pub struct Bundle {
    /// `None` where it cannot be read.
    pub patches: Option<Vec<Patch>>,
    /// Never with a mend: the files are a package manager's.
    pub fault: Option<Fault>,
}

impl Bundle {
    pub fn read(profile: &Path, name: &str) -> Self {
        let kind = FileKind::Bundle(name.into());
        let Some(folder) = find(profile, name) else {
            // It may have come with a dsh that we do not know.
            if name.starts_with("@deepseek-ai/") {
                return Self::default();
            }
            let manifest = profile.join(MANIFEST_FILE);
            return Self::refused(Fault::new(&manifest, kind, Damage::BundleNotInstalled));
        };
        let manifest = folder.join(MANIFEST_FILE);
        let declared = match declared_patches(&manifest) {
            Ok(declared) => declared,
            Err(flaw) => return Self::refused(Fault::new(&manifest, kind, flaw)),
        };
        let mut patches = Vec::new();
        for file in declared.files {
            // Node's `join` appends an absolute path too.
            let file: PathBuf = folder.join(file.trim_start_matches('/')).iter().collect();
            if !file.exists() {
                return Self::refused(Fault::new(&manifest, kind, Damage::NotABundle));
            }
            let patch = Patch::read(&file, kind.clone());
            if let Some(fault) = patch.fault {
                return Self::refused(fault);
            }
            patches.push(patch);
        }
        let only_for_later_releases = Fault::new(&manifest, kind, Damage::SeveralPatchFiles);
        Self {
            patches: Some(patches),
            fault: declared.is_list.then_some(only_for_later_releases),
        }
    }

    fn refused(fault: Fault) -> Self {
        Self {
            patches: None,
            fault: Some(Fault {
                mend: None,
                ..fault
            }),
        }
    }
}

/// As Node looks for a package: in `node_modules` here, and in that of each folder above.
fn find(profile: &Path, name: &str) -> Option<PathBuf> {
    profile
        .ancestors()
        .map(|folder| folder.join("node_modules").join(name))
        .find(|package| package.join(MANIFEST_FILE).exists())
}

struct Declared {
    files: Vec<String>,
    is_list: bool,
}

fn declared_patches(manifest: &Path) -> Result<Declared, Flaw> {
    let text = object_text(&text::read(manifest)?.unwrap_or_default())?;
    let declared = json::at(&text, &["dsh", "bundle", "patch"]).ok_or(Damage::NotABundle)?;
    let list = json::elements(declared);
    let is_list = list.is_some();
    let mut files = Vec::new();
    for raw in list.unwrap_or(vec![declared]) {
        files.push(json::string(raw).ok_or(Damage::NotABundle)?.into_owned());
    }
    Ok(Declared { files, is_list })
}
