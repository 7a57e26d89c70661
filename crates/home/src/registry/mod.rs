//! The workspace registry, `workspace.json`.
//!
//! Planners edit a [`Registry`] as plain data. It remembers the text that it came from, so
//! encoding writes only the values that differ and keeps the rest byte for byte.

mod decode;
mod difference;
mod encode;
mod file;
mod lenient;
mod parse;
mod salvage;

use std::sync::Arc;

pub use decode::Encoding;
pub use difference::{Contents, keeps_order};
pub use file::{Damaged, FileFault, RegistryFile, SyntaxError};
use indexmap::IndexMap;

use serde::Serialize;

use crate::{SessionId, WorkspaceId};

/// The schema version of every dsh release.
pub const VERSION: f64 = 2.0;

/// The content of a file, shared between a snapshot and the changes that are planned on it.
pub type Bytes = Arc<[u8]>;
pub type Table = IndexMap<WorkspaceId, Workspace, foldhash::fast::RandomState>;

type Shadowed = foldhash::HashMap<WorkspaceId, Vec<Arc<str>>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Registry {
    pub unit: Unit,
    pub table_flaw: Option<TableFlaw>,
    pub global: Global,
    pub workspaces: Table,
    /// Keys that no dsh release has, with their values, as text.
    pub unknown: String,
    /// Records that a later one with the same id hides from dsh, as they were read.
    shadowed: Shadowed,
    /// The text that it was read from. Each record has its own, so they may be left out here.
    source: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Unit {
    #[default]
    Current,
    Version1,
    TooNew {
        version: f64,
        /// Whether dsh would get as far as comparing the version.
        is_well_formed: bool,
    },
    /// Missing or foreign; with the number, where only that is wrong.
    Invalid(Option<f64>),
}

impl Unit {
    /// The rest of such a file has a shape that we do not know, so it is neither judged nor written.
    pub fn is_too_new(self) -> bool {
        matches!(self, Self::TooNew { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableFlaw {
    TablesNotAnObject,
    TablesIsAnArray,
    WorkspacesNotAnObject,
    /// Missing, although the order names records.
    WorkspacesLost,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Global {
    pub initialized: bool,
    pub default_workspace: Option<WorkspaceId>,
    pub order: Vec<WorkspaceId>,
    pub archived: Option<Vec<SessionId>>,
    pub pinned: Option<Vec<SessionId>>,
    pub pending: Option<Pending>,
    /// Fields that fail the schema. They hold what could be made of them, and are written as they
    /// were until they leave this list.
    pub flaws: Vec<Field>,
}

/// dsh's marker of a create or delete that is under way.
#[derive(Clone, Debug, PartialEq)]
pub struct Pending {
    pub operation: Operation,
    pub workspace: WorkspaceId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Operation {
    Create,
    Delete,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workspace {
    pub path: String,
    pub title: String,
    pub sessions: Vec<SessionId>,
    pub created_at: String,
    pub updated_at: String,
    /// As [`Global::flaws`].
    pub flaws: Vec<Field>,
    /// The record as it was read.
    pub source: Option<Arc<str>>,
    /// Records that were merged into it, as they were read. It takes over their unknown keys.
    pub absorbed: Vec<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Path,
    Title,
    Sessions,
    CreatedAt,
    UpdatedAt,
    Initialized,
    DefaultWorkspace,
    Order,
    Archived,
    Pinned,
    Pending,
}

impl Field {
    /// Both lists are in dsh's write order.
    pub const OF_RECORD: [Self; 5] = [
        Self::Path,
        Self::Title,
        Self::Sessions,
        Self::CreatedAt,
        Self::UpdatedAt,
    ];
    pub const OF_GLOBAL: [Self; 6] = [
        Self::Initialized,
        Self::DefaultWorkspace,
        Self::Order,
        Self::Archived,
        Self::Pinned,
        Self::Pending,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::Path => "path",
            Self::Title => "title",
            Self::Sessions => "sessionIds",
            Self::CreatedAt => "createdAt",
            Self::UpdatedAt => "updatedAt",
            Self::Initialized => "initialized",
            Self::DefaultWorkspace => "defaultWorkspaceId",
            Self::Order => "workspaceIds",
            Self::Archived => "archivedSessionIds",
            Self::Pinned => "pinnedSessionIds",
            Self::Pending => "pendingMutation",
        }
    }

    pub fn came_with_pins(self) -> bool {
        matches!(self, Self::Pinned | Self::DefaultWorkspace)
    }
}

impl Serialize for Field {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

impl Operation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Delete => "delete",
        }
    }
}

impl Global {
    pub fn archived(&self) -> &[SessionId] {
        self.archived.as_deref().unwrap_or_default()
    }

    pub fn pinned(&self) -> &[SessionId] {
        self.pinned.as_deref().unwrap_or_default()
    }
}

impl Workspace {
    pub fn has(&self, field: Field) -> bool {
        !self.flaws.contains(&field)
    }
}

impl Registry {
    pub fn fits_the_schema(&self) -> bool {
        let has_flaws = !self.global.flaws.is_empty()
            || self
                .workspaces
                .values()
                .any(|record| !record.flaws.is_empty());
        self.unit == Unit::Current && self.table_flaw.is_none() && !has_flaws
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.workspaces.values().map(|record| record.path.as_str())
    }

    /// Every record once: those in the order first, then the rest as the table has them.
    pub fn in_order(&self) -> impl Iterator<Item = (&WorkspaceId, &Workspace)> {
        let ordered = self
            .global
            .order
            .iter()
            .filter_map(|id| self.workspaces.get_index_of(id));
        let mut is_seen = vec![false; self.workspaces.len()];
        let mut records = Vec::with_capacity(is_seen.len());
        for index in ordered.chain(0..self.workspaces.len()) {
            if !is_seen[index] {
                is_seen[index] = true;
                records.extend(self.workspaces.get_index(index));
            }
        }
        records.into_iter()
    }

    /// The record that dsh deletes at its next start, because a pending marker names it.
    pub fn doomed(&self) -> Option<&WorkspaceId> {
        let marked = &self.global.pending.as_ref()?.workspace;
        (!self.global.order.contains(marked)).then_some(marked)
    }

    /// The records that are left once dsh has acted on its pending marker.
    pub fn surviving(&self) -> impl DoubleEndedIterator<Item = (&WorkspaceId, &Workspace)> {
        let doomed = self.doomed();
        self.workspaces
            .iter()
            .filter(move |(id, _)| Some(*id) != doomed)
    }
}
