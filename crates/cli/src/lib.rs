//! The command line of dsh-mend: arguments in, reports out.
//!
//! A file in `commands` turns its arguments into a call of the engine. Every command that writes
//! goes through `write`. `output` lays things out, and every word for people is in `text`.

#[macro_use]
mod text;

mod app;
mod args;
mod commands;
mod failure;
mod output;
mod write;

use std::ffi::OsString;
use std::process::ExitCode;

pub use args::command;
use output::Printer;

/// The commands that are also binaries of their own, as `dsh-mend-<name>`.
pub const TOOLS: [&str; 5] = ["seed", "validate", "recover", "prune", "migrate"];

/// Runs `dsh-mend`, or with `tool` the binary for that one command.
pub fn main(tool: Option<&str>) -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    words.splice(
        ..words.len().min(1),
        ["dsh-mend"].into_iter().chain(tool).map(OsString::from),
    );
    text::choose_language(args::early_value(&words, "--lang").as_deref());
    let status = match args::parse(&words, tool) {
        Ok((flags, command, name)) => {
            let app = app::App::new(flags, name);
            let outcome = command
                .run(&app)
                .unwrap_or_else(|failure| failure.outcome(&app.shell));
            app.finish(outcome)
        }
        Err(error) if !error.use_stderr() => {
            _ = error.print();
            0
        }
        Err(error) => {
            let printer = Printer {
                json: args::early_value(&words, "--json").is_some(),
                ..Printer::default()
            };
            printer.finish(failure::Failure::Usage(error).outcome(&output::Shell::default()))
        }
    };
    ExitCode::from(status)
}
