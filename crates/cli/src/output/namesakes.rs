//! The sessions and workspaces that one title fits, with what tells them apart.

use foldhash::HashMap;
use mend_home::{SessionId, Snapshot, WorkspaceId};

use super::listing::cells;
use super::{View, fold};
use crate::redact::Text;
use crate::terminal::{Doc, shown};
use crate::text::{Names, common};

const MOST: usize = 20;

pub fn sessions(view: &View, names: &Names, snapshot: &Snapshot, ids: &[SessionId], doc: &mut Doc) {
    let folders = snapshot
        .set_aside
        .folders
        .iter()
        .chain(&snapshot.tree.folders);
    let headers = folders.filter_map(|folder| folder.header());
    let headers: HashMap<_, _> = headers.map(|header| (&header.id, header)).collect();
    let (listed, more) = fold::fold(ids, view.most(MOST));
    let mut table = Vec::new();
    for id in listed {
        let header = headers.get(id);
        let mut row = cells(view, names, id, header.map(|header| header.created_at));
        row.extend(header.and_then(|header| header.cwd()).map(shown));
        table.push(row);
    }
    doc.table(2, &table);
    if more > 0 {
        doc.line(2, common::and_more(more));
    }
}

pub fn workspaces(names: &Names, snapshot: &Snapshot, ids: &[WorkspaceId], doc: &mut Doc) {
    let Some(registry) = snapshot.registry.content() else {
        return;
    };
    let mut table = Vec::new();
    for id in ids {
        let record = &registry.workspaces[id];
        table.push(vec![
            names.short(id),
            Text::title(&record.title),
            shown(&record.path),
        ]);
    }
    doc.table(2, &table);
}
