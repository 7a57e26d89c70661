//! The other files that dsh reads at its start. They can hold keys, so no value is ever quoted.

use mend_engine::finding::{StartupEffect, StartupFile};
use mend_home::config::{Damage, FileKind, Position};

use crate::redact::Text;
use crate::text::{Names, common};

/// The place, the damage, and what follows from it.
pub fn startup_file(names: &Names, file: &StartupFile) -> Text {
    let fault = &file.fault;
    let place = place(&names.file(&fault.file), fault.at);
    let damage = damage(&fault.damage, &fault.kind);
    let mut text = t!("{place}: {damage}", "{place}：{damage}");
    if file.sessions_left_out > 0 {
        let sessions = common::sessions(file.sessions_left_out);
        text += t!(
            " It may once have moved the session root, since the root that an empty patch gives lacks {sessions} of the sidebar. Put its rows back. If it never had any, write [] into it.",
            "它以前可能改过会话根目录：空补丁对应的根目录里，找不到侧边栏中的 {sessions}。请把原来的条目放回去；如果它本来就没有条目，请在其中写入 []。"
        );
    }
    if let Some(profile) = &fault.other_profile {
        text += t!(
            " This concerns only the profile {profile}.",
            "这只影响 profile“{profile}”。"
        );
    } else if let StartupEffect::StopsGuess(release) = file.effect {
        let release = release.name;
        text += t!(
            " It stops dsh {release}, but not the newest. If you run {release}, say so with --dsh {release}.",
            "它会使 dsh {release} 无法启动，但不影响最新版本。如果你用的是 {release}，请加上 --dsh {release}。"
        );
    } else if file.effect == StartupEffect::Starts {
        text += &consequence(&fault.kind);
    }
    text
}

pub fn place(file: &Text, at: Option<Position>) -> Text {
    match at {
        Some(Position { line, column }) => t!(
            "{file}, line {line}, column {column}",
            "“{file}”第 {line} 行第 {column} 列"
        ),
        None => t!("{file}", "“{file}”"),
    }
}

/// Where dsh starts all the same.
fn consequence(kind: &FileKind) -> Text {
    match kind {
        FileKind::Bundle(_) => t!(
            " This dsh starts without that bundle or row. It may move the session root, so no session is treated as gone.",
            "这个版本的 dsh 会跳过这个 bundle 或条目并照常启动。它可能改过会话根目录，所以不会把任何会话当作已删除。"
        ),
        FileKind::Settings => t!(
            " This dsh starts without those settings.",
            "这个版本的 dsh 可以启动，但不会使用这些设置。"
        ),
        FileKind::Schedule => t!(
            " Scheduled tasks do not run until it is mended.",
            "修好之前，定时任务不会运行。"
        ),
        FileKind::PluginStore => t!(
            " It belongs to a plugin, which may fail on it.",
            "它属于某个插件，该插件可能因此出错。"
        ),
        _ => t!(
            " This dsh starts all the same.",
            "这个版本的 dsh 仍然可以启动。"
        ),
    }
}

