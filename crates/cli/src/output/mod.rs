//! Lays out what the engine found or planned, for a terminal or as JSON.

mod doc;
pub mod json;
pub mod listing;
mod names;
pub mod preview;
mod printer;
pub mod report;
mod shell;

pub use doc::{Doc, Tone};
pub use names::{Names, local_time, shown};
pub use printer::{Printer, Unit};
pub use shell::Shell;

/// How a command ends.
#[derive(Debug, Default)]
pub struct Outcome {
    pub text: Doc,
    /// For standard error.
    pub errors: Doc,
    pub json: serde_json::Value,
    pub status: u8,
}

/// Splits `items`, which are sorted by `kind`, into runs, and gives of each the items to show and
/// the number left out.
fn folded<T, K: PartialEq>(
    items: &[T],
    kind: impl Fn(&T) -> K,
    most: Option<usize>,
) -> impl Iterator<Item = (&[T], usize)> {
    items
        .chunk_by(move |left, right| kind(left) == kind(right))
        .map(move |run| {
            // "And 1 more" would take the room of the item itself.
            let shown = most
                .filter(|most| run.len() > most + 1)
                .unwrap_or(run.len());
            (&run[..shown], run.len() - shown)
        })
}
