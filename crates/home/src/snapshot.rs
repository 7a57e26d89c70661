//! Everything that diagnosing and planning may know of a home.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::change::Move;
use crate::details::Details;
use crate::layout::{Layout, Part, Root};
use crate::log::Log;
use crate::registry::{Encoding, RegistryFile};
use crate::release::Release;
use crate::resolve::Resolutions;
use crate::tree::Tree;
use crate::{IoFault, Progress, store, system};

/// Cheap to clone, so that a rehearsal can change one part and share the rest.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub layout: Layout,
    pub store: store::State,
    pub registry_file: PathBuf,
    pub registry: Arc<RegistryFile>,
    pub registry_is_link: bool,
    /// Why dsh could not save the registry.
    pub unwritable: Option<IoFault>,
    pub tree: Arc<Tree>,
    pub set_aside: Arc<Tree>,
    /// The session roots of other profiles.
    pub other_roots: Arc<[Tree]>,
    pub paths: Arc<Resolutions>,
    pub details: Arc<Details>,
}

impl Snapshot {
    pub fn read(layout: Layout, encoding: Option<&'static Encoding>, progress: &Progress) -> Self {
        let file = layout.registry();
        Self::read_with(layout, &file, Root::Sessions, None, encoding, progress)
    }

    /// Reads the home again once `moves` are made, taking over the project folders that they leave alone.
    pub fn reread(&self, moves: &[Move], progress: &Progress) -> Self {
        let earlier = Some((&*self.tree, moves));
        Self::read_with(
            self.layout.clone(),
            &self.registry_file,
            Root::Sessions,
            earlier,
            None,
            progress,
        )
    }

    /// Reads the home that a merge takes from. `registry` may be a lone file.
    pub fn read_other(
        layout: Layout,
        registry: &Path,
        encoding: Option<&'static Encoding>,
        progress: &Progress,
    ) -> Self {
        Self::read_with(
            layout,
            registry,
            Root::OtherSessions,
            None,
            encoding,
            progress,
        )
    }

    fn read_with(
        layout: Layout,
        file: &Path,
        root: Root,
        earlier: Option<(&Tree, &[Move])>,
        encoding: Option<&'static Encoding>,
        progress: &Progress,
    ) -> Self {
        // First, so that a commit can tell whether another run came in between.
        let store = store::State::read(&layout);
        let (tree, registry) = rayon::join(
            || match earlier {
                Some((tree, moves)) => tree.rescan(&layout.sessions, moves, progress),
                None => Tree::scan(&layout.sessions, root, "", progress),
            },
            || match layout.blind_spot(Part::Registry) {
                Some(_) => RegistryFile {
                    parses_in_dsh: true,
                    ..RegistryFile::default()
                },
                None => RegistryFile::read(file, encoding),
            },
        );
        let mut set_aside = Tree::default();
        let base = layout.root(Root::SetAside);
        for (_, slot) in store::numbered(&base) {
            let mut part = Tree::scan(&base, Root::SetAside, &slot, progress);
            set_aside.folders.extend(
                part.folders
                    .into_iter()
                    .filter(|folder| !folder.logs.is_empty()),
            );
            set_aside.unreadable.append(&mut part.unreadable);
            set_aside.traces.append(&mut part.traces);
        }
        let mut paths = Resolutions::default();
        let records = registry
            .content
            .iter()
            .chain(&registry.salvage)
            .flat_map(|registry| registry.workspaces.values());
        let headers = tree
            .folders
            .iter()
            .chain(&set_aside.folders)
            .flat_map(|folder| &*folder.logs)
            .filter_map(Log::header);
        // Neighbours mostly share their cwd, and comparing pointers is cheaper than hashing it again.
        let mut previous = None;
        let cwds = headers
            .filter_map(|header| header.cwd.as_ref())
            .filter(|cwd| previous.replace(Arc::as_ptr(cwd)) != Some(Arc::as_ptr(cwd)));
        paths.look_up(
            cwds.map(|cwd| cwd.text.as_str())
                .chain(records.map(|record| record.path.as_str())),
        );
        Self {
            store,
            registry_file: file.to_owned(),
            registry: registry.into(),
            registry_is_link: file.is_symlink(),
            unwritable: system::user::check_writable(&layout.storages).err(),
            tree: tree.into(),
            set_aside: set_aside.into(),
            other_roots: layout
                .other_session_roots
                .iter()
                .map(|other| Tree::scan(other, root, "", progress))
                .collect(),
            paths: paths.into(),
            details: Arc::default(),
            layout,
        }
    }

    /// The newest release that could have written this home.
    pub fn likely_release(&self) -> &'static Release {
        let logs = self.tree.folders.iter().flat_map(|folder| &*folder.logs);
        let global = self.registry.best().map(|registry| &registry.global);
        let has_pins = global
            .is_some_and(|global| global.pinned.is_some() || global.default_workspace.is_some());
        Release::of_evidence(
            logs.map(|log| log.format().max(log.name.generation)).max(),
            has_pins,
        )
    }

    pub fn look_up<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        Arc::make_mut(&mut self.paths).look_up(paths);
    }
}
