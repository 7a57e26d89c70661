//! Follows a project folder that has moved: records, headers, session folders and caches together.

mod directories;
mod folders;
mod memory;
mod near_match;
mod records;
mod sessions;
#[cfg(test)]
mod tests;

use mend_home::{Needs, RowsWanted, Snapshot, paths};

use self::folders::FolderMoves;
use crate::Reason;
use crate::mend::mapping::{Mapping, NamedMapping};
use crate::mend::{adoption, copies, invariants, rows};
use crate::plan::{Context, Draft, Plan, Planner, Refusal, Remark};
use crate::status::Sessions;

pub struct Relocate {
    pub mapping: NamedMapping,
    /// A header may hold the old folder as a relative path.
    pub old_as_typed: String,
}

impl Planner for Relocate {
    fn named(&self) -> Needs {
        Needs {
            paths: self.mapping.paths(),
            relocations: true,
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, context: Context) -> Needs {
        let Ok(mapping) = self.resolve(snapshot) else {
            return Needs::default();
        };
        let possible = FolderMoves::possible(snapshot, &mapping);
        let (_, logs) = copies::to_compare(snapshot, []);
        Needs {
            paths: possible.new_places.values().cloned().collect(),
            bodies: Some(logs),
            conversations: directories::wanted(&self.mapping.old, snapshot, context),
            rows: Some(RowsWanted::Required(sessions::affected(
                snapshot, &possible,
            ))),
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mapping = self.resolve(snapshot)?;
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let moves = FolderMoves::decide(&mut draft, &mapping);
        let dropped = sessions::dropped_by_dsh(&draft, &moves);
        records::move_records(&mut draft, &moves);
        sessions::move_sessions(&mut draft, &moves)?;
        directories::follow(&mut draft, &moves);

        let moved = draft.after_moves();
        let sessions = Sessions::of(&moved, context.release);
        rows::follow(&mut draft, &sessions, &|path| moves.follow(path));
        invariants::mend_owners(&mut draft, &sessions);
        adoption::adopt(
            &mut draft,
            &sessions,
            |id| dropped.contains(id),
            |_| Some(Reason::NoWorkspace),
        );
        if !draft.change.moves.is_empty() {
            records::retitle_record_moved_by_hand(&mut draft, &mapping);
        }
        memory::remember(&mut draft, &moves);

        if draft.steps.is_empty() && draft.remarks.is_empty() {
            tell_nothing_matches(&mut draft, &mapping);
        } else if !draft.steps.is_empty() && paths::is_foreign(&self.mapping.old) {
            draft.remark(Remark::SyncedHome);
        }
        draft.finish()
    }
}

impl Relocate {
    fn resolve(&self, snapshot: &Snapshot) -> Result<Mapping, Refusal> {
        let mut mapping = self.mapping.resolve(snapshot)?;
        let typed = &self.old_as_typed;
        if !paths::is_absolute(typed) && !paths::is_foreign(typed) {
            let other_spelling = match typed.strip_prefix("./") {
                Some("") => ".".into(),
                Some(bare) => bare.into(),
                None => format!("./{typed}"),
            };
            mapping.old.extend([typed.clone(), other_spelling]);
        }
        Ok(mapping)
    }
}

fn tell_nothing_matches(draft: &mut Draft, mapping: &Mapping) {
    draft.remark(Remark::NothingUnder {
        path: mapping.old[0].clone(),
    });
    for path in near_match::other_spellings(folders::named_in(draft.snapshot), mapping) {
        draft.remark(Remark::NearMatch { path });
    }
}
