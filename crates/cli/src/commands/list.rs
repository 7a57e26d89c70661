use mend_engine::commands::list::{Filter, overview};
use mend_home::store::Size;

use crate::app::App;
use crate::failure::Failure;
use crate::flags::workspace_name;
use crate::output::{Outcome, json, listing, titles};
use crate::redact::Text;
use crate::text::failures::usage;
use crate::text::help;

#[derive(clap::Args)]
#[command(
    about = t!(
        "Show workspaces and sessions, and why any is not in the sidebar",
        "列出工作区和会话，并说明会话不在侧边栏中的原因"
    ),
    after_help = help::example("list --session 90c1")
)]
pub struct Args {
    #[arg(
        conflicts_with = "ungrouped",
        help = t!(
            "Only this workspace: an id, the start of one, a path or a title",
            "只列出这个工作区：ID、ID 的开头、路径或标题"
        )
    )]
    workspace: Option<String>,
    #[arg(
        long,
        help = t!(
            "Only this session, with the reason if it is hidden or will not open; may be repeated",
            "只列出这个会话，被隐藏或无法打开时给出原因；可以重复"
        )
    )]
    session: Vec<String>,
    #[arg(long, help = t!("Only sessions that are in no workspace", "只列出未分组的会话"))]
    ungrouped: bool,
    #[arg(long, help = t!("Only archived sessions", "只列出已归档的会话"))]
    archived: bool,
    #[arg(
        long, value_name = "TEXT",
        help = t!(
            "Only what has this text in its title or path, in any letter case",
            "只列出标题或路径中含有这段文字的，不区分大小写"
        )
    )]
    search: Option<String>,
    #[arg(
        long, value_name = "KEY", value_parser = sort_key,
        help = t!(
            "size: the largest first, each with its size; else as in the sidebar",
            "size：从大到小排列并显示大小；默认按侧边栏的顺序"
        )
    )]
    sort: Option<SortKey>,
}

#[derive(Clone, Copy, PartialEq)]
enum SortKey {
    Size,
}

fn sort_key(name: &str) -> Result<SortKey, Text> {
    match name {
        "size" => Ok(SortKey::Size),
        _ => Err(usage::expected("size")),
    }
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let filter = Filter {
            workspace: self.workspace.as_ref().map(workspace_name),
            sessions: self.session.clone(),
            ungrouped: self.ungrouped,
            archived: self.archived,
            search: self.search.clone(),
        };
        let mut snapshot = app.read_home(None)?;
        app.load(&mut snapshot, filter.needs())?;
        let context = app.context(&snapshot);
        let conversations = filter.conversations(&snapshot, context);
        app.load(&mut snapshot, conversations)?;
        let mut overview = overview(&snapshot, context, &filter)
            .map_err(|refusal| Failure::refused(refusal, &snapshot))?;

        let by_size = self.sort == Some(SortKey::Size);
        if by_size || app.view.is_verbose || app.view.is_json {
            overview.measure(&snapshot, |path| Size::of(path).bytes);
        }
        if by_size {
            overview.sort_by_size();
        }

        let ids = listing::rows(&overview).map(|row| row.id.as_str());
        let names = titles::for_sessions(&app.view, &snapshot, &ids.collect());
        let mut outcome = Outcome::default();
        if app.view.is_json {
            outcome.json = Some(json::Body::Sidebar(json::Sidebar::of(
                &app.view, &names, &overview,
            )));
        } else {
            outcome.text = listing::sidebar(&app.view, &names, &overview);
        }
        Ok(outcome)
    }
}
