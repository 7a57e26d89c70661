use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::config::{MANIFEST_FILE, PATCH_FILE, SETTINGS_FILE};

/// The folders that a change may touch. The other home's are only ever read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Root {
    Sessions,
    Storages,
    Attachments,
    /// The home itself, but only its patch files, manifests and settings.
    Configuration,
    SetAside,
    Kept,
    #[serde(skip)]
    OtherSessions,
    #[serde(skip)]
    OtherAttachments,
    #[serde(skip)]
    OtherSetAside,
}

impl Root {
    pub fn is_other_home(self) -> bool {
        matches!(
            self,
            Self::OtherSessions | Self::OtherAttachments | Self::OtherSetAside
        )
    }
}

/// A file or folder, named from one of the roots so that it survives a move of the whole home.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub root: Root,
    /// Components joined by `/` on every system.
    pub path: String,
}

impl Place {
    pub fn new(root: Root, path: impl Into<String>) -> Self {
        Self {
            root,
            path: path.into(),
        }
    }

    pub fn join(&self, name: &str) -> Self {
        Self::new(self.root, format!("{}/{name}", self.path))
    }

    pub fn parent(&self) -> Option<Self> {
        self.path
            .rsplit_once('/')
            .map(|(parent, _)| Self::new(self.root, parent))
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn components(&self) -> impl Iterator<Item = &str> {
        self.path.split('/')
    }

    fn is_configuration_file(&self) -> bool {
        matches!(
            Vec::from_iter(self.components())[..],
            [PATCH_FILE | SETTINGS_FILE] | ["profiles", _, PATCH_FILE | MANIFEST_FILE]
        )
    }

    /// Whether every component is a plain name, so that the text cannot lead out of its root.
    pub fn is_plain(&self) -> bool {
        if self.root == Root::Configuration && !self.is_configuration_file() {
            return false;
        }
        self.components().all(|name| {
            Path::new(name)
                .components()
                .eq([Component::Normal(name.as_ref())])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_the_home_only_configuration_files_are_in_reach() {
        assert!(Place::new(Root::Configuration, "profiles/web/package.json").is_plain());
        for path in [
            ".credentials.yaml",
            "profiles/web",
            "profiles/../package.json",
        ] {
            assert!(!Place::new(Root::Configuration, path).is_plain(), "{path}");
        }
    }

    #[test]
    fn only_plain_names_stay_inside_a_root() {
        assert!(Place::new(Root::Sessions, "--a--/b.c").is_plain());
        for path in ["", "../x", "a/../b", "/etc", "a//b", "a/."] {
            assert!(!Place::new(Root::Sessions, path).is_plain(), "{path}");
        }
    }
}
