//! A plan: what a command will change, why, and what the home will be like afterwards.

mod action;
mod draft;
mod marker;
mod notes;
mod planner;
mod refusal;
mod rehearse;
mod remark;

pub use action::{Action, AsideReason, Members, SessionFile};
pub(crate) use draft::Draft;
pub use planner::{Context, Plan, Planner};
pub use refusal::Refusal;
pub(crate) use refusal::{obstacles, require_visible};
pub use remark::Remark;
