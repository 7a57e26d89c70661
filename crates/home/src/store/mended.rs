//! Which logs were mended, and where their originals are. A mended log is still the same conversation
//! as its original, so a choice between copies has to know of both.

use serde::{Deserialize, Serialize};

use super::folder::{numbered, read_json};
use crate::SessionId;
use crate::layout::{Layout, Place, Root};
use crate::log::{Body, Compression, Digest, Original};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MendNote {
    pub session: SessionId,
    /// From `kept/`.
    pub original: String,
    /// Of the lines that the mend gave.
    pub result: Digest,
    /// The release that it was mended for, if the user named one.
    pub dsh: Option<String>,
    pub knew_its_types: bool,
}

pub fn mend_notes_file(change: u64) -> Place {
    Place::new(Root::Kept, format!("{change}/mended.json"))
}

/// Where a change keeps the file at `place`, which it replaces or takes away.
pub fn kept_original(change: u64, place: &Place) -> Place {
    let folder = if place.root.is_other_home() {
        "originals-from-other-home"
    } else {
        "originals"
    };
    Place::new(Root::Kept, format!("{change}/{folder}/{}", place.path))
}

/// Oldest first. Without its note a mended log only looks diverged, so a damaged file is passed over.
pub fn read_mend_notes(layout: &Layout) -> Vec<MendNote> {
    let mut all = Vec::new();
    for (change, _) in numbered(&layout.root(Root::Kept)) {
        if let Ok(Some(mut notes)) = read_json(&layout.path(&mend_notes_file(change))) {
            all.append(&mut notes);
        }
    }
    all
}

/// Gives a body the originals that it came from, by the notes of one session in the home of `layout`.
pub fn add_originals(body: &mut Body, notes: &[MendNote], layout: &Layout) {
    for note in notes.iter().rev() {
        // A log that was mended twice came from an original that was itself a result.
        let (later, is_all) = match body.originals.last() {
            Some(original) => (&original.body, original.is_all),
            None => (&*body, true),
        };
        let place = Place::new(Root::Kept, &note.original);
        let file = layout.path(&place);
        if let Some((_, compression)) = Compression::split(place.name())
            && place.is_plain()
            && later.starts_with(note.result)
            && file.is_file()
        {
            let original = Original {
                body: Body::read(&file, compression),
                is_all: is_all && later.lines.len() == note.result.lines,
            };
            body.originals.push(original);
        }
    }
}
