use std::path::PathBuf;

use mend_engine::commands::restore::RestoreRegistry;
use mend_home::store::WhichCopy;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Bring back titles, order, archive and pins from a copy",
        "从副本找回标题、顺序、归档和置顶"
    ),
    long_about = t!(
        "Looks among the backups, the history and the files beside workspace.json. It takes the newest copy from before dsh last seeded anew, or else the newest that differs. Workspaces and sessions that came later are kept.",
        "在备份、修改历史以及 workspace.json 旁边的文件中查找，采用 dsh 上次重新分组之前的最新副本；没有则采用与现状不同的最新副本。之后新增的工作区和会话都会保留。"
    ),
    after_help = help::example("restore b3")
)]
pub struct Args {
    #[arg(
        value_name = "ID|FILE",
        help = t!(
            "A backup that history lists, such as b3; before-7 or after-7 for change 7; or a file",
            "history 列出的备份（如 b3）、第 7 次修改前后的状态（before-7、after-7），或一个文件"
        )
    )]
    copy: Option<PathBuf>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let which = self.copy.clone().map_or(WhichCopy::Best, WhichCopy::Named);
        write::run(app, &RestoreRegistry { which }, Purpose::Edit)
    }
}
