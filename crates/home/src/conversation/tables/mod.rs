//! What each release knows, as data. A conformance test holds it to the installed releases.

pub mod members;
pub mod releases;
pub mod types;
