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

impl Home {
    /// Seeded. Of the sessions, 2% have no cwd, 3% a deleted one and 5% reach theirs through a link,
    /// and a few workspaces have most of them, unless there is one for each.
    pub fn new(sessions: usize, workspaces: usize) -> Self {
        let sandbox = Sandbox::described("no-registry");
        let stems = ["api", "Web App", "项目", "data_pipeline", "café"];
        let projects: Vec<_> = (0..workspaces)
            .map(|number| sandbox.path(&format!("@{}-{number}", stems[number % stems.len()])))
            .collect();
        projects
            .iter()
            .for_each(|project| fs::create_dir_all(project).unwrap());
        let (mut rng, body) = (
            fastrand::Rng::with_seed(sessions as u64),
            log::frame(log::turn(1, 0).as_bytes()),
        );
        let write = |number: usize| {
            let project = &projects[if workspaces == sessions {
                number
            } else {
                (rng.f64().powi(2) * workspaces as f64) as usize
            }];
            let cwd = match rng.u8(..100) {
                0..2 => None,
                2..5 => Some(project.with_extension("deleted")),
                5..10 => Some(project.with_extension("link"))
                    .inspect(|link| _ = std::os::unix::fs::symlink(project, link)),
                _ => Some(project.clone()),
            };
            write_log(
                &sandbox.sessions,
                &mut rng,
                cwd.as_deref().and_then(Path::to_str),
                &body,
            )
        };
        let logs = (0..sessions).map(write).collect();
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
        _ = fs::remove_dir_all(self.sandbox.path("mend"));
        _ = fs::remove_file(self.sandbox.registry());
        registry
            .into_iter()
            .for_each(|text| fs::write(self.sandbox.registry(), text).unwrap());
        crate::timing::sync();
    }

    /// Takes back the last change, if it is not an undo itself.
    pub fn undo(&self) {
        if self.sandbox.run("history --json").json()["entries"][0]["command"]
            .as_str()
            .is_some_and(|command| command != "undo")
        {
            self.sandbox.run("undo --yes --quiet").exits(0);
        }
        crate::timing::sync();
    }
}
