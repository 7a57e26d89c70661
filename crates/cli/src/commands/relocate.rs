use clap::builder::NonEmptyStringValueParser;
use mend_engine::commands::NamedMapping;
use mend_engine::commands::relocate::Relocate;
use mend_engine::commands::relocate::find::{self, Proposals};
use mend_home::Needs;

use crate::app::App;
use crate::failure::Failure;
use crate::flags::absolute;
use crate::output::{Outcome, Purpose, candidates, printer};
use crate::text::help;
use crate::write;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Follow a project folder that was moved or renamed",
        "跟随已移动或改名的项目文件夹"
    ),
    long_about = t!(
        "Changes the workspace, the header and folder of each session, and the cached titles together. Folders inside OLD follow too, except one that still exists and is not at its new place. The project's own files are never touched.",
        "同时修改工作区、每个会话的会话头和文件夹，以及缓存的标题。OLD 内的子文件夹一并跟随，但仍在原处且新位置不存在的除外。不会改动项目自己的文件。"
    ),
    override_usage = "dsh-mend relocate [OPTIONS] <OLD> <NEW>\n       dsh-mend relocate [OPTIONS] --find [DIR]...",
    after_help = help::example("relocate ~/old/api ~/code/api")
)]
pub struct Args {
    #[arg(
        required_unless_present = "find",
        value_parser = NonEmptyStringValueParser::new(),
        help = t!(
            r"Where the folder was; may be a path of another system, such as D:\work",
            r"文件夹原来的位置；可以是其他系统的路径，例如 D:\work"
        )
    )]
    old: Option<String>,
    #[arg(
        required_unless_present = "find",
        value_parser = NonEmptyStringValueParser::new(),
        help = t!("Where it is now", "它现在的位置")
    )]
    new: Option<String>,
    #[arg(
        long, num_args = 0.., value_name = "DIR", conflicts_with_all = ["old", "new"],
        value_parser = NonEmptyStringValueParser::new(),
        help = t!(
            "Search for every folder that is missing: in these folders, or else near where it was and in your user folder",
            "查找所有缺失的文件夹：在这些文件夹中查找，默认在原位置附近和你的用户文件夹中查找"
        )
    )]
    find: Option<Vec<String>>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let (Some(old), Some(new)) = (&self.old, &self.new) else {
            return find(app, self.find.as_deref().unwrap_or_default());
        };
        let mapping = NamedMapping {
            old: absolute(old),
            new: absolute(new),
        };
        let relocate = Relocate {
            mapping,
            old_as_typed: old.clone(),
        };
        write::run(app, &relocate, Purpose::Regroup)
    }
}

fn find(app: &App, folders: &[String]) -> Result<Outcome, Failure> {
    let Some(mut ready) = write::read_settled(app, None)? else {
        return Ok(write::would_settle());
    };
    let snapshot = &mut ready.snapshot;
    let folders: Vec<_> = folders.iter().map(|folder| absolute(folder)).collect();
    app.load(
        snapshot,
        Needs {
            paths: folders.clone(),
            ..Needs::default()
        },
    )?;
    let search =
        find::search(snapshot, &folders).map_err(|refusal| Failure::refused(refusal, snapshot))?;
    app.load(snapshot, search)?;
    let proposals = Proposals::of(snapshot);
    app.load(snapshot, proposals.needs())?;

    let is_attended = printer::can_ask() && !app.flags.yes && !app.flags.dry_run;
    let settled = proposals.settle(snapshot, |folder| {
        if is_attended {
            candidates::ask(&app.view, folder)
        } else {
            None
        }
    });
    write::run_on(app, ready, &settled, Purpose::Regroup)
}
