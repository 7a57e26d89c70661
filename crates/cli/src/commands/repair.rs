use mend_engine::commands::repair::Repair;
use mend_home::registry::Encoding;

use crate::app::App;
use crate::failure::Failure;
use crate::flags;
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!("Make dsh start again, in one run", "一次修复，让 dsh 重新启动"),
    long_about = t!(
        "Mends the registry and the session tree, and deletes no conversation: what must leave the session root is set aside, and `session restore` brings it back. On a sound home it writes nothing.",
        "修复注册表和会话目录，不删除任何对话：必须离开会话根目录的内容会被隔离保存，可用 session restore 恢复。主目录完好时不做任何写入。"
    ),
    after_help = help::example("repair --yes && dsh web")
)]
pub struct Args {
    #[arg(
        long,
        help = t!(
            "Salvage a registry that has a syntax error; its original is kept",
            "抢救有语法错误的注册表；原文件会保留"
        )
    )]
    rebuild: bool,
    #[arg(
        long, value_name = "NAME", value_parser = flags::encoding,
        help = t!(
            "The encoding of a registry that is not UTF-8, such as gbk",
            "注册表不是 UTF-8 时它的编码，例如 gbk"
        )
    )]
    encoding: Option<&'static Encoding>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let repair = Repair {
            rebuild: self.rebuild,
            encoding: self.encoding,
        };
        write::run_with_encoding(app, &repair, Purpose::Repair, self.encoding)
    }
}
