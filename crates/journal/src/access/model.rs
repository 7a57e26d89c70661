//! What a new file or folder takes after.

use std::path::{Path, PathBuf};

use mend_home::layout::{Layout, Root};

#[derive(Clone, Copy)]
pub enum Model<'a> {
    /// Nothing: it is for dsh-mend alone.
    Private,
    /// The root that it lies in, or is made for.
    NewIn(Root),
    /// The file or folder whose place it takes.
    Replaces(&'a Path),
    /// Its original on another file system, as far as this one can express that.
    MovedFrom(&'a Path),
}

impl Model<'_> {
    /// For what replaces nothing. A root may lie inside another, so the nearest counts.
    pub fn for_new(path: &Path, layout: &Layout) -> Self {
        if path.starts_with(layout.mend()) {
            return Self::Private;
        }
        let holds_path = |root: &Root| path.starts_with(layout.root(*root));
        let nearest = [Root::Sessions, Root::Storages, Root::Attachments]
            .into_iter()
            .filter(holds_path)
            .max_by_key(|root| layout.root(*root).components().count());
        // Outside the roots are only the folders above them, and the target of a registry that is a link.
        Self::NewIn(nearest.unwrap_or(Root::Storages))
    }

    /// The file or folder that a message should name.
    pub fn path(&self, layout: &Layout) -> PathBuf {
        match self {
            Self::Private => layout.mend(),
            Self::NewIn(root) => layout.root(*root),
            Self::Replaces(path) | Self::MovedFrom(path) => path.to_path_buf(),
        }
    }
}
