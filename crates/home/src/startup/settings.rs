//! Checks `settings.yaml`: a mapping, or nothing.

use std::path::Path;

use crate::config::yaml::{self, Dialect};
use crate::config::{Damage, Fault, FileKind, Flaw, Mend, text};

pub const SETTINGS_FILE: &str = "settings.yaml";

pub fn check(file: &Path) -> Option<Fault> {
    let fault = |flaw: Flaw| Fault::new(file, FileKind::Settings, flaw);
    let bytes = match text::read(file) {
        Ok(bytes) => bytes?,
        Err(damage) => return Some(fault(damage.into())),
    };
    if text::is_zeroed(&bytes) {
        return Some(fault(Damage::Zeros.into()).mended_by(Mend::Remove));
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
