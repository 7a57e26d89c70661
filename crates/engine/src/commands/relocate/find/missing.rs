//! The project folders that a home names and that are not there, and what it knows of the others.

use foldhash::HashMap;
use mend_home::log::{Header, Log};
use mend_home::registry::{Registry, Workspace};
use mend_home::release::NEWEST;
use mend_home::resolve::Resolved;
use mend_home::search::Sought;
use mend_home::tree::Folder;
use mend_home::{Snapshot, paths, time};

use crate::collections::OrderedMap;

pub struct Projects<'a> {
    /// Each before those inside it.
    pub missing: OrderedMap<&'a str, Missing<'a>>,
    /// By realpath.
    pub present: HashMap<&'a str, Present>,
}

#[derive(Default)]
pub struct Missing<'a> {
    /// The newest first.
    sessions: Vec<(&'a Folder, &'a Log, &'a Header)>,
    pub added_at: Option<i64>,
    /// Where its record or its headers point, after a move that was half done by hand.
    pub leads: Vec<&'a str>,
}

#[derive(Default)]
pub struct Present {
    /// When it became a workspace.
    pub added_at: Option<i64>,
    pub first_session_at: Option<i64>,
}

impl<'a> Projects<'a> {
    pub fn of(snapshot: &'a Snapshot, registry: &'a Registry) -> Self {
        let mut projects = Self {
            missing: OrderedMap::default(),
            present: HashMap::default(),
        };
        let mut cwds = HashMap::default();
        for folder in &snapshot.tree.folders {
            let Some((log, header)) = folder
                .logs
                .iter()
                .find_map(|log| Some((log, log.header()?)))
            else {
                continue;
            };
            let Some(cwd) = header.cwd() else { continue };
            cwds.insert(header.id.as_str(), cwd);
            if let Some(real) = snapshot.paths.directory(cwd) {
                let first = &mut projects.present.entry(real).or_default().first_session_at;
                *first = Some(header.created_at.min(first.unwrap_or(i64::MAX)));
            } else if is_missing(snapshot, cwd) {
                projects
                    .missing
                    .entry(cwd)
                    .or_default()
                    .sessions
                    .push((folder, log, header));
            }
        }
        for (_, record) in registry.surviving() {
            let added_at = Some(time::from_iso(&record.created_at).unwrap_or_default());
            if let Some(real) = snapshot.paths.directory(&record.path) {
                projects.present.entry(real).or_default().added_at = added_at;
            } else if is_missing(snapshot, &record.path) {
                projects.missing.entry(&record.path).or_default().added_at = added_at;
            }
            projects.add_leads(snapshot, record, &cwds);
        }
        for missing in projects.missing.values_mut() {
            missing
                .sessions
                .sort_by_key(|(_, _, header)| -header.created_at);
        }
        projects.missing.sort_keys();
        projects
    }

    /// A stray member of another project is no lead, so it takes half of the members or the same name.
    fn add_leads(
        &mut self,
        snapshot: &'a Snapshot,
        record: &'a Workspace,
        cwds: &HashMap<&str, &'a str>,
    ) {
        let mut counts = OrderedMap::<&str, usize>::default();
        for cwd in record
            .sessions
            .iter()
            .filter_map(|id| cwds.get(id.as_str()))
        {
            *counts.entry(cwd).or_default() += 1;
        }
        let members: usize = counts.values().sum();
        let mut others = counts.iter().filter(|(cwd, _)| **cwd != record.path);
        let at_home = counts
            .get(record.path.as_str())
            .copied()
            .unwrap_or_default();
        let is_lead = |cwd: &str, count: usize| {
            (count > at_home && 2 * count > members) || name_of(cwd) == name_of(&record.path)
        };
        let Some((cwd, _)) = others.find(|(cwd, count)| is_lead(cwd, **count)) else {
            return;
        };
        for (gone, there) in [(*cwd, record.path.as_str()), (&record.path, cwd)] {
            if let Some(missing) = self.missing.get_mut(gone) {
                missing.leads.extend(snapshot.paths.directory(there));
            }
        }
    }
}

impl Missing<'_> {
    pub fn last_session_at(&self) -> Option<i64> {
        self.sessions
            .first()
            .map(|(_, _, header)| header.created_at)
    }

    pub fn sought(&self, path: &str) -> Sought {
        let logs = self
            .sessions
            .iter()
            .map(|(folder, log, _)| (folder.place_of(log), log.name.compression));
        Sought {
            path: path.into(),
            name: name_of(path).into(),
            logs: logs.collect(),
            last_used: self.last_session_at().or(self.added_at).unwrap_or_default(),
        }
    }
}

pub fn name_of(path: &str) -> &str {
    paths::default_title(path, NEWEST)
}

/// One that gives no answer is not missing, and a look at it could hang.
fn is_missing(snapshot: &Snapshot, path: &str) -> bool {
    match snapshot.paths.of(path) {
        Resolved::Missing(_) | Resolved::Blocked | Resolved::File => true,
        Resolved::NotLocal => paths::is_foreign(path),
        Resolved::Directory(_) | Resolved::Unreachable => false,
    }
}
