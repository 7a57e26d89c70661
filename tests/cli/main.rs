//! The binaries, run as a user runs them. These tests need nothing but Rust.

#[cfg(unix)]
mod access;
mod advice;
mod backup;
mod backups;
mod composition;
mod config;
mod confinement;
mod conversations;
mod docs;
mod explain;
mod export;
mod find;
mod fixtures;
mod guard;
mod interface;
mod languages;
mod launchers;
#[cfg(unix)]
mod limits;
mod merge;
#[cfg(unix)]
mod owners;
mod properties;
#[cfg(unix)]
mod reached;
mod redact;
mod rehearsal;
mod relocate;
mod restore;
mod single;
mod slips;
mod startup;
#[cfg(unix)]
mod terminal;
mod undo;
mod verdict;
#[cfg(windows)]
mod windows;
