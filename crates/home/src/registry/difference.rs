//! What the user has chosen in a registry, and how much of that a later one lacks.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::{Registry, Workspace};
use crate::SessionId;
use crate::paths::default_title;
use crate::release::RELEASES;

/// What tells one copy of a registry from another at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Contents {
    pub workspaces: usize,
    /// The workspaces that the user has named.
    pub titled: usize,
    pub archived: usize,
    pub pinned: usize,
}

impl Contents {
    /// dsh's seeding makes no title, archive entry or pin.
    pub fn has_choices(self) -> bool {
        self.titled + self.archived + self.pinned > 0
    }
}

impl Workspace {
    /// The user chose its title: no release would give it to that folder.
    pub fn has_own_title(&self) -> bool {
        RELEASES
            .iter()
            .all(|release| self.title != default_title(&self.path, release))
    }
}

impl Registry {
    pub fn contents(&self) -> Contents {
        let records = self.workspaces.values();
        Contents {
            workspaces: records.len(),
            titled: records.filter(|record| record.has_own_title()).count(),
            archived: self.global.archived().len(),
            pinned: self.global.pinned().len(),
        }
    }

    fn members(&self) -> impl Iterator<Item = &SessionId> {
        self.surviving().flat_map(|(_, record)| &record.sessions)
    }

    /// The sessions of which it says anything.
    pub fn known_sessions(&self) -> HashSet<&SessionId> {
        let marked = self.global.archived().iter().chain(self.global.pinned());
        self.members().chain(marked).collect()
    }

    /// It is seeded and fits the schema, and its order, paths and members name nothing twice or in vain.
    pub fn is_consistent(&self) -> bool {
        let order = &self.global.order;
        self.global.initialized
            && self.fits_the_schema()
            && self.global.pending.is_some() == self.doomed().is_some()
            && order.len() == self.surviving().count()
            && order.iter().all(|id| self.workspaces.contains_key(id))
            && has_no_repeat(order.iter())
            && has_no_repeat(self.surviving().map(|(_, record)| &record.path))
            && has_no_repeat(self.members())
    }

    pub fn shares_an_id_with(&self, other: &Self) -> bool {
        self.workspaces
            .keys()
            .any(|id| other.workspaces.contains_key(id))
    }

    /// It has a later state of some record than `other` has.
    pub fn has_later_record_than(&self, other: &Self) -> bool {
        self.workspaces.iter().any(|(id, own)| {
            let theirs = other.workspaces.get(id);
            theirs.is_some_and(|theirs| own.updated_at > theirs.updated_at)
        })
    }

    /// Its own titles for the folders that have only their default one in `later`.
    pub fn titles_reset_in(&self, later: &Self) -> Vec<String> {
        let mut untitled = HashSet::default();
        for record in later.workspaces.values() {
            if !record.has_own_title() {
                untitled.insert(record.path.as_str());
            }
        }
        let mut titles = Vec::new();
        for (_, record) in self.in_order() {
            if record.has_own_title() && untitled.contains(record.path.as_str()) {
                titles.push(record.title.clone());
            }
        }
        titles
    }

    /// How many of its workspaces, own titles, orders, archive entries and pins `later` does not have.
    pub fn count_lost_in(&self, later: &Self) -> usize {
        let mut by_path = HashMap::default();
        for (id, record) in &later.workspaces {
            by_path.insert(&record.path, (id, record));
        }
        let mut count = 0;
        let mut order = Vec::new();
        for (id, record) in self.in_order() {
            let same_id = later.workspaces.get_key_value(id);
            let Some((later_id, successor)) = same_id.or(by_path.get(&record.path).copied()) else {
                count += 1;
                continue;
            };
            count += usize::from(record.has_own_title() && record.title != successor.title);
            count += usize::from(!keeps_order(&record.sessions, &successor.sessions));
            order.push(later_id.clone());
        }
        count += usize::from(!keeps_order(&order, &later.global.order));

        for (own, theirs) in [
            (self.global.archived(), later.global.archived()),
            (self.global.pinned(), later.global.pinned()),
        ] {
            let theirs: HashSet<_> = theirs.iter().collect();
            count += own.iter().filter(|id| !theirs.contains(id)).count();
        }
        count
    }
}

/// Whether the ids that are in both lists stand in the same order. Of a repeated id, the first counts.
pub fn keeps_order<Id: Eq + Hash>(before: &[Id], after: &[Id]) -> bool {
    fn shared<'a, Id: Eq + Hash>(list: &'a [Id], other: &[Id]) -> Vec<&'a Id> {
        let mut open: HashSet<_> = other.iter().collect();
        list.iter().filter(|id| open.remove(id)).collect()
    }
    before == after || shared(before, after) == shared(after, before)
}

fn has_no_repeat<Item: Eq + Hash>(mut items: impl Iterator<Item = Item>) -> bool {
    let mut seen = HashSet::default();
    items.all(|item| seen.insert(item))
}
