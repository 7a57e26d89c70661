//! A plan: what a command will change, why, and what the home will be like afterwards.

mod action;
mod compare;
mod declared;
mod draft;
mod found;
mod loss;
mod marker;
mod notes;
mod planner;
mod refusal;
mod registry_copy;
mod rehearse;
mod remark;

pub use action::{Action, AsideReason, Members, SessionFile};
pub use compare::Shown;
pub(crate) use compare::compare;
pub(crate) use draft::Draft;
pub use found::{Candidate, Doubt, Evidence, FoundFolder, UndecidedFolder};
pub use loss::{Gain, Loss};
pub use planner::{Context, Plan, Planner};
pub use refusal::Refusal;
pub(crate) use refusal::{obstacles, require_visible};
pub use registry_copy::CopyOfRegistry;
pub(crate) use rehearse::Rehearsal;
pub use remark::{Belonging, PluginLoss, Remark};
