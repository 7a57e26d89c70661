//! What lies in `set-aside/`, and what the notes say of it.

use foldhash::HashMap;
use mend_home::store::{AsideNote, ListPosition};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use crate::collections::OrderedMap;
use crate::plan::AsideReason;

/// What is set aside of one session.
#[derive(Default)]
pub struct Aside<'a> {
    /// The one set aside last comes first, so that restoring a diverged copy twice swaps back.
    pub folders: Vec<&'a Folder>,
    /// Where it last stood in a workspace.
    pub position: Option<&'a ListPosition>,
    /// The note of the last time that the user set it aside.
    pub request: Option<&'a AsideNote>,
}

/// Each copy that is set aside, oldest first, with its note if that is still there.
pub fn set_aside_copies(snapshot: &Snapshot) -> Vec<(&Folder, Option<&AsideNote>)> {
    let notes = snapshot.details.notes.declared().iter();
    let by_place: HashMap<_, _> = notes.map(|note| (note.place.as_str(), note)).collect();
    let folders = snapshot.set_aside.folders.iter();
    folders
        .map(|folder| (folder, by_place.get(folder.place().path.as_str()).copied()))
        .collect()
}

pub fn by_session(snapshot: &Snapshot) -> OrderedMap<SessionId, Aside<'_>> {
    let mut by_session = OrderedMap::<_, Aside>::default();
    for (folder, note) in set_aside_copies(snapshot) {
        let aside = by_session.entry(folder.session_id()).or_default();
        aside.folders.insert(0, folder);
        let Some(note) = note else { continue };
        if note.reason.parse() != Ok(AsideReason::Requested) {
            aside.position = note.position.as_ref().or(aside.position);
            continue;
        }
        aside.position = note.position.as_ref();
        // Of the copies that left together, one note has the rows and the tasks.
        let is_same_change = aside
            .request
            .is_some_and(|other| other.slot() == note.slot());
        if !is_same_change || !note.rows.is_empty() || !note.tasks.is_empty() {
            aside.request = Some(note);
        }
    }
    by_session
}
