//! Where the other home's folders are on this machine.

use mend_home::{Snapshot, paths};

use crate::mend::mapping::{Mapping, NamedMapping};
use crate::plan::{Draft, Refusal, Remark};

pub struct Mappings(Vec<Mapping>);

impl Mappings {
    pub fn resolve(named: &[NamedMapping], snapshot: &Snapshot) -> Result<Self, Refusal> {
        let mappings: Result<_, _> = named.iter().map(|named| named.resolve(snapshot)).collect();
        mappings.map(Self)
    }

    /// Of several mappings that match, the one with the longest old path counts.
    pub fn follow(&self, path: &str) -> Option<String> {
        let matches = |mapping: &&Mapping| {
            mapping
                .old
                .iter()
                .any(|old| paths::below(path, old).is_some())
        };
        let closest = self
            .0
            .iter()
            .filter(matches)
            .max_by_key(|mapping| mapping.old[0].len())?;
        closest.follow(path)
    }

    pub fn tell_unused(&self, draft: &mut Draft, other: &Snapshot) {
        for mapping in &self.0 {
            if other
                .paths
                .known()
                .all(|path| mapping.follow(path).is_none())
            {
                draft.remark(Remark::NothingUnder {
                    path: mapping.old[0].clone(),
                });
            }
        }
    }
}
