//! A change to a home, as data. The engine makes it, and the preview, the rehearsal, the commit and
//! the undo all read it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::conversation::Mend;
use crate::layout::Place;
use crate::log::{Compression, Head, HeadReader};
use crate::registry::Bytes;
use crate::stores::{self, Splice, ValueEdit};

#[derive(Clone, Debug, Default)]
pub struct Change {
    pub moves: Vec<Move>,
    pub edits: Vec<FileEdit>,
    /// The registry that the change was planned on, and the one that it leaves. `None` is no file.
    pub registry_before: Option<Bytes>,
    pub registry_after: Option<Bytes>,
    /// The old registry may hold more than could be salvaged, so it is kept for good.
    pub keeps_old_registry: bool,
    /// A change that has one does nothing else.
    pub backup: Option<NewBackup>,
}

/// A copy of the registry to write, and those to remove once it is safe.
#[derive(Clone, Debug)]
pub struct NewBackup {
    pub number: u64,
    pub file: PathBuf,
    pub content: Bytes,
    /// The newest at the time of planning.
    pub follows: Option<PathBuf>,
    pub expired: Vec<PathBuf>,
}

impl Change {
    pub fn replaces_registry(&self) -> bool {
        self.registry_before != self.registry_after
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
            && self.edits.is_empty()
            && !self.replaces_registry()
            && self.backup.is_none()
    }
}

/// A file or a folder goes to another place. What comes from another home is copied.
///
/// The moves of a change happen at once, so `from` is a place before it and `to` a place after it.
/// A folder takes along every file that has no move of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub from: Place,
    pub to: Place,
    pub rewrite: Option<Rewrite>,
}

/// What happens to a log on its way.
#[derive(Clone, Debug, PartialEq)]
pub enum Rewrite {
    /// The header gets this cwd.
    Cwd(Compression, String),
    /// The plain text is framed as dsh needs it, and the original is kept.
    Reframe {
        from: Compression,
        to: Compression,
        cwd: Option<String>,
    },
    /// The events change, it is framed as dsh needs it, and the original is kept.
    Mend {
        from: Compression,
        to: Compression,
        cwd: Option<String>,
        mend: Arc<Mend>,
    },
    /// The header gets these very bytes, as an undo needs it.
    Head(HeadSwap),
}

/// The bytes at the start of a log, and those that take their place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeadSwap {
    #[serde(with = "hex")]
    pub old: Vec<u8>,
    #[serde(with = "hex")]
    pub new: Vec<u8>,
}

impl HeadSwap {
    /// What a log starts with after the swap.
    pub fn new_head(&self, compression: Compression) -> Head {
        thread_local! {
            static READER: std::cell::RefCell<HeadReader> = Default::default();
        }
        let mut bytes = std::io::Cursor::new(&self.new);
        READER
            .with_borrow_mut(|reader| reader.read(&mut bytes, compression))
            .unwrap_or(Head::Cut)
    }
}

impl Move {
    pub fn new(from: Place, to: Place) -> Self {
        Self {
            from,
            to,
            rewrite: None,
        }
    }
}

/// A change to a file other than the registry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileEdit {
    pub file: Place,
    pub edit: Edit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    Create(String),
    /// Only while the file still has this content.
    Delete(String),
    /// Each only while the file still has its `before`.
    Values(Vec<ValueEdit>),
    /// The whole of a small file, only while it is still `old`. That is kept for good.
    Replace {
        #[serde(with = "hex")]
        old: Vec<u8>,
        #[serde(with = "hex")]
        new: Vec<u8>,
    },
}

impl FileEdit {
    pub fn reversed(&self) -> Self {
        let edit = match &self.edit {
            Edit::Create(content) => Edit::Delete(content.clone()),
            Edit::Delete(content) => Edit::Create(content.clone()),
            Edit::Replace { old, new } => Edit::Replace {
                old: new.clone(),
                new: old.clone(),
            },
            Edit::Values(edits) => Edit::Values(edits.iter().map(ValueEdit::reversed).collect()),
        };
        Self {
            file: self.file.clone(),
            edit,
        }
    }
}

/// What an edit would do to its file.
pub enum Effect<'e> {
    Create(&'e str),
    Delete,
    Replace(&'e [u8]),
    Splice {
        text: String,
        splices: Vec<Splice>,
        /// How many of the values no longer have their `before`.
        left_out: usize,
    },
    DoesNotApply,
}

impl Edit {
    /// `content` is the file as it is now, if it is there.
    pub fn effect_on(&self, content: Option<Vec<u8>>) -> Effect<'_> {
        if let Self::Replace { old, new } = self
            && content.as_ref() == Some(old)
        {
            return Effect::Replace(new);
        }
        match (self, content.map(String::from_utf8)) {
            (Self::Create(content), None) => Effect::Create(content),
            (Self::Delete(expected), Some(Ok(text))) if text == *expected => Effect::Delete,
            (Self::Values(edits), Some(Ok(text))) => {
                let (splices, left_out) = stores::splices(&text, edits);
                Effect::Splice {
                    text,
                    splices,
                    left_out,
                }
            }
            _ => Effect::DoesNotApply,
        }
    }
}
