use mend_engine::commands::undo::Undo;
use mend_engine::diagnose::diagnose;
use mend_engine::plan::Plan;
use mend_home::change::Change;
use mend_home::store::{self, WhichChange};

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, json, titles, undo};
use crate::terminal::Doc;
use crate::text::{help, history};
use crate::write::{self, Ready};

#[derive(clap::Args)]
#[command(
    about = t!("Take a change back, byte for byte", "逐字节撤销一次修改"),
    long_about = t!(
        "Refuses where the files have changed since. An undo is itself a change, so a second undo takes the first one back. It may bring a broken home back, and never shortens or deletes a log.",
        "文件在那之后变动过则拒绝执行。撤销本身也是一次修改，再撤销一次即可恢复。它可能让主目录回到损坏的状态，但绝不会截短或删除日志。"
    ),
    after_help = help::example("undo 3")
)]
pub struct Args {
    #[arg(
        help = t!(
            "The change, as `history` lists it; else the latest",
            "history 列出的修改编号；默认为最近一次"
        )
    )]
    id: Option<u64>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let Some(ready) = write::read_settled(app, None)? else {
            return Ok(write::would_settle());
        };
        let has_nothing_to_undo = self.has_nothing_to_undo(&ready);
        let Ready {
            mut snapshot,
            settled,
        } = ready;
        if has_nothing_to_undo {
            let nothing = Change::default();
            let applied = write::apply(app, &snapshot, &nothing, &Doc::default(), settled);
            return Ok(applied.outcome(|| json::Planned::Undo(json::Undo::default())));
        }

        let planner = Undo {
            which: self.id.map_or(WhichChange::Latest, WhichChange::Numbered),
            force: app.flags.force,
        };
        let mut plan = write::plan(app, &planner, &mut snapshot)?;
        judge_as_release_of_result(app, &mut plan);
        let names = titles::none(&app.view, &snapshot);
        let preview = undo::preview(&app.view, &names, &plan);
        let applied = write::apply(app, &snapshot, &plan.change, &preview, settled);

        let is_done = applied.result.is_ok() && !app.flags.dry_run;
        let mut described = json::Undo::of(&names, &plan);
        if is_done {
            described.starts = Some(plan.diagnosis.starts);
        }
        let mut outcome = applied.outcome(|| json::Planned::Undo(described));
        if is_done && plan.diagnosis.starts == Some(false) {
            let doc = &mut outcome.text;
            doc.line(0, history::broken_again(plan.diagnosis.release));
            doc.command(2, app.view.shell.command(&["validate"]));
        }
        // Freeing a large home piece by piece would only delay the exit.
        std::mem::forget((snapshot, plan));
        Ok(outcome)
    }

    fn has_nothing_to_undo(&self, ready: &Ready) -> bool {
        // The change that the user means is gone, and the one before it is not what they asked for.
        if let Some(settled) = &ready.settled
            && !settled.is_finished
            && self.id.is_none_or(|id| id == settled.id)
        {
            return true;
        }
        self.id.is_none() && store::history(&ready.snapshot.layout).is_empty()
    }
}

/// An undo can take away the logs that pointed to a release, and `validate` must agree with it.
fn judge_as_release_of_result(app: &App, plan: &mut Plan) {
    let release = app.context(&plan.after).release;
    if release != plan.diagnosis.release {
        plan.diagnosis = diagnose(&plan.after, release);
    }
}
