//! The other files that dsh reads at its start: patches, manifests, bundles, settings and stores.

use std::sync::Arc;

use foldhash::HashSet;
use mend_home::Snapshot;
use mend_home::config::{self, Damage, FileKind};
use mend_home::release::NEWEST;

use super::Report;
use crate::finding::Quotation;
use crate::finding::{StartupEffect, StartupFile};
use crate::{Cure, Fault, Finding, Severity};

/// A guess at the release must not block a launcher, so then only what stops the newest too is fatal.
pub fn check(report: &mut Report, is_guess: bool) {
    let (snapshot, release) = (report.snapshot, report.release);
    let layout = &snapshot.layout;
    for fault in snapshot.startup_faults.iter() {
        let stops = fault.stops(release, layout);
        // Nothing is wrong with such a bundle but its age.
        if fault.damage == Damage::SeveralPatchFiles && !stops {
            continue;
        }
        let is_certain = !is_guess || fault.stops(NEWEST, layout);
        let file = StartupFile {
            fault: Arc::new(fault.clone()),
            effect: match (stops, is_certain) {
                (false, _) => StartupEffect::Starts,
                (true, false) => StartupEffect::StopsGuess(release),
                (true, true) => StartupEffect::Stops,
            },
            sessions_left_out: sessions_left_out(snapshot, fault),
        };
        let cure = cure(&file);
        let finding = report.add(problem_of(file));
        finding.cure = cure;
        finding.dsh_error = dsh_error(fault);
        finding.severity = if stops && is_certain {
            Severity::Fatal
        } else {
            Severity::Warning
        };
    }
}

/// Whether even a release that runs without its workspaces aborts. A bad value fails one plugin only.
pub fn aborts(finding: &Finding) -> bool {
    let Some(file) = finding.fault.startup_file() else {
        return false;
    };
    let is_bad_value = matches!(
        file.fault.damage,
        Damage::KeyMissing(_) | Damage::UnknownCompression
    );
    finding.severity == Severity::Fatal && !is_bad_value
}

fn problem_of(file: StartupFile) -> Fault {
    match file.fault.kind {
        FileKind::HomePatch | FileKind::ProfilePatch => Fault::PatchInvalid(file),
        FileKind::Manifest => Fault::ManifestInvalid(file),
        FileKind::Bundle(_) => Fault::BundleUnreadable(file),
        FileKind::Settings => Fault::SettingsInvalid(file),
        FileKind::Credentials => Fault::CredentialsExposed(file),
        FileKind::Cache | FileKind::Feedback | FileKind::Schedule => Fault::StoreInvalid(file),
        FileKind::PluginStore => Fault::PluginStoreInvalid(file),
    }
}

fn cure(file: &StartupFile) -> Cure {
    match &file.fault.damage {
        Damage::OpenToOthers(_) => Cure::Permissions,
        Damage::Unreadable(fault) if fault.kind == std::io::ErrorKind::PermissionDenied => {
            Cure::Permissions
        }
        _ if file.fault.mend.is_some() && file.sessions_left_out == 0 => Cure::Repair,
        _ => Cure::Manual,
    }
}

/// How many members have no log under the root that results if an emptied patch gets its `[]`. The
/// lost rows may have moved the root, and dsh drops every member that it does not find.
fn sessions_left_out(snapshot: &Snapshot, fault: &config::Fault) -> usize {
    if !fault.is_emptied_patch() || fault.other_profile.is_some() {
        return 0;
    }
    let Some(registry) = snapshot.registry.best() else {
        return 0;
    };
    let folders = snapshot
        .tree
        .folders_with_logs()
        .chain(&snapshot.set_aside.folders);
    let found: HashSet<_> = folders.map(|folder| folder.session_id()).collect();
    let members = registry
        .workspaces
        .values()
        .flat_map(|record| &record.sessions);
    members.filter(|id| !found.contains(*id)).count()
}

/// The part of dsh's message that is the same in every release, and that holds no value.
fn dsh_error(fault: &config::Fault) -> Option<Quotation> {
    let words = match (&fault.kind, &fault.damage) {
        (_, Damage::OpenToOthers(_)) => "is readable beyond its owner",
        (_, Damage::KeyMissing(key)) => {
            return Some(Quotation::public(format!("$.{key} missing required value")));
        }
        (_, Damage::UnknownCompression) => "$.compression expected",
        (_, Damage::RowInsertedTwice) => "duplicate loader entry id",

        (_, Damage::TwoSessionProviders) => "service \"sessionPersistence\" has been registered",
        (_, Damage::UnknownReloadMode) => "patchReload must be",
        (_, Damage::BundleNotInstalled) => "cannot resolve profile bundle",
        (_, Damage::NotABundle) => "declares no dsh.bundle",
        (_, Damage::RowNotAMapping) => "must be a mapping (a loader patch entry)",
        (
            _,
            Damage::Unreadable(_)
            | Damage::TooLargeToCheck
            | Damage::TooLargeForDsh { .. }
            | Damage::SeveralPatchFiles
            | Damage::NoBundles
            | Damage::RowWithoutName
            | Damage::InsertNotAList
            | Damage::InsertedRowNotAMapping,
        ) => return None,
        (FileKind::Cache, _) => return store_error("session_projcache", &fault.damage),
        (FileKind::Feedback, _) => return store_error("message_feedback", &fault.damage),
        (FileKind::Schedule, _) => return store_error("schedule", &fault.damage),
        (FileKind::HomePatch | FileKind::ProfilePatch, Damage::Empty | Damage::NotAList) => {
            "must be a top-level YAML array"
        }
        (FileKind::HomePatch, _) => "failed to parse patches",
        (FileKind::ProfilePatch, _) => "failed to parse overlay",
        (FileKind::Manifest, Damage::ByteOrderMark | Damage::Utf16 | Damage::Zeros) => {
            "SyntaxError: Unexpected token"
        }
        (FileKind::Manifest, Damage::Empty) => "Unexpected end of JSON input",
        (FileKind::Manifest, Damage::NotAnObject) => "must hold a JSON object",
        (FileKind::Settings, Damage::NotAMapping | Damage::Zeros) => {
            "must be a map of namespace sections"
        }
        (FileKind::Settings, Damage::Utf16 | Damage::ControlCharacter) => "settings-file:",
        (FileKind::Settings, _) => "settings-file: invalid document",
        (
            FileKind::Manifest
            | FileKind::Bundle(_)
            | FileKind::Credentials
            | FileKind::PluginStore,
            _,
        ) => return None,
    };
    Some(words.into())
}

fn store_error(unit: &str, damage: &Damage) -> Option<Quotation> {
    let words = match damage {
        Damage::RecordInvalid => {
            return Some(Quotation::public(format!("domain '{unit}': stored record")));
        }
        Damage::NotAnObject | Damage::TablesInvalid => return None,
        Damage::ForeignHeader => "missing or foreign unit header",
        Damage::OtherVersion => "stored version",
        _ => "file is not valid JSON",
    };
    Some(Quotation::public(format!("unit '{unit}': {words}")))
}
