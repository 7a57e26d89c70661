use mend_engine::commands::undo::Undo;
use mend_home::store::{self, WhichChange};

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, Purpose};

use crate::text::help;
use crate::write::{self, Ready};

#[derive(clap::Args)]
#[command(
    about = t!("Take a change back, byte for byte", "逐字节撤销一次修改"),
    long_about = t!(
        "Refuses where the files have changed since. An undo is itself a change, so a second undo takes the first one back. It may bring a broken home back, and never shortens or deletes a log.",
        "文件在那之后变动过则拒绝执行。撤销本身也是一次修改，再撤销一次即可恢复。它可能让数据目录回到损坏的状态，但绝不会截短或删除日志。"
    ),
    after_help = help::example("undo 3")
)]
pub struct Args {
    #[arg(
        help = t!(
            "The change, as `history` lists it; else the latest",
            "history 列出的修改编号；默认为最近一次"
        )
    )]
    id: Option<u64>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let Some(ready) = write::read_settled(app, None)? else {
            return Ok(write::would_settle());
        };
        let planner = Undo {
            which: self.which(&ready),
            force: app.flags.force,
        };
        write::run_on(app, ready, &planner, Purpose::Undo)
    }

    fn which(&self, ready: &Ready) -> Option<WhichChange> {
        // The change that the user means is gone, and the one before it is not what they asked for.
        if let Some(settled) = &ready.settled
            && !settled.is_finished
            && self.id.is_none_or(|id| id == settled.id)
        {
            return None;
        }
        match self.id {
            Some(id) => Some(WhichChange::Numbered(id)),
            None if store::history(&ready.snapshot.layout).is_empty() => None,
            None => Some(WhichChange::Latest),
        }
    }
}
