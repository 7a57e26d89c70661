//! The verified lines of a log one by one, for those who have dealt with its damage.

use std::borrow::Cow;
use std::io::{self, Read, Seek};
use std::ops::Range;

use super::{Batch, Compression, Reader, Trust};

/// While a batch of this length is taken, an idle core decodes the next. A shorter one is not worth
/// waking it, and a longer one should be alone in memory.
const READ_AHEAD: Range<usize> = 128 << 10..4 << 20;

/// Gives `take` each line with its number, and without its line feed. The header has 0.
pub(crate) fn read<E: From<io::Error> + Send>(
    mut log: impl Read + Seek + Send,
    compression: Compression,
    mut take: impl FnMut(u64, &[u8]) -> Result<(), E> + Send,
) -> Result<(), E> {
    log.rewind()?;
    let mut reader = Reader::new(log, compression, Trust::Verified);
    let mut next = reader.next_batch()?;
    while let Some(batch) = next {
        if READ_AHEAD.contains(&batch.text.len()) {
            let (taken, decoded) = rayon::join(|| of(&batch, &mut take), || reader.next_batch());
            taken?;
            next = decoded?;
        } else {
            of(&batch, &mut take)?;
            drop(batch);
            next = reader.next_batch()?;
        }
    }
    Ok(())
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
