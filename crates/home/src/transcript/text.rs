//! A string of a log, left where it is until it is wanted. One can have a hundred megabytes.

use crate::json;

const PIECE: usize = 32 << 10;

/// What stands between the quotes of a valid JSON string.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text<'a>(pub(super) &'a str);

impl<'a> Text<'a> {
    pub(super) fn of(raw: &'a str) -> Option<Self> {
        Some(Self(raw.strip_prefix('"')?.strip_suffix('"')?))
    }

    pub(super) fn at(raw: &'a str, keys: &[&str]) -> Option<Self> {
        Self::of(json::at(raw, keys)?)
    }

    pub(super) fn is(self, word: &str) -> bool {
        self.0 == word
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The text, a bounded piece at a time.
    pub fn pieces(self) -> impl Iterator<Item = String> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let piece;
            (piece, rest) = rest.split_at(piece_length(rest));
            Some(json::string(&format!("\"{piece}\""))?.into_owned())
        })
    }

    /// Its start on one line, with an ellipsis if there is more than `most` characters.
    pub(super) fn excerpt(self, most: usize) -> String {
        shortened(&self.pieces().next().unwrap_or_default(), most)
    }
}

pub(super) fn shortened(text: &str, most: usize) -> String {
    let words: Vec<_> = text.split_whitespace().take(most).collect();
    let mut line = words.join(" ");
    if let Some((end, _)) = line.char_indices().nth(most) {
        line.replace_range(end.., "…");
    }
    line
}

/// A piece ends neither inside an escape, nor a surrogate pair, nor a CRLF.
fn piece_length(spelled: &str) -> usize {
    if spelled.len() <= PIECE {
        return spelled.len();
    }
    let mut end = 0;
    let mut is_first_half = false;
    while end < spelled.len() && (end < PIECE || (is_first_half && end < 2 * PIECE)) {
        (end, is_first_half) = match spelled.as_bytes()[end..] {
            [
                b'\\',
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                ..,
            ] => (end + 6, true),
            [b'\\', b'u', ..] => (end + 6, false),
            [b'\\', letter, ..] => (end + 2, letter == b'r'),
            _ => (end + 1, false),
        };
    }
    spelled.ceil_char_boundary(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_piece_ends_inside_a_character() {
        for padding in PIECE - 24..PIECE + 2 {
            let start = "x".repeat(padding);
            let spelled = start.clone() + r"\\\ud83d\ude00\r\n项\u0041 end";
            let pieces: Vec<_> = Text(&spelled).pieces().collect();
            assert_eq!(pieces.concat(), start + "\\😀\r\n项A end");
            assert!(!pieces[0].ends_with('\r'));
        }
    }

    #[test]
    fn an_excerpt_is_one_short_line() {
        assert_eq!(Text(r" a\n\tb ").excerpt(3), "a b");
        assert_eq!(Text("一二三四").excerpt(3), "一二三…");
    }
}
