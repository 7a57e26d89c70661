//! What a merge has to leave, from nothing but what the two homes have shown.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::edits::Effect;
use super::view::{View, folder_of};

/// A workspace's members, or else the workspaces.
type List = Option<String>;

#[derive(Default)]
pub struct Expectations {
    /// The titles and marks that both homes last showed after a merge.
    values: BTreeMap<String, Option<String>>,
    /// The workspaces, logs and memberships that both have had, and at least one still has.
    shared: BTreeSet<String>,
    /// The lists whose order was the same after a merge.
    agreed_orders: BTreeSet<List>,
    /// For each home, the lists that it has reordered since.
    moved: [BTreeSet<List>; 2],
    /// The lists that name a deleted log.
    with_deleted: BTreeSet<List>,
    /// Those of them to which it comes back once the base is forgotten, at a place that no view has shown.
    unforeseeable: BTreeSet<List>,
}

impl Expectations {
    pub fn note(&mut self, side: usize, effect: Effect) {
        match effect {
            Effect::None => {}
            Effect::Moved(list) => {
                self.moved[side].insert(list);
            }
            Effect::Attached(folder) => {
                self.agreed_orders.remove(&Some(folder.clone()));
                self.moved[side].insert(Some(folder));
            }
            Effect::Deleted(folder) => {
                self.with_deleted.insert(Some(folder));
            }
            Effect::LostRegistry => {
                *self = Self {
                    unforeseeable: self.with_deleted.clone(),
                    with_deleted: self.with_deleted.clone(),
                    ..Self::default()
                };
            }
        }
    }

    pub fn check_merge(&mut self, side: usize, ours: &View, theirs: &View, after: &View) {
        let folders: BTreeSet<_> = [ours, theirs, after]
            .iter()
            .flat_map(|view| view.workspaces.keys())
            .collect();
        for folder in folders {
            let [own, their, new] = [ours, theirs, after].map(|view| view.workspaces.get(folder));
            self.check_presence(
                format!("workspace {folder}"),
                own.is_some(),
                their.is_some(),
                new.is_some(),
            );
            if let (Some(their), Some(new)) = (their, new) {
                let own = own.and_then(|own| own.title.clone());
                self.check_value(format!("title of {folder}"), &own, &their.title, &new.title);
            } else if let (Some(own), Some(new)) = (own, new) {
                assert_eq!(own.title, new.title, "title of {folder}");
            }
        }
        let ids: BTreeSet<_> = [ours, theirs, after]
            .iter()
            .flat_map(|view| view.sessions.keys())
            .collect();
        for id in ids {
            self.check_session(id, ours, theirs, after);
        }
        self.check_orders(side, ours, theirs, after);
    }

    fn check_session(&mut self, id: &str, ours: &View, theirs: &View, after: &View) {
        let [own, their, new] = [ours, theirs, after].map(|view| view.sessions.get(id));
        self.check_presence(
            format!("log of {id}"),
            own.is_some(),
            their.is_some(),
            new.is_some(),
        );
        let Some(new) = new else { return };
        let most = [own, their]
            .into_iter()
            .flatten()
            .map(|session| session.events)
            .max();
        assert_eq!(Some(new.events), most, "events of {id}");
        let Some(their) = their else {
            let own = own.unwrap();
            // Their registry may still speak of a log that they have deleted, which no view shows.
            assert!(new.mark.is_some() || own.mark.is_none(), "mark of {id}");
            assert!(new.is_member || !own.is_member, "membership of {id}");
            return;
        };
        let (mark, member) = (format!("mark of {id}"), format!("membership of {id}"));
        if let Some(own) = own {
            self.check_value(mark, &own.mark, &their.mark, &new.mark);
            if after.workspaces.contains_key(folder_of(id)) {
                self.check_presence(member, own.is_member, their.is_member, new.is_member);
            }
            return;
        }
        // Our registry may still speak of a log that comes back, which no view has shown.
        assert!(new.mark.is_some() || their.mark.is_none(), "{mark}");
        assert!(
            new.is_member || !their.is_member || !after.workspaces.contains_key(folder_of(id)),
            "{member}"
        );
        if new.mark == their.mark {
            self.values.insert(mark, new.mark.clone());
        }
        if new.is_member && their.is_member {
            self.shared.insert(member);
        }
    }

