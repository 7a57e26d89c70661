//! Homes built in memory, for the unit tests beside each rule.
//!
//! ```text
//! let home = Home::new()
//!     .workspace("w", "/w/api", &["a"])
//!     .log(log("a", "/w/api").turns(&[1, 2]))
//!     .missing("/w/api");
//! let plan = home.plan(&Repair::default()).unwrap();
//! ```

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashMap;
use mend_home::layout::{Layout, Place, Root};
use mend_home::log::{Body, Compression, Head, HeadReader, Log, LogName, Placement, names};
use mend_home::registry::{Registry, RegistryFile, Workspace};
use mend_home::release::NEWEST;
use mend_home::resolve::{Resolutions, Resolved};
use mend_home::stores::Rows;
use mend_home::tree::{Folder, Tree};
use mend_home::{SessionId, Snapshot, WorkspaceId, paths, time};

use crate::collections::group_by;
use crate::plan::{Action, Context, Plan, Planner, Refusal};

/// Every folder that it names exists, unless it is told otherwise.
#[derive(Clone, Default)]
pub struct Home {
    registry: Registry,
    registry_text: Option<String>,
    logs: Vec<TestLog>,
    resolved: HashMap<String, Resolved>,
}

#[derive(Clone)]
pub struct TestLog {
    id: String,
    cwd: String,
    format: u64,
    created_at: i64,
    more_keys: String,
    compression: Compression,
    folder: Place,
    head: Option<Head>,
    body: Body,
}

/// A sound log in the newest format, at its proper place, with no turns.
pub fn log(id: &str, cwd: &str) -> TestLog {
    TestLog {
        id: id.into(),
        cwd: cwd.into(),
        format: NEWEST.log_format,
        created_at: 1000,
        more_keys: String::new(),
        compression: Compression::Zstd,
        folder: Place::new(Root::Sessions, names::project_key(cwd)).join(&names::folder_name(id)),
        head: None,
        body: Body {
            is_intact: true,
            ..Body::default()
        },
    }
}

/// For the newest release.
pub fn context() -> Context {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    let new_id = || WorkspaceId::from(&*format!("new-{}", MADE.fetch_add(1, Ordering::Relaxed)));
    Context {
        release: NEWEST,
        certainty: mend_home::conversation::Certainty::Exact,
        now: 9000,
        new_id,
    }
}

pub fn ids(names: &[&str]) -> Vec<SessionId> {
    names.iter().map(|name| SessionId::from(*name)).collect()
}

pub fn step_names(plan: &Plan) -> Vec<&'static str> {
    plan.steps.iter().map(Action::name).collect()
}

pub fn registry_after(plan: &Plan) -> &Registry {
    plan.after
        .registry
        .sound()
        .expect("the plan leaves a sound registry")
}

impl Home {
    /// Initialised, and empty.
    pub fn new() -> Self {
        Self::default().registry(|registry| {
            registry.global.initialized = true;
            registry.global.archived = Some(Vec::new());
        })
    }

    /// With its default title, at the end of the order.
    pub fn workspace(mut self, id: &str, path: &str, members: &[&str]) -> Self {
        let record = Workspace {
            path: path.into(),
            title: paths::default_title(path, NEWEST).into(),
            sessions: ids(members),
            created_at: time::to_iso(0),
            updated_at: time::to_iso(0),
            ..Workspace::default()
        };
        self.registry.workspaces.insert(id.into(), record);
        self.registry.global.order.push(id.into());
        self
    }

    pub fn registry(mut self, edit: impl FnOnce(&mut Registry)) -> Self {
        edit(&mut self.registry);
        self
    }

    /// Changes the registry's file, as it has been built so far.
    pub fn registry_text(mut self, edit: impl FnOnce(String) -> String) -> Self {
        self.registry_text = Some(edit(self.text()));
        self
    }

    pub fn log(mut self, log: TestLog) -> Self {
        self.logs.push(log);
        self
    }

    pub fn missing(self, path: &str) -> Self {
        self.resolves(path, Resolved::Missing(None))
    }

    pub fn resolves(mut self, path: &str, resolved: Resolved) -> Self {
        self.resolved.insert(path.into(), resolved);
        self
    }

    /// With every body read, and with no rows, backups, notes or attachments.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::empty(Layout::stock(Path::new("/home/.dsh")));
        snapshot.registry = RegistryFile::of(Some(self.text().into_bytes().into()), None).into();
        snapshot.tree = self.tree(Root::Sessions).into();
        snapshot.set_aside = self.tree(Root::SetAside).into();
        let cwds = self.logs.iter().map(|log| log.cwd.as_str());
        self.look_up(
            &mut snapshot,
            self.registry
                .paths()
                .chain(cwds)
                .map(String::from)
                .collect(),
        );

