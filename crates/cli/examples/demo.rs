//! Builds one of the homes in `fixtures/`, to try dsh-mend without dsh.
//!
//!     cargo run --example demo -- DIR [FIXTURE]

use std::path::PathBuf;
use std::process::ExitCode;

use mend_testkit::{Fixture, Sandbox};

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let Some(folder) = arguments
        .next()
        .map(PathBuf::from)
        .filter(|folder| !folder.exists())
    else {
        eprintln!("usage: demo DIR [FIXTURE], where DIR does not exist yet");
        return ExitCode::from(2);
    };
    let sandbox = Sandbox::at(
        &folder,
        &Fixture::named(&arguments.next().unwrap_or("demo".into())),
    );
    println!(
        "Built a home. Check it with: dsh-mend --home '{}'",
        sandbox.home.display()
    );
    ExitCode::SUCCESS
}
