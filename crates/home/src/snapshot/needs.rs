//! What a planner can ask to have read, beyond the registry and the headers.

use std::path::PathBuf;

use super::attachments::AttachmentSearch;
use crate::SessionId;
use crate::conversation::Wanted;
use crate::layout::Place;
use crate::log::Compression;
use crate::registry::Encoding;
use crate::search::Search;
use crate::store::{WhichChange, WhichCopy};

#[derive(Default)]
pub struct Needs {
    /// Project folders to look up.
    pub paths: Vec<String>,
    /// With its rows, its attachments and, unless it is a lone file, its merges and its extras.
    pub other_home: Option<OtherHome>,
    pub past_change: Option<WhichChange>,
    /// The logs to digest, so that copies can be compared.
    pub bodies: Option<Vec<(Place, Compression)>>,
    /// The logs whose events to check.
    pub conversations: Option<Wanted>,
    /// With those of every session whose mend would move events.
    pub rows: Option<RowsWanted>,
    /// Those of all sessions.
    pub titles: Option<TitlesWanted>,
    /// dsh's scheduled tasks.
    pub schedule: bool,
    /// Older copies of the registry.
    pub backups: bool,
    /// The copies that `backup` has made.
    pub saved_copies: bool,
    /// Every sound copy of the registry, and the one that is named.
    pub restorable: Option<WhichCopy>,
    /// Why each session was set aside.
    pub notes: bool,
    /// Where project folders have gone since.
    pub relocations: bool,
    pub attachments: bool,
    /// For project folders that have moved.
    pub search: Option<Search>,
    /// What earlier merges have remembered.
    pub merges: bool,
    pub attachments_in_use: Option<AttachmentSearch>,
}

/// The home that a merge reads, as the user named it.
#[derive(Clone, Debug)]
pub struct OtherHome {
    /// A home, or a lone registry file.
    pub path: PathBuf,
    /// Counts only where that home's profiles disagree.
    pub profile: Option<String>,
    pub encoding: Option<&'static Encoding>,
    /// Its roots, in place of what its patch files say.
    pub sessions: Option<PathBuf>,
    pub storages: Option<PathBuf>,
}

/// The sessions whose cached titles and feedback are wanted.
pub enum RowsWanted {
    /// A store that cannot be read is an error.
    Required(Vec<SessionId>),
    /// A store that cannot be read gives no rows.
    IfReadable(Vec<SessionId>),
    /// Required, and each with what it takes to remove it.
    Removable(Vec<SessionId>),
}

pub enum TitlesWanted {
    Always,
    /// A whole id is never taken for a title, so no cache is read for a script that names ids.
    UnlessAllAreIds(Vec<String>),
}
