//! What a release's session listing makes of one log.

use super::{Head, Header, Log, LogName, Origin, Placement};
use crate::paths;
use crate::release::{NEWEST, Release};

#[derive(Clone, Copy, Debug)]
pub enum Reading<'a> {
    Listed(&'a Header),
    /// dsh passes over it without a word.
    Skipped(Defect),
    /// The whole listing fails, and dsh with it.
    Throws(Defect),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defect {
    NoHeader,
    BadMagic,
    BadFrame,
    Joined,
    RetiredKey,
    /// An id or a cwd from which no folder name follows.
    Unnameable,
    WrongVersion,
    NotAFile,
    Unreadable,
    Oversized,
    TooNew,
    /// A key or an origin from a fork, or from a later dsh.
    Unknown,
    Side,
    /// Relative, or from another system.
    CwdNotAbsolute,
}

impl Log {
    /// As it is once it has the name, the place and the framing that its header asks for.
    pub fn once_filed(&self) -> Self {
        let head = match &self.head {
            Head::Joined(header) => Head::Line(header.clone()),
            other => other.clone(),
        };
        let name = LogName {
            generation: self.format(),
            ..self.name
        };
        Self {
            name,
            head,
            placement: Placement::Home,
            is_link: self.is_link,
        }
    }

    pub fn reading(&self, release: &Release) -> Reading<'_> {
        let corrupt = if release.skips_corrupt_logs {
            Reading::Skipped
        } else {
            Reading::Throws
        };
        match &self.head {
            Head::Line(header) if release.knows_generations() => {
                header.strict_reading(self.name.generation, release)
            }
            Head::Line(header) => header.lax_reading(release),
            Head::Joined(_) => corrupt(Defect::Joined),
            Head::BadMagic => corrupt(Defect::BadMagic),
            Head::BadFrame => corrupt(Defect::BadFrame),
            Head::Cut => Reading::Skipped(Defect::NoHeader),
            Head::Oversized => Reading::Skipped(Defect::Oversized),
            Head::NotAFile => Reading::Throws(Defect::NotAFile),
            Head::Unreadable(_) => Reading::Throws(Defect::Unreadable),
        }
    }

    /// The header, if the log holds a session that some dsh could open, given the right name, place
    /// and framing.
    pub fn usable_header(&self) -> Option<&Header> {
        let header = self.header()?;
        match header.strict_reading(header.format()?, NEWEST) {
            Reading::Skipped(Defect::NoHeader | Defect::Unnameable) | Reading::Throws(_) => None,
            _ => Some(header).filter(|header| !header.is_unnameable()),
        }
    }
}

impl Header {
    fn is_unnameable(&self) -> bool {
        self.id.is_empty() || self.has_bad_cwd
    }

    fn origin_defect(&self) -> Option<Defect> {
        match self.origin {
            Origin::User | Origin::Subagent => None,
            Origin::Side => Some(Defect::Side),
            Origin::Unknown => Some(Defect::Unknown),
        }
    }

    fn lax_reading(&self, release: &Release) -> Reading<'_> {
        if release.checks_header_version && self.version.is_some_and(|version| version != 0.0) {
            Reading::Throws(Defect::WrongVersion)
        } else if !self.names_a_session
            || (release.checks_header_version && self.has_bad_seed_length)
        {
            Reading::Skipped(Defect::NoHeader)
        } else if let Some(defect) = self.origin_defect() {
            Reading::Skipped(defect)
        } else if self.has_retired_key {
            Reading::Throws(Defect::RetiredKey)
        } else if self.is_unnameable() {
            Reading::Throws(Defect::Unnameable)
        } else {
            Reading::Listed(self)
        }
    }

    fn strict_reading(&self, generation: u64, release: &Release) -> Reading<'_> {
        let skipped = match self.format() {
            _ if self.has_retired_key => return Reading::Throws(Defect::RetiredKey),
            Some(format) if format != generation => return Reading::Throws(Defect::WrongVersion),
            Some(format) if format > release.log_format => Some(Defect::TooNew),
            Some(_) if self.names_a_session && self.has_unknown_key => Some(Defect::Unknown),
            Some(_) if self.names_a_session && self.fits_its_format => self.origin_defect(),
            _ => Some(Defect::NoHeader),
        };
        match skipped {
            Some(defect) => Reading::Skipped(defect),
            None if self.has_bad_cwd => Reading::Skipped(Defect::Unnameable),
            None if self.cwd().is_some_and(|cwd| !paths::is_absolute(cwd)) => {
                Reading::Skipped(Defect::CwdNotAbsolute)
            }
            None if self.id.is_empty() => Reading::Throws(Defect::Unnameable),
            None => Reading::Listed(self),
        }
    }
}
