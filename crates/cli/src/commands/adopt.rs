use mend_engine::commands::adopt::Adopt;

use crate::app::App;
use crate::failure::Failure;
use crate::flags::workspace_name;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Put ungrouped sessions into the workspaces of their folders",
        "把未分组的会话放入其文件夹对应的工作区"
    ),
    long_about = t!(
        "Each is placed by its creation time, and the existing order stays. It also takes sessions that are listed under the wrong workspace. Subagent and side sessions are left out.",
        "按创建时间插入，已有的顺序保持不变。列在错误工作区下的会话也会被纠正。不处理子代理会话和旁支会话。"
    ),
    after_help = help::example("adopt --create ~/code")
)]
pub struct Args {
    #[arg(
        value_name = "FOLDER_OR_SESSION",
        help = t!(
            "Keep to these folders, with all below them, or these sessions; a title names a session, or a workspace's folder",
            "只处理这些文件夹（含子文件夹）或这些会话；标题可以指会话，也可以指工作区的文件夹"
        )
    )]
    only: Vec<String>,
    #[arg(
        long,
        help = t!(
            "Also make the missing workspaces; in the temporary folder, only those named",
            "同时创建缺少的工作区；临时目录下的文件夹须明确指定"
        )
    )]
    create: bool,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let adopt = Adopt {
            create: self.create,
            only: self.only.iter().map(workspace_name).collect(),
        };
        write::run(app, &adopt, Purpose::Edit)
    }
}
