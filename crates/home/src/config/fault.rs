//! What is wrong with a file that dsh reads at its start, and how to mend it.

use std::path::{Path, PathBuf};

use crate::IoFault;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub file: PathBuf,
    pub kind: FileKind,
    pub damage: Damage,
    pub at: Option<Position>,
    /// Present where the file can have only one meaning.
    pub mend: Option<Mend>,
    /// The profile that it harms, unless that is a judged one.
    pub other_profile: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileKind {
    HomePatch,
    ProfilePatch,
    Manifest,
    /// The manifest or a patch of the bundle with this name.
    Bundle(String),
    Settings,
    Credentials,
    /// The projection cache in one file.
    Cache,
    Feedback,
    Schedule,
    PluginStore,
}

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    Unreadable(IoFault),
    /// dsh may well read it. We do not.
    TooLargeToCheck,
    /// Longer than any string that Node can hold. Even a release with a file for each session
    /// imports the one-file cache, as long as it has no such file.
    TooLargeForDsh {
        is_imported: bool,
    },
    Utf16,
    ByteOrderMark,
    /// Nothing, or nothing but comments.
    Empty,
    Zeros,

    NotYaml,
    TabInIndentation,
    ControlCharacter,
    RepeatedKey,
    UnknownTag,
    SeveralDocuments,
    /// Rows stand beside the `[]` of a new patch file.
    StrayEmptyList,
    NotAList,
    NotAMapping,
    RowNotAMapping,
    InsertedRowNotAMapping,
    InsertNotAList,

    /// A `config` replaces the earlier one whole, and this one lacks a key that has no default.
    KeyMissing(&'static str),
    UnknownCompression,
    RowInsertedTwice,
    RowWithoutName,
    TwoSessionProviders,

    NotJson,
    NotAnObject,
    NoBundles,
    UnknownReloadMode,
    BundleNotInstalled,
    NotABundle,
    /// Sound, but only later releases know a bundle with several patch files.
    SeveralPatchFiles,

    ForeignHeader,
    OtherVersion,
    TablesInvalid,
    RecordInvalid,
    /// With the permission bits.
    OpenToOthers(u32),
}

/// Damage in a text whose file is not yet known.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub damage: Damage,
    pub at: Option<Position>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mend {
    Rewrite {
        before: Vec<u8>,
        after: Vec<u8>,
        corrections: Vec<Correction>,
        /// The ids of the rows that dsh will then apply.
        rows: Vec<String>,
    },
    /// dsh does without the file, or makes it anew.
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    SaveAsUtf8,
    DropEmptyList,
    AddEmptyList,
    DropZeros,
}

impl Damage {
    pub fn at(self, position: Position) -> Flaw {
        Flaw {
            damage: self,
            at: Some(position),
        }
    }
}

impl From<Damage> for Flaw {
    fn from(damage: Damage) -> Self {
        Self { damage, at: None }
    }
}

impl Fault {
    pub fn new(file: &Path, kind: FileKind, flaw: impl Into<Flaw>) -> Self {
        let Flaw { damage, at } = flaw.into();
        Self {
            file: file.to_owned(),
            kind,
            damage,
            at,
            mend: None,
            other_profile: None,
        }
    }

    pub fn mended_by(self, mend: Mend) -> Self {
        Self {
            mend: Some(mend),
            ..self
        }
    }

    /// The patch file has lost its rows, and one of them may have moved the session root.
    pub fn is_emptied_patch(&self) -> bool {
        matches!(&self.mend, Some(Mend::Rewrite { corrections, .. })
            if corrections.contains(&Correction::AddEmptyList))
    }
}

impl Mend {
    pub fn save_as_utf8(before: Vec<u8>, after: Vec<u8>) -> Self {
        Self::corrected(before, after, Correction::SaveAsUtf8)
    }

    pub fn corrected(before: Vec<u8>, after: Vec<u8>, correction: Correction) -> Self {
        Self::Rewrite {
            before,
            after,
            corrections: vec![correction],
            rows: Vec::new(),
        }
    }
}
