//! What a command that writes has to provide, and what it gives.

use mend_home::change::Change;
use mend_home::conversation::{Certainty, Judge};
use mend_home::release::Release;
use mend_home::{Needs, Snapshot, WorkspaceId};

use super::{Action, Refusal, Remark, Shown};
use crate::diagnose::Diagnosis;

/// The three are called in this order, and what the first two ask for is loaded in between.
pub trait Planner {
    /// What the command line names: folders, another home, a change in the history.
    fn named(&self) -> Needs {
        Needs::default()
    }

    /// What else the plan will read.
    fn needs(&self, _snapshot: &Snapshot, _context: Context) -> Needs {
        Needs::default()
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal>;
}

/// What a planner would otherwise have to ask the world.
#[derive(Clone, Copy)]
pub struct Context {
    pub release: &'static Release,
    pub certainty: Certainty,
    pub now: i64,
    pub new_id: fn() -> WorkspaceId,
}

impl Context {
    pub fn judge(self) -> Judge {
        Judge {
            release: self.release,
            certainty: self.certainty,
        }
    }
}

#[derive(Debug)]
pub struct Plan {
    pub change: Change,
    pub steps: Vec<Action>,
    /// What is left as it is, or is lost.
    pub remarks: Vec<Remark>,
    pub after: Snapshot,
    pub diagnosis: Diagnosis,
    /// There is none where nothing changes.
    pub shown: Option<Shown>,
}

impl Plan {
    pub(crate) fn empty(snapshot: &Snapshot, diagnosis: Diagnosis) -> Self {
        Self {
            change: Change::default(),
            steps: Vec::new(),
            remarks: Vec::new(),
            after: snapshot.clone(),
            diagnosis,
            shown: None,
        }
    }
}
