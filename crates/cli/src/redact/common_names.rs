//! The names that are alike on every machine. They tell nothing of the user, and a report is hard
//! to read without them.

/// Of files, folders and programs. Each counts only as a whole.
const NAMES: &[&str] = &[
    ".credentials.yaml",
    ".dsh",
    ".mend",
    "@deepseek-ai",
    "_no-cwd",
    "attachments",
    "copies",
    "cordis.patch.yml",
    "dsh",
    "dsh-desktop",
    "entry.json",
    "mend",
    "message_feedback.json",
    "node",
    "node_modules",
    "originals",
    "originals-from-other-home",
    "package.json",
    "profiles",
    "registry.after.json",
    "registry.before.json",
    "schedule.json",
    "session_projcache",
    "session_projcache.json",
    "sessions",
    "set-aside",
    "settings.yaml",
    "storages",
];

/// The keys of a workspace, which a quoted line of the registry shows.
const KEYS: &[&str] = &["createdAt", "path", "sessionIds", "title", "updatedAt"];

/// Names that a project could have too. Each counts only after the one in front of it here.
const NAMES_AFTER: &[(&str, &[&str])] = &[
    ("dsh", &["headless", "web"]),
    ("dsh-desktop", &["harness"]),
    ("kept", &["merged"]),
    ("mend", &["backups", "format", "history", "kept", "pending"]),
    ("profiles", &["desktop", "headless", "web"]),
    ("v1", &["objects"]),
];

/// The folders of the system, which also stand inside project keys, and the parts of a name that
/// say what kind of file it is.
const WORDS: &[&str] = &[
    "AppData",
    "Desktop",
    "Documents",
    "Downloads",
    "Library",
    "OneDrive",
    "Roaming",
    "Users",
    "Volumes",
    "bak",
    "conflict",
    "exe",
    "gz",
    "home",
    "json",
    "jsonl",
    "lock",
    "media",
    "mnt",
    "session",
    "sync",
    "tar",
    "tmp",
    "workspace",
    "wsl",
    "yaml",
    "yml",
    "zip",
    "zstd",
];

/// With the two names that stand before it in the path.
pub fn is_common_name(name: &str, [grandparent, parent]: [&str; 2]) -> bool {
    let is_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':']);
    let is_number_of_a_change = grandparent == "mend" && name.parse::<u16>().is_ok();
    let is_in_its_place = NAMES_AFTER
        .iter()
        .any(|(before, names)| *before == parent && names.contains(&name));
    is_drive
        || is_number_of_a_change
        || is_in_its_place
        || NAMES.contains(&name)
        || KEYS.contains(&name)
}

pub fn is_common_word(word: &str) -> bool {
    let is_generation = matches!(word.as_bytes(), [b'v', b'0'..=b'9']);
    is_generation || WORDS.contains(&word)
}
