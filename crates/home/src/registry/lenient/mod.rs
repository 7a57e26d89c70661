//! A JSON reader that does not stop: for text that was edited by hand, cut short or overwritten.
//!
//! The libraries that read such text reject lone surrogates, which dsh writes, and none goes on
//! after an error. Three kinds of damage are told apart:
//!
//! - Comments, commas and full-width punctuation have one meaning, and `tokens` reads them so.
//! - A bracket, colon or quote too many or too few is found and taken back by `slips`.
//! - Of all else, `reader` leaves out each value that is not whole. A list that lost anything ends
//!   in `null`, so that it fails the schema and is known to be incomplete.

mod outline;
mod quotes;
mod reader;
mod slips;
mod tokens;

pub use reader::NO_KEY;
use reader::Reading;

use crate::limits::Limit;

/// With `is_lossy`, a string that holds a replacement character counts as damaged.
pub fn read(text: &str, is_lossy: bool) -> Result<Reading<'_>, Limit> {
    let mut reading = reader::read(text, is_lossy)?;
    let Some(first_loss) = reading.first_loss else {
        return Ok(reading);
    };
    if is_lossy || !reading.opens_as_object {
        return Ok(reading);
    }
    // The reader notices a slip only where the brackets run out, which may be the last line.
    match slips::take_back(text) {
        slips::Outcome::Mended { text, first_slip } => {
            reading.members = reader::read(&text, false)?.members.into_owned();
            reading.first_loss = Some(first_slip);
        }
        slips::Outcome::GoesWrongAt(position) => {
            if first_loss < text.len() || slips::has_its_last_line(text) {
                let last = text.floor_char_boundary(text.trim_end().len() - 1);
                reading.first_loss = Some(first_loss.min(position.min(last)));
            }
        }
    }
    Ok(reading)
}

#[cfg(test)]
mod tests;
