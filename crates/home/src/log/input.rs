//! A file's bytes by offset, through one buffer.

use std::io::{self, Read, Seek, SeekFrom};

/// Most readers want only the header, which has a few hundred bytes.
const FIRST_READ: usize = 1024;
pub(super) const BUFFER: usize = 128 << 10;

pub(super) struct Input<R> {
    source: R,
    buffer: Vec<u8>,
    /// The offset in the file of the buffer's first byte.
    start: u64,
    filled: usize,
}

impl<R: Read + Seek> Input<R> {
    /// `source` stands at its start, and `buffer` has [`BUFFER`] bytes.
    pub fn new(source: R, buffer: Vec<u8>) -> Self {
        Self {
            source,
            buffer,
            start: 0,
            filled: 0,
        }
    }

    pub fn into_buffer(self) -> Vec<u8> {
        self.buffer
    }

    /// The bytes from `offset` on: at least `wanted` of them, unless the file ends first.
    pub fn at(&mut self, offset: u64, wanted: usize) -> io::Result<&[u8]> {
        let end = self.start + self.filled as u64;
        if offset < self.start || offset > end {
            self.source.seek(SeekFrom::Start(offset))?;
            self.start = offset;
            self.filled = 0;
        }
        let skipped = (offset - self.start) as usize;
        if self.filled - skipped >= wanted {
            return Ok(&self.buffer[skipped..self.filled]);
        }

        self.buffer.copy_within(skipped..self.filled, 0);
        self.start = offset;
        self.filled -= skipped;
        let room = if end == 0 { FIRST_READ } else { BUFFER };
        while self.filled < wanted {
            match self.source.read(&mut self.buffer[self.filled..room]) {
                Ok(0) => break,
                Ok(length) => self.filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.buffer[..self.filled])
    }

    pub fn length(&mut self) -> io::Result<u64> {
        self.start = self.source.seek(SeekFrom::End(0))?;
        self.filled = 0;
        Ok(self.start)
    }
}
