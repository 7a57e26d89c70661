//! The titles of sessions, from dsh's caches or, for one that is set aside, from its note.

use foldhash::{HashMap, HashSet};

use super::{Snapshot, TitlesWanted};
use crate::limits::LARGEST_STORE;
use crate::tree::Folder;
use crate::{SessionId, store, stores};

impl Snapshot {
    /// A cache that is larger than `limit` gives none.
    pub fn titles(&self, sessions: &HashSet<&str>, limit: u64) -> HashMap<SessionId, String> {
        let mut titles = match self.details.titles.if_read() {
            Some(known) => self.titles_beyond(known, sessions, limit),
            None => stores::titles(&self.layout, sessions, limit),
        };
        titles.retain(|_, title| !title.is_empty());

        let mut set_aside = self.set_aside.folders.iter().map(Folder::session_id);
        if set_aside.any(|id| sessions.contains(id.as_str()) && !titles.contains_key(&id)) {
            for note in store::read_notes(&self.layout).into_iter().rev() {
                if sessions.contains(note.session.as_str())
                    && let Some(title) = note.title()
                {
                    titles.entry(note.session).or_insert(title);
                }
            }
        }
        titles
    }

    /// Reads only those that are not `known`.
    fn titles_beyond(
        &self,
        known: &HashMap<SessionId, String>,
        sessions: &HashSet<&str>,
        limit: u64,
    ) -> HashMap<SessionId, String> {
        let mut missing = sessions.clone();
        missing.retain(|id| !known.contains_key(*id));
        let mut titles = stores::titles(&self.layout, &missing, limit);
        for (id, title) in sessions.iter().filter_map(|id| known.get_key_value(*id)) {
            titles.insert(id.clone(), title.clone());
        }
        titles
    }

    /// Those of all sessions, with an empty one for each that has none, so that it is not sought again.
    pub(super) fn load_titles(&mut self, wanted: TitlesWanted) {
        let folders = self.tree.folders.iter().chain(&self.set_aside.folders);
        let ids: Vec<_> = folders.map(Folder::session_id).collect();
        let known: HashSet<_> = ids.iter().map(SessionId::as_str).collect();
        if let TitlesWanted::UnlessAllAreIds(names) = wanted
            && names.iter().all(|name| known.contains(name.as_str()))
        {
            return;
        }
        let mut titles = self.titles(&known, LARGEST_STORE);
        for id in ids {
            titles.entry(id).or_default();
        }
        self.details.titles = titles.into();
    }
}
