//! A home that could not be found or read.

use std::path::Path;

use mend_home::Error;

use super::words::{Words, hinted, plain};
use super::{copies, other_home};
use crate::redact::Text;
use crate::terminal::{Shell, shown};
use crate::text::common;

pub fn words(error: &Error, shell: &Shell) -> Words {
    match error {
        Error::Io(fault) => {
            let (file, cause) = (shown(&fault.file), common::io_cause(fault));
            hinted(
                t!("{file}: {cause}.", "“{file}”：{cause}。"),
                t!(
                    "Nothing was changed. Put that right and run the command again.",
                    "没有做任何修改。请解决后重新运行。"
                ),
            )
        }
        Error::NoCopyAtAll => copies::none_at_all(),
        Error::NoSuchCopy(name) => copies::unknown(name, shell),
        Error::AmbiguousCopy(number) => copies::ambiguous(*number),
        Error::CopyNotSound(file, flaw) => copies::not_sound(file, *flaw, shell),
        Error::NoUserHome => hinted(
            t!("Your home folder is not known.", "无法确定你的用户目录。"),
            t!(
                "Name the dsh home with --home.",
                "请用 --home 指定 dsh 数据目录。"
            ),
        ),
        Error::UnknownProfile { name, known } => {
            let message = t!(
                "This home has no profile called {name}.",
                "这个数据目录没有名为 {name} 的 profile。"
            );
            if known.is_empty() {
                return plain(message);
            }
            let known = common::list(known, 0);
            hinted(message, t!("It has {known}.", "现有的 profile：{known}。"))
        }
        Error::NotAHome { named, meant } => {
            let (named, meant) = (shown(named), shown(meant));
            hinted(
                t!(
                    "{named} is not a dsh home, but {meant} is.",
                    "“{named}”不是 dsh 的数据目录，“{meant}”才是。"
                ),
                t!("Name that folder instead.", "请改为指定后者。"),
            )
        }
        Error::ProfilesDisagree(names) => {
            let names = common::list(names, 0);
            hinted(
                t!(
                    "The patch files of the profiles {names} disagree on where or how dsh keeps its data.",
                    "以下 profile 的补丁文件对数据的存放位置或方式设置不一致：{names}。"
                ),
                t!(
                    "Name the one that you start dsh with, as in --profile web.",
                    "请指定你启动 dsh 时所用的那个，例如 --profile web。"
                ),
            )
        }
        Error::UnknownUser(name) => hinted(
            t!(
                "There is no user called {name}.",
                "没有名为 {name} 的用户。"
            ),
            t!(
                "--user takes a name or a number.",
                "--user 接受用户名或数字 UID。"
            ),
        ),
        Error::CannotBecome(name) => hinted(
            t!(
                "Cannot act as the user {name}.",
                "无法以用户 {name} 的身份运行。"
            ),
            t!(
                "Run dsh-mend as that user, or as root.",
                "请以该用户或 root 的身份运行 dsh-mend。"
            ),
        ),
        Error::StoreTooNew(folder) => {
            let folder = shown(folder);
            hinted(
                t!(
                    "{folder} was written by a newer dsh-mend.",
                    "“{folder}”是由更新版本的 dsh-mend 写入的。"
                ),
                t!("Upgrade dsh-mend.", "请升级 dsh-mend。"),
            )
        }
        Error::StoreDamaged { file, cause } => {
            let cause = Text::cause(cause);
            let file = shown(file);
            hinted(
                t!("{file} is damaged: {cause}.", "“{file}”已损坏：{cause}。"),
                t!(
                    "Move it out of mend/, with its folder if it is an entry. dsh-mend repair then brings back any session that was in transit.",
                    "请把它移出 mend/（如果是一条修改记录，连同所在的文件夹）。之后 dsh-mend repair 会找回所有正在移动的会话。"
                ),
            )
        }
        Error::SameHome => plain(t!(
            "A home cannot be merged into itself.",
            "不能把数据目录合并到它自己。"
        )),
        Error::NoOtherHome(path) => no_such_folder("OTHER_HOME", path),
        Error::OtherHomeIsPacked(file) => other_home::packed(file),
        Error::OtherRootMissing(kind, root) => other_home::root_missing(*kind, root),
        Error::OtherRootUnknown(kind, file) => other_home::root_unknown(*kind, file),
        Error::NoSuchChange(id) => hinted(
            t!(
                "The history has no change {id}.",
                "历史中没有第 {id} 次修改。"
            ),
            common::see(&shell.command(&["history"])),
        ),
        Error::OtherRoots([sessions, storages]) => hinted(
            t!(
                "That change was made with the session root {sessions} and the storage root {storages}.",
                "那次修改使用的会话根目录是“{sessions}”，存储根目录是“{storages}”。"
            ),
            t!(
                "Name the same ones with --sessions and --storages, or --profile.",
                "请用 --sessions 和 --storages（或 --profile）指定相同的目录。"
            ),
        ),
        Error::LeadsOutside(file) => leads_outside(file),
    }
}

pub fn no_such_folder(flag: &'static str, path: &Path) -> Words {
    let path = shown(path);
    hinted(
        t!(
            "{path} does not exist or is not a folder.",
            "“{path}”不存在或不是文件夹。"
        ),
        t!(
            "Check the path given as {flag}.",
            "请检查 {flag} 指定的路径。"
        ),
    )
}

fn leads_outside(file: &Path) -> Words {
    let file = shown(file);
    hinted(
        t!(
            "{file} is a link, or leads out of the home's own folders.",
            "“{file}”是链接，或者指向数据目录之外。"
        ),
        t!(
            "Nothing was changed. Put the real file or folder in its place.",
            "没有做任何修改。请把它替换为真实的文件或文件夹。"
        ),
    )
}
