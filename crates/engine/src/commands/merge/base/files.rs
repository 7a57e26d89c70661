//! The base that each home has stored for the other: which of them counts, and how ours is replaced.

use mend_home::change::{Edit, FileEdit};
use mend_home::store::{self, Agreement, BaseFile, MergeBase, Side};

use super::home::Home;
use super::lineage;
use super::recognise::{Found, Likeness};

pub struct Files<'a> {
    pub ours: Home<'a>,
    pub theirs: Home<'a>,
    /// Our base for them, and theirs for us.
    pub own: Option<Found<'a>>,
    pub their: Option<Found<'a>>,
    /// What those say. `None` where ours is to be written anew whatever the merge finds.
    pub remembered: Option<Agreement>,
}

/// A base as this home sees it, whichever home has stored it.
pub struct Recalled<'a> {
    pub likeness: Likeness,
    pub agreed: Agreement,
    pub our_side: &'a Side,
    pub their_side: &'a Side,
}

impl<'a> Files<'a> {
    /// The bases that the other one does not succeed.
    pub fn latest(&self) -> Vec<Recalled<'a>> {
        let own = self
            .own
            .filter(|own| !lineage::rests_on_undone_merge(own.base, self.theirs, self.their));
        let their = self
            .their
            .filter(|their| !lineage::rests_on_undone_merge(their.base, self.ours, self.own));
        let is_succeeded = |found: Found, by: Option<Found>| {
            by.is_some_and(|by| by.base.succeeds >= Some(found.file.number))
        };
        let mut latest = Vec::new();
        if let Some(found) = own
            && !is_succeeded(found, their)
        {
            latest.push(Recalled {
                likeness: found.likeness,
                agreed: found.base.agreed.clone(),
                our_side: &found.base.own,
                their_side: &found.base.other,
            });
        }
        if let Some(found) = their
            && !is_succeeded(found, own)
        {
            latest.push(Recalled {
                likeness: found.likeness,
                agreed: found.base.agreed.clone().mirrored(),
                our_side: &found.base.other,
                their_side: &found.base.own,
            });
        }
        latest
    }

    pub fn replace_ours(&self, base: &MergeBase) -> Vec<FileEdit> {
        let mut edits = Vec::new();
        for file in self.outdated() {
            edits.push(FileEdit {
                file: store::base_file(file.number),
                edit: Edit::Delete(file.text.clone()),
            });
        }
        let newest = self.ours.merges.bases.first();
        let after_newest = newest.map_or(0, |newest| newest.number + 1);
        let number = self.ours.snapshot.store.next_id.max(after_newest);
        let text = serde_json::to_string(base).expect("a base is plain data") + "\n";
        edits.push(FileEdit {
            file: store::base_file(number),
            edit: Edit::Create(text),
        });
        edits
    }

    /// Our base for that very home, and any that is damaged.
    fn outdated(&self) -> impl Iterator<Item = &'a BaseFile> {
        let replaced = self
            .own
            .filter(|own| own.likeness == Likeness::Same)
            .map(|own| own.file);
        self.ours
            .merges
            .bases
            .iter()
            .filter(|file| file.base.is_none())
            .chain(replaced)
    }
}
