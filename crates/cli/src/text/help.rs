//! Completes the help that the doc comments give: an example and the exit codes for each command,
//! and all of it in Chinese.

use clap::{Arg, Command};

use super::is_chinese;
use crate::output::Doc;

/// A command's path, an example of its arguments, and its summary and description in Chinese.
const COMMANDS: &[(&str, &str, &str, &str)] = &[
    (
        "",
        "repair",
        "离线检查并修复 DeepSeek Harness（dsh）的工作区和会话",
        "不带命令时运行 validate。所有会写入的命令都先显示计划，在 dsh 运行时拒绝执行，并且可以撤销。",
    ),
    (
        "validate",
        "validate --strict --dsh 0.1.5",
        "报告所有问题，不做任何写入",
        "读取注册表和每个会话日志的会话头，判断 dsh 能否启动。",
    ),
    (
        "repair",
        "repair --yes && dsh web",
        "一次修复，让 dsh 重新启动",
        "修复注册表和会话目录，不删除任何对话：必须离开会话根目录的内容会被隔离保存，可用 session restore 恢复。主目录完好时不做任何写入。",
    ),
    (
        "list",
        "list --session 90c1",
        "列出工作区和会话，并说明会话不在侧边栏中的原因",
        "",
    ),
    (
        "adopt",
        "adopt --create ~/code",
        "把未分组的会话放入其文件夹对应的工作区",
        "按创建时间插入，已有的顺序保持不变。列在错误工作区下的会话也会被纠正。不处理子代理会话和旁支会话。",
    ),
    (
        "relocate",
        "relocate ~/old/api ~/code/api",
        "跟随已移动或改名的项目文件夹",
        "同时修改工作区、每个会话的会话头和文件夹，以及缓存的标题。OLD 内的子文件夹一并跟随。不会改动项目自己的文件。",
    ),
    (
        "merge",
        r"merge /mnt/laptop/.dsh --map 'D:\work=/home/me/work'",
        "并入另一个主目录的工作区、会话和标题",
        "另一个主目录只会被读取，即使已损坏也可以。工作区按路径合并。两边有同一个会话时，保留包含另一方全部内容的副本；内容有分歧时，保留当前主目录的。",
    ),
    (
        "seed",
        "seed --yes",
        "把已有的历史会话按工作区分组（仅一次）",
        "与 dsh 首次启动时的做法相同，写出的文件也相同。注册表已初始化时不做改动；没有可分组的会话时不做写入。",
    ),
    (
        "recover",
        "recover --dry-run",
        "处理 dsh 未完成的工作区创建或删除",
        "按注册表中的标记回滚创建或完成删除。没有标记时不做任何修改。",
    ),
    (
        "prune",
        "prune --archived --dry-run",
        "去掉被 dsh 从工作区中过滤掉的会话 ID",
        "只去掉确凿无疑的：任何地方都没有日志、没有工作目录、工作目录是文件，或工作目录是另一个文件夹。不会改动任何日志。",
    ),
    (
        "migrate",
        "migrate --yes",
        "把注册表从结构版本 1 升级到 2",
        "ID、标题、时间和会话顺序保持不变，dsh 下次启动后也不会变。",
    ),
    (
        "workspace",
        "workspace add ~/code/api",
        "添加、移除、重命名工作区或调整其顺序",
        "用 ID、ID 的开头或路径来指定工作区。",
    ),
    (
        "workspace add",
        "workspace add ~/code/api --title API",
        "把文件夹添加为工作区并放在最前；已存在则保持不变",
        "",
    ),
    (
        "workspace remove",
        "workspace remove ~/code/api",
        "从侧边栏移除工作区；不改动任何文件夹和会话",
        "",
    ),
    (
        "workspace rename",
        "workspace rename ~/code/api 'Public API'",
        "修改工作区的标题",
        "",
    ),
    (
        "workspace move",
        "workspace move ~/code/api --before ~/code/web",
        "调整工作区在侧边栏中的位置",
        "",
    ),
    (
        "session",
        "session unarchive 90c1",
        "加入、移除、排序、归档或恢复会话",
        "用 ID 或 ID 的开头来指定会话，可以省略“session-”。",
    ),
    (
        "session attach",
        "session attach ~/code/api 90c1 f8f2",
        "把会话列在工作区的最前面；其工作目录必须是该工作区的文件夹",
        "",
    ),
    (
        "session detach",
        "session detach 90c1",
        "把会话从工作区中移除，使其成为未分组",
        "",
    ),
    (
        "session move",
        "session move 90c1 --before f8f2",
        "调整会话在所属工作区内的位置",
        "",
    ),
    (
        "session archive",
        "session archive 90c1 f8f2",
        "归档会话；其位置保持不变",
        "",
    ),
    (
        "session unarchive",
        "session unarchive 90c1",
        "取消会话的归档",
        "",
    ),
    (
        "session restore",
        "session restore --all",
        "列出被隔离的会话，或者恢复它们",
        "会话会回到应在的文件夹，以及工作区中原来的位置。指定副本有分歧的会话时会互换两个副本；--all 则不动这类副本。",
    ),
    (
        "history",
        "history",
        "显示 dsh-mend 做过的修改，以及它的文件夹里存放了什么",
        "",
    ),
    (
        "undo",
        "undo 3",
        "逐字节撤销一次修改",
        "文件在那之后变动过则拒绝执行。撤销本身也是一次修改，再撤销一次即可恢复。它可能让主目录回到损坏的状态，但绝不会截短或删除日志。",
    ),
    (
        "explain",
        "explain 'is accounted by both workspace'",
        "说明某个问题的成因和解决办法",
        "",
    ),
];