        let bodies = self
            .logs
            .iter()
            .map(|log| (log.folder.join(&log.name().to_string()), log.body.clone()));
        snapshot.details.bodies = bodies.collect::<HashMap<_, _>>().into();
        snapshot.details.rows = Rows::default().into();
        snapshot.details.backups = Vec::new().into();
        snapshot.details.notes = Vec::new().into();
        snapshot.details.relocations = Vec::new().into();
        snapshot.details.attachments = Vec::new().into();
        snapshot
    }

    pub fn plan(&self, planner: &impl Planner) -> Result<Plan, Refusal> {
        let mut snapshot = self.snapshot();
        self.look_up(&mut snapshot, planner.named().paths);
        let wanted = planner.needs(&snapshot, context()).paths;
        self.look_up(&mut snapshot, wanted);
        planner.plan(&snapshot, context())
    }

    fn text(&self) -> String {
        let encoded = || String::from_utf8_lossy(self.registry.encode(None).as_ref()).into_owned();
        self.registry_text.clone().unwrap_or_else(encoded)
    }

    fn look_up(&self, snapshot: &mut Snapshot, wanted: Vec<String>) {
        let mut known = Resolutions::clone(&snapshot.paths);
        for path in wanted {
            let resolved = match self.resolved.get(&path) {
                Some(resolved) => resolved.clone(),
                None if path.starts_with('/') => Resolved::Directory(path.as_str().into()),
                None => Resolved::NotLocal,
            };
            known.insert(path.into(), resolved);
        }
        snapshot.paths = known.into();
    }

    fn tree(&self, root: Root) -> Tree {
        let in_root = self.logs.iter().filter(|log| log.folder.root == root);
        let mut tree = Tree::default();
        for (place, logs) in group_by(in_root.map(|log| (&log.folder, log))) {
            let mut folder = Folder::at(place);
            let mut logs: Vec<_> = logs.iter().map(|log| log.read_in(&folder)).collect();
            logs.sort_by_key(|log| std::cmp::Reverse(log.name));
            folder.logs = logs.into();
            tree.folders.push(folder);
        }
        tree.folders
            .sort_by_key(|folder| (folder.project.clone(), folder.name.clone()));
        tree
    }
}

impl TestLog {
    pub fn format(self, format: u64) -> Self {
        Self { format, ..self }
    }

    pub fn created_at(self, created_at: i64) -> Self {
        Self { created_at, ..self }
    }

    pub fn subagent(self) -> Self {
        Self {
            more_keys: r#","origin":"subagent""#.into(),
            ..self
        }
    }

    pub fn plain(self) -> Self {
        Self {
            compression: Compression::None,
            ..self
        }
    }

    /// In this folder of the session root, such as `--w-old--/a`.
    pub fn at(self, folder: &str) -> Self {
        Self {
            folder: Place::new(Root::Sessions, folder),
            ..self
        }
    }

    /// As an earlier change leaves it.
    pub fn set_aside(self) -> Self {
        Self {
            folder: Place::new(Root::SetAside, format!("0/{}", self.folder.path)),
            ..self
        }
    }

    /// One line for each turn, which is known by its time.
    pub fn turns(mut self, times: &[i64]) -> Self {
        self.body.lines = times.iter().map(|time| time.unsigned_abs()).collect();
        self.body.turn_times = times.to_vec();
        self
    }

    /// Its body does not decode beyond those turns.
    pub fn torn(mut self) -> Self {
        self.body.is_intact = false;
        self
    }

    /// With this in place of its header.
    pub fn head(self, head: Head) -> Self {
        Self {
            head: Some(head),
            ..self
        }
    }

    fn name(&self) -> LogName {
        LogName {
            generation: self.format,
            compression: self.compression,
        }
    }

    fn read_in(&self, folder: &Folder) -> Log {
        let Self {
            id,
            cwd,
            format,
            created_at,
            more_keys,
            ..
        } = self;
        let seed = if *format >= 2 {
            r#","isSeeded":false"#
        } else {
            ""
        };
        let line = format!(
            r#"{{"type":"session","version":{format},"id":{id:?},"createdAt":{created_at},"cwd":{cwd:?},"delegationDepth":0{seed}{more_keys}}}"#
        ) + "\n";
        let sound = HeadReader::default()
            .read(&mut Cursor::new(line), Compression::None)
            .unwrap();
        let mut log = Log {
            name: self.name(),
            head: self.head.clone().unwrap_or(sound),
            placement: Placement::Elsewhere,
            is_link: false,
        };
        log.placement = folder.placement_of(&log);
        log
    }
}
