//! The steps of a plan, and its remarks.

use mend_engine::About;
use mend_engine::plan::{Action, Remark};
use mend_home::registry::Field;

use super::{Subject, count, field_list, reasons, ui};
use crate::output::Names;

pub fn action(action: &Action, about: &About, names: &Names) -> String {
    super::tightened(action_sentence(action, about, names))
}

pub fn remark(remark: &Remark, about: &About, names: &Names) -> String {
    super::tightened(remark_sentence(remark, about, names))
}

fn action_sentence(action: &Action, about: &About, names: &Names) -> String {
    let Subject {
        file,
        path,
        workspace,
        other,
        sessions,
        count: how_many,
    } = Subject::of(about, names);
    match action {
        Action::ConvertEncoding => t!(
            "Save {file} as plain UTF-8.",
            "把 {file} 另存为不带 BOM 的 UTF-8。"
        ),
        Action::MakeStrictJson => {
            t!(
                "Save the content of {file} as strict JSON.",
                "把 {file} 的内容另存为严格的 JSON。"
            )
        }
        Action::SalvageRegistry => {
            t!(
                "Rebuild {file}, keeping all of it that is whole.",
                "重建 {file}，保留其中所有完好的内容。"
            )
        }
        Action::TakeFromBackup => {
            t!(
                "Take what is missing from the copy in {file}.",
                "从副本 {file} 中补回缺失的内容。"
            )
        }
        Action::RestoreUnit => t!(
            "Restore the \"unit\" header of {file}.",
            "恢复 {file} 的 unit 头。"
        ),
        Action::RestoreTable => {
            t!(
                "Restore the table of workspaces in {file}.",
                "恢复 {file} 中的工作区表。"
            )
        }
        Action::Migrate => t!(
            "Bring {file} from version 1 to 2, keeping ids, titles and the order of sessions.",
            "把 {file} 从版本 1 升级到 2，保留 ID、标题和会话顺序。"
        ),
        Action::AddArchiveList => {
            t!(
                "Add an empty archivedSessionIds to {file}.",
                "在 {file} 中添加空的 archivedSessionIds。"
            )
        }
        Action::DeriveFields(fields) => {
            let fields = field_list(fields);
            match about.workspaces.is_empty() {
                true => t!("Restore {fields} in {file}.", "补全 {file} 中的 {fields}。"),
                false => {
                    t!(
                        "Restore {fields} of workspace {workspace}.",
                        "补全工作区{workspace}的 {fields}。"
                    )
                }
            }
        }
        Action::RollBackCreate => t!(
            "Roll back the unfinished creation of workspace {workspace}.",
            "回滚未完成的操作：创建工作区{workspace}。"
        ),
        Action::FinishDelete => t!(
            "Finish deleting workspace {workspace}; its sessions and its folder stay.",
            "完成对工作区{workspace}的删除；它的会话和文件夹保持不变。"
        ),
        Action::ClearMarker => t!(
            "Keep workspace {workspace}, and clear its pending marker.",
            "保留工作区{workspace}，并清除它的未完成标记。"
        ),
        Action::DropRepeatFromOrder => t!(
            "Keep only the first place of {workspace} in the sidebar's order.",
            "在侧边栏的顺序中只保留{workspace}的第一个位置。"
        ),
        Action::DropFromOrder => t!(
            "Drop {workspace}, which has no record, from the sidebar's order.",
            "从侧边栏的顺序中去掉没有记录的 {workspace}。"
        ),
        Action::AppendToOrder => {
            t!(
                "Put workspace {workspace} at the end of the sidebar.",
                "把工作区{workspace}放到侧边栏末尾。"
            )
        }
        Action::DropRecord => t!(
            "Drop workspace {workspace}: its path is lost, and no session tells it.",
            "去掉工作区{workspace}：它的路径已丢失，也无法从会话推断。"
        ),
        Action::SetPath(old) => {
            let old = crate::output::shown(old.as_ref());
            t!(
                "Change the path of workspace {workspace} from {old} to {path}.",
                "把工作区{workspace}的路径从 {old} 改为 {path}。"
            )
        }
        Action::CopyAside(reason) => {
            let reason = reasons::set_aside(*reason);
            t!(
                "Keep a copy of {file}, of {sessions}, among the sessions set aside: {reason}.",
                "把会话 {sessions} 的 {file} 复制一份隔离保存：{reason}。"
            )
        }
        Action::MergeWorkspaces => {
            let (survivor, others) = (
                names.workspace(&about.workspaces[0]),
                count(about.workspaces.len(), "workspace", "个工作区"),
            );
            t!(
                "Merge the {others} of {path} into one, {survivor}, with all their sessions.",
                "把 {path} 的 {others}合并为{survivor}，保留全部会话。"
            )
        }
        Action::KeepOneOwner => t!(
            "List {sessions} once, under {workspace}.",
            "会话 {sessions} 只在工作区{workspace}下列出一次。"
        ),
        Action::CreateWorkspace => t!(
            "Create workspace {workspace} for {path}, with {how_many}.",
            "为 {path} 创建工作区{workspace}，包含 {how_many}。"
        ),
        Action::RemoveWorkspace => t!(
            "Remove workspace {workspace}. {path} and its {how_many} stay on disk.",
            "移除工作区{workspace}。{path} 及其 {how_many}仍保留在磁盘上。"
        ),
        Action::RenameWorkspace(old) => {
            let old = ui::quoted(old);
            t!(
                "Rename workspace {old} to {workspace}.",
                "把工作区{old}重命名为{workspace}。"
            )
        }
        Action::MoveWorkspace if other.is_empty() => {
            t!(
                "Move workspace {workspace} to the end.",
                "把工作区{workspace}移到末尾。"
            )
        }
        Action::MoveWorkspace => {
            t!(
                "Move workspace {workspace} in front of {other}.",
                "把工作区{workspace}移到{other}之前。"
            )
        }
        Action::MarkInitialized => t!(
            "Order the workspaces newest first, and mark the registry initialised.",
            "按从新到旧排列工作区，并把注册表标记为已初始化。"
        ),
        Action::AttachSessions => {
            t!(
                "List under {workspace}: {sessions}.",
                "在工作区{workspace}下列出：{sessions}。"
            )
        }
        Action::DetachSessions => {
            t!(
                "Take out of {workspace}: {sessions}.",
                "从工作区{workspace}中移除：{sessions}。"
            )
        }
        Action::MoveSessions => {
            t!(
                "Reorder within {workspace}: {sessions}.",
                "在工作区{workspace}内调整顺序：{sessions}。"
            )
        }
        Action::ArchiveSessions => t!("Archive {sessions}.", "归档：{sessions}。"),
        Action::UnarchiveSessions => t!("Unarchive {sessions}.", "取消归档：{sessions}。"),
        Action::PinSessions => t!("Pin {sessions}.", "置顶：{sessions}。"),
        Action::PruneSession(reason) => {
            let reason = reasons::clause(*reason);
            t!(
                "Drop {sessions} from {workspace}: {reason}.",
                "从工作区{workspace}中去掉 {sessions}：{reason}。"
            )
        }
        Action::PruneArchive => t!(
            "Drop from the archive and the pins, for lack of a log: {sessions}.",
            "从归档和置顶中去掉没有日志的会话：{sessions}。"
        ),
        Action::SetAside(reason) => {
            let reason = reasons::set_aside(*reason);
            t!(
                "Set aside {file}, of {sessions}: {reason}.",
                "隔离会话 {sessions} 的 {file}：{reason}。"
            )
        }
        Action::FileSession => t!(
            "Move {sessions} from {file} to where its header says.",
            "把会话 {sessions} 从 {file} 移到会话头所指的位置。"
        ),
        Action::ChangeCwd => {
            t!(
                "File {sessions} under the cwd {path}.",
                "把会话 {sessions} 的工作目录设为 {path}。"
            )
        }
        Action::ReframeLog => t!(
            "Give the header of {sessions} a frame of its own; the text stays the same.",
            "让会话 {sessions} 的会话头单独成帧；文本内容不变。"
        ),
        Action::ConvertLog => t!(
            "Convert {file}, of {sessions}, to this home's compression.",
            "把会话 {sessions} 的 {file} 转换为当前主目录的压缩方式。"
        ),
        Action::RenameLog => t!(
            "Rename {file}, of {sessions}, to match its header.",
            "按会话头重命名会话 {sessions} 的 {file}。"
        ),
        Action::ReuniteLog => t!(
            "Put the older generation {file} back with the rest of {sessions}.",
            "把旧一代日志 {file} 放回会话 {sessions} 的文件夹。"
        ),
        Action::RestoreSession => t!("Bring back {sessions}.", "恢复会话 {sessions}。"),
        Action::CopySession => t!("Copy in {sessions}.", "复制会话 {sessions}。"),
        Action::CopyAttachments(number) => {
            let files = count(*number, "attachment", "个附件");
            t!("Copy in {files}.", "复制 {files}。")
        }
        Action::CopyTitles => t!(
            "Copy in the cached titles of {how_many}.",
            "复制 {how_many}的缓存标题。"
        ),
        Action::CopyFeedback => t!(
            "Copy in the feedback on {how_many}.",
            "复制 {how_many}的消息反馈。"
        ),
        Action::UpdateCaches => t!(
            "Keep the cached titles and the feedback of {how_many}.",
            "同步更新 {how_many}的缓存标题和消息反馈。"
        ),
    }
}

