//! The labels of progress bars.

pub fn reading() -> String {
    t!("Reading sessions", "正在读取会话")
}

pub fn checking() -> String {
    t!("Checking conversations", "正在检查对话")
}

pub fn comparing() -> String {
    t!("Comparing copies", "正在比较副本")
}

pub fn copying() -> String {
    t!("Copying logs", "正在复制日志")
}
