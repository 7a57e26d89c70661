//! The command line of dsh-mend: arguments in, reports out.
//!
//! Each module uses only those before it:
//!
//! 1. `redact`: the type of all that is printed, and the stand-ins of `--redact`.
//! 2. `terminal`: lines, escapes and quotes, without any word of its own.
//! 3. `failure`: what ends a command early, and its exit status.
//! 4. `text`: every word for people, but for the help.
//! 5. `export` and `output`: lay conversations out as Markdown, and findings, plans and lists for a
//!    terminal or as JSON.
//! 6. `flags` and `app`: the common flags, and the home that they name.
//! 7. `write`: the one path by which a home is changed.
//! 8. `commands`: a file for each, with its help, which turns its arguments into a call of the engine.
//! 9. `args`: the command line as a whole.

#[macro_use]
mod redact;
#[macro_use]
mod text;

mod app;
mod args;
mod commands;
mod export;
mod failure;
mod flags;
mod output;
mod terminal;
mod write;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

pub use args::command;
use failure::Error;
use output::{Outcome, View};

/// The commands that are also binaries of their own, as `dsh-mend-<name>`.
pub const TOOLS: [&str; 5] = ["seed", "validate", "recover", "prune", "migrate"];

/// Runs `dsh-mend`. The launcher of a tool passes its own name as the first argument.
pub fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1).peekable();
    let tool = arguments.peek().and_then(|first| tool_called(first));
    let mut words = vec![OsString::from("dsh-mend")];
    if let Some(tool) = tool {
        arguments.next();
        words.push(tool.into());
    }
    words.extend(arguments);
    text::choose_language(args::early_value(&words, "--lang").as_deref());
    if args::early_value(&words, "--redact").is_some() {
        redact::switch_on();
    }
    let status = match args::parse(&words, tool) {
        Ok(line) => {
            let app = app::App::new(line.flags, line.name);
            let outcome = line.command.run(&app).unwrap_or_else(Outcome::failed);
            app.finish(outcome)
        }
        // The help, or the version.
        Err(error) if !error.use_stderr() => {
            _ = error.print();
            failure::DONE
        }
        Err(error) => {
            let is_json = args::early_value(&words, "--json").is_some();
            let view = View {
                is_json,
                ..View::default()
            };
            Outcome::failed(Error::Usage(error).into()).print(&view, None)
        }
    };
    ExitCode::from(status)
}

fn tool_called(name: &OsStr) -> Option<&'static str> {
    let wanted = name.to_str()?.strip_prefix("dsh-mend-")?;
    TOOLS.into_iter().find(|tool| *tool == wanted)
}
