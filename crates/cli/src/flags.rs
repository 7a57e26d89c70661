//! The flags that every command shares, and the values that arguments take.

use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgAction, Args};
use mend_engine::commands::WorkspaceName;
use mend_home::layout::locate;
use mend_home::log::Compression;
use mend_home::paths;
use mend_home::registry::Encoding;
use mend_home::release::Release;

use crate::output::View;
use crate::redact::Text;
use crate::terminal::Shell;
use crate::text;
use crate::text::failures::usage;

#[derive(Args)]
pub struct Flags {
    #[arg(
        long, global = true, value_name = "DIR", value_parser = folder,
        help = t!(
            "The dsh home; else DSH_HOME, else ~/.dsh",
            "dsh 数据目录；默认为 DSH_HOME，其次是 ~/.dsh"
        )
    )]
    pub home: Option<PathBuf>,
    #[arg(
        long, global = true, value_name = "VERSION", value_parser = release,
        help = t!(
            "Judge as this dsh release; else as the newest that could have written the home",
            "按这个 dsh 版本判断；默认为可能写出该数据目录的最新版本"
        )
    )]
    pub dsh: Option<(String, &'static Release)>,
    #[arg(
        long, short = 'n', global = true,
        help = t!("Show the plan and write nothing", "只显示计划，不做写入")
    )]
    pub dry_run: bool,
    #[arg(
        long, short, global = true,
        help = t!("Apply the plan without asking", "不询问，直接执行计划")
    )]
    pub yes: bool,
    #[arg(
        long, global = true,
        help = t!(
            "Go past the running-dsh guard or the undo guard",
            "跳过“dsh 正在运行”或撤销时的保护检查"
        )
    )]
    pub force: bool,
    #[arg(
        long, global = true, value_name = "PID",
        help = t!(
            "Do not take this process for dsh; may be repeated",
            "不把这个进程当作 dsh；可以多次指定"
        )
    )]
    pub ignore_pid: Vec<u32>,
    #[arg(
        long, global = true,
        help = t!(
            "Print one JSON document, for errors too",
            "输出一个 JSON 文档，出错时也是如此"
        )
    )]
    pub json: bool,
    #[arg(
        long, global = true,
        help = t!(
            "Show stand-ins for paths, titles, user names and ids, for sharing the output",
            "用代号替换路径、标题、用户名和 ID，以便把输出发给别人"
        )
    )]
    redact: bool,
    #[arg(
        long, short, global = true, overrides_with = "verbose",
        help = t!("Print only problems and errors", "只输出问题和错误")
    )]
    pub quiet: bool,
    #[arg(
        long, short, global = true,
        help = t!("Print every item, with whole ids", "输出全部条目和完整的 ID")
    )]
    pub verbose: bool,
    #[arg(
        long, global = true, value_name = "LANG", value_parser = language,
        help = t!("en or zh; else by the locale", "en 或 zh；默认跟随系统语言")
    )]
    pub lang: Option<String>,
    #[arg(
        long, global = true, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(),
        help = t!(
            "The profile whose patch file counts, where profiles disagree",
            "各 profile 设置不一致时，以哪个的补丁文件为准"
        )
    )]
    pub profile: Option<String>,
    #[arg(
        long, global = true, value_name = "DIR", value_parser = folder,
        help = t!(
            "The session root, in place of what the patch files say",
            "会话根目录，优先于补丁文件的设置"
        )
    )]
    pub sessions: Option<PathBuf>,
    #[arg(
        long, global = true, value_name = "DIR", value_parser = folder,
        help = t!(
            "The storage root, in place of what the patch files say",
            "存储根目录，优先于补丁文件的设置"
        )
    )]
    pub storages: Option<PathBuf>,
    #[arg(
        long, global = true, value_name = "KIND", value_parser = compression,
        help = t!(
            "zstd or none, in place of what the patch files say",
            "zstd 或 none，优先于补丁文件的设置"
        )
    )]
    pub compression: Option<Compression>,
    #[arg(
        long, global = true, value_name = "NAME",
        help = t!(
            "As root, act as this user instead of the home's owner",
            "以 root 运行时，改用这个用户而不是数据目录的所有者"
        )
    )]
    pub user: Option<String>,
    #[arg(
        long, short, global = true, action = ArgAction::Help,
        help = t!("Print help", "显示帮助")
    )]
    help: Option<bool>,
    #[arg(
        long, short = 'V', global = true, action = ArgAction::Version,
        help = t!("Print the version", "显示版本")
    )]
    version: Option<bool>,
}

impl Flags {
    pub fn view(&self) -> View {
        View {
            is_json: self.json,
            is_quiet: self.quiet,
            is_verbose: self.verbose,
            is_release_inferred: self.dsh.is_none(),
            shell: Shell {
                repeated: self.choosing_the_home(),
            },
        }
    }

    fn choosing_the_home(&self) -> Vec<(&'static str, Text)> {
        let given = [
            ("--home", self.home.as_ref().map(Text::from)),
            ("--profile", self.profile.as_ref().map(Text::from)),
            ("--sessions", self.sessions.as_ref().map(Text::from)),
            ("--storages", self.storages.as_ref().map(Text::from)),
            (
                "--compression",
                self.compression.map(|kind| kind.name().into()),
            ),
            (
                "--dsh",
                self.dsh.as_ref().map(|(version, _)| Text::public(version)),
            ),
            ("--user", self.user.as_ref().map(Text::from)),
        ];
        let mut flags = Vec::new();
        for (flag, value) in given {
            if let Some(value) = value {
                flags.push((flag, value));
            }
        }
        flags
    }
}

/// An unset shell variable must not quietly mean the default home or the current folder.
pub fn folder(text: &str) -> Result<PathBuf, Text> {
    if text.trim().is_empty() {
        return Err(usage::expected_folder());
    }
    Ok(text.into())
}

fn release(version: &str) -> Result<(String, &'static Release), Text> {
    match Release::of_version(version) {
        Some(release) => Ok((version.into(), release)),
        None => Err(usage::expected("0.1.5, 0.2.1-rc.2")),
    }
}

fn language(name: &str) -> Result<String, Text> {
    if !text::is_language(name) {
        return Err(usage::expected("en, zh"));
    }
    Ok(name.into())
}

fn compression(name: &str) -> Result<Compression, Text> {
    Compression::named(name).ok_or_else(|| usage::expected("zstd, none"))
}

pub fn encoding(label: &str) -> Result<&'static Encoding, Text> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| usage::expected("gbk, big5, shift_jis, windows-1252"))
}

/// A path from the command line as an absolute one. One from another system stays as it is.
pub fn absolute(text: &str) -> String {
    if paths::is_foreign(text) || text.trim().is_empty() {
        return text.into();
    }
    match locate::absolute(Some(Path::new(text))) {
        Ok(path) => mend_home::json::as_decoded(&path.to_string_lossy()).into(),
        Err(_) => text.into(),
    }
}

pub fn workspace_name(text: impl AsRef<str>) -> WorkspaceName {
    let text = text.as_ref();
    WorkspaceName {
        text: text.into(),
        path: absolute(text),
    }
}
