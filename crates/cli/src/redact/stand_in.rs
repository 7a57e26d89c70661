//! Stand-ins. Each word has its own, so a path, the project key made from it and a command that
//! names it still agree, and the slashes, spaces and drive letters that cause faults stay in sight.

use std::hash::{DefaultHasher, Hash, Hasher};

use mend_home::log::names;
use uuid::Uuid;

use super::common_names::{is_common_name, is_common_word};

const UUID_LENGTH: usize = 36;

pub struct StandIns {
    /// Without a secret, anyone could try likely names until a stand-in matched.
    secret: u128,
}

impl StandIns {
    /// The secret is an instant that is in no report and stays the same. So two reports agree,
    /// although nothing is stored.
    pub fn of_this_user() -> Self {
        let secret = private_instant().unwrap_or_else(|| Uuid::new_v4().as_u128());
        Self { secret }
    }

    pub fn for_title(&self, title: &str) -> String {
        format!("title-{:08x}", self.digest(title))
    }

    pub fn for_words(&self, text: &str) -> String {
        let is_separator = |character| matches!(character, '/' | '\\' | '"' | ' ');
        let mut out = String::new();
        let mut earlier = ["", ""];
        for piece in text.split_inclusive(is_separator) {
            let name = piece.strip_suffix(is_separator).unwrap_or(piece);
            if is_common_name(name, earlier) {
                out += name;
            } else {
                self.push_name(name, &mut out);
            }
            out += &piece[name.len()..];
            earlier = [earlier[1], name];
        }
        out
    }

    fn push_name(&self, name: &str, out: &mut String) {
        // dsh escapes characters in project keys and in the folders of sessions.
        let decoded = names::id_of_folder(name);
        let mut rest = decoded.as_str();
        if let Some(drive) = drive_of_key(rest) {
            *out += drive;
            rest = &rest[drive.len()..];
        }
        while let Some(start) = rest.find(is_in_word) {
            *out += &rest[..start];
            rest = &rest[start..];
            let (kind, word) = match rest.get(..UUID_LENGTH) {
                Some(uuid) if Uuid::try_parse(uuid).is_ok() => ("id", uuid),
                _ => ("x", rest.split(|c| !is_in_word(c)).next().unwrap_or(rest)),
            };
            if is_common_word(word) {
                *out += word;
            } else {
                *out += &format!("{kind}{:08x}", self.digest(word));
            }
            rest = &rest[word.len()..];
        }
        *out += rest;
    }

    fn digest(&self, text: &str) -> u32 {
        let mut hasher = DefaultHasher::new();
        (self.secret, text).hash(&mut hasher);
        hasher.finish() as u32
    }
}

/// When this program was installed, in nanoseconds.
#[cfg(unix)]
fn private_instant() -> Option<u128> {
    use std::os::unix::fs::MetadataExt;
    let program = std::env::current_exe().ok()?.metadata().ok()?;
    let (seconds, fraction) = (program.ctime() as u128, program.ctime_nsec() as u128);
    // Whole seconds could be guessed.
    (fraction > 0).then_some(seconds << 32 | fraction)
}

/// When the user's profile was made, in tenths of a microsecond.
#[cfg(windows)]
fn private_instant() -> Option<u128> {
    use std::os::windows::fs::MetadataExt;
    Some(
        std::env::home_dir()?
            .metadata()
            .ok()?
            .creation_time()
            .into(),
    )
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || !character.is_ascii()
}

/// The `--D-` of `--D-code-api--`.
fn drive_of_key(name: &str) -> Option<&str> {
    match name.as_bytes() {
        [b'-', b'-', b'A'..=b'Z', b'-', ..] => Some(&name[..4]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAND_INS: StandIns = StandIns { secret: 1 };

    fn word(text: &str) -> String {
        format!("x{:08x}", STAND_INS.digest(text))
    }

    #[test]
    fn a_path_and_its_project_key_get_the_same_stand_ins() {
        let path = r"C:\Users\张三\my api";
        let [user, my, api] = ["张三", "my", "api"].map(word);
        assert_eq!(
            STAND_INS.for_words(path),
            format!(r"C:\Users\{user}\{my} {api}")
        );
        assert_eq!(
            STAND_INS.for_words(&names::project_key(path)),
            format!("--C-Users-{user}-{my} {api}--")
        );
    }

    #[test]
    fn the_names_that_dsh_gives_stay_and_an_id_is_one_word() {
        let uuid = "90c1e2aa-1111-4222-8333-444455556666";
        let id = format!("id{:08x}", STAND_INS.digest(uuid));
        assert_eq!(
            STAND_INS.for_words(&format!(
                "~/.dsh/mend/set-aside/3/sessions/_no-cwd/session-{uuid}/session.v4.jsonl.zstd"
            )),
            format!("~/.dsh/mend/set-aside/3/sessions/_no-cwd/session-{id}/session.v4.jsonl.zstd")
        );
    }

    #[test]
    fn a_number_can_be_a_name_or_an_address() {
        let [ten, zero, phone] = ["10", "0", "13800138000"].map(word);
        assert_eq!(
            STAND_INS.for_words(r"\\10.0.0.10\13800138000"),
            format!(r"\\{ten}.{zero}.{zero}.{ten}\{phone}")
        );
    }

    #[test]
    fn another_user_has_other_stand_ins() {
        assert_ne!(StandIns { secret: 2 }.for_words("alice"), word("alice"));
    }
}
