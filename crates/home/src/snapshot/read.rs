//! Reads the registry and the header of every log.

use std::path::Path;
use std::sync::Arc;

use super::{Details, Snapshot};
use crate::layout::{Layout, Part, Root};
use crate::log::Log;
use crate::registry::{Encoding, RegistryFile};
use crate::resolve::{Resolutions, realpath};
use crate::tree::Tree;
use crate::{Progress, startup, store, system};

impl Snapshot {
    pub fn read(layout: Layout, encoding: Option<&'static Encoding>, progress: &Progress) -> Self {
        let registry_file = layout.registry();
        let mut snapshot =
            Self::read_as(Root::Sessions, layout, &registry_file, encoding, progress);
        // Of the other home of a merge only the data counts, so these are not part of `read_as`.
        let layout = &snapshot.layout;
        snapshot.startup_faults = startup::check(layout).into();
        if layout.blind_spot(Part::Registry).is_none() {
            let copy = store::copy_of_lost_registry(layout, &snapshot.registry, &snapshot.tree);
            snapshot.copy_of_lost_registry = copy.map(Arc::new);
        }
        snapshot
    }

    /// `root` is what the places of its sessions start from.
    pub(super) fn read_as(
        root: Root,
        layout: Layout,
        registry_file: &Path,
        encoding: Option<&'static Encoding>,
        progress: &Progress,
    ) -> Self {
        // First, so that a commit can tell whether another run came in between.
        let store = store::State::read(&layout);
        let (tree, registry) = rayon::join(
            || Tree::scan(&layout.sessions, root, "", progress),
            || match layout.blind_spot(Part::Registry) {
                Some(_) => RegistryFile::Missing,
                None => RegistryFile::read(registry_file, encoding),
            },
        );
        let set_aside = scan_set_aside(&layout, progress);
        let other_roots = layout.other_session_roots.iter();
        let other_roots = other_roots
            .map(|other| Tree::scan(other, root, "", progress))
            .collect();
        Self {
            store,
            paths: look_up_projects(&registry, [&tree, &set_aside]).into(),
            registry_file: registry_file.to_owned(),
            copy_of_lost_registry: None,
            temporary_folder: realpath(&std::env::temp_dir()).ok(),
            registry: registry.into(),
            registry_is_link: registry_file.is_symlink(),
            unwritable: system::user::check_writable(&layout.storages).err(),
            startup_faults: Arc::default(),
            tree: tree.into(),
            set_aside: set_aside.into(),
            other_roots,
            details: Details::default(),
            layout,
        }
    }
}

/// Each change has a session root of its own in `set-aside/`.
fn scan_set_aside(layout: &Layout, progress: &Progress) -> Tree {
    let base = layout.root(Root::SetAside);
    let mut all = Tree::default();
    for (_, slot) in store::numbered(&base) {
        let mut part = Tree::scan(&base, Root::SetAside, &slot, progress);
        part.folders.retain(|folder| !folder.logs.is_empty());
        all.folders.append(&mut part.folders);
        all.unreadable.append(&mut part.unreadable);
        all.traces.append(&mut part.traces);
        all.spares.append(&mut part.spares);
    }
    all
}

/// Every folder that a record or a header names.
fn look_up_projects(file: &RegistryFile, trees: [&Tree; 2]) -> Resolutions {
    let mut named = Vec::new();
    let mut previous = None;
    let folders = trees
        .into_iter()
        .flat_map(|tree| tree.folders.iter().chain(&tree.spares));
    for header in folders
        .flat_map(|folder| &*folder.logs)
        .filter_map(Log::header)
    {
        let Some(cwd) = &header.cwd else { continue };
        // Neighbours mostly share their cwd, and comparing pointers is cheaper than hashing it again.
        if previous != Some(Arc::as_ptr(cwd)) {
            previous = Some(Arc::as_ptr(cwd));
            named.push(cwd.text.as_str());
        }
    }
    for registry in [file.content(), file.salvage()].into_iter().flatten() {
        named.extend(registry.paths());
    }
    let mut paths = Resolutions::default();
    paths.look_up(named);
    paths
}
