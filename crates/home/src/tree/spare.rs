//! Copies of a log that lie beside it under a name that dsh does not read.

use crate::log::Compression;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spare {
    /// A sync tool found that two machines had written the log, and kept both.
    Conflict,
    /// Someone saved it, and may have meant the log to differ from it.
    Backup,
}

/// Syncthing, Dropbox, Nextcloud and others put one of these into the name, some in the user's language.
const CONFLICT_WORDS: [&str; 8] = [
    "conflict",
    "conflit",
    "konflikt",
    "конфликт",
    "冲突",
    "衝突",
    "競合",
    "충돌",
];
const BACKUP_WORDS: [&str; 18] = [
    "bak", "backup", "old", "orig", "original", "copy", "saved", "good", "before", "pre", "prev",
    "broken", "corrupt", "bad", "fixed", "副本", "备份", "旧",
];

impl Spare {
    /// What a file in a session's folder would be, going by its name, which is not that of a log.
    pub fn named(file_name: &str) -> Option<(Self, Compression)> {
        let name = file_name.to_lowercase();
        // dsh and sync tools both write through temporary files, which may be in use.
        if !name.contains("session") || !name.contains(".jsonl") || name.ends_with(".tmp") {
            return None;
        }
        let compression = if name.contains(".zst") {
            Compression::Zstd
        } else {
            Compression::None
        };
        let addition = addition_to_log_name(&name);
        let mut words = addition.split(|character: char| !character.is_alphabetic());
        let is_backup = words.any(|word| BACKUP_WORDS.contains(&word));
        // Sync tools leave the extension at the end.
        let keeps_extension = name.ends_with(".zstd") || name.ends_with(".jsonl");
        let is_conflict = CONFLICT_WORDS.iter().any(|word| addition.contains(word))
            || (keeps_extension
                && !is_backup
                && (is_serial_number(&addition) || is_machine_name(&addition)));
        Some((
            if is_conflict {
                Self::Conflict
            } else {
                Self::Backup
            },
            compression,
        ))
    }
}

/// The name without `session`, the generation and the extensions.
fn addition_to_log_name(name: &str) -> String {
    let mut rest = name.to_owned();
    for part in ["session", ".jsonl", ".zstd"] {
        rest = rest.replacen(part, "", 1);
    }
    let Some((before, after)) = rest.split_once(".v") else {
        return rest;
    };
    [
        before,
        after.trim_start_matches(|character: char| character.is_ascii_digit()),
    ]
    .concat()
}

/// iCloud adds ` 2`, and Google Drive ` (1)`.
fn is_serial_number(addition: &str) -> bool {
    addition
        .strip_prefix(' ')
        .is_some_and(|number| number.trim_matches(['(', ')']).parse::<u8>().is_ok())
}

/// OneDrive adds `-` and the name of the computer.
fn is_machine_name(addition: &str) -> bool {
    addition
        .strip_prefix('-')
        .is_some_and(|name| name.starts_with(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(name: &str) -> Option<Spare> {
        Spare::named(name).map(|(kind, _)| kind)
    }

    #[test]
    fn each_sync_tool_is_known_by_its_names() {
        for name in [
            "session.v4.jsonl.sync-conflict-20261113-101500-AAAAAAA.zstd",
            "session.v4.sync-conflict-20261113-101500-AAAAAAA.jsonl",
            "session.v4.jsonl (Bob's conflicted copy 2026-11-13).zstd",
            "session.jsonl (小明 的冲突副本 2026-11-13).zstd",
            "session.v4.jsonl (conflicted copy 2026-11-13 101500).zstd",
            "session.v4.jsonl_conflict-20261113-101500.zstd",
            "session.v4.jsonl-DESKTOP-4F7K2.zstd",
            "session.v4.jsonl-goldfish-2.zstd",
            "session.v4.jsonl 2.zstd",
            "session 2.v4.jsonl.zstd",
            "session.v4.jsonl (1).zstd",
        ] {
            assert_eq!(kind(name), Some(Spare::Conflict), "{name}");
        }
    }

    #[test]
    fn any_other_copy_is_a_backup() {
        for name in [
            "session.v4.jsonl.zstd.bak-20261119",
            "session.v4.jsonl.zstd~",
            "session.v4.jsonl.zstd-mine",
            "session.v4.jsonl-old.zstd",
            "session.v4.jsonl-20261119.zstd",
            "session.v4.jsonl - Copy.zstd",
            "session.v4.jsonl - 副本.zstd",
            "session.v4.jsonl copy 2.zstd",
        ] {
            assert_eq!(kind(name), Some(Spare::Backup), "{name}");
        }
    }

    #[test]
    fn locks_and_temporary_files_are_no_copies() {
        for name in [
            "session.lock",
            "session.v4.jsonl.zstd.1f2e.tmp",
            ".syncthing.session.jsonl.zstd.tmp",
            "notes.jsonl",
        ] {
            assert_eq!(kind(name), None, "{name}");
        }
    }
}
