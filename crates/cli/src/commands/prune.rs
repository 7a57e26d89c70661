use mend_engine::commands::prune::Prune;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Drop the session ids that dsh filters from its workspaces",
        "去掉被 dsh 从工作区中过滤掉的会话 ID"
    ),
    long_about = t!(
        "Only what is proved is dropped: an id with no log anywhere, no cwd, a cwd that is a file, or a cwd that is another folder. No log is touched.",
        "只去掉确凿无疑的：任何地方都没有日志、没有工作目录、工作目录是文件，或工作目录是另一个文件夹。不会改动任何日志。"
    ),
    after_help = help::example("prune --archived --dry-run")
)]
pub struct Args {
    #[arg(
        long,
        help = t!(
            "Also drop members whose cwd does not exist; an unplugged drive looks the same",
            "同时去掉工作目录不存在的会话；磁盘未连接时看起来也是这样"
        )
    )]
    unresolved: bool,
    #[arg(
        long,
        help = t!(
            "Also drop archived and pinned ids that have no log",
            "同时去掉没有日志的归档和置顶 ID"
        )
    )]
    archived: bool,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let prune = Prune {
            unresolved: self.unresolved,
            archived: self.archived,
        };
        write::run(app, &prune, Purpose::Edit)
    }
}
