//! Follows a project folder that has moved: records, headers, session folders and caches together.

mod directories;
pub mod find;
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
        needs_of(
            snapshot,
            context,
            &FolderMoves::possible(snapshot, &mapping),
        )
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mapping = self.resolve(snapshot)?;
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        let moves = FolderMoves::decide(&mut draft, &mapping);
        follow(&mut draft, &moves)?;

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

fn needs_of(snapshot: &Snapshot, context: Context, moves: &FolderMoves) -> Needs {
    let (_, logs) = copies::to_compare(snapshot, []);
    Needs {
        paths: moves.new_places.values().cloned().collect(),
        bodies: Some(logs),
        conversations: directories::wanted(moves, snapshot, context),
        rows: Some(RowsWanted::Required(sessions::affected(snapshot, moves))),
        ..Needs::default()
    }
}

fn follow(draft: &mut Draft, moves: &FolderMoves) -> Result<(), Refusal> {
    let dropped = sessions::dropped_by_dsh(draft, moves);
    records::move_records(draft, moves);
    sessions::move_sessions(draft, moves)?;
    directories::follow(draft, moves);

    let moved = draft.after_moves();
    let sessions = Sessions::of(&moved, draft.context.release);
    rows::follow(draft, &sessions, &|path| moves.follow(path));
    invariants::mend_owners(draft, &sessions);
    adoption::adopt(
        draft,
        &sessions,
        |id| dropped.contains(id),
        |_| Some(Reason::NoWorkspace),
    );
    if !draft.change.moves.is_empty() {
        for mapping in moves.mappings {
            records::retitle_record_moved_by_hand(draft, mapping);
        }
    }
    memory::remember(draft, moves);
    Ok(())
}

fn tell_nothing_matches(draft: &mut Draft, mapping: &Mapping) {
    draft.remark(Remark::NothingUnder {
        path: mapping.old[0].clone(),
    });
    for path in near_match::other_spellings(folders::named_in(draft.snapshot), mapping) {
        draft.remark(Remark::NearMatch { path });
    }
}
