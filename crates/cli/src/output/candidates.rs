//! The places that a missing folder may have now: as a list with commands, or as a question.

use mend_engine::plan::{Remark, UndecidedFolder};

use super::{View, printer};
use crate::redact::Text;
use crate::terminal::Doc;
use crate::text::found;

pub fn command(view: &View, old: &str, new: &str) -> Text {
    view.shell
        .command_on(&["relocate"], &[old, new].map(Text::private))
}

/// What follows the line of a remark on a missing folder.
pub fn list(view: &View, remark: &Remark, doc: &mut Doc) {
    match remark {
        Remark::FolderUndecided(folder) => {
            for candidate in &folder.candidates {
                doc.line(4, found::candidate(&candidate.path, &candidate.evidence));
                doc.command(6, command(view, &folder.path, &candidate.path));
            }
        }
        Remark::FolderNotFound { path, .. } => {
            let values = [path.into(), "NEW".into()];
            doc.command(4, view.shell.command_on(&["relocate"], &values));
        }
        _ => {}
    }
}

/// The index of the candidate that the user picks.
pub fn ask(view: &View, folder: &UndecidedFolder) -> Option<usize> {
    let mut doc = Doc::default();
    doc.line(0, found::undecided(folder));
    for (number, candidate) in (1..).zip(&folder.candidates) {
        let line = found::candidate(&candidate.path, &candidate.evidence);
        doc.line(2, text!("{number}. {line}"));
    }
    printer::show_for_question(view, &doc);
    loop {
        let answer = printer::ask(&found::question(folder.candidates.len()));
        if answer.is_empty() {
            return None;
        }
        if let Ok(number) = answer.parse::<usize>()
            && (1..=folder.candidates.len()).contains(&number)
        {
            return Some(number - 1);
        }
    }
}
