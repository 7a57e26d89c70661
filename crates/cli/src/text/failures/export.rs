//! Why a conversation was not exported.

use std::path::Path;

use mend_home::IoFault;

use super::words::{Words, hinted};
use crate::redact::Text;
use crate::terminal::{shown, size};
use crate::text::common::io_cause;

pub fn output_in_home(folder: &Path) -> Words {
    let folder = shown(folder);
    hinted(
        t!(
            "{folder} lies among dsh's own data, where a stray file can keep dsh from starting.",
            "“{folder}”位于 dsh 自己的数据之中，多余的文件可能导致 dsh 无法启动。"
        ),
        another_folder(),
    )
}

pub fn not_written(fault: &IoFault) -> Words {
    let (file, cause) = (shown(&fault.file), io_cause(fault));
    hinted(
        t!(
            "Cannot write {file}: {cause}.",
            "无法写入“{file}”：{cause}。"
        ),
        another_folder(),
    )
}

pub fn too_long_for_json(limit: usize) -> Words {
    let limit = size(limit as u64);
    hinted(
        t!(
            "The Markdown is longer than the {limit} that the JSON may hold.",
            "Markdown 超过了 JSON 所能容纳的 {limit}。"
        ),
        t!(
            "Add --output DIR to write it to files.",
            "加上 --output DIR 即可写入文件。"
        ),
    )
}

fn another_folder() -> Text {
    t!(
        "Name another folder with --output.",
        "请用 --output 指定另一个文件夹。"
    )
}

pub fn redacted() -> Words {
    hinted(
        t!(
            "session export writes whole conversations, which --redact cannot make safe to share.",
            "session export 会导出完整的对话，--redact 无法让它变得适合公开。"
        ),
        t!(
            "Nothing was written. Export without --redact, and take out what is private yourself.",
            "没有写出任何内容。请去掉 --redact 再导出，并自行删除其中的隐私内容。"
        ),
    )
}
