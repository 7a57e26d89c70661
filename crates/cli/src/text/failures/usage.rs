//! Mistakes on the command line. clap words them in English only, so they are worded here from its parts.

use std::error::Error;

use clap::error::{ContextKind, ErrorKind};

use super::words::{Words, hinted};
use crate::redact::Text;

pub fn expected(examples: &'static str) -> Text {
    t!(
        "expected something like {examples}",
        "应为类似 {examples} 的值"
    )
}

pub fn expected_folder() -> Text {
    t!("expected a path, and it is empty", "应为路径，但它是空的")
}

pub fn words(error: &clap::Error) -> Words {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let typed = |kind| Text::private(context(kind));
    // The names of our own commands and arguments.
    let part = |kind| Text::public(context(kind));
    let (argument, value) = (
        part(ContextKind::InvalidArg),
        typed(ContextKind::InvalidValue),
    );
    let message = match error.kind() {
        ErrorKind::UnknownArgument => {
            let argument = typed(ContextKind::InvalidArg);
            t!(
                "Unexpected argument '{argument}'.",
                "无法识别的参数“{argument}”。"
            )
        }
        ErrorKind::InvalidSubcommand => {
            let name = typed(ContextKind::InvalidSubcommand);
            t!("There is no command '{name}'.", "没有名为“{name}”的命令。")
        }
        ErrorKind::MissingSubcommand => {
            let names = part(ContextKind::ValidSubcommand);
            t!("A command is needed: {names}.", "缺少子命令：{names}。")
        }
        ErrorKind::MissingRequiredArgument => {
            let argument = argument.map(|names| names.replace("...", ""));
            t!("Missing: {argument}.", "缺少参数：{argument}。")
        }
        ErrorKind::InvalidValue if value.is_empty() => {
            t!("{argument} needs a value.", "{argument} 需要一个值。")
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            let is_number = error
                .source()
                .is_some_and(|cause| cause.is::<std::num::ParseIntError>());
            let cause = if is_number {
                Some(expected("1, 2"))
            } else {
                error
                    .source()
                    .and_then(|cause| cause.downcast_ref::<Text>())
                    .cloned()
            };
            let cause = cause
                .map(|cause| t!(": {cause}", "：{cause}"))
                .unwrap_or_default();
            t!(
                "Invalid value '{value}' for {argument}{cause}.",
                "{argument} 的值“{value}”无效{cause}。"
            )
        }
        ErrorKind::ArgumentConflict => match part(ContextKind::PriorArg) {
            _ if argument.is_empty() => {
                t!(
                    "--strict goes only with validate, and --quick only after validate or repair.",
                    "--strict 只能用于 validate，--quick 只能写在 validate 或 repair 之后。"
                )
            }
            prior if prior == argument => {
                t!("{argument} was given twice.", "{argument} 重复出现。")
            }
            prior => t!(
                "{argument} cannot be used with {prior}.",
                "{argument} 不能与 {prior} 同时使用。"
            ),
        },
        ErrorKind::InvalidUtf8 => t!(
            "An argument is not valid Unicode.",
            "有参数不是有效的 Unicode。"
        ),
        _ => t!(
            "This command line cannot be understood.",
            "无法理解这条命令。"
        ),
    };
    let mut similar = part(ContextKind::SuggestedArg) + &part(ContextKind::SuggestedSubcommand);
    let would_delete = matches!(
        &*context(ContextKind::InvalidSubcommand),
        "delete" | "remove" | "rm"
    );
    if would_delete && context(ContextKind::Usage).contains(" session ") {
        similar = "set-aside".into();
    }
    let guess = if similar.is_empty() {
        Text::default()
    } else {
        t!("Did you mean {similar}? ", "你是想输入 {similar} 吗？")
    };
    hinted(
        message,
        guess + t!("Add --help to see the usage.", "加上 --help 可以查看用法。"),
    )
}
