use std::path::{Path, PathBuf};

use mend_engine::commands::NamedMapping;
use mend_engine::commands::merge::Merge;
use mend_home::OtherHome;
use mend_home::layout::locate;
use mend_home::registry::Encoding;

use crate::app::App;
use crate::failure::Failure;
use crate::flags;
use crate::output::{Outcome, Purpose};
use crate::redact::Text;
use crate::text::failures::usage;
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Bring in another home's workspaces, sessions and titles",
        "并入另一个数据目录的工作区、会话和标题"
    ),
    long_about = t!(
        "The other home is only read, and may be damaged. Workspaces join by path. Where both homes have one session, the copy that holds all of the other stays; where they diverge, this home's does. A later merge brings what has changed there, and keeps what has changed here.",
        "另一个数据目录只会被读取，即使已损坏也可以。工作区按路径合并。两边有同一个会话时，保留包含另一方全部内容的副本；内容有分歧时，保留当前数据目录的。之后再合并时，对方的改动会并入，这边的改动保持不变。"
    ),
    after_help = help::example(r"merge /mnt/laptop/.dsh --map 'D:\work=/home/me/work'")
)]
pub struct Args {
    #[arg(
        value_parser = flags::folder,
        help = t!(
            "A dsh home, or a workspace.json from a backup",
            "一个 dsh 数据目录，或者备份中的 workspace.json"
        )
    )]
    other_home: PathBuf,
    #[arg(
        long, value_name = "OLD=NEW", value_parser = pair,
        help = t!(
            "Where a folder of the other home is on this machine; may be repeated",
            "另一个数据目录中的文件夹在本机的位置；可以重复"
        )
    )]
    map: Vec<(String, String)>,
    #[arg(
        long, value_name = "NAME", value_parser = flags::encoding,
        help = t!(
            "The encoding of the other registry, if it is not UTF-8",
            "另一个工作区索引不是 UTF-8 时它的编码"
        )
    )]
    encoding: Option<&'static Encoding>,
    #[arg(
        long,
        help = t!(
            "Merge as if for the first time, and so bring back what was removed here",
            "当作第一次合并，把这边删除过的内容也带回来"
        )
    )]
    fresh: bool,
    #[arg(
        long, value_name = "DIR", value_parser = flags::folder,
        help = t!(
            "The other home's session root, in place of what its patch files say",
            "另一个数据目录的会话根目录，优先于它的补丁文件"
        )
    )]
    other_sessions: Option<PathBuf>,
    #[arg(
        long, value_name = "DIR", value_parser = flags::folder,
        help = t!(
            "The other home's storage root, in place of what its patch files say",
            "另一个数据目录的存储根目录，优先于它的补丁文件"
        )
    )]
    other_storages: Option<PathBuf>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let absolute = |named: &Option<PathBuf>| {
            named
                .as_deref()
                .map(|path| locate::absolute(Some(path)))
                .transpose()
        };
        let other = OtherHome {
            path: locate::absolute(Some(&self.other_home))?,
            profile: app.flags.profile.clone(),
            encoding: self.encoding,
            sessions: absolute(&self.other_sessions)?,
            storages: absolute(&self.other_storages)?,
        };
        let mut mappings = Vec::new();
        for (old, new) in &self.map {
            mappings.push(NamedMapping {
                old: flags::absolute(old),
                new: flags::absolute(new),
            });
        }
        let merge = Merge {
            other,
            mappings,
            fresh: self.fresh,
            is_release_named: app.flags.dsh.is_some(),
        };
        write::run(app, &merge, Purpose::Regroup)
    }
}

/// Either path may hold an `=` of its own, so the split is where the rest names a folder.
fn pair(text: &str) -> Result<(String, String), Text> {
    let mut splits = Vec::new();
    for (position, _) in text.match_indices('=') {
        let (old, new) = (&text[..position], &text[position + 1..]);
        if !old.is_empty() && !new.is_empty() {
            splits.push((old, new));
        }
    }
    let naming_a_folder = splits.iter().find(|(_, new)| Path::new(new).is_dir());
    match naming_a_folder.or(splits.first()) {
        Some(&(old, new)) => Ok((old.into(), new.into())),
        None => Err(usage::expected("OLD=NEW")),
    }
}
