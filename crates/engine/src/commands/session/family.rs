//! What belongs to a conversation: its subagents and side sessions, and theirs. A fork holds a copy
//! of all that it inherited, so it is a conversation of its own.

use foldhash::HashSet;
use mend_home::SessionId;
use mend_home::log::Header;
use mend_home::tree::Folder;

use crate::collections::group_by;
use crate::plan::{Draft, Refusal, Remark};
use crate::status::{Sessions, dependence};

pub struct Family {
    /// Those that were named, each once and in their order, and then all that belong to them.
    pub members: Vec<SessionId>,
    /// The members that were not named.
    pub unnamed: Vec<SessionId>,
    /// Of any member, and not named themselves.
    pub forks: Vec<SessionId>,
}

impl Family {
    pub fn of<'a>(named: &[SessionId], folders: impl IntoIterator<Item = &'a Folder>) -> Self {
        let headers = folders.into_iter().filter_map(Folder::header);
        let with_parent = |header: &'a Header| Some((header.parent.as_ref()?, header));
        let children = group_by(headers.filter_map(with_parent));

        let mut seen = HashSet::default();
        let mut members: Vec<_> = named.iter().filter(|id| seen.insert(*id)).collect();
        let (mut unnamed, mut forks) = (Vec::new(), Vec::new());
        let mut next = 0;
        while let Some(&parent) = members.get(next) {
            next += 1;
            for child in children.get(parent).into_iter().flatten() {
                if !seen.insert(&child.id) {
                    continue;
                }
                if dependence(child).is_some() {
                    members.push(&child.id);
                    unnamed.push(child.id.clone());
                } else {
                    forks.push(child.id.clone());
                }
            }
        }
        Self {
            members: members.into_iter().cloned().collect(),
            unnamed,
            forks,
        }
    }

    /// Says who goes without being named, and which of the forks `stay` behind.
    pub fn tell(&self, draft: &mut Draft, stay: impl Fn(&SessionId) -> bool) {
        if !self.unnamed.is_empty() {
            draft.remark(Remark::SubagentsGoAlong(self.unnamed.clone()));
        }
        let forks: Vec<_> = self.forks.iter().filter(|id| stay(id)).cloned().collect();
        if !forks.is_empty() {
            draft.remark(Remark::ForksStay(forks));
        }
    }

    /// A conversation refers to its subagents, so none leaves without it.
    pub fn refuse_to_split(&self, sessions: &Sessions) -> Result<(), Refusal> {
        let members: HashSet<_> = self.members.iter().collect();
        for id in &self.members {
            if let Some(header) = sessions.header(id)
                && let Some(parent) = &header.parent
                && dependence(header).is_some()
                && sessions.has_log(parent)
                && !members.contains(parent)
            {
                return Err(Refusal::PartOfAnother {
                    session: id.clone(),
                    parent: parent.clone(),
                });
            }
        }
        Ok(())
    }
}
