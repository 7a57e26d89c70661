//! Tables of sessions: the sidebar, and what was set aside.

use foldhash::HashSet;
use mend_engine::commands::list::{Overview, Row};
use mend_engine::commands::restore;
use mend_engine::plan::AsideReason;
use mend_home::{Snapshot, side, time};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthChar;

use super::{Doc, Names, Outcome, Tone, local_time, shown};
use crate::app::App;
use crate::text::{reasons, ui};

/// With an id, a date and a mark, a row then fits 80 columns.
const TITLE_WIDTH: usize = 30;

pub fn clipped(text: &str, width: usize) -> String {
    let mut ends = text.char_indices().scan(0, |used, (index, character)| {
        *used += character.width().unwrap_or(1);
        Some((index, *used))
    });
    match ends
        .clone()
        .any(|(_, used)| used > width)
        .then(|| ends.find(|(_, used)| *used >= width))
        .flatten()
    {
        Some((index, _)) => format!("{}…", &text[..index]),
        None => text.into(),
    }
}

fn cells(app: &App, names: &Names, id: &str, created_at: Option<i64>) -> Vec<String> {
    let title = clipped(
        names.title(id).unwrap_or_default(),
        app.printer.most(TITLE_WIDTH).unwrap_or(usize::MAX),
    );
    vec![
        names.short(id),
        created_at.map(local_time).unwrap_or_default(),
        title,
    ]
}

pub fn sidebar(app: &App, snapshot: &Snapshot, overview: &Overview) -> Outcome {
    let rows = overview
        .workspaces
        .iter()
        .flat_map(|section| &section.rows)
        .chain(&overview.ungrouped);
    let names = Names::with_titles(
        app,
        snapshot,
        &rows.map(|row| row.id.as_str()).collect(),
        side::LARGEST_FILE,
    );
    if app.printer.json {
        return Outcome {
            json: sidebar_json(overview, &names),
            ..Outcome::default()
        };
    }
    let (mut text, mut hidden) = (Doc::default(), std::collections::BTreeSet::new());
    let mut section = |heading: String, detail: String, rows: &[&Row]| {
        if !text.is_empty() {
            text.blank();
        }
        text.labelled(Tone::Strong, heading, detail);
        let marks = |row: &Row| [ui::marks(row.is_archived, row.is_pinned, row.hidden)];
        text.table(
            2,
            &rows
                .iter()
                .map(|row| {
                    cells(app, &names, &row.id, row.created_at)
                        .into_iter()
                        .chain(marks(row))
                        .collect()
                })
                .collect::<Vec<_>>(),
        );
        hidden.extend(rows.iter().filter_map(|row| row.hidden));
    };
    for workspace in &overview.workspaces {
        let detail = ui::workspace_detail(
            &shown(workspace.record.path.as_ref()),
            workspace.folder,
            &names.short(workspace.id),
        );
        section(
            workspace.record.title.clone(),
            detail,
            &Vec::from_iter(&workspace.rows),
        );
    }
    // By folder, the one with the newest session first.
    let mut ranks = foldhash::HashMap::default();
    let mut ungrouped = Vec::from_iter(&overview.ungrouped);
    ungrouped.sort_by_cached_key(|row| {
        let next = ranks.len();
        *ranks.entry(&row.cwd).or_insert(next)
    });
    for rows in ungrouped.chunk_by(|left, right| left.cwd == right.cwd) {
        section(
            ui::ungrouped_heading(),
            rows[0]
                .cwd
                .as_ref()
                .map(|cwd| format!("  {}", shown(cwd.as_ref())))
                .unwrap_or_default(),
            rows,
        );
    }
    if text.is_empty() {
        text.line(0, ui::nothing_to_list());
    } else if !hidden.is_empty() {
        text.blank();
    }
    for (explanation, command) in hidden
        .into_iter()
        .map(|reason| reasons::footnote(reason, &app.shell))
    {
        text.line(0, explanation);
        command
            .into_iter()
            .for_each(|command| _ = text.command(2, ui::run(&command)));
    }
    Outcome {
        text,
        ..Outcome::default()
    }
}

fn sidebar_json(overview: &Overview, names: &Names) -> Value {
    let rows = |rows: &[Row]| -> Value {
        let row = |row: &Row| {
            json!({
                "id": row.id, "title": names.title(&row.id), "createdAt": row.created_at.map(time::to_iso), "cwd": row.cwd,
                "archived": row.is_archived, "pinned": row.is_pinned, "hidden": row.hidden, "why": row.hidden.map(reasons::clause),
            })
        };
        rows.iter().map(row).collect()
    };
    let workspaces = overview.workspaces.iter().map(|section| {
        let mut workspace = json!({ "id": section.id, "title": section.record.title, "path": section.record.path, "folder": section.folder });
        workspace["sessions"] = rows(&section.rows);
        workspace
    });
    Value::from_iter([
        ("workspaces", workspaces.collect()),
        ("ungrouped", rows(&overview.ungrouped)),
    ])
}

pub fn set_aside(app: &App, snapshot: &Snapshot) -> Outcome {
    let copies: Vec<_> = restore::set_aside(snapshot)
        .into_iter()
        .map(|(folder, note)| (folder.session_id(), folder, note))
        .collect();
    let names = Names::with_titles(
        app,
        snapshot,
        &copies.iter().map(|(id, ..)| &**id).collect::<HashSet<_>>(),
        side::LARGEST_FILE,
    );
    let (mut text, mut described) = (Doc::default(), Vec::new());
    for (id, folder, note) in &copies {
        let reason = note.and_then(|note| note.reason.parse::<AsideReason>().ok());
        let (created_at, file) = (
            folder.header().map(|header| header.created_at),
            snapshot.layout.path(&folder.place()),
        );
        text.table(0, &[cells(app, &names, id, created_at)]);
        reason.into_iter().for_each(|reason| {
            _ = text.line(2, ui::set_aside_because(&reasons::set_aside(reason)))
        });
        text.quote(2, names.file(&file));
        described.push(json!({
            "id": id, "title": names.title(id), "createdAt": created_at.map(time::to_iso), "reason": reason,
            "setAsideAt": note.map(|note| &note.time), "file": file.to_string_lossy(),
        }));
    }
    match copies.is_empty() {
        true => text.line(0, ui::nothing_set_aside()),
        false => text
            .blank()
            .line(0, ui::how_to_restore())
            .command(2, app.shell.command(&["session", "restore", "--all"])),
    };
    Outcome {
        text,
        json: json!({ "setAside": described }),
        ..Outcome::default()
    }
}
