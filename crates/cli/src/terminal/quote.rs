//! Quotes the words of a command, so that it can be pasted.

use super::escape::{is_unsafe, substitute};
use crate::redact::Text;

pub fn line(words: &[Text]) -> Text {
    let quote = if cfg!(windows) {
        for_windows
    } else {
        for_posix
    };
    let quoted: Vec<_> = words.iter().map(|word| word.map(quote)).collect();
    Text::join(&quoted, " ")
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
        return word.into();
    }
    if !word.contains(is_unsafe) {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    let is_special = |character| is_unsafe(character) || matches!(character, '\\' | '\'');
    let escaped = substitute(word, is_special, |out, character| {
        for byte in character.to_string().bytes() {
            out.push_str(&format!("\\x{byte:02x}"));
        }
    });
    format!("$'{escaped}'")
}

/// Double quotes are the only ones that both `cmd.exe` and PowerShell take.
fn for_windows(word: &str) -> String {
    if is_bare(word) || is_expanded_by_powershell(word) {
        return for_powershell(word);
    }
    // A single backslash would escape the closing quote.
    let ending = if word.ends_with('\\') { "\\" } else { "" };
    format!("\"{word}{ending}\"")
}

fn is_expanded_by_powershell(word: &str) -> bool {
    let is_special = |character| is_unsafe(character) || "\"`“”„".contains(character);
    // The `$` that ends the name of a share, as in `\\wsl$\Ubuntu`, starts no variable.
    let starts_a_variable = |rest: &str| !rest.is_empty() && !rest.starts_with(['\\', ' ']);
    word.contains(is_special)
        || word.split('$').skip(1).any(starts_a_variable)
        || word.contains("$$")
}

/// PowerShell takes typographic quotes for plain ones.
fn for_powershell(word: &str) -> String {
    if is_bare(word) {
        return word.into();
    }
    if !word.contains(is_unsafe) {
        let is_quote = |character| "'‘’‚‛".contains(character);
        let doubled = substitute(word, is_quote, |out, quote| out.extend([quote, quote]));
        return format!("'{doubled}'");
    }
    let is_special = |character| is_unsafe(character) || "\"`$“”„".contains(character);
    let escaped = substitute(word, is_special, |out, character| {
        out.push_str(&format!("$([char]{})", character as u32));
    });
    format!("\"{escaped}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_suits_both_shells_wherever_it_can() {
        assert_eq!(
            for_windows(r"D:\Bob's 项目 & more"),
            r#""D:\Bob's 项目 & more""#
        );
        assert_eq!(for_windows(r"\\wsl$\Ubuntu"), r#""\\wsl$\Ubuntu""#);
        assert_eq!(for_windows(r"D:\"), r#""D:\\""#);
        assert_eq!(for_windows(r"D:\$work"), r"'D:\$work'");
    }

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