fn remark_sentence(remark: &Remark, about: &About, names: &Names) -> String {
    let Subject {
        file,
        path,
        workspace,
        sessions,
        count: how_many,
        ..
    } = Subject::of(about, names);
    let reason = match remark {
        Remark::LeftUngrouped(reason) | Remark::NotPruned(reason) | Remark::NotCopied(reason) => {
            reasons::clause(*reason)
        }
        Remark::NotRestored(reason) => reasons::set_aside(*reason),
        _ => String::new(),
    };
    match remark {
        Remark::AlreadySeeded => t!(
            "The registry is already initialised, and seeding happens only once.",
            "注册表已经初始化过了，首次分组只进行一次。"
        ),
        Remark::NothingToGroup => t!(
            "No session can be grouped yet, so the registry stays uninitialised and dsh will seed it later.",
            "目前没有可分组的会话，因此注册表保持未初始化，留给 dsh 之后再分组。"
        ),
        Remark::LeftUngrouped(_) => {
            t!(
                "Left ungrouped, {how_many}: {reason}.",
                "{how_many}仍未分组：{reason}。"
            )
        }
        Remark::NotPruned(mend_engine::Reason::CwdMissing | mend_engine::Reason::CwdBlocked) => t!(
            "Kept {sessions}: {reason}, but its drive may only be unplugged. --unresolved drops such members.",
            "保留 {sessions}：{reason}，但可能只是磁盘未连接。加 --unresolved 可以去掉这类会话。"
        ),
        Remark::NotPruned(_) => t!("Kept {sessions}: {reason}.", "保留 {sessions}：{reason}。"),
        Remark::FieldsLost(fields) => {
            let lost = ui::list(
                &fields
                    .iter()
                    .filter_map(|field| meaning(*field))
                    .collect::<Vec<_>>(),
                0,
            );
            match about.workspaces.is_empty() {
                true => t!(
                    "Lost, in whole or in part: {lost}.",
                    "全部或部分丢失：{lost}。"
                ),
                false => t!(
                    "Lost of workspace {workspace}, and derived anew: {lost}.",
                    "工作区{workspace}的以下内容已丢失，将重新推算：{lost}。"
                ),
            }
        }
        Remark::WorkspacesLost(number) => {
            let workspaces = number.map_or_else(
                || {
                    t!(
                        "the workspaces whose records are gone",
                        "记录已缺失的工作区"
                    )
                },
                |number| count(number, "workspace", "个工作区"),
            );
            t!(
                "Lost: the title and the order of sessions of {workspaces}. Sessions are grouped by folder again.",
                "已丢失：{workspaces}的标题和会话顺序。会话将按文件夹重新分组。"
            )
        }
        Remark::BackupMayBeOld => t!(
            "Titles, order and archive are as in {file}. What dsh changed after that copy cannot be had.",
            "标题、顺序和归档以 {file} 为准；dsh 在该副本之后做的改动无法找回。"
        ),
        Remark::AsideHoldsMore => t!(
            "{file} has more turns than {sessions} has in its place. session restore brings them back.",
            "{file} 比原位上的会话 {sessions} 多出若干轮对话，可以用 session restore 恢复。"
        ),
        Remark::OriginalKept => {
            t!(
                "The registry as it is now is kept for good, as {file}.",
                "现在的注册表会永久保存为 {file}。"
            )
        }
        Remark::OlderGenerationShows => t!(
            "dsh will show an older generation of {sessions}, which may lack the latest turns.",
            "dsh 将显示会话 {sessions} 的旧一代日志，其中可能缺少最近的对话。"
        ),
        Remark::WorkspaceExists => {
            t!(
                "{path} is already the workspace {workspace}.",
                "{path} 已经是工作区{workspace}。"
            )
        }
        Remark::NoSuchName(name) => t!(
            "Nothing here is called \"{name}\".",
            "这里没有名为“{name}”的条目。"
        ),
        Remark::NothingUnder => t!(
            "No workspace and no session is under {path}. dsh-mend list shows the paths in a home.",
            "{path} 下没有任何工作区或会话。可以用 dsh-mend list 查看主目录中的路径。"
        ),
        Remark::SyncedHome => t!(
            "If this home is synced both ways with the other machine, these sessions will then be hidden there.",
            "如果这个主目录与另一台机器双向同步，这些会话之后在那台机器上将不可见。"
        ),
        Remark::NotCopied(_) => t!(
            "Not copied: {file}, because {reason}.",
            "未复制 {file}：{reason}。"
        ),
        Remark::OtherRegistryDamaged => t!(
            "{file} is damaged, so only what is whole in it counts.",
            "{file} 已损坏，只采用其中完好的部分。"
        ),
        Remark::NotRestored(_) => {
            t!(
                "{sessions} stays set aside in {file}: {reason}.",
                "会话 {sessions} 仍留在 {file}：{reason}。"
            )
        }
    }
}

fn meaning(field: Field) -> Option<String> {
    Some(match field {
        Field::Path => t!("the path", "路径"),
        Field::Title => t!("the title", "标题"),
        Field::Sessions => t!("the order of sessions", "会话顺序"),
        Field::CreatedAt => t!("the time of creation", "创建时间"),
        Field::UpdatedAt => t!("the time of the last change", "修改时间"),
        Field::Order => t!("the order of workspaces", "工作区顺序"),
        Field::Archived => t!("which sessions were archived", "归档记录"),
        Field::Pinned => t!("which sessions were pinned", "置顶记录"),
        Field::Initialized | Field::DefaultWorkspace | Field::Pending => return None,
    })
}
