//! Seeded random homes and commands. The same seed gives the same text, which a failure prints.

mod combination;
mod commands;
mod damage;
mod sound;
mod two_ways;

use fastrand::Rng;

pub use combination::combination;
pub use commands::{check_commands, two_homes};
pub use damage::damaged;
pub use two_ways::check_merging_both_ways;

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// One of the words of `choices`.
fn pick_word<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    let words: Vec<_> = choices.split_whitespace().collect();
    pick(rng, &words)
}
