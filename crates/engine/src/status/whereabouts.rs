//! Where else a log may be, when the session root has none. Only proved absence counts as gone.

use foldhash::HashMap;
use mend_home::layout::Part;
use mend_home::log::names;
use mend_home::tree::Tree;
use mend_home::{SessionId, Snapshot};

use super::Reason;
use super::id_search::IdSearch;

pub struct Whereabouts {
    known: HashMap<SessionId, Reason>,
    /// The names of things that may be what is left of a session.
    traces: IdSearch,
    is_all_seen: bool,
}

impl Whereabouts {
    pub fn of(snapshot: &Snapshot) -> Self {
        let Snapshot {
            tree,
            set_aside,
            other_roots,
            layout,
            store,
            ..
        } = snapshot;
        let trees: Vec<&Tree> = [&**tree, set_aside]
            .into_iter()
            .chain(&other_roots[..])
            .collect();

        // Of several places, the one that is easiest to get a session back from comes last.
        let mut known = HashMap::default();
        for folder in other_roots.iter().flat_map(|tree| &tree.folders) {
            known.insert(folder.session_id(), Reason::OtherProfile);
        }
        for name in trees
            .iter()
            .flat_map(|tree| &tree.links)
            .flat_map(|link| &link.folders)
        {
            known.insert(names::id_of_folder(name), Reason::BehindLink);
        }
        for folder in &set_aside.folders {
            known.insert(folder.session_id(), Reason::SetAside);
        }

        let mut traces = Vec::new();
        for tree in &trees {
            traces.extend(tree.traces.iter().map(String::as_str));
            // A damaged log in a renamed folder tells its id only by that folder's name.
            let unnamed = tree
                .folders_with_logs()
                .filter(|folder| folder.header().is_none());
            traces.extend(unnamed.map(|folder| &*folder.name));
        }

        let is_partly_hidden = trees.iter().any(|tree| has_hidden_part(tree))
            || layout.has_unseen_root
            || layout.blind_spot(Part::Sessions).is_some();
        Self {
            known,
            traces: IdSearch::in_text(traces.join("\n")),
            is_all_seen: !is_partly_hidden && !store.is_interrupted && tree.has_logs(),
        }
    }

    pub fn find(&self, id: &str) -> Reason {
        if let Some(reason) = self.known.get(id) {
            *reason
        } else if self.is_all_seen && !self.traces.contains(&names::folder_name(id)) {
            Reason::NoLog
        } else {
            Reason::MaybeElsewhere
        }
    }
}

fn has_hidden_part(tree: &Tree) -> bool {
    !tree.unreadable.is_empty() || tree.links.iter().any(|link| link.is_broken)
}
