//! Relocates every folder that was found, in one change, and tells of the others.

use mend_home::{Needs, Snapshot, paths};

use crate::commands::relocate::folders::FolderMoves;
use crate::commands::relocate::{follow, needs_of};
use crate::mend::mapping::Mapping;
use crate::plan::{
    Action, Context, Draft, FoundFolder, Plan, Planner, Refusal, Remark, UndecidedFolder,
};

/// What became of each missing folder.
#[derive(Default)]
pub struct Settled {
    pub(super) found: Vec<FoundFolder>,
    pub(super) undecided: Vec<UndecidedFolder>,
    pub(super) not_found: Vec<String>,
}

impl Planner for Settled {
    fn named(&self) -> Needs {
        let paths = self.found.iter().map(|folder| folder.new.path.clone());
        Needs {
            paths: paths.collect(),
            relocations: true,
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, context: Context) -> Needs {
        let mappings = self.mappings();
        needs_of(
            snapshot,
            context,
            &FolderMoves::exactly(&mappings, self.left()),
        )
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        for folder in &self.found {
            // It may have gone while a question stood.
            if snapshot.paths.directory(&folder.new.path).is_none() {
                return Err(Refusal::NotADirectory(folder.new.path.clone()));
            }
            draft.step(Action::FindFolder(folder.clone()));
        }
        let Some(search) = snapshot.details.search.if_read() else {
            draft.remark(Remark::NothingMissing);
            return draft.finish();
        };
        for folder in &self.undecided {
            draft.remark(Remark::FolderUndecided(folder.clone()));
        }
        for path in &self.not_found {
            draft.remark(Remark::FolderNotFound {
                path: path.clone(),
                ran_out_of_time: search.ran_out_of_time,
            });
        }
        if !self.found.is_empty() {
            let mappings = self.mappings();
            follow(&mut draft, &FolderMoves::exactly(&mappings, self.left()))?;
            if self
                .found
                .iter()
                .any(|folder| paths::is_foreign(&folder.old))
            {
                draft.remark(Remark::SyncedHome);
            }
        }
        draft.finish()
    }
}

impl Settled {
    /// A folder comes before the one around it, so that its own place counts.
    fn mappings(&self) -> Vec<Mapping> {
        let inner_first = self.found.iter().rev();
        inner_first
            .map(|folder| Mapping {
                old: vec![folder.old.clone()],
                new: folder.new.path.clone(),
            })
            .collect()
    }

    fn left(&self) -> Vec<&str> {
        let undecided = self.undecided.iter().map(|folder| &folder.path);
        undecided
            .chain(&self.not_found)
            .map(String::as_str)
            .collect()
    }
}
