//! What the user calls things: workspaces and sessions by title, files by their place in the home.

use std::path::Path;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use mend_engine::About;
use mend_engine::diagnose::Finding;
use mend_engine::plan::Plan;
use mend_home::layout::Layout;
use mend_home::registry::{RegistryFile, Workspace};
use mend_home::{Snapshot, side};

use super::{preview, report};
use crate::app::App;
use crate::text::ui;

/// A finding is worth no more of the single-file cache than this, which has been seen at 500 MB.
const QUICK_CACHE: u64 = 4 << 20;
const NAMED_SESSIONS: usize = 3;

pub struct Names<'a> {
    layout: &'a Layout,
    /// The first that has a workspace names it.
    registries: Vec<&'a RegistryFile>,
    titles: HashMap<String, String>,
    is_verbose: bool,
}

impl<'a> Names<'a> {
    pub fn for_findings(app: &App, snapshot: &'a Snapshot, findings: &[Finding]) -> Self {
        let ids = named(
            app,
            report::visible(app, findings).map(|finding| &finding.about),
        );
        Self::with_titles(app, snapshot, &ids, QUICK_CACHE)
    }

    pub fn for_plan(app: &App, snapshot: &'a Snapshot, plan: &'a Plan) -> Self {
        let findings = report::visible(app, &plan.diagnosis.findings).map(|finding| &finding.about);
        let limit = if plan.change.is_empty() {
            QUICK_CACHE
        } else {
            side::LARGEST_FILE
        };
        let mut names = Self::with_titles(
            app,
            snapshot,
            &named(app, preview::visible(app, plan).chain(findings)),
            limit,
        );
        names.registries.insert(0, &plan.after.registry);
        names
    }

    pub fn with_titles(
        app: &App,
        snapshot: &'a Snapshot,
        sessions: &HashSet<&str>,
        limit: u64,
    ) -> Self {
        let layouts = snapshot
            .layout
            .other
            .as_deref()
            .into_iter()
            .chain([&snapshot.layout]);
        let titles = layouts
            .flat_map(|layout| side::titles(layout, sessions, limit))
            .filter(|(_, title)| !title.is_empty())
            .collect();
        Self {
            layout: &snapshot.layout,
            registries: vec![&snapshot.registry],
            titles,
            is_verbose: app.printer.verbose,
        }
    }

    pub fn record(&self, id: &str) -> Option<&'a Workspace> {
        self.registries
            .iter()
            .filter_map(|file| file.best())
            .find_map(|registry| registry.workspaces.get(id))
    }

    pub fn workspace(&self, id: &str) -> String {
        match self
            .record(id)
            .map(|record| &record.title)
            .filter(|title| !title.is_empty())
        {
            Some(title) if self.is_verbose => ui::titled(title, id),
            Some(title) => ui::quoted(title),
            None => self.short(id),
        }
    }

    /// Where titles alone would not tell them apart, with their ids.
    pub fn workspaces(&self, ids: &[String]) -> Vec<String> {
        let plain: Vec<_> = ids.iter().map(|id| self.workspace(id)).collect();
        let is_unique = |name: &String| plain.iter().filter(|other| *other == name).count() == 1;
        let with_id = |id: &str| {
            self.record(id)
                .map(|record| ui::titled(&record.title, &self.short(id)))
        };
        plain
            .iter()
            .zip(ids)
            .map(|(name, id)| {
                with_id(id)
                    .filter(|_| ids.len() < 10 && !is_unique(name))
                    .unwrap_or(name.clone())
            })
            .collect()
    }

    pub fn title(&self, session: &str) -> Option<&str> {
        self.titles.get(session).map(String::as_str)
    }

    pub fn session(&self, id: &str) -> String {
        self.title(id).map_or_else(
            || self.short(id),
            |title| ui::titled(&super::listing::clipped(title, 60), &self.short(id)),
        )
    }

    pub fn sessions(&self, ids: &[String]) -> String {
        let shown = if self.is_verbose {
            ids.len()
        } else {
            NAMED_SESSIONS.min(ids.len())
        };
        ui::list(
            &ids[..shown]
                .iter()
                .map(|id| self.session(id))
                .collect::<Vec<_>>(),
            ids.len() - shown,
        )
    }

    /// A UUID cut to its first group, which commands accept as a prefix.
    pub fn short(&self, id: &str) -> String {
        const UUID: usize = 36;
        let start = id.len().checked_sub(UUID).filter(|start| {
            id.get(*start..)
                .is_some_and(|tail| uuid::Uuid::try_parse(tail).is_ok())
        });
        start
            .filter(|_| !self.is_verbose)
            .map_or(id.into(), |start| format!("{}…", &id[..start + 8]))
    }

    pub fn file(&self, file: &Path) -> String {
        in_home(self.layout, file)
    }
}

fn named<'i>(app: &App, subjects: impl Iterator<Item = &'i About>) -> HashSet<&'i str> {
    let most = app.printer.most(NAMED_SESSIONS).unwrap_or(usize::MAX);
    subjects
        .flat_map(|about| about.sessions.iter().take(most))
        .map(String::as_str)
        .collect()
}

pub fn in_home(layout: &Layout, file: &Path) -> String {
    let inside = file
        .strip_prefix(&layout.home)
        .ok()
        .filter(|inside| !inside.as_os_str().is_empty());
    inside.map_or_else(
        || shown(file),
        |inside| inside.to_string_lossy().into_owned(),
    )
}

/// A path for reading, not for pasting: the user's home is `~`, except on Windows.
pub fn shown(path: &Path) -> String {
    static HOME: LazyLock<Option<std::path::PathBuf>> = LazyLock::new(|| {
        std::env::home_dir().filter(|home| !cfg!(windows) && home.parent().is_some())
    });
    let text = path.to_string_lossy();
    let inside = HOME
        .as_ref()
        .and_then(|home| text.strip_prefix(home.to_str()?))
        .filter(|rest| rest.starts_with('/'));
    inside.map_or(text.to_string(), |rest| format!("~{rest}"))
}

pub fn local_time(millis: i64) -> String {
    static ZONE: LazyLock<jiff::tz::TimeZone> = LazyLock::new(jiff::tz::TimeZone::system);
    jiff::Timestamp::from_millisecond(millis).map_or("?".into(), |instant| {
        ZONE.to_datetime(instant)
            .strftime("%Y-%m-%d %H:%M")
            .to_string()
    })
}
