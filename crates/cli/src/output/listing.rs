//! The sidebar as a table of sessions.

use std::collections::BTreeMap;

use foldhash::HashMap;
use mend_engine::commands::list::{Overview, Row};
use mend_engine::{Cure, Reason};
use mend_home::SessionId;
use unicode_width::UnicodeWidthStr;

use super::{View, printer, report};
use crate::redact::Text;
use crate::terminal::{Doc, Tone, clipped, local_time, shown, size};
use crate::text::{Names, common, listing, reasons};

const TITLE_WIDTH: usize = 30;
const NARROWEST_TITLE: usize = 12;

pub fn rows<'a>(overview: &'a Overview) -> impl Iterator<Item = &'a Row> {
    let members = overview.workspaces.iter().flat_map(|section| &section.rows);
    members.chain(&overview.ungrouped)
}

pub fn sidebar(view: &View, names: &Names, overview: &Overview) -> Doc {
    let mut doc = Doc::default();
    for section in &overview.workspaces {
        let path = shown(&section.record.path);
        let detail = listing::workspace_detail(&path, section.folder, &names.short(section.id));
        heading(Text::title(&section.record.title), detail, &mut doc);
        table(view, names, &section.rows, &mut doc);
    }
    for (cwd, rows) in by_folder(&overview.ungrouped) {
        let detail = cwd.map_or(Text::default(), |cwd| Text::from("  ") + shown(cwd));
        heading(listing::ungrouped_heading(), detail, &mut doc);
        table(view, names, rows, &mut doc);
    }
    if doc.is_empty() {
        doc.line(
            0,
            listing::nothing_to_list(overview.found_set_aside.is_some()),
        );
    }
    if let Some(found) = &overview.found_set_aside
        && !found.is_empty()
    {
        doc.blank().line(0, listing::found_set_aside(found.len()));
        doc.command(2, common::see(&view.shell.command(&["session", "restore"])));
    }
    footnotes(view, overview, &mut doc);
    report::list(view, names, &overview.findings, &mut doc);
    doc
}

/// The folder with the newest session comes first.
fn by_folder(rows: &[Row]) -> Vec<(Option<&str>, Vec<&Row>)> {
    let mut folders = Vec::new();
    let mut positions = HashMap::default();
    for row in rows {
        let cwd = row.cwd.as_deref();
        let position = *positions.entry(cwd).or_insert(folders.len());
        if position == folders.len() {
            folders.push((cwd, Vec::new()));
        }
        folders[position].1.push(row);
    }
    folders
}

fn heading(title: Text, detail: Text, doc: &mut Doc) {
    if !doc.is_empty() {
        doc.blank();
    }
    doc.labelled(Tone::Strong, title, detail);
}

fn table<'a>(view: &View, names: &Names, rows: impl IntoIterator<Item = &'a Row>, doc: &mut Doc) {
    let mut table = Vec::new();
    for row in rows {
        let mut cells = cells(view, names, &row.id, row.created_at);
        cells.push(
            row.stored
                .as_ref()
                .map(|stored| size(stored.bytes))
                .unwrap_or_default(),
        );
        cells.push(listing::marks(row.is_archived, row.is_pinned, row.hidden));
        if view.is_verbose
            && let Some(stored) = &row.stored
        {
            cells.push(names.file(&stored.folder));
        }
        table.push(cells);
    }
    if !view.is_verbose
        && let Some(width) = printer::width()
    {
        narrow_titles(&mut table, width);
    }
    doc.table(2, &table);
}

/// Titles give way, so that each row stays on one line of the terminal.
fn narrow_titles(table: &mut [Vec<Text>], width: usize) {
    const TITLE: usize = 2;
    let widest = |column: usize| {
        table
            .iter()
            .map(|cells| cells[column].as_str().width())
            .max()
    };
    // Two spaces stand before each column, and that of the sizes may be left out.
    let sizes = widest(3)
        .filter(|width| *width > 0)
        .map_or(0, |width| width + 2);
    let taken = 8 + sizes + [0, 1, 4].into_iter().filter_map(widest).sum::<usize>();
    let room = width.saturating_sub(taken).max(NARROWEST_TITLE);
    for cells in table {
        cells[TITLE] = clipped(&cells[TITLE], room);
    }
}

pub fn cells(view: &View, names: &Names, id: &SessionId, created_at: Option<i64>) -> Vec<Text> {
    let width = view.most(TITLE_WIDTH).unwrap_or(usize::MAX);
    let title = clipped(&names.title(id).unwrap_or_default(), width);
    let date = created_at.map(local_time).unwrap_or_default();
    vec![names.short(id), date, title]
}

/// Explains each mark, with the first of the cures that its rows have.
fn footnotes(view: &View, overview: &Overview, doc: &mut Doc) {
    let mut cures = BTreeMap::new();
    for row in rows(overview) {
        if let Some(reason) = row.hidden {
            let first = cures.entry(reason).or_insert(Cure::Manual);
            *first = row.cure.unwrap_or(Cure::Manual).min(*first);
        }
    }
    if !cures.is_empty() {
        doc.blank();
    }
    for (reason, cure) in cures {
        doc.line(0, reasons::footnote(reason));
        let command = match reason {
            // What helps depends on the file, which the report names.
            Reason::LogUnreadable | Reason::BehindLink => Some(view.shell.command(&["validate"])),
            Reason::CwdMissing | Reason::CwdBlocked | Reason::CwdFromOtherSystem => {
                Some(view.shell.find_folders())
            }
            _ => view.shell.general_cure(cure),
        };
        if let Some(command) = command {
            doc.command(2, common::run(&command));
        }
    }
}
