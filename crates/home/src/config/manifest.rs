//! Reads the `package.json` of a profile, which lists its bundles.

use std::path::Path;

use super::{Damage, Fault, FileKind, Flaw, Mend, text};
use crate::json;

pub const MANIFEST_FILE: &str = "package.json";

#[derive(Default)]
pub struct Manifest {
    /// `None` where there is no file, or it cannot be made out.
    pub bundles: Option<Vec<String>>,
    pub faults: Vec<Fault>,
}

impl Manifest {
    pub fn read(file: &Path) -> Self {
        match text::read(file) {
            Ok(Some(bytes)) => Self::of(file, bytes),
            Ok(None) => Self::default(),
            Err(damage) => Self::refused(file, damage.into()),
        }
    }

    pub fn of(file: &Path, bytes: Vec<u8>) -> Self {
        let mut manifest = Self::default();
        match manifest.fill(file, bytes) {
            Ok(()) => manifest,
            Err(flaw) => Self::refused(file, flaw),
        }
    }

    pub fn refused(file: &Path, flaw: Flaw) -> Self {
        Self {
            bundles: None,
            faults: vec![Fault::new(file, FileKind::Manifest, flaw)],
        }
    }

    fn fill(&mut self, file: &Path, mut bytes: Vec<u8>) -> Result<(), Flaw> {
        if let Some((damage, plain)) = text::without_mark(&bytes) {
            let mend = Mend::save_as_utf8(bytes, plain.clone());
            let fault = Fault::new(file, FileKind::Manifest, damage);
            self.faults.push(fault.mended_by(mend));
            bytes = plain;
        }
        let text = object_text(&bytes)?;
        let bundles = match json::at(&text, &["dsh", "profile", "bundles"]) {
            Some(list) => json::elements(list).ok_or(Damage::NoBundles)?,
            None => Vec::new(),
        };
        let name = |raw| json::string(raw).unwrap_or_default().into_owned();
        self.bundles = Some(bundles.into_iter().map(name).collect());

        if let Some(mode) = json::at(&text, &["dsh", "profile", "patchReload"])
            && !matches!(json::string(mode).as_deref(), Some("live" | "startup"))
        {
            let at = text::position_after(&text[..json::span(&text, mode).start]);
            let flaw = Damage::UnknownReloadMode.at(at);
            self.faults.push(Fault::new(file, FileKind::Manifest, flaw));
        }
        Ok(())
    }
}

/// The text, if it is a JSON object.
pub fn object_text(bytes: &[u8]) -> Result<String, Flaw> {
    text::check_json(bytes)?;
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(Damage::NotAnObject.into());
    }
    Ok(String::from_utf8_lossy(bytes).into_owned())
}
