//! The sessions that were set aside.

use mend_engine::dependence;
use mend_engine::plan::AsideReason;
use mend_home::Snapshot;
use mend_home::store::{AsideNote, Size};
use mend_home::tree::Folder;

use super::listing::cells;
use super::{Outcome, View, json, titles};
use crate::redact::Text;
use crate::terminal::{Doc, iso_time, size};
use crate::text::{listing, reasons};

pub fn list(view: &View, snapshot: &Snapshot, copies: &[(&Folder, Option<&AsideNote>)]) -> Outcome {
    let ids: Vec<_> = copies
        .iter()
        .map(|(folder, _)| folder.session_id())
        .collect();
    let names = titles::for_sessions(view, snapshot, &ids.iter().map(|id| id.as_str()).collect());
    let mut doc = Doc::default();
    let mut set_aside = Vec::new();
    for (id, (folder, note)) in ids.into_iter().zip(copies) {
        let reason = note.and_then(|note| note.reason.parse::<AsideReason>().ok());
        let created_at = folder.header().map(|header| header.created_at);
        let file = snapshot.layout.path(&folder.place());
        let bytes = Size::of(&file).bytes;
        let mut row = cells(view, &names, &id, created_at);
        row.push(size(bytes));
        row.extend(folder.header().and_then(dependence).map(reasons::label));
        doc.table(0, &[row]);
        if let Some(reason) = reason {
            doc.line(2, listing::set_aside_because(&reasons::set_aside(reason)));
        }
        doc.quote(2, names.file(&file));
        set_aside.push(json::SetAsideCopy {
            title: names.title(&id),
            id: id.into(),
            created_at: created_at.map(iso_time),
            reason,
            set_aside_at: note.map(|note| Text::public(&note.time)),
            file: file.into(),
            size: bytes,
        });
    }
    if copies.is_empty() {
        doc.line(0, listing::nothing_set_aside());
    } else {
        doc.blank().line(0, listing::how_to_restore());
        doc.command(2, view.shell.command(&["session", "restore", "--all"]));
    }
    Outcome::done(doc, json::Body::SetAside(json::SetAside { set_aside }))
}
