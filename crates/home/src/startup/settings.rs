//! Checks `settings.yaml`: a mapping, or nothing.

use std::path::Path;

use crate::config::yaml::{self, Dialect};
use crate::config::{Correction, Damage, Fault, FileKind, Flaw, Mend, text};

pub fn check(file: &Path) -> Option<Fault> {
    match text::read(file) {
        Ok(bytes) => check_bytes(file, bytes?),
        Err(damage) => Some(Fault::new(file, FileKind::Settings, damage)),
    }
}

pub fn check_bytes(file: &Path, bytes: Vec<u8>) -> Option<Fault> {
    let fault = |flaw: Flaw| Fault::new(file, FileKind::Settings, flaw);
    if text::is_zeroed(&bytes) {
        let mend = Mend::corrected(bytes, Vec::new(), Correction::DropZeros);
        return Some(fault(Damage::Zeros.into()).mended_by(mend));
    }
    let Some((Damage::Utf16, plain)) = text::without_mark(&bytes) else {
        return flaw_in(&bytes).map(fault);
    };
    match flaw_in(&plain) {
        Some(flaw) => Some(fault(flaw)),
        None => Some(fault(Damage::Utf16.into()).mended_by(Mend::save_as_utf8(bytes, plain))),
    }
}

fn flaw_in(bytes: &[u8]) -> Option<Flaw> {
    match yaml::parse(bytes, Dialect::Settings) {
        Ok(Some(node)) if !node.is_mapping() && !node.is_null() => {
            Some(Damage::NotAMapping.at(node.at))
        }
        Ok(_) => None,
        Err(flaw) => Some(flaw),
    }
}
