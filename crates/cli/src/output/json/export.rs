//! What `session export` wrote.

use serde::Serialize;

use crate::export::{Conversation, Exported};
use crate::redact::Text;
use crate::terminal::iso_time;

#[derive(Serialize)]
pub struct Export {
    pub exported: Vec<ExportedSession>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExportedSession {
    id: Text,
    title: Option<Text>,
    created_at: Option<Text>,
    cwd: Option<Text>,
    log: Text,
    set_aside: bool,
    messages: usize,
    gaps: usize,
    read_to_end: bool,
    file: Option<Text>,
    markdown: Option<Text>,
}

impl ExportedSession {
    pub fn of(conversation: &Conversation, exported: Exported) -> Self {
        let source = conversation.source;
        Self {
            id: Text::from(&source.id),
            title: conversation.title.as_deref().map(Text::title),
            created_at: conversation.created_at().map(iso_time),
            cwd: source.folder.cwd().map(Text::private),
            log: Text::from(&conversation.log_file),
            set_aside: source.is_set_aside(),
            messages: exported.tally.messages,
            gaps: exported.tally.gaps,
            read_to_end: exported.tally.stop.is_none(),
            file: exported.file.map(|file| file.into()),
            markdown: exported.markdown.map(Text::from),
        }
    }
}
