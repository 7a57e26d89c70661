//! Writes the lines of a patched log, and takes their digest.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::script::Splice;
use crate::log::{Compression, Digest, writer};

/// Small frames keep the loss small if one is ever damaged.
const FRAME_TEXT: usize = 256 << 10;

pub(super) fn changed() -> io::Error {
    io::Error::other("the log has changed since it was checked")
}

pub(super) struct Output<W> {
    out: W,
    compression: Compression,
    compressor: Option<zstd::bulk::Compressor<'static>>,
    text: Vec<u8>,
    digest: Digest,
}

impl<W: Write> Output<W> {
    pub fn new(out: W, compression: Compression) -> io::Result<Self> {
        // In frames of this size, level 1 still packs tighter than dsh does in its small ones.
        let compressor = match compression {
            Compression::Zstd => Some(writer::compressor(1)?),
            Compression::None => None,
        };
        Ok(Self {
            out,
            compression,
            compressor,
            text: Vec::with_capacity(2 * FRAME_TEXT),
            digest: Digest::default(),
        })
    }

    /// It gets a frame of its own, and is no part of the digest.
    pub fn add_header(&mut self, line: &[u8]) -> io::Result<()> {
        self.out.write_all(&writer::encode(line, self.compression)?)
    }

    pub fn add(&mut self, line: &[u8], splices: &[Splice]) -> io::Result<()> {
        let start = self.text.len();
        self.text.extend_from_slice(line);
        for splice in splices {
            let range = start + splice.range.start..start + splice.range.end;
            if range.end > self.text.len() {
                return Err(changed());
            }
            self.text.splice(range, splice.text.iter().copied());
        }
        self.digest.add(xxh3_64(&self.text[start..]));
        self.text.push(b'\n');
        if self.text.len() >= FRAME_TEXT {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.compressor {
            Some(compressor) => self.out.write_all(&compressor.compress(&self.text)?)?,
            None => self.out.write_all(&self.text)?,
        }
        self.text.clear();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Digest> {
        if !self.text.is_empty() {
            self.flush()?;
        }
        Ok(self.digest)
    }
}
