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

/// What an undo returns to the sidebar.
#[derive(Clone, Debug, PartialEq)]
pub enum Gain {
    Workspace(WorkspaceId),
    Session(SessionId),
    Membership(SessionId),
    Pin(SessionId),
}

impl Gain {
    /// `None` for a difference that is a loss both ways, and so is told as one.
    pub fn reversing(loss: Loss) -> Option<Self> {
        match loss {
            Loss::Workspace(id) => Some(Self::Workspace(id)),
            Loss::Session(id) => Some(Self::Session(id)),
            Loss::Membership(id) => Some(Self::Membership(id)),
            Loss::Pin(id) => Some(Self::Pin(id)),
            Loss::Folder(_)
            | Loss::Path(_)
            | Loss::Title(_)
            | Loss::WorkspaceOrder
            | Loss::SessionOrder(_)
            | Loss::Turns(_)
            | Loss::CachedTitle(_)
            | Loss::ToArchive(_)
            | Loss::ArchiveEntry(_) => None,
        }
    }

    /// The loss that it makes good.
    pub fn as_loss(&self) -> Loss {
        match self.clone() {
            Self::Workspace(id) => Loss::Workspace(id),
            Self::Session(id) => Loss::Session(id),
            Self::Membership(id) => Loss::Membership(id),
            Self::Pin(id) => Loss::Pin(id),
        }
    }

    pub fn subject(&self) -> Subject<'_> {
        match self {
            Self::Workspace(id) => Subject::default().workspace(id),
            Self::Session(id) | Self::Membership(id) | Self::Pin(id) => {
                Subject::default().session(id)
            }
        }
    }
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
