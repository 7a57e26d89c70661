//! Synthetic histories of any size.

use std::fs;
use std::path::{Path, PathBuf};

use mend_home::log::names;
use mend_testkit::{Sandbox, log};

pub struct Home {
    pub sandbox: Sandbox,
    pub projects: Vec<PathBuf>,
    pub logs: Vec<PathBuf>,
}

pub fn write_log(
    sessions: &Path,
    rng: &mut fastrand::Rng,
    cwd: Option<&str>,
    body: &[u8],
) -> PathBuf {
    let id = format!("session-{}", uuid::Uuid::from_u128(rng.u128(..)));
    let header = log::header(4, &id, 1_786_000_000_000 + rng.u64(..10_000_000_000), cwd);
    let folder = sessions
        .join(cwd.map_or(names::NO_CWD.into(), names::project_key))
        .join(id);
    fs::create_dir_all(&folder).unwrap();
    let file = folder.join("session.v4.jsonl.zstd");
    fs::write(
        &file,
        [&log::frame(format!("{header}\n").as_bytes()), body].concat(),
    )
    .unwrap();
    file
}

/// Of the sessions, 2% have no cwd, 3% a deleted one, and 5% reach theirs through a link.
fn cwd_in(project: &Path, rng: &mut fastrand::Rng) -> Option<PathBuf> {
    match rng.u8(..100) {
        0..2 => None,
        2..5 => Some(project.with_extension("deleted")),
        5..10 => {
            let link = project.with_extension("link");
            if !link.is_symlink() {
                std::os::unix::fs::symlink(project, &link).unwrap();
            }
            Some(link)
        }
        _ => Some(project.into()),
    }
}

impl Home {
    /// Seeded. A few workspaces have most of the sessions, unless there is one for each.
    pub fn new(sessions: usize, workspaces: usize) -> Self {
        let sandbox = Sandbox::described("no-registry");
        let stems = ["api", "Web App", "项目", "data_pipeline", "café"];
        let projects: Vec<_> = (0..workspaces)
            .map(|number| sandbox.path(&format!("@{}-{number}", stems[number % stems.len()])))
            .collect();
        for project in &projects {
            fs::create_dir_all(project).unwrap();
        }
        let rng = &mut fastrand::Rng::with_seed(sessions as u64);
        let body = log::frame(log::turn(1, 0).as_bytes());
        let mut logs = Vec::new();
        for number in 0..sessions {
            let index = if workspaces == sessions {
                number
            } else {
                (rng.f64().powi(2) * workspaces as f64) as usize
            };
            let cwd = cwd_in(&projects[index], rng);
            let cwd = cwd.as_deref().and_then(Path::to_str);
            logs.push(write_log(&sandbox.sessions, rng, cwd, &body));
        }
        sandbox.run("seed --yes --quiet").exits(0);
        crate::timing::sync();
        Self {
            sandbox,
            projects,
            logs,
        }
    }

    /// Starts again from this registry, or from none, and with no history.
    pub fn reset(&self, registry: Option<&str>) {
        _ = fs::remove_file(self.sandbox.registry());
        if let Some(text) = registry {
            fs::write(self.sandbox.registry(), text).unwrap();
        }
        self.forget_history();
    }

    pub fn forget_history(&self) {
        _ = fs::remove_dir_all(self.sandbox.path("mend"));
        crate::timing::sync();
    }

    /// Takes back the last change, if it is not an undo itself.
    pub fn undo(&self) {
        let entries = self.sandbox.run("history --json").list("entries");
        if let Some(last) = entries.first()
            && last["command"] != "undo"
        {
            self.sandbox.run("undo --yes --quiet").exits(0);
        }
        crate::timing::sync();
    }
}
