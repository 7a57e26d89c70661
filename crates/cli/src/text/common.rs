//! Words and phrases that go into the texts of every area.

use std::io::ErrorKind;

use mend_home::IoFault;
use mend_home::limits::Limit;
use mend_home::registry::Field;

use crate::redact::Text;

/// "1 session", "2 sessions", "2 个会话".
pub fn count(number: usize, noun: &'static str, chinese: &'static str) -> Text {
    let ending = if number == 1 { "" } else { "s" };
    t!("{number} {noun}{ending}", "{number} {chinese}")
}

pub fn sessions(number: usize) -> Text {
    count(number, "session", "个会话")
}

pub fn workspaces(number: usize) -> Text {
    count(number, "workspace", "个工作区")
}

/// A name is set off by spaces, which Chinese quotes and brackets already bring along.
pub fn tightened(sentence: Text) -> Text {
    if super::is_chinese() {
        sentence.map(|text| text.replace(" “", "“").replace("） ", "）"))
    } else {
        sentence
    }
}

/// Each by what it means, with its key for those who look into the file.
pub fn fields(fields: &[Field]) -> Text {
    let named = fields.iter().map(|&field| {
        let (meaning, key) = (field_meaning(field), field.key());
        t!("{meaning} ({key})", "{meaning}（{key}）")
    });
    list(&Vec::from_iter(named), 0)
}

fn field_meaning(field: Field) -> Text {
    match field {
        Field::Path => t!("the path", "路径"),
        Field::Title => t!("the title", "标题"),
        Field::Sessions => t!("the list of sessions", "会话列表"),
        Field::CreatedAt => t!("the time of creation", "创建时间"),
        Field::UpdatedAt => t!("the time of the last change", "修改时间"),
        Field::Order => t!("the order of workspaces", "工作区顺序"),
        Field::Archived => t!("the archive", "归档列表"),
        Field::Pinned => t!("the pins", "置顶列表"),
        Field::Initialized => t!("the mark of the first grouping", "首次分组标记"),
        Field::DefaultWorkspace => t!("the default workspace", "默认工作区"),
        Field::Pending => t!("the mark of an unfinished operation", "未完成操作的标记"),
    }
}

pub fn quoted(title: &str) -> Text {
    in_quotes(&Text::title(title))
}

pub fn in_quotes(text: &Text) -> Text {
    t!("\"{text}\"", "“{text}”")
}

pub fn titled(title: &Text, id: &Text) -> Text {
    t!("\"{title}\" ({id})", "“{title}”（{id}）")
}

/// "a, b and c", or with some left out "a, b, c and 4 more".
pub fn list<T: Clone + Into<Text>>(items: &[T], more: usize) -> Text {
    if more > 0 {
        return joined(items) + t!(" and {more} more", " 及另外 {more} 个");
    }
    match items {
        [first @ .., last] if !first.is_empty() => joined(first) + t!(" and {last}", "、{last}"),
        _ => joined(items),
    }
}

/// "a, b, c".
pub fn joined<T: Clone + Into<Text>>(items: &[T]) -> Text {
    Text::join(
        &Vec::from_iter(items.iter().map(Text::from)),
        t!(", ", "、"),
    )
}

pub fn and_more(more: usize) -> Text {
    t!(
        "… and {more} more of this kind (--verbose shows all)",
        "……同类还有 {more} 项（加 --verbose 查看全部）"
    )
}

pub fn stand_ins() -> Text {
    t!(
        "Paths, titles, user names and ids are stand-ins here. Leave out --redact to see the real ones.",
        "以上的路径、标题、用户名和 ID 都是代号。去掉 --redact 即可看到真实内容。"
    )
}

pub fn error_label() -> Text {
    t!("error: ", "错误：")
}

pub fn next_label() -> Text {
    t!("Next: ", "下一步：")
}

pub fn run(command: &Text) -> Text {
    t!("Run: {command}", "运行：{command}")
}

pub fn see(command: &Text) -> Text {
    t!("See: {command}", "查看：{command}")
}

fn past(limit: Limit) -> Text {
    match limit {
        Limit::Bytes(bytes) => {
            let mib = bytes >> 20;
            t!(
                "it is larger than the limit of {mib} MiB",
                "它超过了 {mib} MiB 的上限"
            )
        }
        Limit::Values(most) => t!(
            "it holds more than the limit of {most} JSON values",
            "其中的 JSON 值超过了 {most} 个的上限"
        ),
        Limit::Workspaces(most) => t!(
            "it holds more than the limit of {most} workspaces",
            "其中的工作区超过了 {most} 个的上限"
        ),
        Limit::BytesOfNames(most) => t!(
            "a workspace's id, path and title are longer than {most} bytes, the limit with this many sessions",
            "某个工作区的 ID、路径和标题合计超过了 {most} 字节，这是当前会话数量下的上限"
        ),
        Limit::Rows(most) => t!(
            "it holds more than the limit of {most} sessions",
            "其中的会话超过了 {most} 个的上限"
        ),
        Limit::BytesOfRow(bytes) => {
            let mib = bytes >> 20;
            t!(
                "what it holds of one session is larger than the limit of {mib} MiB",
                "其中某个会话的数据超过了 {mib} MiB 的上限"
            )
        }
        Limit::BytesOfRows(bytes) => {
            let mib = bytes >> 20;
            t!(
                "what it holds of these sessions is larger than the limit of {mib} MiB",
                "其中这些会话的数据合计超过了 {mib} MiB 的上限"
            )
        }
    }
}

pub fn io_cause(fault: &IoFault) -> Text {
    if let Some(limit) = fault.limit {
        return past(limit);
    }
    let IoFault {
        kind, cause, owner, ..
    } = fault;
    match (kind, owner) {
        (ErrorKind::PermissionDenied, Some(owner)) => {
            t!(
                "permission denied; it belongs to {owner}",
                "没有权限，它属于用户 {owner}"
            )
        }
        (ErrorKind::PermissionDenied, None) => t!("permission denied", "没有权限"),
        (ErrorKind::NotFound, _) => t!("it does not exist", "它不存在"),
        (ErrorKind::StorageFull | ErrorKind::QuotaExceeded, _) => {
            t!("no space is left on the disk", "磁盘空间不足")
        }
        (ErrorKind::ReadOnlyFilesystem, _) => {
            t!("the file system is read-only", "文件系统是只读的")
        }
        (ErrorKind::OutOfMemory, _) => t!("there is not enough memory", "内存不足"),
        (ErrorKind::InvalidInput | ErrorKind::IsADirectory, _) => {
            t!("it is not a regular file", "它不是普通文件")
        }
        (ErrorKind::NotADirectory, _) => {
            t!(
                "a file stands where a folder should be",
                "本应是文件夹的位置是一个文件"
            )
        }
        _ => {
            let cause = Text::cause(cause);
            t!("{cause}", "系统错误 {cause}")
        }
    }
}
