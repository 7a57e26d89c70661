//! Writes the shell completions and the man pages of every binary, from the flag definitions.
//!
//!     cargo run --example generate -- DIR

use std::path::Path;
use std::{fs, io};

use clap::Command;
use clap_complete::Shell;

fn main() -> io::Result<()> {
    let folder = std::env::args_os()
        .nth(1)
        .ok_or(io::Error::other("usage: generate DIR"))?;
    let (completions, man) = (
        Path::new(&folder).join("completions"),
        Path::new(&folder).join("man"),
    );
    fs::create_dir_all(&completions).and(fs::create_dir_all(&man))?;

    let mut suite = dsh_mend::command();
    suite.build();
    let tools = dsh_mend::TOOLS.map(|tool| {
        suite
            .find_subcommand(tool)
            .expect("a command")
            .clone()
            .name(format!("dsh-mend-{tool}"))
    });
    for mut binary in tools.into_iter().chain([suite]) {
        let name = binary.get_name().to_owned();
        for shell in [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell] {
            clap_complete::generate_to(shell, &mut binary, &name, &completions)?;
        }
    }
    clap_mangen::generate_to(with_description(dsh_mend::command()), man)
}

/// Our help keeps the description above the usage line, where clap_mangen does not look.
fn with_description(command: Command) -> Command {
    let description = command.get_before_help().cloned().unwrap_or_default();
    command
        .long_about(description)
        .mut_subcommands(with_description)
}
