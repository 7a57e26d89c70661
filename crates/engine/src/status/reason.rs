use serde::Serialize;
use strum::VariantNames;

/// Why a session is not shown under a workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    NoCwd,
    CwdIsFile,
    CwdMissing,
    /// Like a missing one, but no release keeps its members.
    CwdBlocked,
    CwdUnreachable,
    CwdRelative,
    CwdFromOtherSystem,
    /// Its cwd is a directory, and not its workspace's.
    OtherFolder,
    PathNotCanonical,
    NoLog,
    LogDamaged,
    LogUnreadable,
    LogMisplaced,
    LogTooNew,
    SetAside,
    BehindLink,
    OtherProfile,
    /// No log was found, but its absence is not proved.
    MaybeElsewhere,
    /// A registry key that we do not know speaks of it.
    Mentioned,
    Subagent,
    Side,
    Archived,
    Ungrouped,
    NotSeeded,
    NoWorkspace,
    InTemporaryFolder,
}
