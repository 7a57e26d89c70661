//! The other home of a merge cannot be read as it is named.

use std::path::Path;

use mend_home::RootKind;

use super::words::{Words, hinted};
use crate::redact::Text;
use crate::terminal::shown;

pub fn packed(file: &Path) -> Words {
    let file = shown(file);
    hinted(
        t!("{file} is an archive.", "“{file}”是压缩包。"),
        t!(
            "Unpack it, and name the folder that holds sessions and storages.",
            "请先解压，再指定其中包含 sessions 和 storages 的文件夹。"
        ),
    )
}

pub fn root_missing(kind: RootKind, root: &Path) -> Words {
    let (what, root) = (content(kind), shown(root));
    hinted(
        t!(
            "The other home keeps its {what} in {root}, but on this machine there are none there.",
            "另一个数据目录把{what}存放在“{root}”，但本机的这个位置没有它们。"
        ),
        how_to_name(kind),
    )
}

pub fn root_unknown(kind: RootKind, file: &Path) -> Words {
    let (what, file) = (content(kind), shown(file));
    hinted(
        t!(
            "{file} does not show where the other home keeps its {what}.",
            "无法从“{file}”判断另一个数据目录把{what}存放在哪里。"
        ),
        how_to_name(kind),
    )
}

fn content(kind: RootKind) -> Text {
    match kind {
        RootKind::Sessions => t!("sessions", "会话"),
        RootKind::Storages => t!("workspaces and titles", "工作区和标题"),
    }
}

fn how_to_name(kind: RootKind) -> Text {
    let flag = match kind {
        RootKind::Sessions => "--other-sessions",
        RootKind::Storages => "--other-storages",
    };
    t!(
        "Nothing was changed. Copy or mount that folder too, and name it with {flag} DIR.",
        "没有做任何修改。请把那个文件夹也复制或挂载过来，并用 {flag} DIR 指定。"
    )
}
