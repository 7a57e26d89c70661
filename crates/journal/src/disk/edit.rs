//! Turns an edit of a file into a replacement of that file as it is now.

use mend_home::change::{Effect, FileEdit};
use mend_home::stores;

use super::calls::refuse_link;
use super::handle::Disk;
use super::replace::{Replacement, temporary_of};
use crate::error::Result;

impl Disk<'_> {
    /// `None` where nothing is left to do.
    pub fn prepare_edit(&self, step: &FileEdit) -> Result<Option<Replacement>> {
        let file = self.path(&step.file)?;
        refuse_link(&file)?;
        let content = stores::read_file(&file)?;
        let replacement = match step.edit.effect_on(content) {
            Effect::Create(content) => self.prepare_replacement(file, &[content.as_bytes()])?,
            Effect::Delete => Replacement::Removal(file),
            Effect::Replace(content) => self.prepare_replacement(file, &[content])?,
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
fn spliced<'t>(text: &'t str, splices: &'t [stores::Splice]) -> Vec<&'t [u8]> {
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
