//! What `session export` wrote.

use mend_home::{SessionId, time};
use serde::Serialize;

use crate::export::{Conversation, Exported};

#[derive(Serialize)]
pub struct Export {
    pub exported: Vec<ExportedSession>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExportedSession {
    id: SessionId,
    title: Option<String>,
    created_at: Option<String>,
    cwd: Option<String>,
    log: String,
    set_aside: bool,
    messages: usize,
    gaps: usize,
    read_to_end: bool,
    file: Option<String>,
    markdown: Option<String>,
}

impl ExportedSession {
    pub fn of(conversation: &Conversation, exported: Exported) -> Self {
        let source = conversation.source;
        Self {
            id: source.id.clone(),
            title: conversation.title.clone(),
            created_at: conversation.created_at().map(time::to_iso),
            cwd: source.folder.cwd().map(String::from),
            log: conversation.log_file.display().to_string(),
            set_aside: source.is_set_aside(),
            messages: exported.tally.messages,
            gaps: exported.tally.gaps,
            read_to_end: exported.tally.stop.is_none(),
            file: exported.file.map(|file| file.display().to_string()),
            markdown: exported.markdown,
        }
    }
}
