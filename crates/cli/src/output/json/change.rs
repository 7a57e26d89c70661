//! The documents of the commands that write.

use mend_engine::plan::{self, Action, AsideReason, Loss};
use mend_home::change::{Change, Edit};
use mend_home::layout::Layout;
use mend_home::system::guard::NamedProcess;
use mend_journal::Settled;
use serde::Serialize;

use super::copies::RegistryCopy;
use super::diagnosis::{Diagnosis, Subject};
use super::found::{Candidate, Match};
use crate::output::View;
use crate::redact::Text;
use crate::text::{self, Names};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Written {
    pub changed: bool,
    pub dry_run: bool,
    pub history_id: Option<u64>,
    pub resumed: Option<Resumed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uninspected: Vec<Process>,
    pub writes: Vec<Write>,
    #[serde(flatten)]
    pub planned: Plan,
}

/// A dry run that found an interrupted change, and so planned nothing.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Interrupted {
    changed: bool,
    dry_run: bool,
    interrupted: bool,
    history_id: Option<u64>,
    steps: [Step; 0],
}

#[derive(Serialize)]
pub struct Resumed {
    id: u64,
    command: Text,
    finished: bool,
}

#[derive(Serialize)]
pub struct Process {
    pid: u32,
    command: Text,
}

/// The change as an operation on one file.
#[derive(Serialize)]
#[serde(tag = "operation", rename_all = "lowercase")]
pub enum Write {
    Move(Transfer),
    Copy(Transfer),
    #[serde(rename = "write")]
    Save {
        file: Text,
    },
    Delete {
        file: Text,
    },
}

#[derive(Serialize)]
pub struct Transfer {
    from: Text,
    file: Text,
    rewritten: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    steps: Vec<Step>,
    remarks: Vec<Remark>,
    shown_before: Option<usize>,
    shown_after: Option<usize>,
    /// Of the home after the plan, or as it is where the plan was refused.
    #[serde(flatten)]
    diagnosis: Diagnosis,
}

#[derive(Serialize)]
struct Step {
    action: &'static str,
    message: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    undoes: Option<u64>,
    reason: Option<Reason>,
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    found: Option<Match>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy: Option<RegistryCopy>,
}

#[derive(Serialize)]
struct Remark {
    name: &'static str,
    message: Text,
    reason: Option<Reason>,
    #[serde(flatten)]
    subject: Subject,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    candidates: Vec<Candidate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy: Option<RegistryCopy>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reason {
    Hidden(mend_engine::Reason),
    SetAside(AsideReason),
    Doubt(plan::Doubt),
    Loss(Loss),
}

impl Default for Interrupted {
    fn default() -> Self {
        Self {
            changed: false,
            dry_run: true,
            interrupted: true,
            history_id: None,
            steps: [],
        }
    }
}

impl From<NamedProcess> for Process {
    fn from(process: NamedProcess) -> Self {
        Self {
            pid: process.pid,
            command: process.command.into(),
        }
    }
}

impl From<Settled> for Resumed {
    fn from(settled: Settled) -> Self {
        Self {
            id: settled.id,
            command: Text::public(settled.command),
            finished: settled.is_finished,
        }
    }
}

impl Plan {
    pub fn of(view: &View, names: &Names, plan: &plan::Plan, diagnosis: Diagnosis) -> Self {
        let steps = plan.steps.iter().map(|action| Step::of(names, action));
        let remarks = plan
            .remarks
            .iter()
            .map(|remark| Remark::of(view, names, remark));
        Self {
            steps: steps.collect(),
            remarks: remarks.collect(),
            shown_before: plan.shown.map(|shown| shown.before),
            shown_after: plan.shown.map(|shown| shown.after),
            diagnosis,
        }
    }
}

impl Step {
    fn of(names: &Names, action: &Action) -> Self {
        let reason = match action {
            Action::PruneSession { reason, .. } => Some(Reason::Hidden(*reason)),
            Action::SetAside { reason, .. } | Action::CopyAside { reason, .. } => {
                Some(Reason::SetAside(*reason))
            }
            _ => None,
        };
        Self {
            action: action.name(),
            message: text::steps::message(names, action),
            undoes: match action {
                Action::Undo { id, .. } => Some(*id),
                _ => None,
            },
            reason,
            subject: action.subject(names.registry_file).into(),
            found: Match::of(action),
            copy: RegistryCopy::of_step(action),
        }
    }
}

impl Remark {
    fn of(view: &View, names: &Names, remark: &plan::Remark) -> Self {
        let reason = match remark {
            plan::Remark::LeftUngrouped { reason, .. }
            | plan::Remark::NotPruned { reason, .. }
            | plan::Remark::NotCopied { reason, .. } => Some(Reason::Hidden(*reason)),
            plan::Remark::TakenBack(loss) => Some(Reason::Loss(loss.clone())),
            plan::Remark::ComesBack(gain) => Some(Reason::Loss(gain.as_loss())),
            plan::Remark::FolderUndecided(folder) => Some(Reason::Doubt(folder.doubt)),
            plan::Remark::NotRestored { reason, .. } => Some(Reason::SetAside(*reason)),
            _ => None,
        };
        Self {
            name: remark.name(),
            message: text::remarks::message(names, remark),
            reason,
            subject: remark.subject(names.registry_file).into(),
            candidates: Candidate::all_of(view, remark),
            copy: RegistryCopy::of_remark(remark),
        }
    }
}

pub fn writes(layout: &Layout, change: &Change) -> Vec<Write> {
    let path = |place| Text::from(layout.path(place));
    let mut writes = Vec::new();
    for step in &change.moves {
        let transfer = Transfer {
            from: path(&step.from),
            file: path(&step.to),
            rewritten: step.rewrite.is_some(),
        };
        writes.push(if step.from.root.is_other_home() {
            Write::Copy(transfer)
        } else {
            Write::Move(transfer)
        });
    }
    for step in &change.edits {
        let file = path(&step.file);
        writes.push(match step.edit {
            Edit::Delete(_) => Write::Delete { file },
            _ => Write::Save { file },
        });
    }
    if let Some(backup) = &change.backup {
        writes.push(Write::Save {
            file: (&backup.file).into(),
        });
        for expired in &backup.expired {
            writes.push(Write::Delete {
                file: expired.into(),
            });
        }
    }
    if change.replaces_registry() {
        let file = layout.registry().into();
        writes.push(match change.registry_after {
            Some(_) => Write::Save { file },
            None => Write::Delete { file },
        });
    }
    writes
}
