use mend_home::layout::Layout;
use mend_home::store::{CopyId, State};
use mend_home::time;
use mend_journal::history::Overview;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, json};
use crate::redact::Text;
use crate::terminal::{Doc, Tone, local_time, shown, size};
use crate::text::{backups, change, help, history};

#[derive(clap::Args)]
#[command(
    about = t!(
        "Show what dsh-mend has changed, its backups, and what its folder holds",
        "显示 dsh-mend 做过的修改和备份，以及它的文件夹里存放了什么"
    ),
    after_help = help::example("history")
)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let layout = app.layout()?;
        let overview = mend_journal::history::overview(&layout)?;
        let is_interrupted = State::read(&layout).is_interrupted;
        Ok(Outcome::done(
            as_text(&layout, &overview, is_interrupted),
            as_json(&overview, is_interrupted),
        ))
    }
}

fn as_text(layout: &Layout, overview: &Overview, is_interrupted: bool) -> Doc {
    let mut rows = vec![history::columns()];
    for (id, entry, bytes) in &overview.entries {
        let entry = entry.as_ref();
        let time = entry.and_then(|entry| time::from_iso(&entry.time));
        rows.push(vec![
            id.into(),
            time.map(local_time).unwrap_or_default(),
            entry
                .map(|entry| Text::public(&entry.command))
                .unwrap_or_default(),
            size(*bytes),
            history::entry_summary(entry),
        ]);
    }
    let mut doc = Doc::default();
    if overview.entries.is_empty() {
        doc.line(0, history::no_history());
    } else {
        doc.table(0, &rows);
    }
    if !overview.backups.is_empty() {
        doc.blank().table(0, &backup_rows(overview));
    }
    if is_interrupted {
        doc.blank()
            .heading(Tone::Warning, change::interrupted_first());
    }
    if overview.total_bytes > 0 {
        doc.blank()
            .line(0, history::store_total(&shown(layout.mend()), overview));
        for part in history::store_parts(overview) {
            doc.line(2, part);
        }
        if overview.backups_bytes > 0 {
            doc.line(2, backups::store_part(overview.backups_bytes));
        }
    }
    doc
}

fn backup_rows(overview: &Overview) -> Vec<Vec<Text>> {
    let mut rows = vec![backups::columns()];
    for listed in &overview.backups {
        rows.push(vec![
            backups::id(CopyId::Backup(listed.copy.number)),
            local_time(listed.copy.time),
            size(listed.bytes),
            backups::contents(listed.contents),
        ]);
    }
    rows
}

fn as_json(overview: &Overview, interrupted: bool) -> json::Body {
    let mut entries = Vec::new();
    for (id, entry, bytes) in &overview.entries {
        entries.push(json::HistoryEntry {
            id: *id,
            time: entry.as_ref().map(|entry| Text::public(&entry.time)),
            command: entry.as_ref().map(|entry| Text::public(&entry.command)),
            bytes: *bytes,
        });
    }
    let bytes = json::StoreBytes {
        total: overview.total_bytes,
        set_aside: overview.set_aside_bytes,
        kept: overview.kept_bytes,
        backups: overview.backups_bytes,
    };
    json::Body::History(json::History {
        entries,
        backups: overview.backups.iter().map(json::Backup::of).collect(),
        interrupted,
        bytes,
    })
}
