//! How many conversations will not open, and the words that findings and plans share about them.

use std::ops::RangeInclusive;

use mend_engine::diagnose::{Count, Summary, Tally};

use crate::redact::Text;
use crate::text::common;

/// "6 of 11 conversations and 87 subagent logs".
fn share(count: Count, checked: Count) -> Text {
    let mut parts = Vec::new();
    if count.conversations > 0 {
        let (some, all) = (count.conversations, checked.conversations);
        let noun = common::count(all, "conversation", "个对话");
        parts.push(t!("{some} of {noun}", "{noun}中的 {some} 个"));
    }
    if count.subagents > 0 {
        parts.push(common::count(
            count.subagents,
            "subagent log",
            "个子代理日志",
        ));
    }
    Text::join(&parts, t!(" and ", "和 "))
}

/// "6 of 11 conversations will not open", and likewise for each other trouble that there is.
pub fn troubles(tally: &Tally) -> Text {
    let mut parts = Vec::new();
    if tally.refused.total() > 0 {
        let share = share(tally.refused, tally.checked);
        parts.push(t!("{share} will not open", "{share}无法打开"));
    }
    if tally.short.total() > 0 {
        let share = share(tally.short, tally.checked);
        parts.push(t!(
            "{share} will open without the last part",
            "{share}打开后会缺少最后一部分"
        ));
    }
    if tally.stuck.total() > 0 {
        let share = share(tally.stuck, tally.checked);
        parts.push(t!("{share} cannot be continued", "{share}无法继续"));
    }
    if parts.is_empty() {
        return t!(
            "no conversation has a known fault",
            "没有发现任何对话有已知故障"
        );
    }
    Text::join(&parts, t!(", and ", "，"))
}

/// A home that was just upgraded still looks like one of the old release.
pub fn guess(release: &'static str, summary: &Summary) -> Text {
    let mut text = t!(
        "dsh {release} is a guess from the logs, which still look old just after an upgrade.",
        "dsh {release} 是根据日志推测的；刚升级后，日志看起来仍是旧版本的。"
    );
    for alike in summary
        .after_upgrade
        .chunk_by(|left, right| left.1 == right.1)
    {
        let releases = common::list(
            &Vec::from_iter(alike.iter().map(|(release, _)| release.name)),
            0,
        );
        let troubles = troubles(&alike[0].1);
        text += t!(
            " On dsh {releases}, {troubles}.",
            "在 dsh {releases} 上，{troubles}。"
        );
    }
    text
}

pub fn before_an_upgrade(release: &'static str) -> Text {
    t!(
        "If you run dsh {release}, or before you upgrade to it:",
        "如果你正在使用 dsh {release}，或准备升级到该版本，请运行："
    )
}

pub fn not_read() -> Text {
    t!(
        "With --quick, only the headers were read: no conversation was checked.",
        "使用了 --quick：只读取了会话头，没有检查对话内容。"
    )
}

/// "turn 2", "turns 2 to 4 and 9". `None` where the ranges hold no turn.
pub fn turns(ranges: &[RangeInclusive<u64>]) -> Option<Text> {
    let mut parts = Vec::new();
    let mut count = 0;
    for range in ranges.iter().filter(|range| !range.is_empty()) {
        let (first, last) = (range.start(), range.end());
        count += (last - first).min(1) + 1;
        parts.push(if first == last {
            first.into()
        } else {
            t!("{first} to {last}", "{first} 至 {last}")
        });
    }
    let numbers = common::list(&parts, 0);
    match count {
        0 => None,
        1 => Some(t!("turn {numbers}", "第 {numbers} 轮")),
        _ => Some(t!("turns {numbers}", "第 {numbers} 轮")),
    }
}

/// The first few of the event types, members or plugins that a log names, in quotes.
pub fn some_names<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Text {
    const MOST: usize = 5;
    let quoted = Vec::from_iter(
        names
            .into_iter()
            .map(|name| common::in_quotes(&Text::identifier(name.as_ref()))),
    );
    let shown = quoted.len().min(MOST);
    common::list(&quoted[..shown], quoted.len() - shown)
}
