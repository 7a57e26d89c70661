use std::path::Path;

use mend_home::{SessionId, WorkspaceId};

/// What a finding, a step or a remark is about, in the one shape that JSON gives them all. It is
/// derived from their payloads, and no rule reads it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject<'a> {
    /// A file or folder in the home.
    pub file: Option<&'a Path>,
    /// A project folder.
    pub path: Option<&'a str>,
    pub workspaces: Vec<&'a WorkspaceId>,
    pub sessions: Vec<&'a SessionId>,
}

impl<'a> Subject<'a> {
    pub(crate) fn file(self, file: &'a Path) -> Self {
        Self {
            file: Some(file),
            ..self
        }
    }

    pub(crate) fn path(self, path: impl Into<Option<&'a String>>) -> Self {
        Self {
            path: path.into().map(String::as_str),
            ..self
        }
    }

    pub(crate) fn workspace(self, id: &'a WorkspaceId) -> Self {
        self.workspaces([id])
    }

    pub(crate) fn workspaces(mut self, ids: impl IntoIterator<Item = &'a WorkspaceId>) -> Self {
        self.workspaces.extend(ids);
        self
    }

    pub(crate) fn session(self, id: &'a SessionId) -> Self {
        self.sessions([id])
    }

    pub(crate) fn sessions(mut self, ids: impl IntoIterator<Item = &'a SessionId>) -> Self {
        self.sessions.extend(ids);
        self
    }
}
