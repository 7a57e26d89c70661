//! Text that may be printed, and how each type becomes it.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::{Add, AddAssign};
use std::path::{Path, PathBuf};

use mend_engine::finding::{Quotation, QuotedPart};
use mend_home::{SessionId, WorkspaceId};
use serde::Serialize;

use super::STAND_INS;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Text(String);

impl Text {
    /// For a string that is known to hold nothing of the user's, such as a date. This is the only
    /// way round the stand-ins.
    pub fn public(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// A path, an id, a name, or whatever else the user has typed or stored.
    pub fn private(text: impl Into<String>) -> Self {
        let text = text.into();
        match STAND_INS.get() {
            Some(stand_ins) => Self(stand_ins.for_words(&text)),
            None => Self(text),
        }
    }

    /// One stand-in takes the place of a whole title, since even its shape tells something.
    pub fn title(title: &str) -> Self {
        match STAND_INS.get() {
            Some(stand_ins) if !title.is_empty() => Self(stand_ins.for_title(title)),
            _ => Self(title.into()),
        }
    }

    /// An event type, a member or a plugin, as a log names it. Whoever helps needs that name, so it
    /// stays unless it could be a path or hold the name of an account.
    pub fn identifier(name: &str) -> Self {
        let is_plain = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_lowercase())
                && part
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_ ".contains(c))
        };
        if name.splitn(2, '/').all(is_plain) {
            Self::public(name)
        } else {
            Self::private(name)
        }
    }

    /// What the system or a library says of an error, which may name a file or quote from it.
    pub fn cause(cause: &str) -> Self {
        if cause.contains(['/', '\\', '"', '`']) {
            Self::private(cause)
        } else {
            Self::public(cause)
        }
    }

    pub fn join(items: &[Self], separator: impl Into<Self>) -> Self {
        Self(items.join(separator.into().as_str()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Clips, quotes or escapes it.
    pub fn map(&self, reshape: impl FnOnce(&str) -> String) -> Self {
        Self(reshape(&self.0))
    }
}

impl From<&'static str> for Text {
    fn from(literal: &'static str) -> Self {
        Self::public(literal)
    }
}

macro_rules! public {
    ($($number:ty),*) => {$(
        impl From<$number> for Text {
            fn from(number: $number) -> Self {
                Self::public(number.to_string())
            }
        }
    )*};
}

public!(u16, u32, u64, usize, i32, f64);

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::private(text)
    }
}

impl From<Cow<'_, str>> for Text {
    fn from(text: Cow<str>) -> Self {
        Self::private(text)
    }
}

impl From<&Path> for Text {
    fn from(path: &Path) -> Self {
        Self::private(path.to_string_lossy())
    }
}

impl From<PathBuf> for Text {
    fn from(path: PathBuf) -> Self {
        path.as_path().into()
    }
}

impl From<SessionId> for Text {
    fn from(id: SessionId) -> Self {
        Self::private(id.as_str())
    }
}

impl From<WorkspaceId> for Text {
    fn from(id: WorkspaceId) -> Self {
        Self::private(id.as_str())
    }
}

impl From<Quotation> for Text {
    fn from(quotation: Quotation) -> Self {
        let mut text = Self::default();
        for part in quotation.parts {
            text += match part {
                QuotedPart::Words(words) => Self::public(words),
                QuotedPart::Value(value) => Self::private(value),
                QuotedPart::Name(name) => Self::identifier(&name),
            };
        }
        text
    }
}

impl<T: Clone + Into<Text>> From<&T> for Text {
    fn from(value: &T) -> Self {
        value.clone().into()
    }
}

impl<T: Into<Text>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        self.0 += more.into().as_str();
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// So that the parser of an argument can give it as the reason for a refusal.
impl std::error::Error for Text {}

impl From<Text> for clap::builder::StyledStr {
    fn from(text: Text) -> Self {
        text.0.into()
    }
}

impl From<Text> for clap::builder::Str {
    fn from(text: Text) -> Self {
        text.0.into()
    }
}
