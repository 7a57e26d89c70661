//! Brings back sessions that were set aside.

use foldhash::HashSet;
use mend_home::change::Move;
use mend_home::layout::{Place, Root};
use mend_home::log::{Header, Log};
use mend_home::tree::Folder;
use mend_home::{Needs, RowsWanted, SessionId, Snapshot, time};

use super::copies::{Aside, by_session};
use super::family::Family;
use super::{positions, tasks};
use crate::Reason;
use crate::collections::OrderedMap;
use crate::commands::names::{self, SessionNames};
use crate::mend::copies::{self, Preference};
use crate::mend::filing::{Filed, Filer};
use crate::mend::{adoption, aside, rows};
use crate::plan::{Action, AsideReason, Context, Draft, Plan, Planner, Refusal, Remark};
use crate::status::{LogStatus, Sessions};

pub struct SessionRestore {
    /// With no names, all that can come back without displacing another conversation.
    pub named: Vec<String>,
}

impl Planner for SessionRestore {
    fn needs(&self, snapshot: &Snapshot, _context: Context) -> Needs {
        let aside = &snapshot.set_aside.folders;
        let (_, logs) = copies::to_compare(snapshot, aside);
        let sessions = aside.iter().map(Folder::session_id).collect();
        Needs {
            titles: names::possible_titles(&self.named),
            bodies: Some(logs),
            rows: Some(RowsWanted::Required(sessions)),
            schedule: true,
            relocations: true,
            notes: true,
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let before = Sessions::of(snapshot, context.release);
        let filer = Filer::new(snapshot);
        let mut restored = OrderedMap::default();
        for (id, aside) in self.wanted(&mut draft, &before)? {
            if let Err(reason) = self.bring_back(&mut draft, &filer, &id, &aside) {
                let from = draft.session_file(&id, &aside.folders[0].place());
                draft.remark(Remark::NotRestored { from, reason });
            } else {
                restored.insert(id, aside);
            }
        }
        restore_surroundings(&mut draft, &before, &restored);
        draft.finish()
    }
}

impl SessionRestore {
    /// Those that are named, and their subagents that dsh does not have.
    fn wanted<'a>(
        &self,
        draft: &mut Draft<'a>,
        live: &Sessions,
    ) -> Result<OrderedMap<SessionId, Aside<'a>>, Refusal> {
        let snapshot = draft.snapshot;
        let mut all = by_session(snapshot);
        if self.named.is_empty() {
            return Ok(all);
        }
        let set_aside = SessionNames::of(snapshot, all.keys().cloned());
        let in_dsh = SessionNames::of(snapshot, live.all().map(|(id, _)| id.clone()));
        let mut named = Vec::new();
        for name in &self.named {
            match set_aside.find(name) {
                // A second run is no error.
                Err(Refusal::NoSuchSession(_)) => match in_dsh.find(name) {
                    Ok(id) => draft.remark(Remark::NotSetAside(id)),
                    Err(_) => return Err(Refusal::NothingSetAsideAs(name.clone())),
                },
                found => named.push(found?),
            }
        }
        let folders = snapshot.set_aside.folders.iter();
        let absent = folders.filter(|folder| !live.has_log(&folder.session_id()));
        let wanted: HashSet<_> = Family::of(&named, absent).members.into_iter().collect();
        all.retain(|id, _| wanted.contains(id));
        Ok(all)
    }

    /// Files the session, and tells why if none of the copies in `aside` is the one that stays.
    fn bring_back<'a>(
        &self,
        draft: &mut Draft,
        filer: &Filer<'a>,
        id: &SessionId,
        aside: &Aside<'a>,
    ) -> Result<(), AsideReason> {
        let mut folders = filer.folders_of(id);
        if folders.is_empty() && return_as_it_left(draft, aside) {
            return Ok(());
        }
        let mut copies = aside.folders.iter().copied();
        let Some((latest, header)) = copies.find_map(with_usable_header) else {
            return Err(aside::why_unusable(&aside.folders[0].logs[0]));
        };
        if header.created_at > time::LAST_DATE && !draft.registry.global.initialized {
            return Err(AsideReason::DateOutOfRange);
        }
        let mut preference = Preference::default();
        let is_latest_on_request = folders.is_empty() && aside.request.is_some();
        if !self.named.is_empty() || is_latest_on_request {
            preference.favourite = Some(latest);
        }
        folders.extend(&aside.folders);
        match filer.file(draft, id, &folders, preference) {
            Filed::Done {
                from: Root::SetAside,
                ..
            } => Ok(()),
            Filed::Done { covers, .. } if covers.contains(&Root::SetAside) => {
                Err(AsideReason::Duplicate)
            }
            Filed::Done { .. } => Err(AsideReason::Diverged),
            Filed::NoUsableLog => Err(AsideReason::Damaged),
            Filed::PlaceTaken => Err(AsideReason::PlaceTaken),
        }
    }
}

fn with_usable_header(folder: &Folder) -> Option<(&Folder, &Header)> {
    Some((folder, folder.logs.iter().find_map(Log::usable_header)?))
}

/// A folder without a header that we can use cannot be filed. If the user set it aside and dsh
/// does not mind it, it goes back to where it lay.
fn return_as_it_left(draft: &mut Draft, aside: &Aside) -> bool {
    let (Some(note), Some(&folder)) = (aside.request, aside.folders.first()) else {
        return false;
    };
    let Some((_, path)) = note.place.split_once('/') else {
        return false;
    };
    let (from, to) = (folder.place(), Place::new(Root::Sessions, path));
    let is_harmless = |log: &Log| {
        log.usable_header().is_none()
            && log.name.compression == draft.snapshot.layout.compression
            && LogStatus::is_passed_over(log, draft.context.release)
    };
    let can_return = from.path == note.place
        && !folder.is_flat_file
        && folder.logs.iter().all(is_harmless)
        && draft.snapshot.tree.folder_at(&to).is_none();
    if can_return {
        draft.step(Action::RestoreSession {
            from: draft.session_file(&note.session, &from),
            cwd: folder.cwd().map(String::from),
        });
        draft.push_move(Move::new(from, to));
    }
    can_return
}

/// Gives the sessions their places in the registry, their rows and their scheduled tasks.
fn restore_surroundings(
    draft: &mut Draft,
    before: &Sessions,
    restored: &OrderedMap<SessionId, Aside>,
) {
    let (mut returning, mut ungrouped) = (HashSet::default(), HashSet::default());
    let (mut kept_rows, mut kept_tasks) = (Vec::new(), Vec::new());
    for (id, aside) in restored {
        if let Some(note) = aside.request
            && !before.has_log(id)
        {
            returning.insert(id.clone());
            kept_rows.extend(note.rows.iter().filter_map(|row| row.to_row(id)));
            kept_tasks.extend_from_slice(&note.tasks);
            if note.was_ungrouped {
                ungrouped.insert(id);
            }
        }
    }

    let moved = draft.after_moves();
    let after = Sessions::of(&moved, draft.context.release);
    rows::bring_back(draft, &kept_rows, &after);
    tasks::bring_back(draft, kept_tasks);
    positions::bring_back(
        draft,
        &after,
        &restored.keys().cloned().collect(),
        &returning,
    );
    let mut left = adoption::adopt(
        draft,
        &after,
        |id| restored.contains_key(id) && !ungrouped.contains(id),
        |_| Some(Reason::NoWorkspace),
    );
    left.retain(|(_, id)| returning.contains(id) && restored[id].position.is_some());
    adoption::tell_left_out(draft, left);
}
