use std::path::PathBuf;

/// What a finding, a step or a remark is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct About {
    /// A file or folder in the home.
    pub file: Option<PathBuf>,
    /// A project folder.
    pub path: Option<String>,
    pub workspaces: Vec<String>,
    pub sessions: Vec<String>,
}

impl About {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn file(self, file: impl Into<PathBuf>) -> Self {
        Self {
            file: Some(file.into()),
            ..self
        }
    }

    pub fn path(self, path: &str) -> Self {
        Self {
            path: Some(path.into()),
            ..self
        }
    }

    pub fn workspace(mut self, id: &str) -> Self {
        self.workspaces.push(id.into());
        self
    }

    pub fn session(self, id: &str) -> Self {
        self.sessions([id])
    }

    pub fn sessions(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.sessions.extend(ids.into_iter().map(Into::into));
        self
    }
}
