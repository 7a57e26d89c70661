use mend_home::registry::Contents;
use mend_home::store::{ReadCopy, RegistryCopy};

/// An older copy of the registry, as a plan tells of it.
#[derive(Clone, Debug, PartialEq)]
pub struct CopyOfRegistry {
    pub copy: RegistryCopy,
    pub contents: Contents,
}

impl CopyOfRegistry {
    pub(crate) fn of(read: &ReadCopy) -> Self {
        Self {
            copy: read.copy.clone(),
            contents: read.contents,
        }
    }
}
