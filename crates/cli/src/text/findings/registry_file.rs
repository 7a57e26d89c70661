//! The registry's bytes, its syntax and its schema.

use mend_home::WorkspaceId;
use mend_home::registry::{Field, SyntaxError};

use crate::redact::Text;
use crate::text::{Names, common};

pub fn registry_has_bom(names: &Names, encoding: &'static str) -> Text {
    let file = names.registry();
    t!(
        "{file} was saved as {encoding} with a byte order mark.",
        "“{file}”被保存成了带 BOM 的 {encoding}。"
    )
}

pub fn registry_not_utf8(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "{file} is not UTF-8, so dsh garbles its titles and paths. Name its encoding (gbk on Chinese Windows); if it holds garbage instead, repair --rebuild salvages it.",
        "“{file}”不是 UTF-8 编码，dsh 会把其中的标题和路径读成乱码。请指定它的编码（中文 Windows 上通常是 gbk）；如果是文件内容损坏，可以用 repair --rebuild 抢救。"
    )
}

pub fn registry_loose_json(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "{file} has comments, full-width punctuation, or a comma too many or too few.",
        "“{file}”含有注释或全角标点，或者多了、少了逗号。"
    )
}

pub fn registry_syntax_error(names: &Names, error: &SyntaxError) -> Text {
    let file = names.registry();
    let SyntaxError { line, column, text } = error;
    let detail = t!(
        "line {line}, column {column}: {text}",
        "第 {line} 行第 {column} 列：{text}"
    );
    t!(
        "{file} has a syntax error. Correct it by hand, or have the rest salvaged. At {detail}",
        "“{file}”有语法错误，可以手动改正，也可以抢救其余内容。位置：{detail}"
    )
}

pub fn registry_cut(names: &Names, is_binary: bool) -> Text {
    let file = names.registry();
    if is_binary {
        t!(
            "{file} does not hold a JSON object.",
            "“{file}”的内容不是 JSON 对象。"
        )
    } else {
        t!(
            "{file} is empty, cut short or filled with zeros.",
            "“{file}”是空的、被截断了或被零字节填充。"
        )
    }
}

pub fn unit_invalid(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "The \"unit\" header of {file} is missing or wrong.",
        "“{file}”开头的格式标识（unit）缺失或不正确。"
    )
}

pub fn version_outdated(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "{file} has schema version 1; dsh needs version 2.",
        "“{file}”的结构版本是 1，而 dsh 需要版本 2。"
    )
}

pub fn version_too_new(names: &Names, version: f64) -> Text {
    let file = names.registry();
    t!(
        "{file} has schema version {version}, which is newer than this dsh-mend.",
        "“{file}”的结构版本是 {version}，比当前的 dsh-mend 更新。"
    )
}

pub fn table_invalid(names: &Names) -> Text {
    let file = names.registry();
    t!(
        "The table of workspaces in {file} is missing or is not an object.",
        "“{file}”中的工作区表缺失或不是对象。"
    )
}

pub fn record_invalid(names: &Names, workspace: &WorkspaceId, fields: &[Field]) -> Text {
    let workspace = names.workspace(workspace);
    let detail = common::fields(fields);
    t!(
        "The record of workspace {workspace} has a missing or invalid value for {detail}.",
        "工作区{workspace}的以下内容缺失或无效：{detail}。"
    )
}

pub fn global_invalid(names: &Names, fields: &[Field]) -> Text {
    let file = names.registry();
    let detail = common::fields(fields);
    t!(
        "The \"global\" section of {file} has a missing or invalid value for {detail}.",
        "“{file}”的全局部分（global）中，以下内容缺失或无效：{detail}。"
    )
}
