//! The commands that we suggest, quoted so that they can be pasted.

use std::fmt::Write;

use mend_engine::Cure;
use mend_engine::diagnose::{Detail, Finding};
use mend_home::system::user;

use super::doc::{is_unsafe, substitute};
use crate::args::Flags;

#[derive(Default)]
pub struct Shell {
    /// The flags that chose this home, without which a suggestion would act on another.
    repeated: Vec<String>,
}

impl Shell {
    pub fn repeating(flags: &Flags) -> Self {
        let path = |path: &Option<std::path::PathBuf>| {
            path.as_ref()
                .map(|path| path.to_string_lossy().into_owned())
        };
        let given = [
            ("--home", path(&flags.home)),
            ("--profile", flags.profile.clone()),
            ("--sessions", path(&flags.sessions)),
            ("--storages", path(&flags.storages)),
            (
                "--compression",
                flags
                    .compression
                    .map(|compression| compression.name().into()),
            ),
            (
                "--dsh",
                flags.dsh.as_ref().map(|(version, _)| version.clone()),
            ),
            ("--user", flags.user.clone()),
        ];
        Self {
            repeated: given
                .into_iter()
                .filter_map(|(flag, value)| Some([flag.into(), value?]))
                .flatten()
                .collect(),
        }
    }

    pub fn command(&self, words: &[&str]) -> String {
        line(
            ["dsh-mend"]
                .iter()
                .chain(words)
                .copied()
                .chain(self.repeated.iter().map(String::as_str)),
        )
    }

    /// With placeholders where a finding would supply a path.
    pub fn general_cure(&self, cure: Cure) -> Option<String> {
        Some(self.command(match cure {
            Cure::Permissions | Cure::Manual => return None,
            Cure::RepairEncoding => &["repair", "--encoding", "gbk"],
            Cure::RepairRebuild => &["repair", "--rebuild"],
            Cure::Repair => &["repair"],
            Cure::Migrate => &["migrate"],
            Cure::Recover => &["recover"],
            Cure::Relocate => &["relocate", "OLD", "NEW"],
            Cure::AdoptCreate => &["adopt", "--create"],
            Cure::Adopt => &["adopt"],
            Cure::Seed => &["seed"],
            Cure::Prune => &["prune"],
            Cure::PruneArchived => &["prune", "--archived"],
            Cure::Unarchive => &["session", "unarchive", "SESSION"],
            Cure::Restore => &["session", "restore"],
        }))
    }

    /// The next command for a finding. Where none mends it, that is the one that explains it.
    pub fn cure(&self, finding: &Finding) -> String {
        match (finding.cure, &finding.about.path, &finding.detail) {
            (Cure::Relocate, Some(path), _) => self.command(&["relocate", path, "NEW"]),
            (Cure::Unarchive, ..) => self.command(&["list", "--archived"]),
            (Cure::Permissions, _, Detail::Io(fault)) => {
                let (file, me) = (&*fault.file.to_string_lossy(), &user::acting_name());
                match &fault.owner {
                    _ if cfg!(windows) => {
                        line(["icacls", file, "/grant", &format!("{me}:F"), "/T"])
                    }
                    Some(owner) if owner != me => line(["sudo", "chown", "-R", me, file]),
                    _ => line(["chmod", "-R", "u+rwX", file]),
                }
            }
            (cure, ..) => self
                .general_cure(cure)
                .unwrap_or_else(|| line(["dsh-mend", "explain", finding.problem.name()])),
        }
    }
}

fn line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words
        .into_iter()
        .map(if cfg!(windows) {
            for_powershell
        } else {
            for_posix
        })
        .collect::<Vec<_>>()
        .join(" ")
}

/// Paths always get quotes, so that it is plain where they end.
fn is_bare(word: &str) -> bool {
    !word.is_empty()
        && word
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "-_.+".contains(character))
}

fn for_posix(word: &str) -> String {
    if is_bare(word) {
        word.into()
    } else if word.contains(is_unsafe) {
        let escape = |out: &mut String, character: char| {
            character
                .to_string()
                .bytes()
                .for_each(|byte| _ = write!(out, "\\x{byte:02x}"))
        };
        format!(
            "$'{}'",
            substitute(
                word,
                |character| is_unsafe(character) || matches!(character, '\\' | '\''),
                escape
            )
        )
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// PowerShell takes typographic quotes for plain ones.
fn for_powershell(word: &str) -> String {
    if is_bare(word) {
        word.into()
    } else if word.contains(is_unsafe) {
        let escape =
            |out: &mut String, character: char| _ = write!(out, "$([char]{})", character as u32);
        format!(
            "\"{}\"",
            substitute(
                word,
                |character| is_unsafe(character) || "\"`$“”„".contains(character),
                escape
            )
        )
    } else {
        format!(
            "'{}'",
            substitute(
                word,
                |character| "'‘’‚‛".contains(character),
                |out, quote| out.extend([quote, quote])
            )
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_path_stays_one_word() {
        assert_eq!(for_posix("/a/it's $(x)"), r"'/a/it'\''s $(x)'");
        assert_eq!(for_posix("/a/\x1b'\n"), r"$'/a/\x1b\x27\x0a'");
        assert_eq!(for_powershell(r"D:\Bob's ‘x’ $y"), r"'D:\Bob''s ‘‘x’’ $y'");
        assert_eq!(
            for_powershell("D:\\$\x1b"),
            r#""D:\$([char]36)$([char]27)""#
        );
    }
}
