use mend_engine::commands::recover::Recover;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Settle a workspace create or delete that dsh did not finish",
        "处理 dsh 未完成的工作区创建或删除"
    ),
    long_about = t!(
        "Rolls back the create, or finishes the delete, that the registry's marker names. Without a marker it changes nothing.",
        "按工作区索引中的标记回滚创建或完成删除。没有标记时不做任何修改。"
    ),
    after_help = help::example("recover --dry-run")
)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, &Recover, Purpose::Edit)
    }
}
