//! From the bytes of a registry file to its content, and what is wrong with the bytes.

use std::path::Path;
use std::sync::LazyLock;

use super::decode::{Decoded, Encoding, decode};
use super::salvage::salvage;
use super::{Bytes, Registry, lenient};
use crate::json::{self, Json};
use crate::limits::{self, LARGEST_NAMES, LARGEST_REGISTRY, Limit, MOST_VALUES, MOST_WORKSPACES};
use crate::{IoFault, read_if_present};

#[derive(Clone, Debug)]
pub enum RegistryFile {
    /// dsh takes it for an empty registry.
    Missing,
    Unreadable(IoFault),
    /// A JSON object in plain UTF-8. Its content may yet fail the schema.
    Sound {
        bytes: Bytes,
        registry: Box<Registry>,
    },
    Damaged(Box<Damaged>),
}

#[derive(Clone, Debug)]
pub struct Damaged {
    pub bytes: Bytes,
    /// Never empty.
    pub faults: Vec<FileFault>,
    /// Whether dsh gets past `JSON.parse`. It does on text that it decodes wrongly.
    pub parses_in_dsh: bool,
    remains: Remains,
}

#[derive(Clone, Debug)]
enum Remains {
    /// Only its spelling is wrong.
    Whole(Registry),
    Salvaged {
        registry: Registry,
        /// What dsh makes of a file in another encoding.
        garbled: Option<Box<Registry>>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileFault {
    ByteOrderMark(&'static str),
    /// Not UTF-8, but in the encoding that the user named.
    NamedEncoding,
    /// Neither UTF-8 nor in the encoding that the user named, if any.
    UnknownEncoding,
    /// Comments, commas too many or too few, or full-width punctuation.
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
            Ok(bytes) => Self::of_file(file, bytes.map(Bytes::from), encoding),
            Err(fault) => Self::Unreadable(fault),
        }
    }

    /// `encoding` counts only for bytes that are not UTF-8, so naming it twice does no harm.
    pub fn of(bytes: Option<Bytes>, encoding: Option<&'static Encoding>) -> Self {
        Self::of_file(Path::new("workspace.json"), bytes, encoding)
    }

    fn of_file(file: &Path, bytes: Option<Bytes>, encoding: Option<&'static Encoding>) -> Self {
        let Some(bytes) = bytes else {
            return Self::Missing;
        };
        Self::within_limits(bytes, encoding)
            .unwrap_or_else(|limit| Self::Unreadable(IoFault::past(file, limit)))
    }

    fn within_limits(bytes: Bytes, encoding: Option<&'static Encoding>) -> Result<Self, Limit> {
        if bytes.len() as u64 > LARGEST_REGISTRY {
            return Err(Limit::Bytes(LARGEST_REGISTRY));
        }
        // In valid JSON, commas count the values that take memory. The lenient reader counts for itself.
        if limits::has_more_than(MOST_VALUES, b",", &bytes) {
            return Err(Limit::Values(MOST_VALUES));
        }
        let file = match str::from_utf8(&bytes).ok().and_then(Registry::parse) {
            Some(registry) => Self::Sound {
                bytes,
                registry: registry.into(),
            },
            None => Self::damaged(bytes, encoding)?,
        };
        for registry in file.salvage().into_iter().chain(file.content()) {
            check_size(registry)?;
        }
        Ok(file)
    }

    fn damaged(bytes: Bytes, encoding: Option<&'static Encoding>) -> Result<Self, Limit> {
        let (faults, mut remains) = classify(&decode(&bytes, encoding))?;
        let as_dsh_reads_it = String::from_utf8_lossy(&bytes);
        let parses_in_dsh = json::is_valid(&as_dsh_reads_it);
        if parses_in_dsh && let Remains::Salvaged { garbled, .. } = &mut remains {
            *garbled = Registry::parse(&as_dsh_reads_it).map(Box::new);
        }
        Ok(Self::Damaged(Box::new(Damaged {
            bytes,
            faults,
            parses_in_dsh,
            remains,
        })))
    }

    /// `None` where there is no file, or where it is unreadable.
    pub fn bytes(&self) -> Option<&Bytes> {
        match self {
            Self::Missing | Self::Unreadable(_) => None,
            Self::Sound { bytes, .. } => Some(bytes),
            Self::Damaged(damaged) => Some(&damaged.bytes),
        }
    }

    /// The limit that it is past, unless it is past Node's too and so certain to stop dsh.
    pub fn too_large_to_judge(&self) -> Option<&IoFault> {
        const LONGEST_STRING_IN_NODE: u64 = 512 << 20;
        let Self::Unreadable(fault @ IoFault { limit: Some(_), .. }) = self else {
            return None;
        };
        let size = fault.file.metadata().map_or(0, |metadata| metadata.len());
        (size <= LONGEST_STRING_IN_NODE).then_some(fault)
    }

    pub fn faults(&self) -> &[FileFault] {
        match self {
            Self::Damaged(damaged) => &damaged.faults,
            _ => &[],
        }
    }

    /// The content, if it may be written back as it stands.
    pub fn sound(&self) -> Option<&Registry> {
        static EMPTY: LazyLock<Registry> = LazyLock::new(Registry::default);
        match self {
            Self::Missing => Some(&EMPTY),
            Self::Sound { registry, .. } => Some(registry),
            Self::Unreadable(_) | Self::Damaged(_) => None,
        }
    }

    /// The content, if every record of it is known.
    pub fn content(&self) -> Option<&Registry> {
        let Self::Damaged(damaged) = self else {
            return self.sound();
        };
        match &damaged.remains {
            Remains::Whole(registry) => Some(registry),
            Remains::Salvaged { garbled, .. } => garbled.as_deref(),
        }
    }

    /// What is left of a file that is not whole.
    pub fn salvage(&self) -> Option<&Registry> {
        let Self::Damaged(damaged) = self else {
            return None;
        };
        match &damaged.remains {
            Remains::Whole(_) => None,
            Remains::Salvaged { registry, .. } => Some(registry),
        }
    }

    /// As much of the content as can be trusted.
    pub fn best(&self) -> Option<&Registry> {
        self.salvage().or(self.content())
    }
}

fn check_size(registry: &Registry) -> Result<(), Limit> {
    if registry.workspaces.len() > MOST_WORKSPACES {
        return Err(Limit::Workspaces(MOST_WORKSPACES));
    }
    let mut entries = 1;
    let mut longest_name = 0;
    for (id, record) in &registry.workspaces {
        entries += 1 + record.sessions.len();
        longest_name = longest_name.max(id.len() + record.path.len() + record.title.len());
    }
    let allowed = LARGEST_NAMES / entries;
    if longest_name > allowed {
        return Err(Limit::BytesOfNames(allowed));
    }
    Ok(())
}

/// What is wrong with a file that dsh does not read as it was meant, and what it still holds.
fn classify(decoded: &Decoded) -> Result<(Vec<FileFault>, Remains), Limit> {
    let text = decoded.text.as_str();
    let mut faults = Vec::new();
    if decoded.is_converted {
        faults.push(FileFault::NamedEncoding);
    } else if let Some(encoding) = decoded.byte_order_mark {
        faults.push(FileFault::ByteOrderMark(encoding.name()));
    }

    let reading = lenient::read(text, decoded.is_lossy)?;
    let loss = if text.trim().is_empty() {
        Some(FileFault::Cut)
    } else if decoded.is_wide() || (decoded.is_lossy && reading.opens_as_object) {
        Some(FileFault::UnknownEncoding)
    } else if !reading.opens_as_object {
        // Whatever it starts with is no mark of an encoding.
        faults.clear();
        Some(FileFault::Binary)
    } else if reading.first_loss == Some(text.len()) {
        Some(FileFault::Cut)
    } else {
        reading
            .first_loss
            .map(|position| FileFault::Syntax(SyntaxError::at(text, position)))
    };
    if let Some(loss) = loss {
        faults.push(loss);
        let registry = salvage(reading.members);
        return Ok((
            faults,
            Remains::Salvaged {
                registry,
                garbled: None,
            },
        ));
    }

    let Some(registry) = Registry::parse(text) else {
        faults.push(FileFault::Loose);
        let strict = Json::Object(reading.members).pretty("\n");
        let registry = Registry::parse(&strict).expect("whole tokens make valid JSON");
        return Ok((faults, Remains::Whole(registry)));
    };
    if faults.is_empty() {
        // Padding, or half a character, behind a document that is whole.
        faults.push(FileFault::Cut);
    }
    Ok((faults, Remains::Whole(registry)))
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
