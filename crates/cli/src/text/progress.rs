//! The labels of progress bars.

use crate::redact::Text;

pub fn reading() -> Text {
    t!("Reading sessions", "正在读取会话")
}

pub fn checking() -> Text {
    t!("Checking conversations", "正在检查对话")
}

pub fn comparing() -> Text {
    t!("Comparing copies", "正在比较副本")
}

pub fn copying() -> Text {
    t!("Copying logs", "正在复制日志")
}
