//! An older copy of the registry, in `history` and in the plans of `backup` and `restore`.

use mend_engine::plan::{Action, CopyOfRegistry, Remark};
use mend_home::registry::Contents;
use mend_home::store::{CopyId, SavedCopy};
use mend_journal::history::ListedBackup;
use serde::Serialize;

use crate::redact::Text;
use crate::terminal::iso_time;
use crate::text::backups;

#[derive(Serialize)]
pub struct RegistryCopy {
    id: Option<Text>,
    time: Text,
    #[serde(flatten)]
    contents: Option<Contents>,
}

#[derive(Serialize)]
pub struct Backup {
    #[serde(flatten)]
    copy: RegistryCopy,
    sound: bool,
    file: Text,
    bytes: u64,
}

impl RegistryCopy {
    pub fn of_step(action: &Action) -> Option<Self> {
        match action {
            Action::BackUp(saved) => Some(Self::saved(saved, None)),
            Action::RestoreRegistry(told) => Some(Self::told(told)),
            _ => None,
        }
    }

    pub fn of_remark(remark: &Remark) -> Option<Self> {
        match remark {
            Remark::AlreadyBackedUp(saved) => Some(Self::saved(saved, None)),
            Remark::OtherCopy(told) => Some(Self::told(told)),
            _ => None,
        }
    }

    fn saved(saved: &SavedCopy, contents: Option<Contents>) -> Self {
        Self {
            id: Some(backups::id(CopyId::Backup(saved.number))),
            time: iso_time(saved.time),
            contents,
        }
    }

    fn told(told: &CopyOfRegistry) -> Self {
        Self {
            id: told.copy.id.map(backups::id),
            time: iso_time(told.copy.time),
            contents: Some(told.contents),
        }
    }
}

impl Backup {
    pub fn of(listed: &ListedBackup) -> Self {
        Self {
            copy: RegistryCopy::saved(&listed.copy, listed.contents),
            sound: listed.contents.is_some(),
            file: (&listed.copy.file).into(),
            bytes: listed.bytes,
        }
    }
}
