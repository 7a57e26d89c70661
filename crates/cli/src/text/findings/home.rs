//! The home as a whole: where its data lies, and who may touch it.

use std::path::Path;

use mend_home::IoFault;
use mend_home::config::Position;

use crate::redact::Text;
use crate::text::{Names, common};

pub fn change_interrupted(names: &Names, journal: &Path) -> Text {
    let file = names.file(journal);
    t!(
        "A change by dsh-mend is under way or was interrupted; its journal is in {file}. Sessions may be hidden until it is settled.",
        "dsh-mend 的一次修改正在进行或已被中断，记录在“{file}”中。处理完之前，部分会话可能不可见。"
    )
}

pub fn patch_not_evaluated(
    names: &Names,
    file: &Path,
    key: Option<(&'static str, Position)>,
) -> Text {
    let place = super::startup::place(&names.file(file), key.map(|(_, at)| at));
    let cause = match key {
        Some((key, _)) => t!(
            "{place}: where dsh keeps its data depends on this \"{key}\", and cannot be worked out offline.",
            "{place}：dsh 的数据位置取决于这里的“{key}”，无法离线确定。"
        ),
        None => t!(
            "{place} is larger than 4 MiB, and was not read.",
            "{place}超过 4 MiB，没有读取。"
        ),
    };
    cause
        + t!(
            " Name the places with --sessions, --storages and --compression.",
            "请用 --sessions、--storages 和 --compression 指定。"
        )
}

pub fn backend_unsupported(names: &Names, file: &Path, backend: &str) -> Text {
    let backend = Text::identifier(backend);
    let file = names.file(file);
    t!(
        "{file} shows that dsh keeps part of this home in the backend \"{backend}\", which dsh-mend cannot read.",
        "“{file}”表明 dsh 把部分数据存放在“{backend}”后端中，dsh-mend 无法读取。"
    )
}

pub fn file_unreadable(names: &Names, fault: &IoFault) -> Text {
    let file = names.file(&fault.file);
    let detail = common::io_cause(fault);
    t!(
        "{file} cannot be read: {detail}.",
        "无法读取“{file}”：{detail}。"
    )
}

pub fn storage_unwritable(names: &Names, fault: &IoFault) -> Text {
    let file = names.file(&fault.file);
    let detail = common::io_cause(fault);
    t!(
        "dsh cannot save its registry in {file}: {detail}.",
        "dsh 无法把工作区索引保存到“{file}”：{detail}。"
    )
}
