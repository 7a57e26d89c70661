//! The words of `backup` and `restore`.

use std::path::Path;

use mend_engine::commands::backup::MOST_BACKUPS;
use mend_engine::plan::CopyOfRegistry;
use mend_home::registry::Contents;
use mend_home::store::{CopyId, SavedCopy};
use mend_home::{SessionId, WorkspaceId};

use super::{Names, common};
use crate::redact::Text;
use crate::terminal::{local_time, size};

const NAMED_TITLES: usize = 3;

pub fn id(id: CopyId) -> Text {
    match id {
        CopyId::Backup(number) => text!("b{number}"),
        CopyId::BeforeChange(number) => text!("before-{number}"),
        CopyId::AfterChange(number) => text!("after-{number}"),
    }
}

pub fn back_up(names: &Names, copy: &SavedCopy) -> Text {
    let (file, id) = (names.registry(), id(CopyId::Backup(copy.number)));
    t!(
        "Keep a copy of {file} as backup {id}.",
        "把“{file}”保存为备份 {id}。"
    )
}

pub fn backed_up(number: u64) -> Text {
    let id = id(CopyId::Backup(number));
    t!(
        "The registry is saved as backup {id}.",
        "工作区索引已保存为备份 {id}。"
    )
}

pub fn already_backed_up(copy: &SavedCopy) -> Text {
    let (id, time) = (id(CopyId::Backup(copy.number)), local_time(copy.time));
    t!(
        "The registry has not changed since backup {id} ({time}).",
        "工作区索引自备份 {id}（{time}）以来没有变化。"
    )
}

pub fn nothing_to_back_up() -> Text {
    t!(
        "This home has no workspaces to back up.",
        "这个数据目录里没有可备份的工作区。"
    )
}

pub fn contents(contents: Option<Contents>) -> Text {
    let Some(Contents {
        workspaces,
        titled,
        archived,
        pinned,
    }) = contents
    else {
        return t!("this copy is damaged", "这份副本已损坏");
    };
    let workspaces = common::workspaces(workspaces);
    t!(
        "{workspaces}, {titled} renamed; {archived} archived, {pinned} pinned",
        "{workspaces}，{titled} 个改过名；归档 {archived} 个，置顶 {pinned} 个"
    )
}

/// By what `restore` takes for it, with its date.
fn named(names: &Names, told: &CopyOfRegistry) -> Text {
    let time = local_time(told.copy.time);
    let command = Text::public(told.copy.command.as_deref().unwrap_or_default());
    match told.copy.id {
        Some(backup @ CopyId::Backup(_)) => {
            let id = id(backup);
            t!("backup {id} of {time}", "备份 {id}（{time}）")
        }
        Some(before @ CopyId::BeforeChange(_)) => {
            let id = id(before);
            t!(
                "{id} (before your \"{command}\" of {time})",
                "副本 {id}（{time} 执行 {command} 之前）"
            )
        }
        Some(after @ CopyId::AfterChange(_)) => {
            let id = id(after);
            t!(
                "{id} (after your \"{command}\" of {time})",
                "副本 {id}（{time} 执行 {command} 之后）"
            )
        }
        None => {
            let file = names.file(&told.copy.file);
            t!("{file} of {time}", "“{file}”（{time}）")
        }
    }
}

pub fn restore_registry(names: &Names, told: &CopyOfRegistry) -> Text {
    let copy = named(names, told);
    t!(
        "Take titles, order, archive and pins from {copy}. Later workspaces and sessions stay.",
        "从{copy}恢复标题、顺序、归档和置顶，之后新增的工作区和会话会保留。"
    )
}

pub fn restore_order(names: &Names, workspace: Option<&WorkspaceId>) -> Text {
    let Some(workspace) = workspace else {
        return t!(
            "Put the workspaces back in their order.",
            "恢复工作区的顺序。"
        );
    };
    let workspace = names.workspace(workspace);
    t!(
        "Put the sessions of {workspace} back in their order.",
        "恢复工作区{workspace}中会话的顺序。"
    )
}

pub fn restore_ids(count: usize) -> Text {
    let workspaces = common::workspaces(count);
    t!(
        "Bring back the earlier id of {workspaces}.",
        "恢复 {workspaces}原来的 ID。"
    )
}

pub fn other_copy(names: &Names, told: &CopyOfRegistry) -> Text {
    let (copy, contents) = (named(names, told), contents(Some(told.contents)));
    t!(
        "You can also name {copy}: {contents}.",
        "也可以指定{copy}：{contents}。"
    )
}

pub fn nothing_to_restore() -> Text {
    t!(
        "This restore has nothing to bring back.",
        "这次恢复没有可找回的内容。"
    )
}

pub fn stays_ungrouped(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "In no workspace, as in the copy: {sessions}.",
        "与副本中一样，不属于任何工作区：{sessions}。"
    )
}

pub fn seeded_anew(names: &Names, copy: &Path, titles: &[String]) -> Text {
    let first = titles.iter().take(NAMED_TITLES);
    let named: Vec<_> = first.map(|title| common::quoted(title)).collect();
    let titles = common::list(&named, titles.len() - named.len());
    let copy = names.file(copy);
    t!(
        "dsh has grouped the sessions anew, without your titles. {copy} still has {titles}.",
        "dsh 已把会话重新分组，你设置的标题没有保留。“{copy}”中仍有{titles}。"
    )
}

pub fn columns() -> Vec<Text> {
    vec![
        t!("Backup", "备份"),
        t!("Time", "时间"),
        t!("Size", "大小"),
        t!("Holds", "内容"),
    ]
}

pub fn store_part(bytes: u64) -> Text {
    let size = size(bytes);
    t!(
        "backups: {size}, at most {MOST_BACKUPS} copies of the registry",
        "backups：{size}，工作区索引的备份，最多 {MOST_BACKUPS} 份"
    )
}
