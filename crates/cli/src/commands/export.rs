use std::path::PathBuf;

use mend_engine::commands::export;
use mend_home::layout::locate;

use crate::app::App;
use crate::export::{Conversation, Exported, MOST_IN_JSON, require_outside};
use crate::failure::{Error, Failure, PROBLEMS};
use crate::flags;
use crate::output::progress::{Unit, with_bar};
use crate::output::{Outcome, json, printer};
use crate::redact;
use crate::terminal::{Doc, shown};
use crate::text::{export as words, help};

#[derive(clap::Args)]
#[command(
    about = t!("Write conversations as Markdown", "把对话导出为 Markdown"),
    long_about = t!(
        "Gives every prompt and reply, and tool calls in short. It reads any log format, a session that was set aside, and all that is left of a damaged log, with each gap marked. It never writes to the home.",
        "包含每条提问和回复，工具调用从简。可以读取任何日志格式、被隔离的会话，以及损坏日志中尚可读取的全部内容，并标出每处缺口。不会写入数据目录。"
    ),
    after_help = help::example("session export 90c1 f8f2 --output ~/Documents")
)]
pub struct Args {
    #[arg(required = true, value_name = "SESSION", help = t!("Ids, starts of ids, or titles", "ID、ID 的开头或标题"))]
    ids: Vec<String>,
    #[arg(
        long, value_name = "DIR", value_parser = flags::folder,
        help = t!(
            "Write a new file for each into this folder; else to standard output",
            "在这个文件夹中为每个对话新建一个文件；默认写到标准输出"
        )
    )]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        if redact::is_on() {
            return Err(Error::ExportRedacted.into());
        }
        let layout = app.layout()?;
        let mut folder = None;
        if let Some(named) = &self.output {
            require_outside(&layout, folder.insert(locate::absolute(Some(named))?))?;
        }
        let mut snapshot = app.read(layout, None);
        app.load(&mut snapshot, export::named(&self.ids))?;
        let needs = export::needs(&snapshot, &self.ids)
            .map_err(|refusal| Failure::refused(refusal, &snapshot))?;
        app.load(&mut snapshot, needs)?;
        let sources = export::sources(&snapshot, &self.ids)
            .map_err(|refusal| Failure::refused(refusal, &snapshot))?;
        let conversations = Conversation::all_of(&snapshot, &sources)?;

        let mut outcome = Outcome::default();
        let mut exported = Vec::new();
        let mut room = MOST_IN_JSON;
        for conversation in &conversations {
            match write(app, conversation, folder.as_ref(), &mut room) {
                Ok(written) => {
                    tell(app, conversation, &written);
                    if written.tally.stop.is_some() {
                        outcome.status = PROBLEMS;
                    }
                    exported.push(json::ExportedSession::of(conversation, written));
                }
                Err(failure) => {
                    outcome.failure = Some(failure);
                    break;
                }
            }
        }
        outcome.json = Some(json::Body::Export(json::Export { exported }));
        Ok(outcome)
    }
}

fn write(
    app: &App,
    conversation: &Conversation,
    folder: Option<&PathBuf>,
    room: &mut usize,
) -> Result<Exported, Failure> {
    if folder.is_none() && !app.view.is_json {
        return Ok(conversation.to_stdout()?);
    }
    let exported = with_bar(&app.view, words::exporting(), Unit::Bytes, |progress| {
        progress.expect(
            conversation
                .log_file
                .metadata()
                .map_or(0, |found| found.len()),
        );
        match folder {
            Some(folder) if app.flags.dry_run => conversation.rehearse(folder, progress),
            Some(folder) => conversation.to_folder(folder, progress),
            None => conversation.to_text(room, progress),
        }
    });
    Ok(exported?)
}

/// Standard output is the Markdown's, or else has a line for each file.
fn tell(app: &App, conversation: &Conversation, exported: &Exported) {
    let mut doc = Doc::default();
    if let Some(file) = &exported.file {
        doc.command(0, words::wrote(&shown(file), app.flags.dry_run));
        printer::report(&app.view, &std::mem::take(&mut doc));
    }
    let log = shown(&conversation.log_file);
    if let Some(loss) = &exported.tally.stop
        && !app.view.is_json
    {
        doc.line(0, words::incomplete(&log, loss));
        printer::to_stderr(&doc);
    } else if exported.tally.gaps > 0 {
        doc.line(0, words::has_gaps(&log, exported.tally.gaps));
        printer::notice(&app.view, &doc);
    }
}
