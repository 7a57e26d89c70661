//! New lines for a log, as the difference from its old ones.
//!
//! A plan holds patches and not whole logs, which would not fit in memory. Applying one needs no
//! knowledge of events, and a digest shows that it gave the very text that was checked.

mod output;
mod script;

use std::io::{self, Read, Seek, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::body::Digest;
use super::rewrite::with_member;
use super::{Compression, lines};
use crate::json;
use output::{Output, changed};
pub(crate) use script::Splice;
use script::{Script, ScriptReader, ScriptWriter};

#[derive(Debug, PartialEq)]
pub struct Patch {
    script: Script,
    /// A new `seedLength` for the header.
    seed_length: Option<u64>,
    /// How many lines the old log has, with its header.
    old_lines: u64,
    /// Of the new lines after the header. One that only appends has none.
    digest: Option<Digest>,
}

impl Patch {
    pub(crate) fn appending(old_lines: u64, line: &str) -> Self {
        let mut script = ScriptWriter::default();
        for number in 1..old_lines {
            script.keep(number, &[], Vec::new());
        }
        script.insert(line.as_bytes());
        Self {
            script: script.finish(),
            seed_length: None,
            old_lines,
            digest: None,
        }
    }

    /// It recognises the patched log later, also once dsh has added to it.
    pub fn digest(&self) -> Option<Digest> {
        self.digest
    }

    /// Writes the patched log, with `cwd` in its header if given. It fails if `log` is no longer the
    /// log that the patch was made for.
    pub fn apply(
        &self,
        log: impl Read + Seek + Send + Clone,
        from: Compression,
        to: Compression,
        cwd: Option<&str>,
        out: &mut (impl Write + Send),
    ) -> io::Result<()> {
        let mut output = Output::new(out, to)?;
        let mut script = ScriptReader::new(&self.script);
        let mut wanted = Some(0);
        // Where lines change places, the log is read more than once.
        while let Some(first_wanted) = wanted {
            let mut last_line = None;
            lines::read(log.clone(), from, |number, line| {
                last_line = Some(number);
                if wanted != Some(number) {
                    return Ok(());
                }
                if number == 0 {
                    output.add_header(&self.header(line, cwd)?)?;
                } else {
                    output.add(line, &script.take_splices(line))?;
                }
                wanted = script.next_kept(|new_line| output.add(new_line, &[]))?;
                io::Result::Ok(())
            })?;
            if !last_line.is_some_and(|last| (first_wanted..self.old_lines).contains(&last)) {
                return Err(changed());
            }
        }
        let digest = output.finish()?;
        if self.digest.is_some_and(|planned| planned != digest) {
            return Err(changed());
        }
        Ok(())
    }

    fn header(&self, old: &[u8], cwd: Option<&str>) -> io::Result<Vec<u8>> {
        let mut header = [old, b"\n"].concat();
        if let Some(cwd) = cwd {
            header = with_member(&header, "cwd", &json::quote(cwd))?;
        }
        if let Some(length) = self.seed_length {
            header = with_member(&header, "seedLength", &length.to_string())?;
        }
        Ok(header)
    }
}

/// Records a patch from the new lines, given in order.
#[derive(Default)]
pub(crate) struct PatchWriter {
    script: ScriptWriter,
    digest: Digest,
}

impl PatchWriter {
    /// The line of this number, which `splices` turn from `old` into `new` one after the other.
    pub fn keep(&mut self, number: u64, old: &[u8], splices: Vec<Splice>, new: &[u8]) {
        self.script.keep(number, old, splices);
        self.digest.add(xxh3_64(new));
    }

    pub fn insert(&mut self, text: &[u8]) {
        self.script.insert(text);
        self.digest.add(xxh3_64(text));
    }

    pub fn finish(self, old_lines: u64, seed_length: Option<u64>) -> Patch {
        Patch {
            script: self.script.finish(),
            seed_length,
            old_lines,
            digest: Some(self.digest),
        }
    }
}
