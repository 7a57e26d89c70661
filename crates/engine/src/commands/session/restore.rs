//! Brings back sessions that were set aside.

use foldhash::{HashMap, HashSet};
use mend_home::layout::Root;
use mend_home::log::{Header, Log};
use mend_home::store::{AsideNote, ListPosition};
use mend_home::tree::Folder;
use mend_home::{Needs, RowsWanted, SessionId, Snapshot, time};

use crate::Reason;
use crate::collections::OrderedMap;
use crate::commands::names::Prefixes;
use crate::mend::copies::{self, Preference};
use crate::mend::filing::{Filed, Filer};
use crate::mend::{adoption, aside, rows};
use crate::plan::{Action, AsideReason, Context, Draft, Members, Plan, Planner, Refusal, Remark};
use crate::status::{Sessions, owners};

pub struct SessionRestore {
    /// With no names, all that can come back without displacing another conversation.
    pub named: Vec<String>,
}

/// What is set aside of one session.
#[derive(Default)]
struct Aside<'a> {
    /// The one set aside last comes first, so that restoring a diverged copy twice swaps back.
    folders: Vec<&'a Folder>,
    /// Where it last stood in a workspace.
    position: Option<&'a ListPosition>,
}

/// Each copy that is set aside, oldest first, with its note if that is still there.
pub fn set_aside(snapshot: &Snapshot) -> Vec<(&Folder, Option<&AsideNote>)> {
    let notes = snapshot.details.notes.declared().iter();
    let by_place: HashMap<_, _> = notes.map(|note| (note.place.as_str(), note)).collect();
    let folders = snapshot.set_aside.folders.iter();
    folders
        .map(|folder| (folder, by_place.get(folder.place().path.as_str()).copied()))
        .collect()
}

impl Planner for SessionRestore {
    fn needs(&self, snapshot: &Snapshot, _context: Context) -> Needs {
        let aside = &snapshot.set_aside.folders;
        let (_, logs) = copies::to_compare(snapshot, aside);
        let sessions = aside.iter().map(Folder::session_id).collect();
        Needs {
            bodies: Some(logs),
            rows: Some(RowsWanted::Required(sessions)),
            relocations: true,
            notes: true,
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let filer = Filer::new(snapshot);
        let mut restored = OrderedMap::default();
        for (id, aside) in self.wanted(snapshot)? {
            if let Err(reason) = self.bring_back(&mut draft, &filer, &id, &aside.folders) {
                let from = draft.session_file(&id, &aside.folders[0].place());
                draft.remark(Remark::NotRestored { from, reason });
            } else {
                restored.insert(id, aside.position);
            }
        }

        let after = draft.after_moves();
        let sessions = Sessions::of(&after, context.release);
        rows::follow(&mut draft, &sessions, &|_| None);
        return_to_positions(&mut draft, &sessions, &restored);
        adoption::adopt(
            &mut draft,
            &sessions,
            |id| restored.contains_key(id),
            |_| Some(Reason::NoWorkspace),
        );
        draft.finish()
    }
}

impl SessionRestore {
    fn wanted<'a>(
        &self,
        snapshot: &'a Snapshot,
    ) -> Result<OrderedMap<SessionId, Aside<'a>>, Refusal> {
        let mut by_session = OrderedMap::<_, Aside>::default();
        for (folder, note) in set_aside(snapshot) {
            let aside = by_session.entry(folder.session_id()).or_default();
            aside.folders.insert(0, folder);
            aside.position = note
                .and_then(|note| note.position.as_ref())
                .or(aside.position);
        }
        if self.named.is_empty() {
            return Ok(by_session);
        }
        let ids = Prefixes::of(by_session.keys());
        let mut named = HashSet::default();
        for name in &self.named {
            let Some(id) = ids.find(name)? else {
                return Err(Refusal::NoSuchSession(name.clone()));
            };
            named.insert(id);
        }
        by_session.retain(|id, _| named.contains(id));
        Ok(by_session)
    }

    /// Files the session, and tells why if none of the copies in `aside` is the one that stays.
    fn bring_back<'a>(
        &self,
        draft: &mut Draft,
        filer: &Filer<'a>,
        id: &SessionId,
        aside: &[&'a Folder],
    ) -> Result<(), AsideReason> {
        let Some((latest, header)) = aside.iter().copied().find_map(with_usable_header) else {
            return Err(aside::why_unusable(&aside[0].logs[0]));
        };
        if header.created_at > time::LAST_DATE && !draft.registry.global.initialized {
            return Err(AsideReason::DateOutOfRange);
        }
        let mut preference = Preference::default();
        if !self.named.is_empty() {
            preference.favourite = Some(latest);
        }
        let mut folders = filer.folders_of(id);
        folders.extend(aside);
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

/// dsh drops a member whose log is gone, so the notes are the only record of where it stood.
fn return_to_positions(
    draft: &mut Draft,
    sessions: &Sessions,
    restored: &OrderedMap<SessionId, Option<&ListPosition>>,
) {
    let owners = owners(&draft.registry);
    let mut returning = Vec::new();
    for (id, position) in restored {
        if let Some(position) = position
            && let Some(record) = draft.registry.workspaces.get(&position.workspace)
            && !owners.contains_key(id)
            && sessions.objection(id, &record.path) != Some(Reason::OtherFolder)
        {
            returning.push((id, *position));
        }
    }
    returning.sort_by_key(|(_, position)| position.index);
    for (id, position) in returning {
        let members = &mut draft.touch(&position.workspace).sessions;
        members.insert(index_among(members, position), id.clone());
        draft.step(Action::AttachSessions(Members::new(
            &position.workspace,
            [id],
        )));
    }
}

/// Next to an old neighbour, or else at the old index.
fn index_among(members: &[SessionId], position: &ListPosition) -> usize {
    let find = |neighbour: &Option<SessionId>| {
        members
            .iter()
            .position(|member| Some(member) == neighbour.as_ref())
    };
    match find(&position.previous) {
        Some(previous) => previous + 1,
        None => find(&position.next).unwrap_or(position.index.min(members.len())),
    }
}
