//! The steps that make the new lines from the old ones, as they are stored in a patch.

use std::io;
use std::ops::Range;

/// The script is compressed in pieces of this size, since renumbering touches every line.
const PIECE: usize = 128 << 10;

/// The first byte of a step of the script. Three numbers follow: two operands, and a text's length.
const KEEP: u8 = 0;
const SKIP: u8 = 1;
/// Changes the next line that is kept.
const SPLICE: u8 = 2;
const INSERT: u8 = 3;
const REWIND: u8 = 4;

/// New text for some bytes of a line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Splice {
    pub range: Range<usize>,
    pub text: Vec<u8>,
}

impl Splice {
    pub fn apply(&self, line: &mut Vec<u8>) {
        line.splice(self.range.clone(), self.text.iter().copied());
    }

    /// XORs its text with the bytes that it replaces in `line`. Doing that twice gives the text again.
    ///
    /// A renumbered list of citations is nearly the old one, so in this form it compresses to little.
    fn mask(&mut self, line: &[u8]) {
        let replaced = line.get(self.range.clone()).unwrap_or_default();
        for (new, old) in self.text.iter_mut().zip(replaced) {
            *new ^= old;
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Script {
    pieces: Vec<Vec<u8>>,
}

#[derive(Default)]
pub(super) struct ScriptWriter {
    script: Script,
    piece: Vec<u8>,
    /// The number of the last old line that was kept.
    last_line: u64,
    /// How many kept lines the script does not tell of yet.
    kept: usize,
}

impl ScriptWriter {
    /// The old line of this number, changed by `splices` one after the other.
    pub fn keep(&mut self, number: u64, line: &[u8], splices: Vec<Splice>) {
        if number <= self.last_line {
            self.add_step(REWIND, 0..0, &[]);
            self.last_line = 0;
        }
        let skipped = (number - self.last_line - 1) as usize;
        if skipped > 0 {
            self.add_step(SKIP, skipped..0, &[]);
        }
        for mut splice in splices {
            splice.mask(line);
            self.add_step(SPLICE, splice.range, &splice.text);
        }
        self.last_line = number;
        self.kept += 1;
    }

    pub fn insert(&mut self, text: &[u8]) {
        self.add_step(INSERT, 0..0, text);
    }

    pub fn finish(mut self) -> Script {
        self.add_step(SKIP, 0..0, &[]);
        self.end_piece();
        self.script
    }

    fn add_step(&mut self, step: u8, operands: Range<usize>, text: &[u8]) {
        if self.kept > 0 {
            let kept = std::mem::take(&mut self.kept);
            self.add_step(KEEP, kept..0, &[]);
        }
        self.piece.push(step);
        // The limits on a log keep all three far below 2^32.
        for number in [operands.start, operands.end, text.len()] {
            self.piece.extend((number as u32).to_le_bytes());
        }
        self.piece.extend(text);
        if self.piece.len() >= PIECE {
            self.end_piece();
        }
    }

    fn end_piece(&mut self) {
        let piece = zstd::bulk::compress(&self.piece, 1).expect("any bytes compress");
        self.script.pieces.push(piece.as_slice().to_vec());
        self.piece.clear();
    }
}

pub(super) struct ScriptReader<'a> {
    pieces: &'a [Vec<u8>],
    piece: Vec<u8>,
    offset: usize,
    /// The old lines that the last step keeps, less those that were given already.
    kept: Range<u64>,
    /// For the line that was given last, and still masked.
    splices: Vec<Splice>,
}

impl<'a> ScriptReader<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self {
            pieces: &script.pieces,
            piece: Vec::new(),
            offset: 0,
            kept: 1..1,
            splices: Vec::new(),
        }
    }

    /// The number of the next old line to keep. `insert` gets the new lines that come before it.
    pub fn next_kept(
        &mut self,
        mut insert: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<Option<u64>> {
        while self.kept.is_empty() {
            let mut rest = &self.piece[self.offset..];
            let Some((step, first, second, text)) = take_step(&mut rest) else {
                let Some(piece) = self.pieces.split_off_first() else {
                    return Ok(None);
                };
                self.piece = zstd::decode_all(&piece[..])?;
                self.offset = 0;
                continue;
            };
            self.offset = self.piece.len() - rest.len();
            let end = self.kept.end + first as u64;
            match step {
                KEEP => self.kept.end = end,
                SKIP => self.kept = end..end,
                SPLICE => self.splices.push(Splice {
                    range: first..second,
                    text: text.to_vec(),
                }),
                INSERT => insert(text)?,
                _ => self.kept = 1..1,
            }
        }
        Ok(self.kept.next())
    }

    /// What changes `line`, the one whose number was given last.
    pub fn take_splices(&mut self, line: &[u8]) -> Vec<Splice> {
        for splice in &mut self.splices {
            splice.mask(line);
        }
        std::mem::take(&mut self.splices)
    }
}

fn take_step<'a>(script: &mut &'a [u8]) -> Option<(u8, usize, usize, &'a [u8])> {
    let step = *script.split_off_first()?;
    let mut numbers = [0; 3];
    for number in &mut numbers {
        *number = u32::from_le_bytes(script.split_off(..4)?.try_into().ok()?) as usize;
    }
    let [first, second, length] = numbers;
    Some((step, first, second, script.split_off(..length)?))
}
