//! Where a session stood in its workspace, the archive and the pins, and its way back there.
//!
//! A position is taken, and found again, in the list as it would be with all that is set aside. So
//! sessions can leave and return in any order.

use foldhash::{HashMap, HashSet};
use mend_home::registry::Registry;
use mend_home::store::{ListPosition, Neighbours};
use mend_home::{SessionId, Snapshot, WorkspaceId};

use super::copies;
use crate::Reason;
use crate::collections::{OrderedMap, group_by};
use crate::mend::lists;
use crate::plan::{Action, Draft, Members};
use crate::status::{Sessions, owners};

#[derive(Clone, PartialEq, Eq, Hash)]
enum List {
    Workspace(WorkspaceId),
    Archive,
    Pins,
}

type Absent<'a> = Vec<(SessionId, &'a Neighbours)>;

impl List {
    fn ids<'r>(&self, registry: &'r Registry) -> &'r [SessionId] {
        match self {
            Self::Workspace(id) => &registry.workspaces[id].sessions,
            Self::Archive => registry.global.archived(),
            Self::Pins => registry.global.pinned(),
        }
    }

    fn edit<'d>(&self, draft: &'d mut Draft) -> &'d mut Vec<SessionId> {
        match self {
            Self::Workspace(id) => &mut draft.touch(id).sessions,
            Self::Archive => draft.registry.global.archived.get_or_insert_default(),
            Self::Pins => draft.registry.global.pinned.get_or_insert_default(),
        }
    }

    fn step_to_add(&self, ids: Vec<SessionId>) -> Action {
        match self {
            Self::Workspace(id) => Action::AttachSessions(Members::new(id, &ids)),
            Self::Archive => Action::ArchiveSessions(ids),
            Self::Pins => Action::PinSessions(ids),
        }
    }
}

/// Takes the sessions out of every list, and writes into their notes where they stood. Returns
/// whether any list had one.
pub fn take_out(draft: &mut Draft, sessions: &[SessionId]) -> bool {
    let leaving: HashSet<_> = sessions.iter().collect();
    let absent = absent_by_list(draft.snapshot);
    let workspaces = draft
        .registry
        .workspaces
        .keys()
        .cloned()
        .map(List::Workspace);
    let all: Vec<_> = workspaces.chain([List::Archive, List::Pins]).collect();

    let mut stood = HashMap::<_, Vec<_>>::default();
    for list in all {
        let present = list.ids(&draft.registry);
        let listed: HashSet<_> = present.iter().filter(|id| leaving.contains(id)).collect();
        if listed.is_empty() {
            continue;
        }
        let whole = with_absent(present, absent.get(&list).map_or(&[], Vec::as_slice));
        for (index, id) in whole.iter().enumerate() {
            if listed.contains(id) {
                let position = (list.clone(), Neighbours::at(&whole, index));
                stood.entry(id.clone()).or_default().push(position);
            }
        }
        lists::remove_all(list.edit(draft), sessions);
    }

    for note in &mut draft.notes {
        for (list, neighbours) in stood.get(&note.session).into_iter().flatten().cloned() {
            match list {
                List::Workspace(workspace) => {
                    note.position = Some(ListPosition {
                        workspace,
                        neighbours,
                    });
                }
                List::Archive => note.in_archive = Some(neighbours),
                List::Pins => note.in_pins = Some(neighbours),
            }
        }
        note.was_ungrouped = note.position.is_none() && draft.registry.global.initialized;
    }
    !stood.is_empty()
}

/// `restored` get their workspace again. Those of them that dsh did not have meanwhile are
/// `returning`, and also get their marks.
pub fn bring_back(
    draft: &mut Draft,
    after: &Sessions,
    restored: &HashSet<SessionId>,
    returning: &HashSet<SessionId>,
) {
    let registry = draft.registry.clone();
    let owners = owners(&registry);
    let belongs = |list: &List, id: &SessionId| match list {
        List::Workspace(workspace) => {
            let Some(record) = registry.workspaces.get(workspace) else {
                return false;
            };
            restored.contains(id)
                && !owners.contains_key(id)
                && after.objection(id, &record.path) != Some(Reason::OtherFolder)
        }
        _ => returning.contains(id) && !list.ids(&registry).contains(id),
    };
    for (list, absent) in absent_by_list(draft.snapshot) {
        let mut coming: Vec<_> = absent.iter().map(|(id, _)| id.clone()).collect();
        coming.retain(|id| belongs(&list, id));
        if coming.is_empty() {
            continue;
        }
        let present = list.ids(&registry);
        let wanted: HashSet<_> = present.iter().chain(&coming).collect();
        let mut whole = with_absent(present, &absent);
        whole.retain(|id| wanted.contains(id));
        *list.edit(draft) = whole;
        draft.step(list.step_to_add(coming));
    }
}

/// For each list, the sessions that were set aside from it, by their old index.
fn absent_by_list(snapshot: &Snapshot) -> OrderedMap<List, Absent<'_>> {
    let mut all = Vec::new();
    for (id, aside) in copies::by_session(snapshot) {
        if let Some(position) = aside.position {
            let list = List::Workspace(position.workspace.clone());
            all.push((list, (id.clone(), &position.neighbours)));
        }
        let Some(note) = aside.request else { continue };
        for (list, neighbours) in [
            (List::Archive, &note.in_archive),
            (List::Pins, &note.in_pins),
        ] {
            if let Some(neighbours) = neighbours {
                all.push((list, (id.clone(), neighbours)));
            }
        }
    }
    let mut by_list = group_by(all);
    for absent in by_list.values_mut() {
        absent.sort_by_key(|(_, neighbours)| neighbours.index);
    }
    by_list
}

fn with_absent(present: &[SessionId], absent: &[(SessionId, &Neighbours)]) -> Vec<SessionId> {
    let known: HashSet<_> = present.iter().collect();
    let mut whole = present.to_vec();
    for (id, neighbours) in absent {
        if !known.contains(id) {
            whole.insert(neighbours.index_in(&whole), id.clone());
        }
    }
    whole
}
