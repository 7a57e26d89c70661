//! Plans the registry of an interrupted change afresh, since dsh may have rewritten it meanwhile.
//!
//! The journal has the registry as it was and as it was meant to be. Their difference is the intent,
//! and it is applied to what is there now.

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::registry::{Bytes, Registry, RegistryFile, Workspace};

use super::adopt;
use crate::mend::invariants;
use crate::plan::{Context, Draft};
use crate::sessions::Sessions;

/// `None` where the file is best left as it is: `repair` deals with one that is damaged.
pub fn registry(
    snapshot: &Snapshot,
    context: Context,
    before: Option<Bytes>,
    intended: Option<Bytes>,
    moved: &HashSet<String>,
) -> Option<Vec<u8>> {
    let current = snapshot
        .registry
        .sound()
        .filter(|registry| registry.fits_the_schema())?;
    let intended = RegistryFile::of(intended, None);
    let intended = intended
        .sound()
        .filter(|registry| registry.fits_the_schema())?;
    let before = RegistryFile::of(before, None).content.unwrap_or_default();
    let mut draft = Draft::on(snapshot, context, current.clone());
    invariants::settle_marker(&mut draft);
    apply_intent(&mut draft.registry, &before, intended);

    let sessions = Sessions::of(snapshot, context.release);
    invariants::restore(&mut draft, &sessions);
    // A bootstrap that ran meanwhile could not see the folders in transit, and will not run again.
    if !intended.global.initialized && current.global.initialized {
        adopt::adopt(&mut draft, &sessions, |id| moved.contains(id), |_| None);
    }
    (draft.registry != *current).then(|| draft.registry.encode(Some(current)))
}

fn apply_intent(current: &mut Registry, before: &Registry, intended: &Registry) {
    current.workspaces.retain(|id, _| {
        intended.workspaces.contains_key(id) || !before.workspaces.contains_key(id)
    });
    for (id, wanted) in &intended.workspaces {
        match (before.workspaces.get(id), current.workspaces.get_mut(id)) {
            (None, None) => _ = current.workspaces.insert(id.clone(), wanted.clone()),
            (old, Some(record)) => apply_to_record(record, old.unwrap_or(wanted), wanted),
            // The user has removed it in dsh since.
            (Some(_), None) => {}
        }
    }
    let (global, old, wanted) = (&mut current.global, &before.global, &intended.global);
    global.order = rebase(&global.order, &old.order, &wanted.order, false);
    global.initialized |= wanted.initialized;
    take_if_changed(
        &mut global.default_workspace,
        &old.default_workspace,
        &wanted.default_workspace,
    );
    for (list, old, wanted) in [
        (&mut global.archived, old.archived(), wanted.archived()),
        (&mut global.pinned, old.pinned(), wanted.pinned()),
    ] {
        if old != wanted {
            *list = Some(rebase(
                list.as_deref().unwrap_or_default(),
                old,
                wanted,
                false,
            ));
        }
    }
}

fn apply_to_record(record: &mut Workspace, old: &Workspace, wanted: &Workspace) {
    take_if_changed(&mut record.path, &old.path, &wanted.path);
    take_if_changed(&mut record.title, &old.title, &wanted.title);
    // dsh drops a member whose folder it cannot find, and that was never the user's wish.
    record.sessions = rebase(&record.sessions, &old.sessions, &wanted.sessions, true);
}

/// Where both sides changed a value, the later change stands.
fn take_if_changed<T: PartialEq + Clone>(current: &mut T, old: &T, wanted: &T) {
    if current == old {
        *current = wanted.clone();
    }
}

/// `current` without what the change removed, and with what it lacks behind its old neighbour.
fn rebase(
    current: &[String],
    old: &[String],
    wanted: &[String],
    restores_dropped: bool,
) -> Vec<String> {
    if current == old {
        return wanted.to_vec();
    }
    let [in_current, in_old, in_wanted] =
        [current, old, wanted].map(|list| list.iter().collect::<HashSet<_>>());
    let mut behind = HashMap::<Option<&String>, Vec<&String>>::default();
    let mut neighbour = None;
    for id in wanted {
        if in_current.contains(id) {
            neighbour = Some(id);
        } else if restores_dropped || !in_old.contains(id) {
            behind.entry(neighbour).or_default().push(id);
        }
    }
    let kept = current
        .iter()
        .filter(|id| in_wanted.contains(id) || !in_old.contains(id));
    // What dsh added meanwhile is newer, so it stays in front.
    let (newer, rest): (Vec<_>, Vec<_>) = kept
        .scan(true, |is_front, id| {
            *is_front &= !in_wanted.contains(id);
            Some((*is_front, id))
        })
        .partition(|(is_front, _)| *is_front);
    let mut list: Vec<_> = newer
        .into_iter()
        .map(|(_, id)| id)
        .chain(behind.remove(&None).unwrap_or_default())
        .collect();
    list.extend(rest.into_iter().flat_map(|(_, id)| {
        [id].into_iter()
            .chain(behind.remove(&Some(id)).unwrap_or_default())
    }));
    list.into_iter().cloned().collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn members_that_dsh_dropped_return_to_their_places() {
        let list = |ids: &str| ids.split(' ').map(String::from).collect::<Vec<_>>();
        let rebase = |current, old, wanted| {
            super::rebase(&list(current), &list(old), &list(wanted), true).join(" ")
        };
        assert_eq!(rebase("new b d", "a b c d", "a b c d"), "new a b c d");
        assert_eq!(rebase("d b", "a b c d", "b c d e"), "d e b c");
    }
}
