//! The search for project folders that have moved.

use mend_engine::plan::{Doubt, Evidence, FoundFolder, UndecidedFolder};
use mend_home::search::LONGEST_WALK;

use super::common::{count, list};
use crate::redact::Text;
use crate::terminal::shown;

const NAMED_FILES: usize = 2;

pub fn searching() -> Text {
    t!("Searching for moved folders", "正在查找移动过的文件夹")
}

pub fn found_folder(folder: &FoundFolder) -> Text {
    let (old, new) = (shown(&folder.old), shown(&folder.new.path));
    let why = evidence(&folder.new.evidence);
    t!(
        "Follow {old} to {new}: {why}.",
        "认定“{old}”现在位于“{new}”：{why}。"
    )
}

pub fn evidence(evidence: &Evidence) -> Text {
    let mut reasons = Vec::new();
    if evidence.chosen {
        reasons.push(t!("you chose it", "这是你的选择"));
    }
    if evidence.half_moved {
        reasons.push(t!(
            "its workspace or its sessions point there already",
            "其工作区或会话已经指向那里"
        ));
    }
    if evidence.moved_along {
        reasons.push(t!(
            "it moved along with the folder around it",
            "它随上层文件夹一起移动了"
        ));
    }
    if evidence.same_name {
        reasons.push(t!("it has the same name", "名称相同"));
    }
    if evidence.added_since {
        reasons.push(t!(
            "you have added it as a workspace since",
            "你后来把它添加成了工作区"
        ));
    }
    if evidence.files_sought > 0 {
        reasons.push(files(evidence));
    }
    Text::join(&reasons, t!("; ", "；"))
}

fn files(evidence: &Evidence) -> Text {
    let (held, sought) = (
        evidence.files.len(),
        count(evidence.files_sought, "file", "个文件"),
    );
    if held == 0 {
        return t!(
            "it lacks the {sought} that the conversations worked on",
            "对话处理过的 {sought}都不在其中"
        );
    }
    let named = held.min(NAMED_FILES);
    let examples = list(&evidence.files[..named], held - named);
    t!(
        "it has {held} of the {sought} that the conversations worked on ({examples})",
        "对话处理过的 {sought}中有 {held} 个在其中（{examples}）"
    )
}

pub fn undecided(folder: &UndecidedFolder) -> Text {
    let path = shown(&folder.path);
    let seconds = LONGEST_WALK.as_secs();
    let why = match folder.doubt {
        Doubt::SeveralFit => t!("several folders fit", "有多个文件夹符合"),
        Doubt::WeakEvidence => t!("no folder fits well enough", "没有足够吻合的文件夹"),
        Doubt::OtherProject => t!(
            "what fits best may belong to another project",
            "最吻合的文件夹可能属于另一个项目"
        ),
        Doubt::MayBeOffline => t!(
            "its drive or share may only be disconnected, and what was found may be a backup",
            "它所在的磁盘或共享可能只是没有连接，找到的可能是备份"
        ),
        Doubt::OutOfTime => t!(
            "the search stopped after {seconds} seconds, so a better one may have been missed",
            "查找在 {seconds} 秒后停止，可能漏掉了更吻合的文件夹"
        ),
    };
    t!(
        "It is not certain where {path} is now: {why}.",
        "无法确定“{path}”现在的位置：{why}。"
    )
}

pub fn candidate(path: &str, why: &Evidence) -> Text {
    let (path, why) = (shown(path), evidence(why));
    t!("{path}: {why}.", "“{path}”：{why}。")
}

pub fn question(candidates: usize) -> Text {
    let numbers = if candidates == 1 {
        "1".into()
    } else {
        text!("1-{candidates}")
    };
    t!(
        "Which is it? [{numbers}, or Enter for none]",
        "是哪一个？[{numbers}，都不是则按回车]"
    )
}

pub fn not_found(path: &str, ran_out_of_time: bool) -> Text {
    let path = shown(path);
    let seconds = LONGEST_WALK.as_secs();
    if ran_out_of_time {
        return t!(
            "{path} was not found within {seconds} seconds. Name a smaller folder after --find, or say where it is now.",
            "在 {seconds} 秒内没有找到“{path}”。请在 --find 后指定较小的文件夹，或者直接指定它的新位置。"
        );
    }
    t!(
        "{path} was not found. Reconnect its drive, name other folders after --find, or say where it is now.",
        "没有找到“{path}”。请重新连接它所在的磁盘、在 --find 后指定其他文件夹，或者直接指定它的新位置。"
    )
}

pub fn nothing_missing() -> Text {
    t!("No project folder is missing.", "没有缺失的项目文件夹。")
}
