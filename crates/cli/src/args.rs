//! The flags that every command shares, and the parsing of a command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::error::ErrorKind;
use clap::{ArgAction, Args, CommandFactory, FromArgMatches, Parser};
use mend_home::log::Compression;
use mend_home::registry::Encoding;
use mend_home::release::Release;

use crate::commands::{Command, validate};
use crate::text;

/// Check and repair the workspaces and sessions of DeepSeek Harness (dsh), offline
///
/// Without a command it runs validate. Every command that writes shows its plan first, refuses
/// while dsh is running, and can be undone.
#[derive(Parser)]
#[command(
    name = "dsh-mend",
    version,
    propagate_version = true,
    max_term_width = 100
)]
#[command(disable_help_flag = true, disable_version_flag = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    validate: validate::Args,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
pub struct Flags {
    /// The dsh home; else DSH_HOME, else ~/.dsh
    #[arg(long, global = true, value_name = "DIR", value_parser = folder)]
    pub home: Option<PathBuf>,
    /// Judge as this dsh release; else as the newest that could have written the home
    #[arg(long, global = true, value_name = "VERSION", value_parser = release)]
    pub dsh: Option<(String, &'static Release)>,
    /// Show the plan and write nothing
    #[arg(long, short = 'n', global = true)]
    pub dry_run: bool,
    /// Apply the plan without asking
    #[arg(long, short, global = true)]
    pub yes: bool,
    /// Go past the running-dsh guard or the undo guard
    #[arg(long, global = true)]
    pub force: bool,
    /// Print one JSON document, for errors too
    #[arg(long, global = true)]
    pub json: bool,
    /// Print only problems and errors
    #[arg(long, short, global = true, overrides_with = "verbose")]
    pub quiet: bool,
    /// Print every item, with whole ids
    #[arg(long, short, global = true)]
    pub verbose: bool,
    /// en or zh; else by the locale
    #[arg(long, global = true, value_name = "LANG", value_parser = language)]
    pub lang: Option<String>,
    /// The profile whose patch file counts, where profiles disagree
    #[arg(long, global = true, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    pub profile: Option<String>,
    /// The session root, in place of what the patch files say
    #[arg(long, global = true, value_name = "DIR", value_parser = folder)]
    pub sessions: Option<PathBuf>,
    /// The storage root, in place of what the patch files say
    #[arg(long, global = true, value_name = "DIR", value_parser = folder)]
    pub storages: Option<PathBuf>,
    /// zstd or none, in place of what the patch files say
    #[arg(long, global = true, value_name = "KIND", value_parser = compression)]
    pub compression: Option<Compression>,
    /// As root, act as this user instead of the home's owner
    #[arg(long, global = true, value_name = "NAME")]
    pub user: Option<String>,
    /// Print help
    #[arg(long, short, global = true, action = ArgAction::Help)]
    help: Option<bool>,
    /// Print the version
    #[arg(long, short = 'V', global = true, action = ArgAction::Version)]
    version: Option<bool>,
}

/// An unset shell variable must not quietly mean the default home or the current folder.
pub fn folder(text: &str) -> Result<PathBuf, String> {
    if text.trim().is_empty() {
        Err(text::usage::expected_folder())
    } else {
        Ok(text.into())
    }
}

fn release(version: &str) -> Result<(String, &'static Release), String> {
    Release::of_version(version)
        .map(|release| (version.into(), release))
        .ok_or_else(|| text::usage::expected("0.1.5, 0.2.1-rc.2"))
}

fn language(name: &str) -> Result<String, String> {
    text::is_language(name)
        .then(|| name.into())
        .ok_or_else(|| text::usage::expected("en, zh"))
}

fn compression(name: &str) -> Result<Compression, String> {
    Compression::named(name).ok_or_else(|| text::usage::expected("zstd, none"))
}

pub fn encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| text::usage::expected("gbk, big5, shift_jis, windows-1252"))
}

/// The whole command line, with its help in the chosen language.
pub fn command() -> clap::Command {
    text::help::complete(Cli::command())
}

/// Gives the flags, the command and its name.
pub fn parse(
    words: &[OsString],
    tool: Option<&str>,
) -> Result<(Flags, Command, String), clap::Error> {
    let mut definition = command();
    if let Some(tool) = tool {
        definition = definition.mut_subcommand(tool, |command| {
            command.override_usage(format!("dsh-mend-{tool} [OPTIONS]"))
        });
    }
    let matches = definition.try_get_matches_from(words)?;
    let Cli {
        command,
        validate,
        flags,
    } = Cli::from_arg_matches(&matches)?;
    let command = match command {
        None => Command::Validate(validate),
        Some(Command::Validate(own)) => Command::Validate(validate::Args {
            strict: own.strict || validate.strict,
        }),
        Some(_) if validate.strict => {
            return Err(clap::Error::raw(
                ErrorKind::ArgumentConflict,
                "--strict is a flag of validate",
            ));
        }
        Some(command) => command,
    };
    let names: Vec<_> =
        std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand())
            .map(|(name, _)| name)
            .collect();
    Ok((
        flags,
        command,
        if names.is_empty() {
            "validate".into()
        } else {
            names.join(" ")
        },
    ))
}

/// What follows a flag, for the two that shape how a parse error is told.
pub fn early_value(words: &[OsString], flag: &str) -> Option<String> {
    let mut words = words
        .iter()
        .map(|word| word.to_string_lossy())
        .take_while(|word| word != "--");
    let found = words.find(|word| word.split('=').next() == Some(flag))?;
    Some(found.split_once('=').map_or_else(
        || words.next().unwrap_or_default().into_owned(),
        |(_, value)| value.into(),
    ))
}
