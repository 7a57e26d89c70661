use mend_home::Snapshot;

use crate::plan::{Context, Draft, Plan, Refusal};

pub fn plan(snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
    Draft::start(snapshot, context)?.finish()
}
