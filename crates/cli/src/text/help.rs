//! What every page of help has in common: its layout, its headings and the exit codes.
//!
//! A command gives its summary as `about`, its description as `long_about` and an [`example`].

use clap::Command;

use super::is_chinese;
use crate::redact::Text;
use crate::terminal::Doc;

/// The end of a command's page.
pub fn example(example: &'static str) -> Text {
    t!(
        "Example:\n  dsh-mend {example}\n\nExit codes:\n  0  done, or nothing to do; for validate and repair, no fatal problem was found\n  \
         1  fatal problems remain or block the command\n  2  wrong usage, or could not run\n  \
         3  refused: dsh is running, no confirmation, or the files changed meanwhile",
        "示例：\n  dsh-mend {example}\n\n退出码：\n  0  已完成或无需操作；对 validate 和 repair 表示没有发现致命问题\n  \
         1  仍有致命问题，或命令被其阻止\n  2  用法错误，或无法运行\n  3  已拒绝：dsh 正在运行、未经确认，或文件在此期间发生了变化"
    )
}

pub fn complete(root: Command) -> Command {
    // The common options are the root's, and come after a command's own.
    const COMMON_OPTIONS: usize = 100;
    lay_out(root.disable_help_subcommand(true), COMMON_OPTIONS)
}

fn lay_out(command: Command, mut position: usize) -> Command {
    let introduction = introduction(&command);
    let usage = t!("{{usage-heading}} ", "用法：");
    let template = format!("{{before-help}}{usage}{{usage}}\n\n{{all-args}}{{after-help}}");
    command
        .help_template(template)
        .before_help(introduction)
        // With no long help anywhere, -h and --help give the same compact page.
        .long_about(None)
        .arg_required_else_help(false)
        .subcommand_help_heading(t!("Commands", "命令"))
        .mut_args(|argument| {
            let heading = if argument.is_positional() {
                t!("Arguments", "参数")
            } else if argument.is_global_set() {
                t!("Common options", "通用选项")
            } else {
                t!("Options", "选项")
            };
            // Under a heading of our own, clap would sort positional arguments by name.
            position += 1;
            argument.help_heading(heading).display_order(position)
        })
        .mut_subcommands(|inner| lay_out(inner, 0))
}

fn introduction(command: &Command) -> String {
    let mut doc = Doc::default();
    let paragraphs = [command.get_about(), command.get_long_about()];
    for paragraph in paragraphs.into_iter().flatten() {
        doc.line(0, Text::public(paragraph.to_string())).blank();
    }
    // clap breaks lines only at spaces, which Chinese does not have.
    let width = is_chinese().then_some(78);
    doc.render(width).trim_end().into()
}

pub fn quick() -> Text {
    t!(
        "Read only the header of each log, and check no conversation",
        "只读取每个日志的会话头，不检查对话内容"
    )
}
