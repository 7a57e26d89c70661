//! The verified lines of a log one by one, for those who have dealt with its damage.

use std::borrow::Cow;
use std::io::{self, Read, Seek};

use super::{Batch, Compression, Reader, Trust};

/// Gives `take` each line with its number, and without its line feed. The header has 0.
pub(crate) fn read<E: From<io::Error>>(
    mut log: impl Read + Seek + Send,
    compression: Compression,
    mut take: impl FnMut(u64, &[u8]) -> Result<(), E>,
) -> Result<(), E> {
    log.rewind()?;
    Reader::new(log, compression, Trust::Verified).for_each_batch(|batch| of(&batch?, &mut take))
}

/// The same for text that is decoded already.
pub(crate) fn of<E>(
    batch: &Batch,
    mut take: impl FnMut(u64, &[u8]) -> Result<(), E>,
) -> Result<(), E> {
    for (number, line) in (batch.first_line..).zip(batch.lines()) {
        take(number, line.strip_suffix(b"\n").unwrap_or(line))?;
    }
    Ok(())
}

/// As Node decodes a line.
pub(super) fn as_text(line: &[u8]) -> Cow<'_, str> {
    // The strict check is the faster one.
    match str::from_utf8(line) {
        Ok(text) => text.into(),
        Err(_) => String::from_utf8_lossy(line),
    }
}
