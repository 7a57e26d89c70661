//! Breaks lines at spaces and between Chinese characters, but not inside a path, a flag or an id.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// `used` is how much of the first line is taken already.
pub fn wrap(text: &str, width: usize, used: usize) -> Vec<String> {
    let head = " ".repeat(used);
    let options = Options::new(width)
        .initial_indent(&head)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    let lines = textwrap::wrap(text, options);
    lines.iter().map(|line| line.trim_start().into()).collect()
}

/// Unicode would also break after a slash or a hyphen, so those pieces are joined again.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut words = Vec::new();
    let (mut start, mut end) = (0, 0);
    for piece in WordSeparator::UnicodeBreakProperties.find_words(line) {
        end += piece.word.len() + piece.whitespace.len();
        let goes_on = piece.whitespace.is_empty()
            && piece.ends_with(|last: char| last.is_ascii() || last == '…');
        if !goes_on || end == line.len() {
            words.push(Word::from(&line[start..end]));
            start = end;
        }
    }
    Box::new(words.into_iter())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_paths_whole_and_breaks_chinese() {
        assert_eq!(
            wrap("see sessions/--a-b--/c now", 12, 0),
            ["see", "sessions/--a-b--/c", "now"]
        );
        assert_eq!(
            wrap("这个会话不属于任何工作区。", 20, 0),
            ["这个会话不属于任何工", "作区。"]
        );
    }
}
