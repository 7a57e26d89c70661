//! Copies the other home's logs, its attachments and the rows of its stores.

use foldhash::{HashMap, HashSet};
use mend_home::change::Move;
use mend_home::layout::{Place, Root};
use mend_home::log::Log;
use mend_home::stores::{Row, Store};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use crate::Reason;
use crate::collections::group_by;
use crate::mend::copies::{NewCwd, Preference};
use crate::mend::filing::{Filed, Filer};
use crate::mend::rows;
use crate::plan::{Action, Draft, Remark};
use crate::status::{LogStatus, Sessions};

/// For each of their sessions that we will have, the roots whose copies ours covers.
pub type Filings = HashMap<SessionId, Vec<Root>>;

pub fn tell_out_of_reach(draft: &mut Draft, other: &Snapshot) {
    for fault in &other.tree.unreadable {
        draft.remark(Remark::NotCopied {
            file: fault.file.clone(),
            reason: Reason::LogUnreadable,
        });
    }
    for link in &other.tree.links {
        draft.remark(Remark::NotCopied {
            file: other.layout.sessions.join(&link.path),
            reason: Reason::BehindLink,
        });
    }
}

pub fn file_sessions<'a>(draft: &mut Draft<'a>, other: &'a Snapshot, new_cwd: NewCwd) -> Filings {
    let mut incoming = Vec::new();
    for folder in other.tree.folders_with_logs() {
        if folder.is_hidden_by_hand() {
            tell_not_copied(draft, folder, Reason::LogMisplaced);
        } else {
            incoming.push((folder.session_id(), folder));
        }
    }
    let filer = Filer::new(draft.snapshot);
    let mut filings = Filings::default();
    for (id, theirs) in group_by(incoming) {
        if let Some(reason) = obstacle(&theirs, new_cwd) {
            tell_not_copied(draft, theirs[0], reason);
            continue;
        }
        let mut folders = filer.folders_of(&id);
        folders.extend(&theirs);
        match filer.file(
            draft,
            &id,
            &folders,
            Preference {
                new_cwd,
                favourite: None,
            },
        ) {
            Filed::Done { covers, .. } => {
                filings.insert(id, covers);
            }
            Filed::NoUsableLog => tell_not_copied(draft, theirs[0], Reason::LogDamaged),
            Filed::PlaceTaken => tell_not_copied(draft, theirs[0], Reason::BehindLink),
        }
    }
    filings
}

/// Why the folders of one session cannot be copied.
fn obstacle(theirs: &[&Folder], new_cwd: NewCwd) -> Option<Reason> {
    let logs = || theirs.iter().flat_map(|folder| &*folder.logs);
    let is_mapped = logs()
        .filter_map(|log| log.header()?.cwd())
        .any(|cwd| new_cwd(cwd).is_some());
    for reason in logs().filter_map(LogStatus::obstacle_to_rewriting) {
        // A format that we do not know can still be copied as it is.
        if is_mapped || reason != Reason::LogTooNew {
            return Some(reason);
        }
    }
    logs()
        .find_map(Log::usable_header)
        .is_none()
        .then_some(Reason::LogDamaged)
}

fn tell_not_copied(draft: &mut Draft, folder: &Folder, reason: Reason) {
    draft.remark(Remark::NotCopied {
        file: draft.path_of(&folder.place()),
        reason,
    });
}

/// Attachments are named by their hash, so one that we have is the same.
pub fn copy_attachments(draft: &mut Draft, other: &Snapshot) {
    let own: HashSet<_> = draft
        .snapshot
        .details
        .attachments
        .declared()
        .iter()
        .collect();
    let mut count = 0;
    for path in other.details.attachments.declared() {
        if !own.contains(path) {
            draft.push_move(Move::new(
                Place::new(Root::OtherAttachments, path),
                Place::new(Root::Attachments, path),
            ));
            count += 1;
        }
    }
    if count > 0 {
        draft.step(Action::CopyAttachments { count });
    }
}

pub fn copy_rows(
    draft: &mut Draft,
    other: &Snapshot,
    filed: &Filings,
    after: &Sessions,
    new_cwd: NewCwd,
) {
    // A cached row describes one body, so it comes along only where that body is, or starts, ours.
    let has_their_body = |id| {
        filed
            .get(id)
            .is_some_and(|roots| roots.contains(&Root::OtherSessions))
    };
    let theirs = other.details.rows.declared().all.iter();
    let fitting = theirs
        .filter(|row: &&Row| row.store == Store::Feedback || has_their_body(row.session.as_str()));
    rows::import(draft, fitting, after, new_cwd);
}
