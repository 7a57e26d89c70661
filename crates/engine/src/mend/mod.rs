//! The changes that commands are made of. Each rule stands here once, whoever applies it.

pub mod adoption;
pub mod aside;
pub mod conversations;
pub mod copies;
pub mod directories;
pub mod fields;
pub mod filing;
pub mod invariants;
pub mod lists;
pub mod mapping;
pub mod refill;
pub mod registry_file;
pub mod relocations;
pub mod rows;
