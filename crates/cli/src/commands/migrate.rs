use mend_engine::commands::migrate::Migrate;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Bring the registry from schema version 1 to 2",
        "把工作区索引从结构版本 1 升级到 2"
    ),
    long_about = t!(
        "Ids, titles, timestamps and the order of sessions stay as they are, also after dsh's next start.",
        "ID、标题、时间和会话顺序保持不变，dsh 下次启动后也不会变。"
    ),
    after_help = help::example("migrate --yes")
)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, &Migrate, Purpose::Regroup)
    }
}
