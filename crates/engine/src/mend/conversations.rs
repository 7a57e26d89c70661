//! Rewrites the logs whose conversation dsh does not open, wherever the plan has put them by now.

use std::sync::Arc;

use foldhash::HashMap;
use mend_home::change::{Edit, FileEdit, Move, Rewrite};
use mend_home::conversation::{Certainty, Examined, Mend, Prospect};
use mend_home::layout::{Part, Place, Root};
use mend_home::log::{Compression, Log};
use mend_home::store::{self, MendNote};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use crate::Cure;
use crate::plan::{Action, Draft, Remark, require_visible};
use crate::status::LogStatus;
use crate::status::conversation::{cure, opened_by};

/// The mend that a command may make of a log.
pub fn allowed(examined: &Examined, may_salvage: bool) -> Option<&Arc<Mend>> {
    let Prospect::Mend(mend) = &examined.prospect else {
        return None;
    };
    match cure(examined) {
        Cure::Repair => Some(mend),
        Cure::RepairWith { dsh: None, .. } if may_salvage => Some(mend),
        _ => None,
    }
}

/// Mends each conversation that was examined, and that `is_wanted` by where its log comes from.
pub fn mend_all(draft: &mut Draft, may_salvage: bool, is_wanted: impl Fn(&Place) -> bool) {
    // Where sessions may live elsewhere no log is moved, and that must not hold up the other repairs.
    if require_visible(draft.snapshot, Part::Sessions).is_err() {
        return;
    }
    let filed = draft.after_moves();
    let mut rewriter = Rewriter::new(draft);
    let mut notes = Vec::new();
    for (folder, log, examined) in rewritable(&filed) {
        let Some(mend) = allowed(examined, may_salvage) else {
            continue;
        };
        if !is_wanted(&examined.origin) {
            continue;
        }
        let session = folder.session_id();
        rewriter.rewrite(draft, folder, log, examined, mend.clone());
        tell(draft, &session, examined, mend);
        notes.extend(note(session, examined, mend, filed.store.next_id));
    }
    if notes.is_empty() {
        return;
    }
    let change = filed.store.next_id;
    draft.remark(Remark::OriginalLogsKept(
        draft.path_of(&Place::new(Root::Kept, change.to_string())),
    ));
    draft.change.edits.push(FileEdit {
        file: store::mend_notes_file(change),
        edit: Edit::Create(serde_json::to_string_pretty(&notes).expect("notes are plain data")),
    });
}

/// The examined logs that dsh opens where they lie, and that we may write.
pub fn rewritable(snapshot: &Snapshot) -> Vec<(&Folder, &Log, &Examined)> {
    let mut logs = Vec::new();
    let Some(conversations) = snapshot.details.conversations.if_read() else {
        return logs;
    };
    for folder in &snapshot.tree.folders {
        if let Some((log, _)) = opened_by(conversations.judge.release, folder, snapshot)
            && let Some(examined) = conversations.get(&folder.place_of(log))
            && log.is_at_home()
            && LogStatus::obstacle_to_rewriting(log).is_none()
        {
            logs.push((folder, log, examined));
        }
    }
    logs
}

/// Adds a mend to the moves that a plan already has.
pub struct Rewriter {
    /// For each place that a move starts from, its position in the plan.
    by_source: HashMap<Place, usize>,
}

impl Rewriter {
    pub fn new(draft: &Draft) -> Self {
        let sources = draft.change.moves.iter().map(|step| step.from.clone());
        Self {
            by_source: sources.zip(0..).collect(),
        }
    }

    /// `folder` and `log` are as the moves so far leave them.
    pub fn rewrite(
        &mut self,
        draft: &mut Draft,
        folder: &Folder,
        log: &Log,
        examined: &Examined,
        mend: Arc<Mend>,
    ) {
        let origin = &examined.origin;
        let to = log.name.compression;
        if let Some(position) = self.by_source.get(origin) {
            let step = &mut draft.change.moves[*position];
            step.rewrite = Some(joined(step.rewrite.take(), to, mend));
            return;
        }
        draft.push_move(Move {
            from: origin.clone(),
            to: folder.place_of(log),
            rewrite: Some(joined(None, to, mend)),
        });
        // A folder whose logs change goes through the stage even if it ends where it was.
        if origin
            .parent()
            .is_some_and(|holder| !self.by_source.contains_key(&holder))
        {
            self.by_source
                .insert(folder.place(), draft.change.moves.len());
            draft.push_move(Move::new(folder.place(), folder.place()));
        }
    }
}

/// One rewrite that does what `earlier` would have done too.
fn joined(earlier: Option<Rewrite>, to: Compression, mend: Arc<Mend>) -> Rewrite {
    let (from, cwd) = match earlier {
        Some(Rewrite::Cwd(from, cwd)) => (from, Some(cwd)),
        Some(Rewrite::Reframe { from, cwd, .. }) => (from, cwd),
        _ => (to, None),
    };
    Rewrite::Mend {
        from,
        to,
        cwd,
        mend,
    }
}

fn tell(draft: &mut Draft, session: &SessionId, examined: &Examined, mend: &Arc<Mend>) {
    let from = draft.session_file(session, &examined.origin);
    let outcome = &mend.outcome;
    if !outcome.lost_turns.is_empty() {
        let turns = outcome.lost_turns.clone();
        draft.remark(Remark::TurnsLost {
            from: from.clone(),
            turns,
        });
    } else if examined.check.ends_in_loss {
        draft.remark(Remark::LastWriteLost(from.clone()));
    }
    if mend.costs_a_plugin() {
        add_plugin_loss(draft, session, mend);
    }
    draft.step(Action::MendConversation {
        from,
        mend: mend.clone(),
    });
}

/// One remark for the whole plan, since the same plugin writes to every conversation.
fn add_plugin_loss(draft: &mut Draft, session: &SessionId, mend: &Mend) {
    if !draft
        .remarks
        .iter()
        .any(|remark| matches!(remark, Remark::PluginDataLost(_)))
    {
        draft.remark(Remark::PluginDataLost(Default::default()));
    }
    for remark in &mut draft.remarks {
        if let Remark::PluginDataLost(loss) = remark {
            loss.add(session, mend);
        }
    }
}

fn note(session: SessionId, examined: &Examined, mend: &Mend, change: u64) -> Option<MendNote> {
    let judge = examined.judge;
    Some(MendNote {
        session,
        original: store::kept_original(change, &examined.origin).path,
        result: mend.patch.digest()?,
        dsh: (judge.certainty != Certainty::Guessed).then(|| judge.release.name.into()),
        knew_its_types: judge.certainty == Certainty::Exact,
    })
}
