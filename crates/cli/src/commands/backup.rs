use std::time::{Duration, Instant};

use mend_engine::commands::backup::{Backup, MOST_BACKUPS};

use crate::app::App;
use crate::failure::{Failure, Kind};
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write::{self, Ready};

/// Two launchers may start at once, and neither is to fail for it.
const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(
    about = t!(
        "Keep a copy of the workspaces, titles, archive and pins",
        "备份工作区、标题、归档和置顶"
    ),
    long_about = t!(
        "Copies a sound workspace.json to mend/backups/, unless it is unchanged. It asks nothing and works while dsh runs, so it fits in a launcher. At most {MOST_BACKUPS} copies stay, thinned by age. Conversations are not copied.",
        "把完好的 workspace.json 复制到 mend/backups/，没有变化则跳过。它不会提问，dsh 运行时也能使用，可以写进启动脚本。最多保留 {MOST_BACKUPS} 份，越旧保留得越少。不会复制对话内容。"
    ),
    after_help = help::example("backup --quiet")
)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let mut snapshot = app.read_home(None)?;
        let layout = snapshot.layout.clone();
        let start = Instant::now();
        loop {
            // To settle an interrupted change takes consent. The registry is whole on either side of one.
            let ready = Ready {
                snapshot,
                settled: None,
            };
            let outcome = write::run_on(app, ready, &Backup, Purpose::Backup)?;
            let kind = outcome.failure.as_ref().map(Failure::kind);
            if !matches!(kind, Some(Kind::Busy)) || start.elapsed() > PATIENCE {
                return Ok(outcome);
            }
            std::thread::sleep(PAUSE);
            snapshot = app.read(layout.clone(), None);
        }
    }
}
