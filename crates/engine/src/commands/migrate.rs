//! Brings the registry from schema version 1 to 2.

use mend_home::Snapshot;
use mend_home::registry::{Global, Unit};

use crate::Reason;
use crate::mend::{adoption, registry_file};
use crate::plan::{Action, Context, Draft, Plan, Planner, Refusal};
use crate::status::Sessions;

pub struct Migrate;

impl Planner for Migrate {
    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::open(snapshot, context)?;
        let global = &mut draft.registry.global;
        if draft.registry.unit == Unit::Version1 {
            registry_file::upgrade(&mut draft);
            let reason = if draft.registry.global.initialized {
                Reason::Ungrouped
            } else {
                Reason::NotSeeded
            };
            adoption::tell_ungrouped(&mut draft, &Sessions::of(snapshot, context.release), reason);
        } else if global.archived.is_none() && *global != Global::default() {
            global.archived = Some(Vec::new());
            draft.step(Action::AddArchiveList);
        }
        draft.finish()
    }
}
