//! Turns an edit of a JSON file into a replacement of that file as it is now.

use mend_home::change::{Edit, FileEdit};
use mend_home::{read_if_present, side};

use super::calls::refuse_link;
use super::handle::Disk;
use super::replace::{Replacement, temporary_of};
use crate::error::Result;

/// What an edit would do to its file.
pub enum Effect<'e> {
    Create(&'e str),
    Delete,
    Splice {
        text: String,
        splices: Vec<side::Splice>,
        /// How many of the edits no longer apply.
        left_out: usize,
    },
    DoesNotApply,
}

impl Disk<'_> {
    pub fn effect<'e>(&self, step: &'e FileEdit) -> Result<Effect<'e>> {
        let file = self.path(&step.file)?;
        refuse_link(&file)?;
        let found = read_if_present(&file, side::LARGEST_FILE)?.map(String::from_utf8);
        let effect = match (&step.edit, found) {
            (Edit::Create(content), None) => Effect::Create(content),
            (Edit::Delete(content), Some(Ok(text))) if text == *content => Effect::Delete,
            (Edit::Values(edits), Some(Ok(text))) => {
                let (splices, left_out) = side::splices(&text, edits);
                Effect::Splice {
                    text,
                    splices,
                    left_out,
                }
            }
            _ => Effect::DoesNotApply,
        };
        Ok(effect)
    }

    /// `None` where nothing is left to do.
    pub fn prepare_edit(&self, step: &FileEdit) -> Result<Option<Replacement>> {
        let file = self.path(&step.file)?;
        let replacement = match self.effect(step)? {
            Effect::Create(content) => self.prepare_replacement(file, &[content.as_bytes()])?,
            Effect::Delete => Replacement::Removal(file),
            Effect::Splice { text, splices, .. } if !splices.is_empty() => {
                self.prepare_replacement(file, &spliced(&text, &splices))?
            }
            Effect::Splice { .. } | Effect::DoesNotApply => {
                self.remove(&temporary_of(&file))?;
                return Ok(None);
            }
        };
        Ok(Some(replacement))
    }
}

/// The new text in pieces, so that a large file is never in memory twice.
fn spliced<'t>(text: &'t str, splices: &'t [side::Splice]) -> Vec<&'t [u8]> {
    let mut pieces = Vec::new();
    let mut position = 0;
    for (range, new) in splices {
        // Only a journal that was tampered with has edits that overlap.
        let Some(kept) = text.get(position..range.start) else {
            continue;
        };
        pieces.extend([kept.as_bytes(), new.as_bytes()]);
        position = range.end;
    }
    pieces.push(&text.as_bytes()[position..]);
    pieces
}
