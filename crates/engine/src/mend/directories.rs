//! A conversation can record a change of directory, which then counts in place of its header's cwd.

use mend_home::conversation::{self, Effort, Examined, Wanted};
use mend_home::log::Log;
use mend_home::tree::Folder;

use super::conversations::Rewriter;
use crate::plan::{Action, Context, Draft};
use crate::status;

/// The first log format with such a change.
const FORMAT: u64 = 4;

/// The logs in `folders` that may have recorded one.
pub fn wanted<'a>(folders: impl IntoIterator<Item = &'a Folder>, context: Context) -> Wanted {
    let mut wanted = status::conversation::wanted(folders, context.judge(), Effort::Check);
    wanted.logs.retain(|log| log.format >= FORMAT);
    wanted
}

/// Appends a change to `cwd`. False, with nothing planned, for a log that is too damaged to be copied.
pub fn change(
    draft: &mut Draft,
    rewriter: &mut Rewriter,
    (folder, log, examined): (&Folder, &Log, &Examined),
    cwd: String,
) -> bool {
    let Some(mend) = conversation::change_directory(&examined.check, &cwd, draft.context.now)
    else {
        return false;
    };
    rewriter.rewrite(draft, folder, log, examined, mend.into());
    let from = draft.session_file(&folder.session_id(), &examined.origin);
    draft.step(Action::ChangeDirectory { from, cwd });
    true
}
