//! Drops the ids that dsh filters, as far as it is proved that they can never show again.

use mend_home::Snapshot;

use crate::plan::{Action, Context, Draft, Plan, Refusal, Remark};
use crate::sessions::{Sessions, Words};
use crate::{About, Reason, group_by};

#[derive(Clone, Copy)]
pub struct Options {
    pub unresolved: bool,
    pub archived: bool,
}

pub fn plan(snapshot: &Snapshot, context: Context, options: Options) -> Result<Plan, Refusal> {
    let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
    let sessions = Sessions::of(snapshot, context.release);
    if !sessions.snapshot.tree.has_logs()
        && snapshot.registry.bytes.is_some()
        && snapshot.tree.unreadable.is_empty()
    {
        return Err(Refusal::SessionRootEmpty);
    }
    let mentions = Words::of(draft.registry.unknown.clone());
    let is_proved = |reason| match reason {
        Reason::NoLog | Reason::NoCwd | Reason::CwdIsFile | Reason::OtherFolder => true,
        Reason::CwdMissing | Reason::CwdBlocked => options.unresolved,
        _ => false,
    };
    let (mut kept, mut changed) = (Vec::new(), Vec::new());
    for (id, record) in &mut draft.registry.workspaces {
        let count = record.sessions.len();
        record.sessions.retain(|session| {
            match sessions.objection(session, &record.path) {
                None => {}
                Some(reason) if !is_proved(reason) => kept.push((reason, session.clone())),
                Some(_) if mentions.contains(session) => {
                    kept.push((Reason::Mentioned, session.clone()))
                }
                Some(reason) => {
                    draft.steps.push((
                        Action::PruneSession(reason),
                        About::new().workspace(id).session(session),
                    ));
                    return false;
                }
            }
            true
        });
        changed.extend((record.sessions.len() < count).then(|| id.clone()));
    }
    changed.iter().for_each(|id| _ = draft.touch(id));

    if options.archived {
        let global = &mut draft.registry.global;
        let is_gone = |id: &mut String| {
            sessions.get(id).directory == Err(Reason::NoLog) && !mentions.contains(id)
        };
        let lists = global.archived.iter_mut().chain(&mut global.pinned);
        let gone: Vec<_> = lists
            .flat_map(|list| list.extract_if(.., is_gone))
            .collect();
        if !gone.is_empty() {
            draft.step(Action::PruneArchive, About::new().sessions(gone));
        }
    }
    group_by(kept).into_iter().for_each(|(reason, ids)| {
        draft.remark(Remark::NotPruned(reason), About::new().sessions(ids))
    });
    draft.finish()
}
