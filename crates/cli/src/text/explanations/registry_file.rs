//! The registry's bytes, its syntax and its schema.

use super::Explanation;

pub fn registry_has_bom() -> Explanation {
    Explanation {
        summary: t!(
            "The registry starts with a byte order mark.",
            "工作区索引以 BOM 开头。"
        ),
        detail: t!(
            "Windows PowerShell 5.1 and Notepad write one, as UTF-8 or UTF-16. repair saves the same content as plain UTF-8.",
            "Windows PowerShell 5.1 和记事本在保存 UTF-8 或 UTF-16 时会写入 BOM。repair 会把同样的内容另存为不带 BOM 的 UTF-8。"
        ),
    }
}

pub fn registry_not_utf8() -> Explanation {
    Explanation {
        summary: t!("The registry is not UTF-8.", "工作区索引不是 UTF-8 编码。"),
        detail: t!(
            "An editor saved it in a local encoding such as GBK. dsh often still starts, garbles titles and paths, and saves the garbage at its next write, so convert the file first. dsh-mend never guesses the encoding: name it with --encoding, and check the titles with list.",
            "编辑器把它存成了 GBK 等本地编码。dsh 往往仍能启动，但标题和路径会变成乱码，并在下次写入时被保存下来，所以请先转换。dsh-mend 不会猜测编码：请用 --encoding 指定，再用 list 核对标题。"
        ),
    }
}

pub fn registry_loose_json() -> Explanation {
    Explanation {
        summary: t!(
            "The registry has comments, full-width punctuation or wrong commas.",
            "工作区索引含有注释、全角标点或错误的逗号。"
        ),
        detail: t!(
            "These come from editing by hand; a Chinese keyboard gives curly quotes and full-width colons. repair saves the same content as strict JSON.",
            "这是手动编辑留下的；中文输入法会输入弯引号和全角冒号。repair 会把同样的内容另存为严格的 JSON。"
        ),
    }
}

pub fn registry_syntax_error() -> Explanation {
    Explanation {
        summary: t!("The registry has a syntax error.", "工作区索引有语法错误。"),
        detail: t!(
            "The usual ones are a Windows path with single backslashes, which JSON needs doubled, and a bracket or quote too many or too few. The report shows line and column, and correcting it by hand loses nothing. With --rebuild, repair takes such a bracket or quote back, keeps every value that is whole, derives the rest, and keeps the original.",
            "最常见的是 Windows 路径只写了单个反斜杠，而 JSON 需要写两个；或者多了、少了括号或引号。报告给出了行号和列号，手动改正不会丢失任何内容。加上 --rebuild，repair 会补上或去掉这样的括号或引号，保留所有完好的值，推算其余部分，并保存原文件。"
        ),
    }
}

pub fn registry_cut() -> Explanation {
    Explanation {
        summary: t!(
            "The registry is empty, cut short, zero-filled or binary.",
            "工作区索引是空的、被截断、被零字节填充或变成了二进制内容。"
        ),
        detail: t!(
            "A power cut, a full disk or a sync tool does this. repair keeps what is whole, then takes the rest from a temporary file that dsh left, from dsh-mend's history, and last from the session headers. It says what could not be had, and keeps the original.",
            "断电、磁盘写满或同步工具都可能导致这种情况。repair 保留完好的部分，再依次从 dsh 留下的临时文件、dsh-mend 的历史和会话头中补回其余内容。它会说明哪些无法恢复，并保存原文件。"
        ),
    }
}

pub fn unit_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "The registry's \"unit\" header is missing or wrong.",
            "工作区索引开头的格式标识（unit）缺失或不正确。"
        ),
        detail: t!(
            "A script rewrote the file without it. repair restores the header and changes nothing else.",
            "某个脚本改写文件时漏掉了它。repair 只恢复这个标识，不改动其他内容。"
        ),
    }
}

pub fn version_outdated() -> Explanation {
    Explanation {
        summary: t!(
            "The registry has schema version 1.",
            "工作区索引的结构版本是 1。"
        ),
        detail: t!(
            "dsh never migrates this file. Changing the number by hand makes dsh sort every list anew; migrate keeps ids, titles and the order of sessions.",
            "dsh 不会自动迁移这个文件。手动改版本号会让 dsh 重新排序所有列表；migrate 则会保留 ID、标题和会话顺序。"
        ),
    }
}

pub fn version_too_new() -> Explanation {
    Explanation {
        summary: t!(
            "The registry has a schema version above 2.",
            "工作区索引的结构版本高于 2。"
        ),
        detail: t!(
            "A newer dsh or a fork wrote it, and dsh-mend leaves it alone. Use the dsh that wrote it, or upgrade dsh-mend.",
            "它由更新的 dsh 或其衍生版本写入，dsh-mend 不会改动它。请使用写入它的那个 dsh，或升级 dsh-mend。"
        ),
    }
}

pub fn table_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "The registry's table of workspaces is missing or is not an object.",
            "工作区索引的工作区表缺失或不是对象。"
        ),
        detail: t!(
            "A script wrote null or a list there. repair keeps the records of a list, and otherwise rebuilds as for a cut file.",
            "某个脚本在那里写入了 null 或列表。repair 会保留列表中的记录，否则按文件被截断的情况重建。"
        ),
    }
}

pub fn record_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace has a field that is missing or of the wrong type.",
            "某个工作区的字段缺失或类型不对。"
        ),
        detail: t!(
            "Often a script wrote a date as a number. repair derives that field alone: a date from the number, the title from the path, the path or the members from the session headers.",
            "常见于脚本把时间写成了数字。repair 只推算出错的字段：由数字得到时间，由路径得到标题，由会话头得到路径或成员。"
        ),
    }
}

pub fn global_invalid() -> Explanation {
    Explanation {
        summary: t!(
            "The registry's \"global\" has a field that is missing or of the wrong type.",
            "工作区索引的全局部分（global）中有字段缺失或类型不对。"
        ),
        detail: t!(
            "Often an archive tool wrote only archivedSessionIds. repair takes the order from the table, and marks the registry initialised unless that is empty.",
            "常见于归档工具只写入了 archivedSessionIds。repair 会从工作区表得到顺序，并在表不为空时把工作区索引标记为已初始化。"
        ),
    }
}
