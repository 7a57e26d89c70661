//! Recalls what the two homes last agreed on, and remembers what they agree on now.

mod files;
mod home;
mod lineage;
mod recognise;

use std::collections::BTreeSet;

use files::Files;
use home::Home;
use lineage::Lineage;
use mend_home::registry::Registry;
use mend_home::store::{self, Agreement, MergeBase};
use mend_home::{SessionId, Snapshot};
use recognise::Likeness;

use super::three_way::Trust;
use crate::plan::{Action, Draft, Remark};
use crate::status::{Sessions, owners};

pub struct Base<'a> {
    /// The rules update it as they go. With nothing remembered, it is empty.
    pub agreed: Agreement,
    pub trust: Trust,
    deleted_there: BTreeSet<SessionId>,
    /// `None` for a lone registry file, of which nothing is remembered.
    files: Option<Files<'a>>,
}

impl<'a> Base<'a> {
    pub fn recall(draft: &mut Draft<'a>, other: &'a Snapshot) -> Self {
        let mut base = Self {
            agreed: Agreement::default(),
            trust: Trust::Full,
            deleted_there: BTreeSet::new(),
            files: None,
        };
        let Some(their_merges) = other.details.merges.if_read() else {
            return base;
        };
        let ours = Home {
            snapshot: draft.snapshot,
            merges: draft.snapshot.details.merges.declared(),
        };
        let theirs = Home {
            snapshot: other,
            merges: their_merges,
        };
        let (own, their) = recognise::bases(ours, theirs);
        let mut files = Files {
            ours,
            theirs,
            own,
            their,
            remembered: None,
        };

        let mut is_settled = true;
        for file in ours.merges.bases.iter().filter(|file| file.base.is_none()) {
            draft.remark(Remark::BaseForgotten(
                draft.path_of(&store::base_file(file.number)),
            ));
            is_settled = false;
        }
        let mut holds = false;
        let mut broken = None;
        for recalled in files.latest() {
            let their_lineage = lineage::of(recalled.their_side, theirs);
            if lineage::of_ours(recalled.our_side, ours) == Lineage::Broken {
                broken = Some(ours);
            } else if their_lineage == Lineage::Broken {
                broken = Some(theirs);
            } else {
                holds = true;
                base.agreed.absorb(recalled.agreed);
                is_settled &= recalled.likeness == Likeness::Same;
                if their_lineage == Lineage::InDoubt || recalled.likeness == Likeness::Copy {
                    base.trust = Trust::AdditionsOnly;
                }
            }
        }
        if !holds && (own.is_some() || their.is_some()) {
            // With none broken, the one that there is rests on a merge that was undone.
            let home = broken.unwrap_or(if own.is_some() { theirs } else { ours });
            draft.remark(Remark::BaseForgotten(home.snapshot.registry_file.clone()));
            is_settled = false;
        }
        // Ours is also what gives this home a token, by which they know it at any path.
        is_settled &= own.is_some() || their.is_none();
        files.remembered = is_settled.then(|| base.agreed.clone());
        base.files = Some(files);
        base
    }

    /// Both homes have listed it in a workspace, so one that does not has taken it out.
    pub fn was_member(&self, id: &SessionId) -> bool {
        self.agreed
            .sessions
            .get(id)
            .is_some_and(|session| session.is_member)
    }

    /// The newest log format that our dsh read, where the last merge brought signs of a newer one.
    pub fn log_format(&self) -> Option<u64> {
        self.files.as_ref()?.own?.base.log_format
    }

    /// Notes the sessions that both homes hold now, and drops those that neither does.
    pub fn note_sessions(
        &mut self,
        ours: &Sessions,
        theirs: &Sessions,
        is_same: impl Fn(&SessionId) -> bool,
    ) {
        if theirs.all().len() > 0 {
            self.agreed
                .sessions
                .retain(|id, _| ours.has_log(id) || theirs.has_log(id));
        }
        for (id, _) in theirs.all() {
            if is_same(id) {
                self.agreed.sessions.entry(id.clone()).or_default();
            }
        }
        let deleted = self.agreed.sessions.keys().filter(|id| !theirs.has_log(id));
        self.deleted_there = deleted.cloned().collect();
    }

    /// What both homes have taken out is forgotten, so that it arrives if one of them puts it back.
    pub fn note_registries(&mut self, ours: &Registry, theirs: &Registry) {
        let is_trusted = self.trust == Trust::Full;
        let (our_owners, their_owners) = (owners(ours), owners(theirs));
        for (id, session) in &mut self.agreed.sessions {
            match (our_owners.contains_key(id), their_owners.contains_key(id)) {
                (true, true) => session.is_member = true,
                (false, false) if is_trusted => session.is_member = false,
                _ => {}
            }
        }
        if is_trusted {
            self.agreed.workspaces.retain(|pair, _| {
                ours.workspaces.contains_key(&pair.own)
                    || theirs.workspaces.contains_key(&pair.other)
            });
        }
    }

    /// Replaces our file as a part of the change, so that an undo puts the old one back.
    pub fn remember(self, draft: &mut Draft, log_format: Option<u64>) {
        let Some(files) = self.files else { return };
        if draft.steps.is_empty() {
            if files.remembered.as_ref() == Some(&self.agreed) {
                return;
            }
            draft.step(Action::RememberMerge);
        }
        let Files { ours, theirs, .. } = files;
        let now = draft.context.now;
        let mut own = ours.side(&draft.registry, now);
        own.token = Some(
            ours.own_token()
                .unwrap_or_else(|| (draft.context.new_id)().to_string()),
        );
        let other = theirs.side(
            theirs
                .snapshot
                .registry
                .best()
                .unwrap_or(&Registry::default()),
            now,
        );

        let base = MergeBase {
            own,
            other,
            succeeds: files.their.map(|found| found.file.number),
            log_format,
            deleted_there: self.deleted_there,
            agreed: self.agreed,
        };
        draft.change.edits.extend(files.replace_ours(&base));
    }
}
