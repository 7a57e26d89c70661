//! The changes that commands are made of. Each rule stands here once, whoever applies it.

pub mod aside;
pub mod copies;
pub mod fields;
pub mod filing;
pub mod grouping;
pub mod invariants;
pub mod refill;
pub mod rows;
