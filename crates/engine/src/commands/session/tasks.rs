//! Scheduled tasks leave with their session, since dsh would try to wake it in vain at every start.

use foldhash::HashSet;
use mend_home::change::{Edit, FileEdit};
use mend_home::stores::{Schedule, Task, ValueEdit};
use mend_home::{SessionId, json};

use crate::plan::{Action, Draft, Remark};

/// Gives the tasks for the notes.
pub fn take_out(draft: &mut Draft, sessions: &[SessionId]) -> Vec<Task> {
    let leaving: HashSet<_> = sessions.iter().collect();
    let mut tasks = draft.snapshot.details.schedule.declared().tasks.clone();
    tasks.retain(|task| leaving.contains(&task.session));
    if !tasks.is_empty() {
        let removals = tasks.iter().map(|task| addition(task).reversed());
        edit(draft, removals.collect());
        draft.step(Action::TakeOutTasks(sessions_of(&tasks)));
    }
    tasks
}

pub fn bring_back(draft: &mut Draft, mut tasks: Vec<Task>) {
    let schedule = draft.snapshot.details.schedule.declared();
    let present: HashSet<_> = schedule.tasks.iter().map(|task| &task.id).collect();
    tasks.retain(|task| !present.contains(&task.id) && json::is_valid(&task.text));
    if tasks.is_empty() {
        return;
    }
    let sessions = sessions_of(&tasks);
    if schedule.is_usable {
        edit(draft, tasks.iter().map(addition).collect());
        draft.step(Action::RestoreTasks(sessions));
    } else {
        let file = draft.path_of(&Schedule::file());
        draft.remark(Remark::EntriesNotRestored { file, sessions });
    }
}

fn addition(task: &Task) -> ValueEdit {
    ValueEdit::adding(task.id.as_str().into(), task.text.clone(), task.index)
}

fn edit(draft: &mut Draft, values: Vec<ValueEdit>) {
    draft.change.edits.push(FileEdit {
        file: Schedule::file(),
        edit: Edit::Values(values),
    });
}

fn sessions_of(tasks: &[Task]) -> Vec<SessionId> {
    let mut sessions: Vec<_> = tasks.iter().map(|task| task.session.clone()).collect();
    sessions.sort();
    sessions.dedup();
    sessions
}
