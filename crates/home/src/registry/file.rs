//! From the bytes of a registry file to its content, and what is wrong with the bytes.

use std::path::Path;

pub use encoding_rs::Encoding;

use super::salvage::salvage;
use super::{Bytes, Registry, lenient};
use crate::json::{self, Json};
use crate::{IoFault, read_if_present};

pub const LARGEST_REGISTRY: u64 = 256 << 20;

#[derive(Clone, Debug, Default)]
pub struct RegistryFile {
    /// `None` where there is no file, or where it is unreadable.
    pub bytes: Option<Bytes>,
    pub faults: Vec<FileFault>,
    /// Whether dsh gets past `JSON.parse`. It does on text that it decodes wrongly.
    pub parses_in_dsh: bool,
    /// Empty where there is no file, and `None` where the content is not known in full.
    pub content: Option<Registry>,
    /// What is left of a file that is not whole.
    pub salvage: Option<Registry>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileFault {
    Unreadable(IoFault),
    ByteOrderMark(&'static str),
    /// With the encoding that the user named, if it fits.
    NotUtf8(Option<&'static str>),
    /// Comments, or commas too many or too few.
    Loose,
    Syntax(SyntaxError),
    /// Empty, cut short or zero-filled.
    Cut,
    /// Not the start of a JSON object at all.
    Binary,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub text: String,
}

impl RegistryFile {
    pub fn read(file: &Path, encoding: Option<&'static Encoding>) -> Self {
        match read_if_present(file, LARGEST_REGISTRY) {
            Ok(bytes) => Self::of(bytes.map(Bytes::from), encoding),
            Err(fault) => Self {
                faults: vec![FileFault::Unreadable(fault)],
                ..Self::default()
            },
        }
    }

    /// `encoding` counts only for bytes that are not UTF-8, so naming it twice does no harm.
    pub fn of(bytes: Option<Bytes>, encoding: Option<&'static Encoding>) -> Self {
        let sound = match &bytes {
            Some(bytes) => str::from_utf8(bytes).ok().and_then(Registry::parse),
            None => Some(Registry::default()),
        };
        let (Some(bytes), None) = (&bytes, &sound) else {
            return Self {
                bytes,
                parses_in_dsh: true,
                content: sound,
                ..Self::default()
            };
        };
        let as_dsh_reads_it = String::from_utf8_lossy(bytes);
        let mut file = Self::damaged(bytes, encoding_rs::UTF_8);
        if let Some(encoding) = encoding.filter(|_| file.faults.contains(&FileFault::NotUtf8(None)))
        {
            let converted = Self::damaged(
                bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes),
                encoding,
            );
            if !converted.faults.contains(&FileFault::NotUtf8(None)) {
                file = converted;
                file.faults
                    .insert(0, FileFault::NotUtf8(Some(encoding.name())));
            }
        }
        file.content = file.content.or_else(|| Registry::parse(&as_dsh_reads_it));
        Self {
            bytes: Some(bytes.clone()),
            parses_in_dsh: json::is_valid(&as_dsh_reads_it),
            ..file
        }
    }

    fn damaged(bytes: &[u8], encoding: &'static Encoding) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(marked, _)| marked);
        let mut faults: Vec<_> = marked
            .map(|marked| FileFault::ByteOrderMark(marked.name()))
            .into_iter()
            .collect();
        let (text, is_lossy) = decode(bytes, marked.unwrap_or(encoding));
        let text = text.trim_start_matches('\u{feff}');
        let whole = text.trim_end_matches('\0');
        let reading = lenient::read(whole, is_lossy);
        let is_wide = matches!(
            whole.as_bytes(),
            [b'{', 0, 1..=255, 0, ..] | [0, b'{', 0, 1..=255, ..]
        );
        let fault = match reading.first_loss {
            _ if whole.trim().is_empty() => FileFault::Cut,
            _ if is_wide || (is_lossy && reading.opens_as_object) => FileFault::NotUtf8(None),
            _ if !reading.opens_as_object => FileFault::Binary,
            Some(position) if position == whole.len() => FileFault::Cut,
            Some(position) => FileFault::Syntax(SyntaxError::at(whole, position)),
            None => {
                let content = Registry::parse(whole).or_else(|| {
                    faults.push(FileFault::Loose);
                    Registry::parse(&Json::Object(reading.members).pretty("\n"))
                });
                // Padding, or half a character, behind a document that is whole.
                faults.extend(
                    (faults.is_empty() && encoding == encoding_rs::UTF_8).then_some(FileFault::Cut),
                );
                return Self {
                    faults,
                    content,
                    ..Self::default()
                };
            }
        };
        faults.retain(|_| fault != FileFault::Binary);
        faults.push(fault);
        Self {
            faults,
            salvage: Some(salvage(reading.members)),
            ..Self::default()
        }
    }

    /// As much of the content as can be trusted.
    pub fn best(&self) -> Option<&Registry> {
        self.salvage.as_ref().or(self.content.as_ref())
    }

    /// The content, if it may be written back as it stands.
    pub fn sound(&self) -> Option<&Registry> {
        self.content.as_ref().filter(|_| self.faults.is_empty())
    }
}

/// The text, less an incomplete last character, and whether anything else failed to decode.
fn decode(bytes: &[u8], encoding: &'static Encoding) -> (String, bool) {
    let padding = bytes
        .iter()
        .rev()
        .take_while(|byte| **byte == 0 && encoding.is_ascii_compatible())
        .count();
    let mut decoder = encoding.new_decoder();
    let mut text = String::with_capacity(
        decoder
            .max_utf8_buffer_length(bytes.len())
            .unwrap_or_default(),
    );
    let (_, _, is_lossy) =
        decoder.decode_to_string(&bytes[..bytes.len() - padding], &mut text, false);
    (text, is_lossy)
}

impl SyntaxError {
    fn at(text: &str, position: usize) -> Self {
        const CONTEXT: usize = 40;
        let line_start = text[..position]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let column = text[line_start..position].chars().count();
        let line = text[line_start..].lines().next().unwrap_or_default();
        let shown: String = line
            .chars()
            .skip(column.saturating_sub(CONTEXT))
            .take(2 * CONTEXT)
            .collect();
        Self {
            line: text[..position].matches('\n').count() + 1,
            column: column + 1,
            text: shown.trim().into(),
        }
    }
}
