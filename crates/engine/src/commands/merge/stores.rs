//! Copies the other home's attachments, cached titles and feedback.

use foldhash::HashSet;
use mend_home::Snapshot;
use mend_home::change::Move;
use mend_home::layout::{Place, Root};
use mend_home::stores::{Row, Store};

use super::base::Base;
use super::logs::Filings;
use super::ratings::Ratings;
use crate::mend::copies::NewCwd;
use crate::mend::rows;
use crate::plan::{Action, Draft};
use crate::status::Sessions;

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
    base: &mut Base,
    new_cwd: NewCwd,
) {
    // A cached row describes one body, so it comes along only where that body is, or starts, ours.
    let fits = |row: &&Row| row.store == Store::Feedback || filed.get(&row.session) == Some(&true);
    let theirs = other.details.rows.declared().all.iter().filter(fits);
    let mut ratings = Ratings::default();
    rows::import(
        draft,
        theirs,
        after,
        new_cwd,
        &mut |session, ours, theirs| ratings.merge(base, session, ours, theirs),
    );
    ratings.tell(draft);
}
