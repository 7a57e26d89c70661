//! Kills dsh-mend at every system call that changes the disk, fails each in three ways, and holds
//! what is left to the promises in `docs/safety.md`. Needs root, strace, exFAT
//! through FUSE, and the dsh releases.

mod environment;
mod faults;
mod hidden_node;
mod letter_case;
mod order;
mod scenario;
mod trace;
