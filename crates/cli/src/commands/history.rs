use serde_json::json;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Doc, Outcome, Tone, local_time, shown};
use crate::text::ui;

/// Show what dsh-mend has changed, and what its folder holds
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let layout = app.layout()?;
        let overview = mend_journal::history::overview(&layout)?;
        let is_interrupted = mend_home::store::State::read(&layout).is_interrupted;
        let (mut rows, mut entries) = (Vec::new(), Vec::new());
        for (id, entry, bytes) in &overview.entries {
            let (time, command) = entry
                .as_ref()
                .map(|entry| (&entry.time, &entry.command))
                .unzip();
            let date = time
                .and_then(|time| mend_home::time::from_iso(time))
                .map(local_time)
                .unwrap_or_default();
            rows.push(vec![
                id.to_string(),
                date,
                command.cloned().unwrap_or_default(),
                ui::size(*bytes),
                ui::entry_summary(entry.as_ref()),
            ]);
            entries.push(json!({ "id": id, "time": time, "command": command, "bytes": bytes }));
        }
        let mut text = Doc::default();
        match rows.is_empty() {
            true => text.line(0, ui::no_history()),
            false => text.table(0, &[vec![ui::history_columns()], rows].concat()),
        };
        if is_interrupted {
            text.blank()
                .labelled(Tone::Warning, "", ui::interrupted_first());
        }
        if overview.total_bytes > 0 {
            text.blank();
            ui::store_summary(&shown(&layout.mend()), &overview)
                .into_iter()
                .enumerate()
                .for_each(|(n, line)| _ = text.line(n.min(1) * 2, line));
        }
        let bytes = json!({ "total": overview.total_bytes, "setAside": overview.set_aside_bytes, "kept": overview.kept_bytes });
        Ok(Outcome {
            text,
            json: json!({ "entries": entries, "interrupted": is_interrupted, "bytes": bytes }),
            ..Outcome::default()
        })
    }
}
