//! Real dsh as the judge: four published releases, installed by `tests/reference/setup`.

mod application;
mod conversations;
mod export;
mod fixtures;
mod guard;
mod mistakes;
mod parity;
mod random;
mod real_dsh;
mod restore;
mod startup;
mod verdict;