fn damage(damage: &Damage, kind: &FileKind) -> Text {
    let bundle = match kind {
        FileKind::Bundle(name) => name.into(),
        _ => Text::default(),
    };
    match damage {
        Damage::Unreadable(fault) => {
            let cause = common::io_cause(fault);
            t!("it cannot be read: {cause}.", "无法读取：{cause}。")
        }
        Damage::TooLargeToCheck => t!(
            "it is larger than 4 MiB, and was not checked.",
            "超过 4 MiB，没有检查。"
        ),
        Damage::TooLargeForDsh { .. } => t!(
            "it is too large for dsh, which reads about 512 MiB at most.",
            "文件太大，dsh 最多只能读取约 512 MiB。"
        ),
        Damage::Utf16 => t!(
            "it was saved as UTF-16, and dsh reads only UTF-8.",
            "保存成了 UTF-16，而 dsh 只能读取 UTF-8。"
        ),
        Damage::ByteOrderMark => t!(
            "it starts with a byte order mark (BOM), which dsh refuses here.",
            "开头有字节顺序标记（BOM），dsh 不接受。"
        ),
        Damage::Empty if matches!(kind, FileKind::HomePatch | FileKind::ProfilePatch) => t!(
            "it has no rows, and lacks the [] that dsh needs then.",
            "没有任何条目，也缺少此时 dsh 所需的 []。"
        ),
        Damage::Empty => t!("it is empty.", "文件是空的。"),
        Damage::Zeros => t!(
            "it holds nothing but zero bytes, as after a power cut.",
            "内容全是零字节，通常是断电造成的。"
        ),

        Damage::NotYaml => t!(
            "this is not valid YAML. Check the indentation, quotes and brackets here and just above.",
            "不是有效的 YAML。请检查此处及上一行的缩进、引号和括号。"
        ),
        Damage::TabInIndentation => t!(
            "this line is indented with a tab. Use spaces.",
            "这一行用制表符缩进，请改用空格。"
        ),
        Damage::ControlCharacter => t!(
            "here is an invisible control character, or text in another encoding. Type this line again, and save the file as UTF-8.",
            "此处有不可见的控制字符，或是其他编码的文本。请重新输入这一行，并把文件保存为 UTF-8。"
        ),
        Damage::RepeatedKey => t!(
            "this key is given twice. Keep one.",
            "这个键出现了两次，请只保留一个。"
        ),
        Damage::UnknownTag => t!(
            "dsh does not know the tag on this value. A script is written as !!js and its text.",
            "dsh 不认识这个值上的标签。脚本应写成 !!js 加脚本内容。"
        ),
        Damage::SeveralDocuments => t!(
            "a second document starts here, and dsh reads only files with one.",
            "此处开始了第二个文档，而 dsh 只接受一个。"
        ),
        Damage::StrayEmptyList => t!(
            "[] means that there are no rows, and must go once there are some.",
            "[] 表示没有任何条目；添加条目之后必须删掉它。"
        ),
        Damage::NotAList => t!(
            "this is not a list. Each row has to start with a dash and a space.",
            "这不是列表。每个条目都要以短横线加空格开头。"
        ),
        Damage::NotAMapping => t!(
            "the file has to consist of sections, each a name with a colon.",
            "文件必须由若干节组成，每节以“名称:”开头。"
        ),
        Damage::RowNotAMapping | Damage::InsertedRowNotAMapping => t!(
            "this row has no keys. It needs some, as in \"- id: NAME\".",
            "这个条目没有键，应写成“- id: 名称”这样的形式。"
        ),
        Damage::InsertNotAList => t!(
            "insert takes a list. Start each row under it with a dash.",
            "insert 的值必须是列表，其下每个条目都要以短横线开头。"
        ),

        Damage::KeyMissing(key) => t!(
            "this config lacks \"{key}\". A config replaces the earlier one whole, so it has to name that too.",
            "这个 config 缺少“{key}”。config 会整个替换原有的设置，所以这一项也必须写上。"
        ),
        Damage::UnknownCompression => t!(
            "the compression has to be zstd or none.",
            "compression 只能是 zstd 或 none。"
        ),
        Damage::RowInsertedTwice => t!(
            "a row with this id is there already, perhaps from a bundle. Insert it only once.",
            "已经有相同 id 的条目（可能来自某个 bundle），请只插入一次。"
        ),
        Damage::RowWithoutName => t!(
            "this inserted row has no name, so dsh cannot tell which plugin it is.",
            "这个插入的条目没有 name，dsh 不知道它是哪个插件。"
        ),
        Damage::TwoSessionProviders => t!(
            "this is a second row that stores the sessions. Switch one off with \"disabled: true\".",
            "这是第二个负责保存会话的条目。请用“disabled: true”关掉其中一个。"
        ),

        Damage::NotJson => t!("this is not valid JSON.", "不是有效的 JSON。"),
        Damage::NotAnObject => t!("it does not hold a JSON object.", "内容不是 JSON 对象。"),
        Damage::NoBundles => t!(
            "dsh.profile.bundles does not list the bundles, so dsh has nothing to start.",
            "dsh.profile.bundles 没有列出 bundle，dsh 没有可启动的内容。"
        ),
        Damage::UnknownReloadMode => t!(
            "patchReload has to be \"live\" or \"startup\".",
            "patchReload 只能是“live”或“startup”。"
        ),
        Damage::BundleNotInstalled => t!(
            "it lists the bundle \"{bundle}\", which is not installed.",
            "列出的 bundle“{bundle}”没有安装。"
        ),
        Damage::NotABundle => t!(
            "the package \"{bundle}\" is listed as a bundle, and comes with no patch file.",
            "软件包“{bundle}”被列为 bundle，但它没有补丁文件。"
        ),
        Damage::SeveralPatchFiles => t!(
            "the bundle \"{bundle}\" was made for a later dsh.",
            "bundle“{bundle}”需要更新版本的 dsh。"
        ),

        Damage::ForeignHeader => t!(
            "its \"unit\" is missing, or is that of another store.",
            "缺少格式标识（unit），或者它属于另一个存储文件。"
        ),
        Damage::OtherVersion => t!(
            "it has a version that dsh does not read.",
            "dsh 无法读取它的版本。"
        ),
        Damage::TablesInvalid => t!(
            "its \"tables\" are missing or malformed.",
            "缺少数据表（tables），或其格式不对。"
        ),
        Damage::RecordInvalid => t!(
            "this record lacks keys that dsh needs.",
            "这条记录缺少 dsh 所需的键。"
        ),
        Damage::OpenToOthers(mode) => {
            let mode = Text::public(format!("{mode:o}"));
            t!(
                "other users have access to it (mode {mode}), and dsh refuses that.",
                "其他用户也能访问它（权限 {mode}），dsh 不允许这样。"
            )
        }
    }
}