    /// Nothing goes, what is new there comes, and what was removed here stays away.
    fn check_presence(&mut self, what: String, own: bool, their: bool, new: bool) {
        assert_eq!(
            new,
            own || (their && !self.shared.contains(&what)),
            "{what}"
        );
        if new && their {
            self.shared.insert(what);
        } else if !new && !their {
            self.shared.remove(&what);
        }
    }

    /// Theirs comes unless ours has changed.
    fn check_value(
        &mut self,
        what: String,
        own: &Option<String>,
        their: &Option<String>,
        new: &Option<String>,
    ) {
        let agreed = self.values.get(&what).unwrap_or(&None);
        assert_eq!(new, if own == agreed { their } else { own }, "{what}");
        if new == their {
            self.values.insert(what, new.clone());
        }
    }

    fn check_orders(&mut self, side: usize, ours: &View, theirs: &View, after: &View) {
        let (own_lists, their_lists) = (ours.lists(), theirs.lists());
        for (list, new) in after.lists() {
            let [own, their] = [&own_lists, &their_lists]
                .map(|lists| lists.get(&list).copied().unwrap_or_default());
            let (is_kept, is_theirs) = (is_same_order(new, own), is_same_order(new, their));
            assert!(
                is_kept || (is_theirs && self.moved[1 - side].contains(&list)),
                "order of {list:?}: {own:?} became {new:?}"
            );
            let must_arrive = self.agreed_orders.contains(&list)
                && !self.moved[side].contains(&list)
                && !self.unforeseeable.contains(&list);
            assert!(
                is_theirs || !must_arrive,
                "order of {list:?}: {new:?} is not {their:?}"
            );
            if is_theirs && their_lists.contains_key(&list) {
                for moved in &mut self.moved {
                    moved.remove(&list);
                }
                self.agreed_orders.insert(list);
            }
        }
    }
}

/// As far as both have the same ids.
fn is_same_order(left: &[String], right: &[String]) -> bool {
    let shared = |id: &&String| left.contains(id) && right.contains(id);
    left.iter().filter(shared).eq(right.iter().filter(shared))
}

/// `remarks` are those of a merge in each direction.
pub fn check_differences_are_named(views: &[View; 2], remarks: &[Value]) {
    let demand = |name: &str, subject: &str| {
        let is_named = remarks.iter().any(|remark| {
            remark["name"] == name && remark.to_string().contains(&format!("{subject}\""))
        });
        assert!(
            is_named,
            "no {name} for {subject:?} in {remarks:#?}\n{views:#?}"
        );
    };
    for (one, other) in [(&views[0], &views[1]), (&views[1], &views[0])] {
        for (folder, workspace) in &one.workspaces {
            match other.workspaces.get(folder) {
                None => demand("workspace-removed-here", folder),
                Some(twin) if twin.title != workspace.title => {
                    demand("title-conflict", &workspace.id)
                }
                Some(_) => {}
            }
            if other
                .workspaces
                .get(folder)
                .is_some_and(|twin| !is_same_order(&twin.members, &workspace.members))
            {
                demand("order-conflict", &workspace.id);
            }
        }
        if !is_same_order(&one.order, &other.order) {
            demand("order-conflict", "");
        }
        for (id, session) in &one.sessions {
            let Some(twin) = other.sessions.get(id) else {
                demand("deleted-here", id);
                continue;
            };
            assert_eq!(session.events, twin.events, "events of {id}");
            if session.mark != twin.mark {
                demand("mark-conflict", id);
            }
            if session.is_member && !twin.is_member && other.workspaces.contains_key(folder_of(id))
            {
                demand("detached-here", id);
            }
        }
    }
}
