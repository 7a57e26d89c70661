//! What the tests, the lanes and the benchmark share. `fixtures/README.md` describes the language
//! in which homes are written down.

mod build;
mod dialogue;
mod faulty;
mod fixture;
pub mod harness;
mod judge;
mod keywords;
pub mod log;
mod placeholder;
pub mod random;
mod sandbox;

use std::path::{Path, PathBuf};

pub use dialogue::Dialogue;
pub use fixture::Fixture;
pub use judge::{Ask, Judge, Seen, SeenWorkspace, reference};
pub use sandbox::{Files, Ran, RunToEnd, Sandbox, binary};

/// The published dsh releases that judge us.
pub const RELEASES: [&str; 4] = ["0.1.0", "0.1.2", "0.1.5", "0.2.1"];
pub const NEWEST: &str = "0.2.1";

pub fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("tests/kit")
        .to_owned()
}

/// A count from the environment, for the long runs.
pub fn count_from(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |count| count.parse().expect("a number"))
}
