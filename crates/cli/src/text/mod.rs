//! Every word for people, in English and in Simplified Chinese.
//!
//! `t!` takes both, so a text that lacks one does not compile. Findings, explanations, steps and
//! remarks have a function each, in the file of their area, and a `match` that lets none be forgotten.
//! The help of an argument stands beside that argument.

macro_rules! t {
    ($english:literal, $chinese:literal $(,)?) => {
        if $crate::text::is_chinese() {
            text!($chinese)
        } else {
            text!($english)
        }
    };
}

pub mod backups;
pub mod change;
pub mod common;
pub mod conversations;
pub mod explanations;
pub mod export;
pub mod failures;
pub mod findings;
pub mod found;
pub mod guard;
pub mod help;
pub mod history;
mod language;
pub mod listing;
mod names;
pub mod progress;
pub mod reasons;
pub mod remarks;
mod single;
pub mod steps;
pub mod verdict;

pub use language::{choose_language, is_chinese, is_language};
pub use names::{NAMED_SESSIONS, Names};
