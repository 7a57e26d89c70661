//! Weighs the signs of a running dsh: its process, its session locks and its port.

pub use super::sighting::{NamedProcess, Sighting, Survey};
use super::{locks, ports, processes};
use crate::layout::Layout;
use crate::tree::Tree;

/// Our own parent gets no exception, since dsh's agent may be the caller. Only `ignored_pids` are skipped.
pub fn survey(layout: &Layout, tree: &Tree, ignored_pids: &[u32]) -> Survey {
    let mut survey = processes::survey(layout, ignored_pids);
    if survey.sighting.is_none() {
        survey.sighting =
            locks::find_held(layout, tree).or_else(|| find_port_in_use(&survey.uninspected));
    }
    survey
}

/// Neither sign is enough alone: a listener does not tell its home, and any Node service would block us for ever.
fn find_port_in_use(uninspected: &[NamedProcess]) -> Option<Sighting> {
    let port = ports::DSH_WEB_PORT;
    let process = uninspected
        .iter()
        .find(|process| ports::has_listener(port, process.pid))?
        .clone();
    Some(Sighting::PortInUse { process, port })
}
