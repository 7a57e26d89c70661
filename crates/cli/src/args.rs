//! The command line as a whole.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

use crate::commands::{Command, validate};
use crate::flags::Flags;
use crate::text::help;

#[derive(Parser)]
#[command(
    name = "dsh-mend",
    version,
    propagate_version = true,
    max_term_width = 100
)]
#[command(disable_help_flag = true, disable_version_flag = true)]
#[command(
    about = t!(
        "Check and repair the workspaces and sessions of DeepSeek Harness (dsh), offline",
        "离线检查并修复 DeepSeek Harness（dsh）的工作区和会话"
    ),
    long_about = t!(
        "Without a command it runs validate. Every command that writes shows its plan first, refuses while dsh is running, and can be undone.",
        "不带命令时运行 validate。所有会写入的命令都先显示计划，在 dsh 运行时拒绝执行，并且可以撤销。"
    ),
    after_help = help::example("repair")
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    validate: validate::Args,
    #[command(flatten)]
    flags: Flags,
}

pub struct CommandLine {
    pub flags: Flags,
    pub command: Command,
    /// Such as `session archive`.
    pub name: String,
}

/// The whole command line, with its help in the chosen language.
pub fn command() -> clap::Command {
    help::complete(Cli::command())
}

pub fn parse(words: &[OsString], tool: Option<&str>) -> Result<CommandLine, clap::Error> {
    let mut definition = command();
    if let Some(tool) = tool {
        let usage = format!("dsh-mend-{tool} [OPTIONS]");
        definition = definition.mut_subcommand(tool, |command| command.override_usage(usage));
    }
    let matches = definition.try_get_matches_from(words)?;
    let cli = Cli::from_arg_matches(&matches)?;
    let command = match cli.command {
        None => Command::Validate(cli.validate),
        Some(Command::Validate(own)) => Command::Validate(validate::Args {
            strict: own.strict || cli.validate.strict,
            quick: own.quick || cli.validate.quick,
        }),
        Some(_) if cli.validate.strict => {
            let message = "--strict is a flag of validate";
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        Some(_) if cli.validate.quick => {
            let message = "--quick goes after validate or repair";
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        Some(command) => command,
    };
    Ok(CommandLine {
        flags: cli.flags,
        command,
        name: command_name(&matches),
    })
}

fn command_name(mut matches: &ArgMatches) -> String {
    let mut names = Vec::new();
    while let Some((name, inner)) = matches.subcommand() {
        names.push(name);
        matches = inner;
    }
    if names.is_empty() {
        "validate".into()
    } else {
        names.join(" ")
    }
}

/// What follows a flag, for those that shape how a parse error is told.
pub fn early_value(words: &[OsString], flag: &str) -> Option<String> {
    let mut words = words.iter().map(|word| word.to_string_lossy());
    while let Some(word) = words.next()
        && word != "--"
    {
        if word == flag {
            return Some(words.next().unwrap_or_default().into_owned());
        }
        if let Some((name, value)) = word.split_once('=')
            && name == flag
        {
            return Some(value.into());
        }
    }
    None
}
