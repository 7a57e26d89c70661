//! The one table of problems: which releases each stops, what mends it, and what dsh says of it.

use mend_home::release::Release;
use serde::Serialize;
use strum::VariantArray;

use super::Problem;
use crate::Cure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// This dsh does not start.
    Fatal,
    /// It starts, but something is hidden or at risk.
    Warning,
    Note,
}

pub struct Row {
    /// Whether it stops a release that comes across it.
    pub stops: fn(&Release) -> bool,
    /// Its severity where it does not.
    pub otherwise: Severity,
    pub cure: Cure,
    /// The parts of dsh's messages that do not vary.
    pub dsh_says: &'static [&'static str],
}

impl Problem {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn row(self) -> Row {
        use Cure::*;
        let stops = |stops, cure, dsh_says| Row {
            stops,
            otherwise: Severity::Warning,
            cure,
            dsh_says,
        };
        let fatal = |cure, dsh_says| stops(|_| true, cure, dsh_says);
        let corrupt = |dsh_says| stops(|release| !release.skips_corrupt_logs, Repair, dsh_says);
        let warning = |cure, dsh_says| stops(|_| false, cure, dsh_says);
        let note = |cure, dsh_says| Row {
            otherwise: Severity::Note,
            ..warning(cure, dsh_says)
        };
        const NOT_JSON: &str = "file is not valid JSON";
        const NO_HEADER: &str = "from membership: session header is missing";
        match self {
            Self::ChangeInterrupted => warning(Repair, &[]),
            Self::PatchInvalid => fatal(
                Repair,
                &[
                    "failed to parse overlay",
                    "failed to parse patches",
                    "failed to read overlay",
                    "failed to read patches",
                    "must be a top-level YAML array",
                    "must be a mapping (a loader patch entry)",
                    "duplicate loader entry id",
                    "$.root missing required value",
                    "$.backend missing required value",
                    "$.compression expected",
                    "service \"sessionPersistence\" has been registered",
                    "YAMLException",
                ],
            ),
            Self::ManifestInvalid => fatal(
                Repair,
                &[
                    "profile manifest",
                    "readProfileManifest",
                    "SyntaxError: Unexpected token",
                    "Unexpected end of JSON input",
                    "must hold a JSON object",
                    "patchReload must be",
                ],
            ),
            Self::BundleUnreadable => stops(
                |release| !release.skips_broken_plugins,
                Manual,
                &[
                    "cannot resolve profile bundle",
                    "declares no dsh.bundle",
                    "skipping profile bundle",
                ],
            ),
            Self::SettingsInvalid => stops(
                |release| !release.skips_broken_plugins,
                Repair,
                &[
                    "settings-file: invalid document",
                    "must be a map of namespace sections",
                ],
            ),
            Self::CredentialsExposed => fatal(Permissions, &["is readable beyond its owner"]),
            Self::StoreInvalid => stops(
                |release| release.needs_feedback_file,
                Repair,
                &[
                    "unit 'message_feedback'",
                    "unit 'schedule'",
                    "unit 'session_projcache'",
                    "domain 'message_feedback'",
                    "domain 'schedule'",
                    "domain 'session_projcache'",
                    "Invalid string length",
                ],
            ),
            Self::PluginStoreInvalid => warning(Manual, &[]),
            Self::PatchNotEvaluated | Self::BackendUnsupported => warning(Manual, &[]),
            Self::FileUnreadable => fatal(
                Permissions,
                &[
                    "EACCES: permission denied",
                    "EPERM: operation not permitted",
                ],
            ),
            Self::StorageUnwritable => fatal(Permissions, &["EROFS: read-only file system"]),
            Self::RegistryHasBom | Self::RegistryLooseJson => fatal(Repair, &[NOT_JSON]),
            Self::RegistryNotUtf8 => fatal(RepairEncoding, &[NOT_JSON]),
            Self::RegistrySyntaxError => fatal(RepairRebuild, &[NOT_JSON]),
            Self::RegistryCut => fatal(Repair, &[NOT_JSON, "file is not a JSON object"]),
            Self::UnitInvalid => fatal(
                Repair,
                &["missing or foreign unit header", "stored version"],
            ),
            Self::VersionOutdated => fatal(Migrate, &["stored version 1 != expected 2"]),
            Self::VersionTooNew => fatal(Manual, &["!= expected 2"]),
            Self::TableInvalid => fatal(
                Repair,
                &[
                    "tables is not an object",
                    "table 'workspaces' is not an object",
                ],
            ),
            Self::RecordInvalid => {
                fatal(Repair, &["in table 'workspaces' does not match its schema"])
            }
            Self::GlobalInvalid => fatal(Repair, &["stored global does not match its schema"]),
            Self::RegistryDeleted => warning(RestoreRegistry, &[]),
            Self::RegistrySeededAnew => note(RestoreRegistry, &[]),
            Self::PendingMutation => warning(Recover, &[]),
            Self::PendingStillOrdered => fatal(Repair, &["is still present in registry order"]),
            Self::OrderRepeats => fatal(Repair, &["registry order repeats workspace"]),
            Self::OrderNamesNoRecord => {
                fatal(Repair, &["registry order references missing workspace"])
            }
            Self::RecordOutsideOrder => fatal(Repair, &["is absent from registry order"]),
            Self::PathClaimedTwice => fatal(Repair, &["is claimed by both workspace"]),
            Self::SessionOwnedTwice => fatal(Repair, &["is accounted by both workspace"]),
            Self::PathNotCanonical => warning(Repair, &["differs from workspace path"]),
            Self::LogMisplaced => fatal(Repair, &["and cwd identify"]),
            Self::SessionDuplicated => fatal(Repair, &["appears in multiple project directories"]),
            Self::SessionHasTwin => warning(Repair, &["appears in multiple project directories"]),
            Self::GenerationCwdDiffers => stops(
                |release| !release.knows_generations(),
                Repair,
                &["and cwd identify"],
            ),
            Self::LogFramesJoined => corrupt(&["first frame is not exactly one header line"]),
            Self::LogDamaged => corrupt(&[
                "invalid frame magic at byte 0",
                "header frame failed validation",
            ]),
            Self::LogHeaderless => warning(Repair, &[]),
            Self::LogWrongCompression => {
                fatal(Repair, &["but this backend is configured for compression"])
            }
            Self::HomeWrongCompression => {
                fatal(Manual, &["but this backend is configured for compression"])
            }
            Self::LogWithoutFolder => fatal(Repair, &["uses the unsupported flat-file layout"]),
            Self::LogVersionMismatch => stops(
                |release| release.checks_header_version,
                Repair,
                &[
                    "session generation filename identifies",
                    "but this harness reads only v0",
                ],
            ),
            Self::HeaderRetired => fatal(
                Repair,
                &["session header uses retired policy baseline fields"],
            ),
            Self::HeaderUnnameable => fatal(Repair, &["header id cannot name a storage path"]),
            Self::LogNotAFile => fatal(Repair, &["EISDIR: illegal operation on a directory"]),
            Self::DateOutOfRange => fatal(Repair, &["Invalid time value"]),
            Self::SyncConflictCopy | Self::SessionStranded => warning(Repair, &[]),
            Self::HeaderOversized | Self::SessionBehindLink | Self::SessionRootEmpty => {
                warning(Manual, &[])
            }
            Self::ConversationBytesDamaged => warning(
                Repair,
                &[
                    "invalid frame magic at byte",
                    "frame at byte",
                    "complete frame contains a torn JSONL record",
                    "unparsable committed event",
                    "corrupt session log: row",
                ],
            ),
            Self::ConversationTwoWriters => warning(
                Repair,
                &[
                    "seq gap in committed region",
                    "has seq gap",
                    "complete frame contains a torn JSONL record",
                ],
            ),
            Self::ConversationEventsMissing => warning(
                RepairWith {
                    dsh: None,
                    salvage: true,
                },
                &["seq gap in committed region", "has seq gap"],
            ),
            Self::ConversationTooLarge => warning(Manual, &["JavaScript heap out of memory"]),
            Self::ConversationUnknownEvent => warning(
                Repair,
                &[
                    "unknown to this harness",
                    "unknown historical event type",
                    "contains unknown event type",
                    "unclassified event",
                ],
            ),
            Self::ConversationFromNewerDsh => warning(
                Manual,
                &[
                    "unknown to this harness",
                    "must densely contain",
                    "unknown historical event type",
                    "contains unknown event type",
                ],
            ),
            Self::ConversationMessageSource => warning(
                Repair,
                &[
                    "unclassified message source",
                    "source lacks required member",
                    "source has unexpected member",
                    "summary requires notice form",
                    "sections require snapshot form",
                    "producer-owned source kind",
                    "message has invalid source",
                    "lacks required member \"source\"",
                    "source summary must be a string",
                ],
            ),
            Self::ConversationMessageIncomplete => warning(
                Repair,
                &[
                    "lacks an identified message",
                    "lacks required member \"id\"",
                    "requires a first-class message",
                    "invalid settlement fields",
                ],
            ),
            Self::ConversationOldField => warning(
                Repair,
                &[
                    "unsupported descriptor version",
                    "has unexpected member \"origin\"",
                ],
            ),
            Self::ConversationCallId => warning(
                Repair,
                &[
                    "message must have tool source",
                    "id must be a non-empty string",
                    "exactly one tool-result wrapper",
                    "requires toolCallId matching",
                    "repeats advertised tool call",
                    "name must be a non-empty string",
                    "id and optional name must be strings",
                ],
            ),
            Self::ConversationCallUnanswered => warning(Repair, &["leaves unresolved tool call"]),
            Self::ConversationEventOrder => warning(
                Repair,
                &[
                    "surface before first step",
                    "not one complete ordered attempt",
                    "does not cite its complete v1 chunk attempt",
                    "is outside an open turn",
                    "changed request prompt outside an open step",
                ],
            ),
            Self::ConversationInbox => warning(Repair, &["invalid persisted inbox splice"]),
            Self::ConversationHalfCharacter => warning(Repair, &[]),
            Self::ConversationOutOfTurn => warning(
                Manual,
                &[
                    "does not match the open turn",
                    "does not match an open turn",
                    "not one complete ordered attempt",
                    "crosses an open compaction",
                    "is outside an open turn",
                    "does not match the current turn and step",
                ],
            ),
            Self::ConversationMalformed => warning(
                Manual,
                &[
                    "has unexpected member",
                    "lacks required member",
                    "advertised tool",
                    "inherited end-seed marker",
                    "names the wrong Session",
                ],
            ),
            Self::ConversationAttachmentMissing => warning(Manual, &["transport failed"]),
            Self::ConversationDirectoryForeign => warning(Relocate, &["failed to project session"]),
            Self::ConversationMessageRepeated => note(Manual, &["more than one start Match"]),
            Self::FolderMissing => {
                warning(Relocate, &["working-directory: directory does not exist"])
            }
            Self::FolderUnreachable => warning(Manual, &[]),
            Self::CwdRelative => warning(Relocate, &[]),
            Self::PathFromOtherSystem => {
                warning(Relocate, &["Workspace path is not fully qualified"])
            }
            Self::MemberWithoutLog => warning(Prune, &[NO_HEADER]),
            Self::MemberWithoutFolder => warning(
                Prune,
                &["from membership: header has no cwd", "is not a directory"],
            ),
            Self::MemberCwdUnresolved => warning(Relocate, &["does not resolve"]),
            Self::MemberInWrongWorkspace => warning(Adopt, &["differs from workspace path"]),
            Self::MemberHidden => note(Manual, &[NO_HEADER]),
            Self::ArchiveWithoutLog => note(PruneArchived, &[]),
            Self::LogTooNew => warning(Manual, &[]),
            Self::NotSeeded => note(Seed, &[]),
            Self::UngroupedSession => note(Adopt, &[]),
            Self::SessionArchived => note(Unarchive, &[]),
            Self::LogBackup => note(Manual, &[]),
            Self::SessionSetAside => note(Restore, &[]),
        }
    }
}
