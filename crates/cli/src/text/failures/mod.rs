//! Errors: what went wrong and where, then what to do about it.

mod copies;
mod export;
mod guard;
mod home;
mod journal;
mod other_home;
mod refusal;
mod rehearsal;
mod single;
pub mod usage;
mod words;

pub use refusal::words as of_refusal;
pub use words::Words;
use words::{hinted, plain};

use crate::failure::Error;
use crate::redact::Text;
use crate::terminal::Shell;

/// A refusal names workspaces and sessions, so it is worded by [`of_refusal`].
pub fn of_error(error: &Error, shell: &Shell) -> Words {
    match error {
        Error::Usage(error) => usage::words(error),
        Error::NoSuchFolder { flag, path } => home::no_such_folder(flag, path),
        Error::UnknownProblem(query) => hinted(
            t!(
                "No problem is called \"{query}\", and that text is in no error of dsh that dsh-mend knows.",
                "没有名为“{query}”的问题，已知的 dsh 报错中也没有这段文字。"
            ),
            t!(
                "dsh-mend explain lists every problem, and dsh-mend validate checks your home.",
                "dsh-mend explain 会列出所有问题，dsh-mend validate 可以检查你的数据目录。"
            ),
        ),
        Error::Home(error) => home::words(error, shell),
        Error::Journal(error) => journal::words(error, shell),
        Error::DshRunning(sighting) => guard::words(sighting),
        Error::ExportRedacted => export::redacted(),
        Error::OutputInHome(folder) => export::output_in_home(folder),
        Error::NotWritten(fault) => export::not_written(fault),
        Error::OutputFailed(error) => plain(output_failed(error)),
        Error::TooLongForJson { limit } => export::too_long_for_json(*limit),
        Error::NeedsYes => hinted(
            t!(
                "Nothing was changed: there is no terminal in which to ask for confirmation.",
                "没有做任何修改：当前没有可供确认的终端。"
            ),
            t!("Add --yes to apply the plan.", "加上 --yes 即可执行计划。"),
        ),
        Error::Declined => plain(t!(
            "Not confirmed, so nothing was changed.",
            "未确认，没有做任何修改。"
        )),
    }
}

pub fn output_failed(error: &std::io::Error) -> Text {
    let cause = Text::cause(&error.to_string());
    t!(
        "could not write the output: {cause}",
        "无法写出结果：{cause}"
    )
}