/// Chinese help for an argument by its id, or by `path:id` where commands use one id differently.
const ARGUMENTS: &[(&str, &str)] = &[
    ("home", "dsh 主目录；默认为 DSH_HOME，其次是 ~/.dsh"),
    (
        "dsh",
        "按这个 dsh 版本判断；默认为可能写出该主目录的最新版本",
    ),
    ("dry_run", "只显示计划，不做写入"),
    ("yes", "不询问，直接执行计划"),
    ("force", "跳过“dsh 正在运行”或撤销时的保护检查"),
    ("json", "输出一个 JSON 文档，出错时也是如此"),
    ("quiet", "只输出问题和错误"),
    ("verbose", "输出全部条目和完整的 ID"),
    ("lang", "en 或 zh；默认跟随系统语言"),
    ("profile", "各 profile 设置不一致时，以哪个的补丁文件为准"),
    ("sessions", "会话根目录，优先于补丁文件的设置"),
    ("storages", "存储根目录，优先于补丁文件的设置"),
    ("compression", "zstd 或 none，优先于补丁文件的设置"),
    ("user", "以 root 运行时，改用这个用户而不是主目录的所有者"),
    ("help", "显示帮助"),
    ("version", "显示版本"),
    ("strict", "有警告时也以 1 退出"),
    ("rebuild", "抢救有语法错误的注册表；原文件会保留"),
    ("repair:encoding", "注册表不是 UTF-8 时它的编码，例如 gbk"),
    ("merge:encoding", "另一个注册表不是 UTF-8 时它的编码"),
    ("list:workspace", "只列出这个工作区：ID、ID 的开头或路径"),
    ("session", "只列出这个会话，被隐藏时给出原因；可以重复"),
    ("ungrouped", "只列出未分组的会话"),
    ("list:archived", "只列出已归档的会话"),
    ("only", "只处理这些文件夹（含子文件夹）或这些会话"),
    (
        "create",
        "同时创建缺少的工作区；临时目录下的文件夹须明确指定",
    ),
    (
        "old",
        r"文件夹原来的位置；可以是其他系统的路径，例如 D:\work",
    ),
    ("new", "它现在的位置"),
    ("other_home", "一个 dsh 主目录，或者备份中的 workspace.json"),
    ("map", "另一个主目录中的文件夹在本机的位置；可以重复"),
    (
        "unresolved",
        "同时去掉工作目录不存在的会话；磁盘未连接时看起来也是这样",
    ),
    ("prune:archived", "同时去掉没有日志的归档和置顶 ID"),
    ("path", "文件夹"),
    ("workspace add:title", "标题；默认为文件夹名"),
    ("workspace rename:title", "新标题"),
    ("workspace", "ID、ID 的开头或路径"),
    ("workspaces", "ID、ID 的开头或路径"),
    ("before", "放在它的前面；默认放到末尾"),
    ("ids", "ID 或 ID 的开头"),
    (
        "session restore:ids",
        "ID 或 ID 的开头；不指定则列出被隔离的会话",
    ),
    ("all", "恢复所有能恢复的会话"),
    ("id", "history 列出的修改编号；默认为最近一次"),
    (
        "query",
        "问题的名称，或 dsh 报错中的一段文字；不指定则列出所有问题",
    ),
];

