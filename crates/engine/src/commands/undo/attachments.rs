//! An attachment that a merge brought stays if any conversation that stays names it.

use foldhash::HashSet;
use mend_home::change::Change;
use mend_home::layout::{Part, Root};
use mend_home::store::PastChange;
use mend_home::{AttachmentSearch, Snapshot};

use crate::plan::Remark;

pub fn search(snapshot: &Snapshot, past: &PastChange) -> Option<AttachmentSearch> {
    let moves = &past.recorded.entry.moves;
    let brought = moves
        .iter()
        .filter(|step| step.to.root == Root::Attachments);
    let attachments: Vec<_> = brought.map(|step| step.to.path.clone()).collect();
    if attachments.is_empty() {
        return None;
    }
    let leaving: HashSet<_> = moves
        .iter()
        .filter(|step| step.from.root == Root::Kept)
        .map(|step| &step.to)
        .collect();
    let layout = &snapshot.layout;
    let mut logs = Vec::new();
    for folder in snapshot
        .tree
        .folders
        .iter()
        .chain(&snapshot.set_aside.folders)
    {
        for log in folder.logs.iter() {
            let place = folder.place_of(log);
            if !leaving.contains(&place) && !leaving.contains(&folder.place()) {
                logs.push((layout.path(&place), log.name.compression));
            }
        }
    }
    // Every profile uses the one folder of attachments.
    for (root, tree) in layout
        .other_session_roots
        .iter()
        .zip(snapshot.other_roots.iter())
    {
        for folder in &tree.folders {
            logs.extend(
                folder
                    .logs
                    .iter()
                    .map(|log| (root.join(folder.place_of(log).path), log.name.compression)),
            );
        }
    }
    Some(AttachmentSearch { attachments, logs })
}

/// Takes their moves out of `change`, and says so.
pub fn keep_those_in_use(snapshot: &Snapshot, change: &mut Change) -> Vec<Remark> {
    let Some(in_use) = snapshot.details.attachments_in_use.if_read() else {
        return Vec::new();
    };
    let layout = &snapshot.layout;
    let has_unseen_logs = layout.has_unseen_root
        || layout.blind_spot(Part::Sessions).is_some()
        || !snapshot.tree.unreadable.is_empty()
        || !snapshot.tree.links.is_empty();
    let staying = change.moves.extract_if(.., |step| {
        step.from.root == Root::Attachments && (has_unseen_logs || in_use.contains(&step.from.path))
    });
    staying
        .map(|step| Remark::AttachmentInUse(layout.path(&step.from)))
        .collect()
}
