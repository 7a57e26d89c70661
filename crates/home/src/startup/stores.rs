//! Checks the files beside the registry: dsh's other stores, and those of plugins.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{effect, json_file};
use crate::IoFault;
use crate::config::{Damage, Fault, FileKind, Flaw, Mend, text};
use crate::json::{self, Members};
use crate::layout::Layout;

/// Reading this much takes about as long as starting the program.
const ALWAYS_READ: u64 = 1 << 20;
/// Past this a store is streamed, which checks its syntax alone.
const LARGEST_HELD: u64 = 32 << 20;

pub struct Store<'a> {
    file: PathBuf,
    unit: &'a str,
    kind: FileKind,
    /// The named release does not start without it.
    is_needed: bool,
}

pub fn check_all(layout: &Layout) -> Vec<Fault> {
    let Ok(entries) = std::fs::read_dir(&layout.storages) else {
        return Vec::new();
    };
    let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    names.sort();
    let mut faults = Vec::new();
    for name in names.iter().filter_map(|name| name.to_str()) {
        if let Some(store) = Store::named(layout, name) {
            faults.extend(store.check_file(&store.file));
        }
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

impl<'a> Store<'a> {
    /// `None` for the registry, and for a file that is no store.
    pub fn named(layout: &Layout, file_name: &'a str) -> Option<Self> {
        let unit = unit_of(file_name)?;
        let kind = match unit {
            "workspace" => return None,
            "session_projcache" => FileKind::Cache,
            "message_feedback" => FileKind::Feedback,
            "schedule" => FileKind::Schedule,
            _ => FileKind::PluginStore,
        };
        let is_needed = layout
            .named_release
            .is_some_and(|release| effect::needs(release, &kind));
        Some(Self {
            file: layout.storages.join(file_name),
            unit,
            kind,
            is_needed,
        })
    }

    /// `source` holds the content: the store's own file, or one that is about to become it.
    pub fn check_file(&self, source: &Path) -> Option<Fault> {
        let mut fault = match self.read_and_check(source) {
            Ok(fault) => fault?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
            Err(error) => self.fault(Damage::Unreadable(IoFault::new(source, &error)).into()),
        };
        // No write goes through a link below a root.
        if source.is_symlink() {
            fault.mend = None;
        }
        Some(fault)
    }

    fn read_and_check(&self, source: &Path) -> io::Result<Option<Fault>> {
        let metadata = std::fs::metadata(source)?;
        if !metadata.is_file() {
            // Opening a FIFO would never return.
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let size = metadata.len();
        let mut file = File::open(source)?;
        if size <= ALWAYS_READ || (self.is_needed && size <= LARGEST_HELD) {
            let mut bytes = Vec::new();
            file.take(LARGEST_HELD).read_to_end(&mut bytes)?;
            return Ok(self.check_bytes(bytes));
        }
        if json_file::exceeds_a_string(&mut file, size)? {
            let is_imported = self.kind == FileKind::Cache && !self.has_records();
            return Ok(Some(
                self.fault(Damage::TooLargeForDsh { is_imported }.into()),
            ));
        }
        if !self.is_needed && json_file::has_sound_ends(&mut file, size)? {
            return Ok(None);
        }
        Ok(json_file::check_whole(&mut file)?.map(|flaw| self.fault(flaw)))
    }

    fn has_records(&self) -> bool {
        let folder = self.file.with_extension("").join("sessions");
        std::fs::read_dir(folder).is_ok_and(|mut records| records.next().is_some())
    }

    pub fn check_bytes(&self, bytes: Vec<u8>) -> Option<Fault> {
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
            ..Fault::new(&self.file, self.kind.clone(), flaw)
        }
    }
}
