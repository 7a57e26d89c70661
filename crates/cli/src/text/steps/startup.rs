//! Steps on the other files that dsh reads at its start.

use std::path::Path;

use mend_home::config::{Correction, FileKind};

use crate::redact::Text;
use crate::text::{Names, common};

pub fn mend_file(names: &Names, file: &Path, corrections: &[Correction], rows: &[String]) -> Text {
    let file = names.file(file);
    let corrections: Vec<_> = corrections.iter().copied().map(correction).collect();
    let corrections = common::list(&corrections, 0);
    let mended = t!("Mend {file}: {corrections}", "修复“{file}”：{corrections}");
    if rows.is_empty() {
        return mended;
    }
    let rows: Vec<_> = rows.iter().map(|id| Text::identifier(id)).collect();
    let rows = common::list(&rows, 0);
    mended
        + t!(
            ". These rows then take effect: {rows}",
            "。随后生效的条目：{rows}"
        )
}

fn correction(correction: Correction) -> Text {
    match correction {
        Correction::SaveAsUtf8 => t!("save it as plain UTF-8", "保存为不带 BOM 的 UTF-8"),
        Correction::DropEmptyList => t!("take out the stray []", "删掉多余的 []"),
        Correction::AddEmptyList => t!("write [] for no rows", "写入表示没有条目的 []"),
        Correction::DropZeros => t!("take out the zero bytes", "删掉零字节"),
    }
}

pub fn retire_store(names: &Names, file: &Path, kind: &FileKind) -> Text {
    let file = names.file(file);
    if *kind == FileKind::Cache {
        return t!(
            "Move the cache {file} away. A title that only it held comes back when its conversation is opened",
            "移走缓存“{file}”。只存在于其中的标题，会在打开对应的对话后恢复"
        );
    }
    t!(
        "Move {file} away. It holds nothing, and dsh makes it anew",
        "移走“{file}”。其中没有任何内容，dsh 会重新创建它"
    )
}
