//! What a change takes from the workspaces: records, folders, titles and orders.

use mend_home::WorkspaceId;
use mend_home::paths::default_title;
use mend_home::registry::{Field, Workspace, keeps_order};

use super::holdings::Holdings;
use crate::plan::Loss;

pub fn losses(old: &Holdings, new: &Holdings) -> Vec<Loss> {
    let mut losses = Vec::new();
    let doomed = new.registry.doomed();
    for (id, before) in old.registry.surviving() {
        match new.registry.workspaces.get(id) {
            Some(after) if doomed != Some(id) => {
                compare_record(old, id, before, after, &mut losses)
            }
            _ => losses.push(Loss::Workspace(id.clone())),
        }
    }
    if !old.is_bootstrap_due()
        && !keeps_order(&old.registry.global.order, &new.registry.global.order)
    {
        losses.push(Loss::WorkspaceOrder);
    }
    losses
}

fn compare_record(
    old: &Holdings,
    id: &WorkspaceId,
    before: &Workspace,
    after: &Workspace,
    losses: &mut Vec<Loss>,
) {
    let paths = &old.snapshot.paths;
    if before.path != after.path && before.has(Field::Path) {
        // Where two records hold one folder, it is not known to be this one's.
        let is_contested = || {
            old.registry
                .paths()
                .filter(|path| paths.canonical(path) == paths.canonical(&before.path))
                .count()
                > 1
        };
        if paths.directory(&before.path).is_some()
            && paths.directory(&after.path).is_none()
            && !is_contested()
        {
            losses.push(Loss::Folder(id.clone()));
        } else {
            losses.push(Loss::Path(id.clone()));
        }
    }
    // A title that is only the folder's name follows the folder.
    let is_default =
        |record: &Workspace| record.title == default_title(&record.path, old.sessions.release);
    if before.title != after.title
        && before.has(Field::Title)
        && !(is_default(before) && is_default(after))
    {
        losses.push(Loss::Title(id.clone()));
    }
    if !old.is_bootstrap_due() && !keeps_order(&before.sessions, &after.sessions) {
        losses.push(Loss::SessionOrder(id.clone()));
    }
}
