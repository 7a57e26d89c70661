//! What a change can take from the user.

use mend_home::{SessionId, WorkspaceId};
use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use crate::Subject;

/// The names are part of the contract with scripts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Loss {
    Workspace(WorkspaceId),
    /// Its folder exists, and its new path leads to none.
    Folder(WorkspaceId),
    /// Any other change of its path.
    Path(WorkspaceId),
    Title(WorkspaceId),
    WorkspaceOrder,
    SessionOrder(WorkspaceId),
    /// dsh no longer lists it at all.
    Session(SessionId),
    /// dsh no longer has it under a workspace.
    Membership(SessionId),
    /// dsh reads another log of it, which lacks turns.
    Turns(SessionId),
    CachedTitle(SessionId),
    /// It goes into the archive.
    ToArchive(SessionId),
    /// It comes out of the archive.
    ArchiveEntry(SessionId),
    Pin(SessionId),
}

impl Loss {
    pub const NAMES: &[&str] = Self::VARIANTS;

    pub fn name(&self) -> &'static str {
        self.into()
    }

    pub fn subject(&self) -> Subject<'_> {
        match self {
            Self::WorkspaceOrder => Subject::default(),
            Self::Workspace(id)
            | Self::Folder(id)
            | Self::Path(id)
            | Self::Title(id)
            | Self::SessionOrder(id) => Subject::default().workspace(id),
            Self::Session(id)
            | Self::Membership(id)
            | Self::Turns(id)
            | Self::CachedTitle(id)
            | Self::ToArchive(id)
            | Self::ArchiveEntry(id)
            | Self::Pin(id) => Subject::default().session(id),
        }
    }
}

impl Serialize for Loss {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
