//! The verified lines of a log one by one, for those who have dealt with its damage.

use std::io::{self, Read, Seek};

use super::{Compression, Reader, Trust};

pub(crate) struct Lines<R> {
    reader: Reader<R>,
    text: Vec<u8>,
    offset: usize,
    next_number: u64,
}

impl<R: Read + Seek> Lines<R> {
    pub fn from_start(mut source: R, compression: Compression) -> io::Result<Self> {
        source.rewind()?;
        Ok(Self {
            reader: Reader::new(source, compression, Trust::Verified),
            text: Vec::new(),
            offset: 0,
            next_number: 0,
        })
    }

    /// The line of this number, without its line feed. Numbers must rise; the header has 0.
    pub fn get(&mut self, number: u64) -> io::Result<Option<&[u8]>> {
        loop {
            while self.offset >= self.text.len() {
                self.text = Vec::new();
                let Some(batch) = self.reader.next_batch()? else {
                    return Ok(None);
                };
                self.text = batch.text;
                self.offset = 0;
            }
            let start = self.offset;
            let rest = &self.text[start..];
            let end = start + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            self.offset = end + 1;
            self.next_number += 1;
            if self.next_number > number {
                return Ok(Some(&self.text[start..end]));
            }
        }
    }
}