pub fn complete(root: Command) -> Command {
    complete_at(root.disable_help_subcommand(true), "")
}

fn complete_at(mut command: Command, path: &str) -> Command {
    let (_, example, summary, description) = COMMANDS
        .iter()
        .find(|row| row.0 == path)
        .expect("a test visits every command");
    let after = t!(
        "Example:\n  dsh-mend {example}\n\nExit codes:\n  0  done, or nothing to do; for validate and repair, dsh starts\n  \
         1  fatal problems remain or block the command\n  2  wrong usage, or could not run\n  \
         3  refused: dsh is running, no confirmation, or the files changed meanwhile",
        "示例：\n  dsh-mend {example}\n\n退出码：\n  0  已完成或无需操作；对 validate 和 repair 表示 dsh 可以启动\n  \
         1  仍有致命问题，或命令被其阻止\n  2  用法错误，或无法运行\n  3  已拒绝：dsh 正在运行、未经确认，或文件在此期间发生了变化"
    );
    let about = match is_chinese() {
        // clap breaks lines only at spaces, which Chinese does not have.
        true => Doc::default()
            .line(0, *summary)
            .blank()
            .line(0, *description)
            .render(Some(78))
            .trim_end()
            .to_owned()
            .into(),
        false => command
            .get_long_about()
            .or(command.get_about())
            .cloned()
            .unwrap_or_default(),
    };
    if is_chinese() {
        command = command
            .about(*summary)
            .mut_args(|argument| translate(argument, path));
    }
    // With no long help anywhere, -h and --help give the same compact page.
    let mut position = if path.is_empty() { 100 } else { 0 };
    let usage = t!("{{usage-heading}} ", "用法：");
    command
        .help_template(format!(
            "{{before-help}}{usage}{{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .before_help(about)
        .long_about(None)
        .after_help(after)
        .arg_required_else_help(false)
        .subcommand_help_heading(t!("Commands", "命令"))
        .mut_args(|argument| {
            let heading = match (argument.is_positional(), argument.is_global_set()) {
                (true, _) => t!("Arguments", "参数"),
                (_, false) => t!("Options", "选项"),
                (_, true) => t!("Common options", "通用选项"),
            };
            // Under a heading of our own, clap would sort positional arguments by name.
            position += 1;
            argument.help_heading(heading).display_order(position)
        })
        .mut_subcommands(|inner| {
            let path = format!("{path} {}", inner.get_name());
            complete_at(inner, path.trim_start())
        })
}

fn translate(argument: Arg, path: &str) -> Arg {
    let id = argument.get_id().as_str();
    let row = |key: &str| ARGUMENTS.iter().find(|row| row.0 == key);
    let (_, help) = row(&format!("{path}:{id}"))
        .or(row(id))
        .expect("a test visits every argument");
    argument.help(*help)
}
