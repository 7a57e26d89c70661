//! The title that a log records.

use std::path::Path;

use super::Text;
use crate::log::{Compression, Reader, Trust};

const LONGEST_TITLE: usize = 300;

/// The last one, since a conversation is titled again by the model and by the user.
pub fn title(file: &Path, compression: Compression) -> Option<String> {
    let mut reader = Reader::open(file, compression, Trust::Verified).ok()?;
    let mut title = None;
    while let Ok(Some(batch)) = reader.next_batch() {
        for line in batch.lines_with(r#""session/title""#) {
            if Text::at(line, &["type"]).is_some_and(|kind| kind.is("session/title"))
                && let Some(text) = Text::at(line, &["data", "title"])
            {
                title = Some(text.excerpt(LONGEST_TITLE));
            }
        }
    }
    title.filter(|title| !title.is_empty())
}
