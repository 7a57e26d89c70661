//! Plans the reverse of a history entry. It is committed like any other change, so it can be undone.

use foldhash::{HashMap, HashSet};
use mend_home::change::{Edit, Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Head, Header, LogName};
use mend_home::registry::RegistryFile;
use mend_home::store::{PastChange, RecordedMove, Since, WhichChange};
use mend_home::{Needs, RowsWanted, Snapshot};

use crate::plan::{Action, Context, Draft, Plan, Planner, Refusal};

pub struct Undo {
    pub which: WhichChange,
    /// What has changed since is reversed as far as it can be without hiding any of a log.
    pub force: bool,
}

impl Planner for Undo {
    fn named(&self) -> Needs {
        Needs {
            past_change: Some(self.which),
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, _: Context) -> Needs {
        let past = snapshot.details.past_change.declared();
        let mut sessions = Vec::new();
        for edit in &past.recorded.entry.edits {
            if let Edit::Values(values) = &edit.edit {
                sessions.extend(values.iter().map(|value| value.session.clone()));
            }
        }
        Needs {
            paths: former_folders(past),
            rows: Some(RowsWanted::IfReadable(sessions)),
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let past = snapshot.details.past_change.declared();
        let entry = &past.recorded.entry;
        let mut draft = Draft::on(snapshot, context, Default::default());
        draft.step(Action::Undo {
            id: entry.id,
            command: entry.command.clone(),
            time: entry.time.clone(),
        });
        self.reverse_registry(&mut draft, past)?;
        self.reverse_moves(&mut draft, past)?;
        self.reverse_edits(&mut draft, past)?;
        Ok(draft.rehearsed())
    }
}

impl Undo {
    fn reverse_registry(&self, draft: &mut Draft, past: &PastChange) -> Result<(), Refusal> {
        if !past.recorded.entry.replaces_registry {
            return Ok(());
        }
        if draft.change.registry_before != past.recorded.registry_after && !self.force {
            return Err(Refusal::ChangedSince(draft.snapshot.registry_file.clone()));
        }
        draft.change.registry_after = past.recorded.registry_before.clone();
        Ok(())
    }

    fn reverse_moves(&self, draft: &mut Draft, past: &PastChange) -> Result<(), Refusal> {
        let mut changed = HashSet::default();
        for (step, since) in past.recorded.entry.moves.iter().zip(&past.moved) {
            if *since != Since::Unchanged && !self.force {
                return Err(Refusal::ChangedSince(draft.path_of(&step.to)));
            }
            if *since != Since::Unchanged {
                changed.insert(&step.to);
            }
            // A session written since may have come to rely on an attachment.
            let may_be_in_use = self.force && step.to.root == Root::Attachments;
            if *since != Since::Gone && !may_be_in_use {
                draft.push_move(step.reversed());
            }
        }
        let has_grown = |place: &Place| {
            changed.contains(place)
                || place
                    .parent()
                    .is_some_and(|folder| changed.contains(&folder))
        };
        for step in &draft.change.moves {
            if step.from.root == Root::Sessions
                && step.to.root == Root::Kept
                && has_grown(&step.from)
            {
                return Err(Refusal::WouldShorten(draft.path_of(&step.from)));
            }
        }
        let mut newer = newer_generations(draft, &changed);
        draft.change.moves.append(&mut newer);
        Ok(())
    }

    fn reverse_edits(&self, draft: &mut Draft, past: &PastChange) -> Result<(), Refusal> {
        for (edit, since) in past.recorded.entry.edits.iter().zip(&past.edited) {
            if *since != Since::Unchanged && !self.force {
                return Err(Refusal::ChangedSince(draft.path_of(&edit.file)));
            }
            draft.change.edits.push(edit.reversed());
        }
        Ok(())
    }
}

/// The project folders that the home named before the change, and may not name now.
fn former_folders(past: &PastChange) -> Vec<String> {
    let mut folders = Vec::new();
    if past.recorded.entry.replaces_registry {
        let file = RegistryFile::of(past.recorded.registry_before.clone(), None);
        let registries = [file.content(), file.salvage()].into_iter().flatten();
        folders.extend(
            registries
                .flat_map(|registry| registry.paths())
                .map(String::from),
        );
    }
    let reversed = past.recorded.entry.moves.iter().map(RecordedMove::reversed);
    let restored: Vec<_> = reversed.filter_map(|step| restored_header(&step)).collect();
    let kept = past
        .kept
        .iter()
        .flat_map(|folder| &*folder.logs)
        .filter_map(|log| log.header());
    folders.extend(
        restored
            .iter()
            .chain(kept)
            .filter_map(Header::cwd)
            .map(String::from),
    );
    folders
}

/// The header that a reversed move gives back to its log.
fn restored_header(step: &Move) -> Option<Header> {
    let Some(Rewrite::Head(swap)) = &step.rewrite else {
        return None;
    };
    match swap.new_head(LogName::parse(step.from.name())?.compression) {
        Head::Line(header) => Some(header),
        _ => None,
    }
}

/// dsh may have added a generation to a folder that now goes back. It needs the old cwd as well.
fn newer_generations(draft: &Draft, changed: &HashSet<&Place>) -> Vec<Move> {
    let moves = &draft.change.moves;
    let mut targets: HashMap<_, _> = moves
        .iter()
        .map(|step| (step.from.clone(), step.to.clone()))
        .collect();
    let mut newer = Vec::new();
    for step in moves {
        let (Some(from), Some(to)) = (step.from.parent(), step.to.parent()) else {
            continue;
        };
        if !changed.contains(&from) || targets.get(&from) != Some(&to) {
            continue;
        }
        let (Some(folder), Some(header)) =
            (draft.snapshot.tree.folder_at(&from), restored_header(step))
        else {
            continue;
        };
        let Some(cwd) = header.cwd() else { continue };
        for log in folder
            .logs
            .iter()
            .filter(|log| Some(log.name) > LogName::parse(step.from.name()))
        {
            let from = folder.place_of(log);
            let to = to.join(from.name());
            if targets.insert(from.clone(), to.clone()).is_none() {
                let rewrite = Some(Rewrite::Cwd(log.name.compression, cwd.into()));
                newer.push(Move { from, to, rewrite });
            }
        }
    }
    newer
}
