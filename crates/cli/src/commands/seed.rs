use mend_engine::commands::seed::Seed;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Group existing history into workspaces, once",
        "把已有的历史会话按工作区分组（仅一次）"
    ),
    long_about = t!(
        "Does what dsh does at its first start, and writes the same file. It leaves a registry that is initialised alone, and writes nothing while no session can be grouped.",
        "与 dsh 首次启动时的做法相同，写出的文件也相同。工作区索引已初始化时不做改动；没有可分组的会话时不做写入。"
    ),
    after_help = help::example("seed --yes")
)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, &Seed, Purpose::Regroup)
    }
}
