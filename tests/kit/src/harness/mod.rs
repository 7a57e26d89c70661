//! What must hold for every home, whoever does the looking: real dsh, or our own `list`.

mod advice;
mod cases;
mod cuts;
mod expected;
mod observe;
mod round_trip;
mod slips;

pub use advice::check_advice;
pub use cases::{for_all, sample};
pub use cuts::check_every_cut;
pub use expected::check_fixture;
pub use observe::{Observer, by_list, events_in_files};
pub use round_trip::round_trip;
pub use slips::{Slip, check_every_slip, home_for_slips, pretty_and_compact};
