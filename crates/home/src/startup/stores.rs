//! Checks the files beside the registry: dsh's other stores, and those of plugins.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{effect, json_file};
use crate::IoFault;
use crate::config::{Damage, Fault, FileKind, Flaw, Mend, text};
use crate::json::{self, Members};
use crate::release::Release;

/// Reading this much takes about as long as starting the program.
const ALWAYS_READ: u64 = 1 << 20;
/// Past this a store is streamed, which checks its syntax alone.
const LARGEST_HELD: u64 = 32 << 20;

struct Store<'a> {
    file: &'a Path,
    unit: &'a str,
    kind: FileKind,
    /// The named release does not start without it.
    is_needed: bool,
}

pub fn check_all(storages: &Path, named: Option<&Release>) -> Vec<Fault> {
    let Ok(entries) = std::fs::read_dir(storages) else {
        return Vec::new();
    };
    let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    names.sort();
    let mut faults = Vec::new();
    for name in &names {
        let Some(unit) = name.to_str().and_then(unit_of) else {
            continue;
        };
        let kind = match unit {
            "workspace" => continue,
            "session_projcache" => FileKind::Cache,
            "message_feedback" => FileKind::Feedback,
            "schedule" => FileKind::Schedule,
            _ => FileKind::PluginStore,
        };
        let store = Store {
            file: &storages.join(name),
            unit,
            is_needed: named.is_some_and(|release| effect::needs(release, &kind)),
            kind,
        };
        faults.extend(store.check().unwrap_or_else(|error| {
            let damage = Damage::Unreadable(IoFault::new(store.file, &error));
            (error.kind() != io::ErrorKind::NotFound).then(|| store.fault(damage.into()))
        }));
    }
    faults
}

/// Backups and conflict copies have names that no unit can have.
fn unit_of(file_name: &str) -> Option<&str> {
    let unit = file_name.strip_suffix(".json")?;
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    (unit.starts_with(|c: char| c.is_ascii_lowercase()) && unit.chars().all(is_allowed))
        .then_some(unit)
}

impl Store<'_> {
    fn check(&self) -> io::Result<Option<Fault>> {
        let metadata = std::fs::metadata(self.file)?;
        if !metadata.is_file() {
            // Opening a FIFO would never return.
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let size = metadata.len();
        let mut file = File::open(self.file)?;
        if size <= ALWAYS_READ || (self.is_needed && size <= LARGEST_HELD) {
            let mut bytes = Vec::new();
            file.take(LARGEST_HELD).read_to_end(&mut bytes)?;
            return Ok(self.check_bytes(bytes));
        }
        if json_file::exceeds_a_string(&mut file, size)? {
            return Ok(Some(self.fault(Damage::TooLargeForDsh.into())));
        }
        if !self.is_needed && json_file::has_sound_ends(&mut file, size)? {
            return Ok(None);
        }
        Ok(json_file::check_whole(&mut file)?.map(|flaw| self.fault(flaw)))
    }

    fn check_bytes(&self, bytes: Vec<u8>) -> Option<Fault> {
        let Some((damage, plain)) = text::without_mark(&bytes) else {
            return self
                .check_content(&bytes)
                .err()
                .map(|flaw| self.fault(flaw));
        };
        if let Err(flaw) = self.check_content(&plain) {
            return Some(self.fault(flaw));
        }
        let fault = self.fault(damage.into());
        if self.kind == FileKind::PluginStore {
            return Some(fault);
        }
        Some(fault.mended_by(Mend::save_as_utf8(bytes, plain)))
    }

    fn check_content(&self, bytes: &[u8]) -> Result<(), Flaw> {
        text::check_json(bytes)?;
        let (version, table) = match self.kind {
            // Later releases import a cache of several versions, and pass over any other.
            FileKind::Cache if self.is_needed => (3.0, "sessions"),
            FileKind::Feedback => (0.0, "sessions"),
            FileKind::Schedule => (1.0, "tasks"),
            _ => return Ok(()),
        };
        let text = String::from_utf8_lossy(bytes);
        let document = Members::of(&text).ok_or(Damage::NotAnObject)?;
        let header = document.get("unit").and_then(Members::of);
        let header = header.ok_or(Damage::ForeignHeader)?;
        if header.get("name").and_then(json::string).as_deref() != Some(self.unit) {
            return Err(Damage::ForeignHeader.into());
        }
        let stored = header.get("version").and_then(json::number);
        if stored.ok_or(Damage::ForeignHeader)? != version {
            return Err(Damage::OtherVersion.into());
        }
        let tables = document.get("tables").and_then(Members::of);
        let Some(records) = tables.ok_or(Damage::TablesInvalid)?.get(table) else {
            return Ok(());
        };
        for (_, record) in Members::of(records).ok_or(Damage::TablesInvalid)?.named() {
            if !self.has_shape_of_record(record) {
                let before = &text[..json::span(&text, record).start];
                return Err(Damage::RecordInvalid.at(text::position_after(before)));
            }
        }
        Ok(())
    }

    /// Only the keys that every record has. Their values are the plugin's business.
    fn has_shape_of_record(&self, record: &str) -> bool {
        let keys: &[&str] = match self.kind {
            FileKind::Cache => &["identity", "rows"],
            FileKind::Feedback => &["session", "items"],
            _ => &["sessionId"],
        };
        Members::of(record).is_some_and(|record| keys.iter().all(|key| record.get(key).is_some()))
    }

    /// dsh makes a cache anew, and an empty store holds nothing. The rest is the user's data, or a
    /// plugin's.
    fn fault(&self, flaw: Flaw) -> Fault {
        let can_go = match (&self.kind, &flaw.damage) {
            (FileKind::PluginStore, _) | (_, Damage::Unreadable(_)) => false,
            (FileKind::Cache, _) | (_, Damage::Empty | Damage::Zeros) => true,
            _ => false,
        };
        Fault {
            mend: can_go.then_some(Mend::Remove),
            ..Fault::new(self.file, self.kind.clone(), flaw)
        }
    }
}
