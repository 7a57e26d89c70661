//! Steps that mend the registry's bytes, its syntax and its schema.

use std::path::Path;

use mend_home::WorkspaceId;
use mend_home::registry::Field;

use crate::redact::Text;
use crate::text::{Names, common};

pub fn convert_encoding(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "Save {file} as plain UTF-8.",
        "把“{file}”另存为不带 BOM 的 UTF-8。"
    )
}

pub fn make_strict_json(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "Save the content of {file} as strict JSON.",
        "把“{file}”的内容另存为严格的 JSON。"
    )
}

pub fn salvage_registry(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "Rebuild {file}, keeping every intact part.",
        "重建“{file}”，保留其中所有完好的内容。"
    )
}

pub fn take_from_backup(names: &Names, file: &Path) -> Text {
    let file = names.file(file);
    t!(
        "Take what is missing from the copy in {file}.",
        "从副本“{file}”中补回缺失的内容。"
    )
}

pub fn restore_unit(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "Restore the \"unit\" header of {file}.",
        "恢复“{file}”开头的格式标识（unit）。"
    )
}

pub fn restore_table(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "Restore the table of workspaces in {file}.",
        "恢复“{file}”中的工作区表。"
    )
}

pub fn migrate(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "Bring {file} from version 1 to 2, keeping ids, titles and the order of sessions.",
        "把“{file}”从版本 1 升级到 2，保留 ID、标题和会话顺序。"
    )
}

pub fn add_archive_list(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "Add an empty list of archived sessions (archivedSessionIds) to {file}.",
        "在“{file}”中添加空的归档列表（archivedSessionIds）。"
    )
}

pub fn derive_fields(names: &Names, workspace: Option<&WorkspaceId>, fields: &[Field]) -> Text {
    let fields = common::fields(fields);
    let Some(workspace) = workspace else {
        let file = names.registry();
        return t!("Restore {fields} in {file}.", "补全“{file}”中的{fields}。");
    };
    let workspace = names.workspace(workspace);
    t!(
        "In workspace {workspace}, restore {fields}.",
        "补全工作区{workspace}的{fields}。"
    )
}

pub fn mark_initialized() -> Text {
    t!(
        "Order the workspaces newest first, and mark the registry initialised.",
        "按从新到旧排列工作区，并把工作区索引标记为已初始化。"
    )
}
