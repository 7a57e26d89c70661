//! The names under the session root: `<project key>/<encoded id>/<generation file>`.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::Serialize;

use crate::{SessionId, json};

pub const LOCK_FILE: &str = "session.lock";
pub const NO_CWD: &str = "_no-cwd";
const LONGEST_KEY: usize = 251;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compression {
    None,
    Zstd,
}

impl Compression {
    pub fn named(name: &str) -> Option<Self> {
        [Self::None, Self::Zstd]
            .into_iter()
            .find(|compression| compression.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Zstd => "zstd",
        }
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::None => ".jsonl",
            Self::Zstd => ".jsonl.zstd",
        }
    }

    /// Splits a file name that ends as a log does.
    pub fn split(file_name: &str) -> Option<(&str, Self)> {
        [Self::Zstd, Self::None]
            .into_iter()
            .find_map(|kind| Some((file_name.strip_suffix(kind.suffix())?, kind)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LogName {
    pub generation: u64,
    pub compression: Compression,
}

impl LogName {
    pub fn parse(file_name: &str) -> Option<Self> {
        let (stem, compression) = Compression::split(file_name)?;
        let generation = match stem.strip_prefix("session")? {
            "" => 0,
            rest => rest
                .strip_prefix(".v")
                .filter(|digits| !digits.starts_with(['0', '+']))?
                .parse()
                .ok()?,
        };
        (generation < 1 << 53).then_some(Self {
            generation,
            compression,
        })
    }
}

impl fmt::Display for LogName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.generation {
            0 => write!(formatter, "session{}", self.compression.suffix()),
            generation => write!(
                formatter,
                "session.v{generation}{}",
                self.compression.suffix()
            ),
        }
    }
}

fn is_kept(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-')
}

/// dsh encodes UTF-16 code units, not characters.
fn push_encoded(out: &mut String, unit: u16) {
    match u8::try_from(unit) {
        Ok(byte) if is_kept(byte) => out.push(byte.into()),
        _ => write!(out, "~{unit:04X}").expect("a string takes any text"),
    }
}

/// The name of a session's folder.
pub fn folder_name(id: &str) -> Cow<'_, str> {
    match id {
        "." | ".." => "~002E".repeat(id.len()).into(),
        _ if id.bytes().all(is_kept) => id.into(),
        _ => {
            let mut name = String::new();
            for unit in json::utf16(id) {
                push_encoded(&mut name, unit);
            }
            name.into()
        }
    }
}

/// The id that a folder's name stands for.
pub fn id_of_folder(name: &str) -> SessionId {
    if name.contains('~')
        && let Some(id) = json::string(&json::quote(name).replace('~', "\\u"))
    {
        return SessionId::from(&*id);
    }
    name.into()
}

/// Different paths can share a key, so a key is never turned back into a path.
pub fn project_key(cwd: &str) -> String {
    let is_separator = |unit| matches!(u8::try_from(unit), Ok(b'/' | b'\\' | b':'));
    let mut key = String::with_capacity(cwd.len());
    let mut previous = 0;
    for unit in json::utf16(cwd) {
        if !is_separator(unit) {
            push_encoded(&mut key, unit);
        } else if !is_separator(previous) {
            key.push('-');
        }
        previous = unit;
    }
    let key = Some(key.trim_start_matches('-'))
        .filter(|key| !key.is_empty())
        .unwrap_or("root");
    ["--", &key[..key.len().min(LONGEST_KEY)], "--"].concat()
}

pub fn is_project_key(name: &str) -> bool {
    name == NO_CWD || (name.len() > 4 && name.starts_with("--") && name.ends_with("--"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_those_that_dsh_gives() {
        for (cwd, key) in [
            ("/", "--root--"),
            ("/home/u/my app", "--home-u-my~0020app--"),
            ("/home/u/p/", "--home-u-p---"),
            ("/a/-b", "--a--b--"),
            ("/-a", "--a--"),
            (r"C:\Users\u\项目", "--C-Users-u-~9879~76EE--"),
            (r"\\srv\share\x", "--srv-share-x--"),
            ("/t/😀~", "--t-~D83D~DE00~007E--"),
        ] {
            assert_eq!(project_key(cwd), key);
        }
        assert_eq!(project_key(&"a".repeat(300)).len(), 255);
        assert_eq!(folder_name("a/b c~"), "a~002Fb~0020c~007E");
        assert_eq!(folder_name(".."), "~002E~002E");
        assert_eq!(id_of_folder("a~002Fb~0020c~007E").as_str(), "a/b c~");
    }

    #[test]
    fn only_canonical_file_names_are_logs() {
        assert_eq!(
            LogName::parse("session.v12.jsonl").map(|name| name.generation),
            Some(12)
        );
        for name in [
            "session.v0.jsonl",
            "session.v03.jsonl",
            "session.V3.jsonl",
            "session.jsonl.zstd.bak",
        ] {
            assert_eq!(LogName::parse(name), None);
        }
    }
}
