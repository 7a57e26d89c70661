use mend_engine::commands::session::{self, Edit, SessionEdit, SessionRestore};
use mend_home::Needs;

use crate::app::App;
use crate::failure::Failure;
use crate::flags::workspace_name;
use crate::output::{Outcome, Purpose, set_aside};
use crate::text::help;
use crate::write;

#[derive(clap::Subcommand)]
#[command(
    about = t!(
        "Attach, detach, reorder, archive, restore or export sessions",
        "加入、移除、排序、归档、恢复或导出会话"
    ),
    long_about = t!(
        "A session is named by its id or the start of its id, with or without \"session-\".",
        "用 ID 或 ID 的开头来指定会话，可以省略“session-”。"
    ),
    after_help = help::example("session unarchive 90c1")
)]
pub enum Args {
    #[command(
        about = t!(
            "List sessions at the top of a workspace; their cwd must be its folder",
            "把会话列在工作区的最前面；其工作目录必须是该工作区的文件夹"
        ),
        after_help = help::example("session attach ~/code/api 90c1 f8f2")
    )]
    Attach {
        #[arg(help = t!("An id, the start of one, or a path", "ID、ID 的开头或路径"))]
        workspace: String,
        #[command(flatten)]
        named: Named,
    },
    #[command(
        about = t!(
            "Take sessions out of their workspace; they become ungrouped",
            "把会话从工作区中移除，使其成为未分组"
        ),
        after_help = help::example("session detach 90c1")
    )]
    Detach(Named),
    #[command(
        about = t!(
            "Change the place of sessions within their workspace",
            "调整会话在所属工作区内的位置"
        ),
        after_help = help::example("session move 90c1 --before f8f2")
    )]
    Move {
        #[command(flatten)]
        named: Named,
        #[arg(
            long, value_name = "SESSION",
            help = t!(
                "Put them in front of this one; else at the end",
                "放在它的前面；默认放到末尾"
            )
        )]
        before: Option<String>,
    },
    #[command(
        about = t!("Archive sessions; each keeps its place", "归档会话；其位置保持不变"),
        after_help = help::example("session archive 90c1 f8f2")
    )]
    Archive(Named),
    #[command(
        about = t!("Bring sessions back from the archive", "取消会话的归档"),
        after_help = help::example("session unarchive 90c1")
    )]
    Unarchive(Named),
    #[command(
        about = t!(
            "List the sessions that were set aside, or bring them back",
            "列出被隔离的会话，或者恢复它们"
        ),
        long_about = t!(
            "Each returns to its proper folder and to its old place in its workspace. Naming a session whose copies diverge swaps them; --all leaves such a copy where it is.",
            "会话会回到应在的文件夹，以及工作区中原来的位置。指定副本有分歧的会话时会互换两个副本；--all 则不动这类副本。"
        ),
        after_help = help::example("session restore --all")
    )]
    Restore {
        #[arg(
            value_name = "SESSION",
            help = t!(
                "Ids or starts of ids; without any, lists what was set aside",
                "ID 或 ID 的开头；不指定则列出被隔离的会话"
            )
        )]
        ids: Vec<String>,
        #[arg(
            long, conflicts_with = "ids",
            help = t!("Restore every session that can come back", "恢复所有能恢复的会话")
        )]
        all: bool,
    },
    Export(super::export::Args),
}

#[derive(clap::Args)]
pub struct Named {
    #[arg(
        required = true, value_name = "SESSION",
        help = t!("Ids, or starts of ids", "ID 或 ID 的开头；不指定则列出被隔离的会话")
    )]
    ids: Vec<String>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let (edit, named) = match self {
            Self::Attach { workspace, named } => (Edit::Attach(workspace_name(workspace)), named),
            Self::Detach(named) => (Edit::Detach, named),
            Self::Move { named, before } => {
                let before = before.clone();
                (Edit::Move { before }, named)
            }
            Self::Archive(named) => (Edit::Archive, named),
            Self::Unarchive(named) => (Edit::Unarchive, named),
            Self::Export(args) => return args.run(app),
            Self::Restore { ids, all: false } if ids.is_empty() => return list_set_aside(app),
            Self::Restore { ids, .. } => {
                return write::run(app, &SessionRestore { named: ids.clone() }, Purpose::Edit);
            }
        };
        let named = named.ids.clone();
        write::run(app, &SessionEdit { edit, named }, Purpose::Edit)
    }
}

fn list_set_aside(app: &App) -> Result<Outcome, Failure> {
    let mut snapshot = app.read_home(None)?;
    let needs = Needs {
        notes: true,
        ..Needs::default()
    };
    app.load(&mut snapshot, needs)?;
    let copies = session::set_aside(&snapshot);
    Ok(set_aside::list(&app.view, &snapshot, &copies))
}
