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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_dsh_accepts_is_sound() {
        for text in [
            "a: {b:[1], c:{d: 1}}\n",
            "a: [b]:\nc: 1\n",
            "a: \"\\ud83d\\ude00\"\n",
            "a: 1\n\u{feff}b: 2\n",
            "1: a\n\"1\": b\n",
            "a: b\0\n",
        ] {
            assert_eq!(flaw_in(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn what_dsh_refuses_is_named() {
        for (text, damage) in [
            ("a: 1\n\0\0\0", Damage::ControlCharacter),
            ("a: b: c\n", Damage::NotYaml),
            ("a: 1\na: 2\n", Damage::RepeatedKey),
        ] {
            assert_eq!(flaw_in(text.as_bytes()).unwrap().damage, damage, "{text}");
        }
    }
}
