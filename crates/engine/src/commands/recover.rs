//! Acts on dsh's marker of an unfinished create or delete. Every draft starts by doing so.

use mend_home::Snapshot;

use crate::plan::{Context, Draft, Plan, Planner, Refusal};

pub struct Recover;

impl Planner for Recover {
    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        Draft::start(snapshot, context)?.finish()
    }
}
