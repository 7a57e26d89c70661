//! Brings back sessions that were set aside.

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::layout::Root;
use mend_home::store::{AsideNote, Seat};
use mend_home::time;
use mend_home::tree::Folder;

use super::{adopt, names};
use crate::mend::copies::Wish;
use crate::mend::filing::{Filed, Filer};
use crate::mend::{aside, rows};
use crate::plan::{Action, AsideReason, Context, Draft, Plan, Refusal, Remark};
use crate::sessions::{Sessions, owners};
use crate::{About, group_by};

/// Each copy that is set aside, with its note if that is still there.
pub fn set_aside(snapshot: &Snapshot) -> Vec<(&Folder, Option<&AsideNote>)> {
    let notes: HashMap<_, _> = snapshot
        .details
        .notes
        .iter()
        .map(|note| (note.place.as_str(), note))
        .collect();
    snapshot
        .set_aside
        .folders
        .iter()
        .map(|folder| (folder, notes.get(folder.place().path.as_str()).copied()))
        .collect()
}

/// With no names, restores all that can come back without displacing another conversation.
pub fn plan(snapshot: &Snapshot, context: Context, named: &[String]) -> Result<Plan, Refusal> {
    let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
    let mut by_session = group_by(
        set_aside(snapshot)
            .into_iter()
            .map(|(folder, note)| (folder.session_id(), (folder, note))),
    );
    let find = |name: &String| {
        names::by_prefix(name, by_session.keys().map(|id| &**id))?
            .ok_or_else(|| Refusal::NoSuchSession(name.clone()))
    };
    let wanted: HashSet<_> = named.iter().map(find).collect::<Result<_, _>>()?;
    by_session.retain(|id, _| named.is_empty() || wanted.contains(&**id));

    let filer = Filer::new(snapshot);
    let (mut restored, mut seats) = (HashSet::default(), Vec::new());
    for (id, copies) in &by_session {
        // The one set aside last comes first, so that restoring a diverged copy twice swaps back.
        let aside: Vec<_> = copies.iter().rev().map(|(folder, _)| *folder).collect();
        let usable = aside.iter().find_map(|folder| {
            Some((
                *folder,
                folder.logs.iter().find_map(|log| log.usable_header())?,
            ))
        });
        let reason = match usable {
            None => aside::flaw(&aside[0].logs[0]),
            Some((_, header))
                if header.created_at > time::LAST_DATE && !draft.registry.global.initialized =>
            {
                AsideReason::DateOutOfRange
            }
            Some((latest, _)) => {
                let wish = Wish {
                    favourite: Some(latest).filter(|_| !named.is_empty()),
                    ..Wish::default()
                };
                match filer.file(
                    &mut draft,
                    id,
                    &[filer.folders_of(id), aside.clone()].concat(),
                    wish,
                ) {
                    Filed::Done {
                        from: Root::SetAside,
                        ..
                    } => {
                        restored.insert(&**id);
                        seats.extend(
                            copies
                                .iter()
                                .rev()
                                .find_map(|(_, note)| note.and_then(|note| note.seat.as_ref()))
                                .map(|seat| (&**id, seat)),
                        );
                        continue;
                    }
                    Filed::Done { covers, .. } if covers.contains(&Root::SetAside) => {
                        AsideReason::Duplicate
                    }
                    Filed::Done { .. } => AsideReason::Diverged,
                    Filed::NoUsableLog => AsideReason::Damaged,
                    Filed::PlaceTaken => AsideReason::PlaceTaken,
                }
            }
        };
        draft.remark(
            Remark::NotRestored(reason),
            draft.at(&aside[0].place()).session(id),
        );
    }
    let after = draft.after_moves();
    let sessions = Sessions::of(&after, context.release);
    rows::follow(&mut draft, &sessions, &|_| None);
    reseat(&mut draft, &sessions, seats);
    adopt::adopt(
        &mut draft,
        &sessions,
        |id| restored.contains(id),
        |_| Some(crate::Reason::NoWorkspace),
    );
    draft.finish()
}

fn reseat(draft: &mut Draft, sessions: &Sessions, mut seats: Vec<(&str, &Seat)>) {
    let owners = owners(&draft.registry);
    let is_free = |(id, seat): &(&str, &Seat)| {
        let record = draft.registry.workspaces.get(&seat.workspace);
        !owners.contains_key(id)
            && record.is_some_and(|record| {
                sessions.objection(id, &record.path) != Some(crate::Reason::OtherFolder)
            })
    };
    seats.retain(is_free);
    seats.sort_by_key(|(_, seat)| seat.index);
    for (id, seat) in seats {
        let members = &mut draft.touch(&seat.workspace).sessions;
        let find = |neighbour: &Option<String>| {
            members
                .iter()
                .position(|member| Some(member) == neighbour.as_ref())
        };
        let index = find(&seat.previous)
            .map(|previous| previous + 1)
            .or(find(&seat.next))
            .unwrap_or(seat.index.min(members.len()));
        members.insert(index, id.into());
        draft.step(
            Action::AttachSessions,
            About::new().workspace(&seat.workspace).session(id),
        );
    }
}
