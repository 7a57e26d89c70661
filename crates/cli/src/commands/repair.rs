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
    about = t!("Make dsh start and its conversations open, in one run", "一次修复，让 dsh 能启动、对话能打开"),
    long_about = t!(
        "Mends the registry, the session tree and the conversations that will not open, and deletes none: the original of a mended log is kept, and `session restore` brings back what was set aside. On a sound home it writes nothing.",
        "修复工作区索引、会话目录和无法打开的对话，不删除任何对话：被修复日志的原件会保留，被隔离的内容可用 session restore 恢复。数据目录完好时不做任何写入。"
    ),
    after_help = help::example("repair --quick --yes && dsh web")
)]
pub struct Args {
    #[arg(
        long,
        help = t!(
            "Salvage a registry that has a syntax error; its original is kept",
            "抢救有语法错误的工作区索引；原文件会保留"
        )
    )]
    rebuild: bool,
    #[arg(
        long, conflicts_with = "quick",
        help = t!(
            "Also mend a conversation where that loses or reorders turns; the plan names them",
            "即使会丢失或重排轮次也修复对话；计划中会列出这些轮次"
        )
    )]
    salvage: bool,
    #[arg(long, help = help::quick())]
    quick: bool,
    #[arg(
        long, value_name = "NAME", value_parser = flags::encoding,
        help = t!(
            "The encoding of a registry that is not UTF-8, such as gbk",
            "工作区索引不是 UTF-8 时它的编码，例如 gbk"
        )
    )]
    encoding: Option<&'static Encoding>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let repair = Repair {
            rebuild: self.rebuild,
            salvage: self.salvage,
            quick: self.quick,
            encoding: self.encoding,
        };
        write::run_with_encoding(app, &repair, Purpose::Repair, self.encoding)
    }
}
