use mend_engine::commands::session::{
    self, Edit, SessionEdit, SessionRestore, SessionSetAside, SessionTransfer,
};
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
        "Attach, detach, move, archive, set aside, restore or export sessions",
        "加入、移除、移动、归档、隔离、恢复或导出会话"
    ),
    long_about = t!(
        "A session is named by its id or the start of its id, with or without \"session-\", or by a title that no other has.",
        "用 ID 或 ID 的开头来指定会话，可以省略“session-”；也可以用不重名的标题。"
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
        #[arg(help = t!("An id, the start of one, a path or a title", "ID、ID 的开头、路径或标题"))]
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
            "Move sessions to another workspace, or within their own",
            "把会话移到另一个工作区，或调整它在所属工作区内的位置"
        ),
        long_about = t!(
            "With --to, that workspace's folder becomes their working directory, and their subagents, cached titles and feedback go with them. No project file is moved.",
            "使用 --to 时，该工作区的文件夹会成为它们的工作目录，子代理、缓存标题和消息反馈随之移动。不会移动任何项目文件。"
        ),
        after_help = help::example("session move 90c1 --to ~/code/web")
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
        #[arg(
            long, value_name = "WORKSPACE", conflicts_with = "before",
            help = t!(
                "Put them at the top of this workspace: an id, the start of one, a path or a title",
                "放到这个工作区的最前面：ID、ID 的开头、路径或标题"
            )
        )]
        to: Option<String>,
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
            "Take sessions out of dsh, with their subagents; nothing is deleted",
            "把会话连同子代理移出 dsh（隔离）；不删除任何内容"
        ),
        long_about = t!(
            "They go to mend/set-aside/ in the home, with their places in the sidebar, cached titles, feedback and scheduled tasks. session restore brings all of that back.",
            "它们连同在侧边栏中的位置、缓存标题、消息反馈和定时任务，一起保存到数据目录的 mend/set-aside/ 中。session restore 可以把这些全部恢复。"
        ),
        after_help = help::example("session set-aside 90c1 f8f2")
    )]
    SetAside(Named),
    #[command(
        about = t!(
            "List the sessions that were set aside, or bring them back",
            "列出被隔离的会话，或者恢复它们"
        ),
        long_about = t!(
            "Each returns to its proper folder and to its old place in its workspace, with its subagents. Naming a session whose copies diverge swaps them; --all leaves such a copy where it is.",
            "会话会连同子代理回到应在的文件夹，以及工作区中原来的位置。指定副本有分歧的会话时会互换两个副本；--all 则不动这类副本。"
        ),
        after_help = help::example("session restore --all")
    )]
    Restore {
        #[arg(
            value_name = "SESSION",
            help = t!(
                "Ids, starts of ids, or titles; without any, lists what was set aside",
                "ID、ID 的开头或标题；不指定则列出被隔离的会话"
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
        help = t!("Ids, starts of ids, or titles", "ID、ID 的开头或标题")
    )]
    ids: Vec<String>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let (edit, named) = match self {
            Self::Attach { workspace, named } => (Edit::Attach(workspace_name(workspace)), named),
            Self::Detach(named) => (Edit::Detach, named),
            Self::Move {
                named,
                to: Some(to),
                ..
            } => {
                let (named, to) = (named.ids.clone(), workspace_name(to));
                return write::run(app, &SessionTransfer { named, to }, Purpose::Edit);
            }
            Self::SetAside(named) => {
                let named = named.ids.clone();
                return write::run(app, &SessionSetAside { named }, Purpose::Edit);
            }
            Self::Move { named, before, .. } => {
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
    let copies = session::set_aside_copies(&snapshot);
    Ok(set_aside::list(&app.view, &snapshot, &copies))
}
