//! The rules that depend on the events before. They take the rows one after the other.

pub mod attempt;
pub mod calls;
pub mod inbox;
pub mod numbering;
pub mod pairs;
pub mod seed;
pub mod surface;
pub mod turns;
