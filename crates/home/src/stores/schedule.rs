//! dsh's scheduled tasks, each of which wakes one session.

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::store::read_file;
use crate::layout::{Layout, Place, Root};
use crate::{IoFault, SessionId, json};

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    pub tasks: Vec<Task>,
    /// The file is there, in the form that dsh reads.
    pub is_usable: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub id: String,
    pub session: SessionId,
    /// In the file's table.
    pub index: usize,
    /// JSON as spelled.
    pub text: String,
}

impl Schedule {
    pub fn file() -> Place {
        Place::new(Root::Storages, "schedule.json")
    }

    pub fn read(layout: &Layout) -> Result<Self, IoFault> {
        let bytes = read_file(&layout.path(&Self::file()))?.unwrap_or_default();
        let text = str::from_utf8(&bytes).unwrap_or_default();
        let document = Document::parse(text);
        let mut schedule = Self {
            tasks: Vec::new(),
            is_usable: document.version() == "1",
        };
        if !schedule.is_usable {
            return Ok(schedule);
        }
        for (index, (id, task)) in document.rows("").enumerate() {
            if let Some(session) = json::at(task, &["sessionId"]).and_then(json::string) {
                schedule.tasks.push(Task {
                    id: id.into(),
                    session: (*session).into(),
                    index,
                    text: task.into(),
                });
            }
        }
        Ok(schedule)
    }
}
