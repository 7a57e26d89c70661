use clap::builder::NonEmptyStringValueParser;
use mend_engine::commands::NamedMapping;
use mend_engine::commands::relocate::Relocate;

use crate::app::App;
use crate::failure::Failure;
use crate::flags::absolute;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Follow a project folder that was moved or renamed",
        "跟随已移动或改名的项目文件夹"
    ),
    long_about = t!(
        "Changes the workspace, the header and folder of each session, and the cached titles together. Folders inside OLD follow too, except one that still exists and is not at its new place. The project's own files are never touched.",
        "同时修改工作区、每个会话的会话头和文件夹，以及缓存的标题。OLD 内的子文件夹一并跟随，但仍在原处且新位置不存在的除外。不会改动项目自己的文件。"
    ),
    after_help = help::example("relocate ~/old/api ~/code/api")
)]
pub struct Args {
    #[arg(
        value_parser = NonEmptyStringValueParser::new(),
        help = t!(
            r"Where the folder was; may be a path of another system, such as D:\work",
            r"文件夹原来的位置；可以是其他系统的路径，例如 D:\work"
        )
    )]
    old: String,
    #[arg(
        value_parser = NonEmptyStringValueParser::new(),
        help = t!("Where it is now", "它现在的位置")
    )]
    new: String,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let mapping = NamedMapping {
            old: absolute(&self.old),
            new: absolute(&self.new),
        };
        let relocate = Relocate {
            mapping,
            old_as_typed: self.old.clone(),
        };
        write::run(app, &relocate, Purpose::Regroup)
    }
}
