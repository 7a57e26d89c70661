use clap::builder::NonEmptyStringValueParser;
use mend_engine::commands::workspace::Edit;
use mend_home::json;

use crate::app::App;
use crate::failure::Failure;
use crate::flags::{absolute, workspace_name};
use crate::output::{Outcome, Purpose};
use crate::text::help;
use crate::write;

#[derive(clap::Subcommand)]
#[command(
    about = t!(
        "Add, remove, rename or reorder workspaces",
        "添加、移除、重命名工作区或调整其顺序"
    ),
    long_about = t!(
        "A workspace is named by its id, the start of its id, its path, or a title that no other has.",
        "用 ID、ID 的开头、路径或标题来指定工作区。"
    ),
    after_help = help::example("workspace add ~/code/api")
)]
pub enum Args {
    #[command(
        about = t!(
            "Add a folder as a workspace, at the top; one that is there already stays as it is",
            "把文件夹添加为工作区并放在最前；已存在则保持不变"
        ),
        after_help = help::example("workspace add ~/code/api --title API")
    )]
    Add {
        #[arg(value_parser = NonEmptyStringValueParser::new(), help = t!("The folder", "文件夹"))]
        path: String,
        #[arg(long, help = t!("Its title; else the folder's name", "标题；默认为文件夹名"))]
        title: Option<String>,
    },
    #[command(
        about = t!(
            "Remove workspaces from the sidebar; no folder and no session is touched",
            "从侧边栏移除工作区；不改动任何文件夹和会话"
        ),
        after_help = help::example("workspace remove ~/code/api")
    )]
    Remove {
        #[arg(
            required = true, value_name = "WORKSPACE",
            help = t!("Ids, starts of ids, paths or titles", "ID、ID 的开头、路径或标题")
        )]
        workspaces: Vec<String>,
    },
    #[command(
        about = t!("Give a workspace another title", "修改工作区的标题"),
        after_help = help::example("workspace rename ~/code/api 'Public API'")
    )]
    Rename {
        #[arg(help = t!("An id, the start of one, a path or a title", "ID、ID 的开头、路径或标题"))]
        workspace: String,
        #[arg(help = t!("The new title", "新标题"))]
        title: String,
    },
    #[command(
        about = t!("Change a workspace's place in the sidebar", "调整工作区在侧边栏中的位置"),
        after_help = help::example("workspace move ~/code/api --before ~/code/web")
    )]
    Move {
        #[arg(help = t!("An id, the start of one, a path or a title", "ID、ID 的开头、路径或标题"))]
        workspace: String,
        #[arg(
            long, value_name = "WORKSPACE",
            help = t!(
                "Put it in front of this one; else at the end",
                "放在它的前面；默认放到末尾"
            )
        )]
        before: Option<String>,
    },
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let edit = match self {
            Self::Add { path, title } => Edit::Add {
                path: absolute(path),
                title: title.as_deref().map(|title| json::as_decoded(title).into()),
            },
            Self::Remove { workspaces } => {
                Edit::Remove(workspaces.iter().map(workspace_name).collect())
            }
            Self::Rename { workspace, title } => Edit::Rename {
                workspace: workspace_name(workspace),
                title: json::as_decoded(title).into(),
            },
            Self::Move { workspace, before } => Edit::Move {
                workspace: workspace_name(workspace),
                before: before.as_ref().map(workspace_name),
            },
        };
        write::run(app, &edit, Purpose::Edit)
    }
}
