//! Follows a project folder that has moved: records, headers, session folders and caches together.

mod records;
mod sessions;

use mend_home::{Needs, RowsWanted, Snapshot, paths};

use self::sessions::SessionMapping;
use crate::mend::mapping::NamedMapping;
use crate::mend::{copies, invariants, rows};
use crate::plan::{Context, Draft, Plan, Planner, Refusal, Remark};
use crate::status::Sessions;

pub struct Relocate {
    pub mapping: NamedMapping,
}

impl Planner for Relocate {
    fn named(&self) -> Needs {
        Needs {
            paths: self.mapping.paths(),
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, _context: Context) -> Needs {
        let Ok(mapping) = self.mapping.resolve(snapshot) else {
            return Needs::default();
        };
        let (_, logs) = copies::to_compare(snapshot, []);
        let affected = SessionMapping::of(snapshot, &mapping).affected_sessions(snapshot);
        Needs {
            paths: mapping.destinations(snapshot),
            bodies: Some(logs),
            rows: Some(RowsWanted::Required(affected)),
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mapping = self.mapping.resolve(snapshot)?;
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        records::move_records(&mut draft, &mapping);
        SessionMapping::of(snapshot, &mapping).move_sessions(&mut draft)?;

        let moved = draft.after_moves();
        let sessions = Sessions::of(&moved, context.release);
        rows::follow(&mut draft, &sessions, &|path| mapping.follow(path));
        invariants::mend_owners(&mut draft, &sessions);
        if !draft.change.moves.is_empty() {
            records::retitle_record_moved_by_hand(&mut draft, &mapping);
        }

        let old = &self.mapping.old;
        if draft.steps.is_empty() {
            draft.remark(Remark::NothingUnder { path: old.clone() });
        } else if paths::is_foreign(old) {
            draft.remark(Remark::SyncedHome);
        }
        draft.finish()
    }
}
