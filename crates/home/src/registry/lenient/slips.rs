//! Finds slips of the hand, and takes them back: a bracket, colon or quote too many or too few.
//!
//! Near the token at which the text leaves the outline of a registry, every edit of one character is
//! tried. An edit counts only if the text then reads on; of those, the one wins that leaves it most
//! like what dsh writes.

use std::collections::VecDeque;

use super::outline::Outline;
use super::tokens::{Tokens, is_punctuation};

const MOST_SLIPS: usize = 20;
/// A record that has strayed is known by its second field, so the slip lies this far before at most.
const TOKENS_BACK: usize = 9;
/// The bytes to either side in which a slip is looked for: enough for the longest path.
const REACH: usize = 4096;
/// The bytes that have to read on without an error: enough to get to the next record's fields.
const PROOF: usize = 200;

pub enum Outcome {
    /// What was no slip is still in the text.
    Mended { text: String, first_slip: usize },
    /// Nothing was mended. The position is the end of the text where nothing before it is wrong.
    GoesWrongAt(usize),
}

pub fn take_back(original: &str) -> Outcome {
    let mut text = original.to_owned();
    let mut first_slip = None;
    let mut error_position = text.len();
    // The outline has followed the text as far as `settled`.
    let mut outline = Outline::new();
    let mut settled = 0;
    for _ in 0..MOST_SLIPS {
        let Some(error) = first_error(&text[settled..], outline.clone()) else {
            break;
        };
        error_position = settled + error.start;
        let Some((edit, before)) = best_edit(&text, settled, &error, &mut outline) else {
            break;
        };
        edit.apply(&mut text);
        first_slip.get_or_insert(edit.position);
        settled = before;
    }
    match first_slip {
        Some(first_slip) => Outcome::Mended { text, first_slip },
        None => Outcome::GoesWrongAt(error_position),
    }
}

/// Whether the text ends as a whole file does, and as a cut one does not.
pub fn has_its_last_line(text: &str) -> bool {
    let body = text.trim_end();
    let line_ends = text[body.len()..].matches('\n').count();
    if !body.contains('\n') {
        return body.ends_with('}') && line_ends > 0;
    }
    let is_indented = body.contains("\n ") || body.contains("\n\t");
    line_ends > 1 || (is_indented && body.ends_with("\n}"))
}

/// Where the text leaves the outline.
struct Error {
    /// A place between tokens, some way before it.
    search_from: usize,
    /// The end of the last token that fits.
    last_good: usize,
    start: usize,
    end: usize,
}

fn first_error(text: &str, mut outline: Outline) -> Option<Error> {
    let mut tokens = Tokens::new(text, false);
    let mut ends = VecDeque::from([0]);
    let (start, end) = loop {
        match tokens.next() {
            Some(token) if outline.accepts(&token) => ends.push_back(tokens.position),
            Some(token) => break (token.start, token.end()),
            None if outline.is_complete() => return None,
            None => break (text.len(), text.len()),
        }
        while ends.len() > TOKENS_BACK + 1 || ends[0] + REACH < tokens.position {
            ends.pop_front();
        }
    };
    Some(Error {
        search_from: ends[0],
        last_good: ends[ends.len() - 1],
        start,
        end,
    })
}

/// Moves `outline` on to where the search starts, and returns that place with the edit.
fn best_edit(
    text: &str,
    settled: usize,
    error: &Error,
    outline: &mut Outline,
) -> Option<(Edit, usize)> {
    let rest = &text[settled..];
    for token in Tokens::new(rest, false) {
        if token.start >= error.search_from {
            break;
        }
        outline.accepts(&token);
    }
    let excerpt_end = rest.floor_char_boundary(error.last_good + 2 * REACH);
    let excerpt = &rest[error.search_from..excerpt_end];
    let search_length = error.end.min(error.last_good + REACH) - error.search_from;
    // The text is proved by a token that starts within so many bytes of the excerpt's end.
    let beyond_proof = excerpt_end.saturating_sub(error.last_good + PROOF);
    let may_be_cut = error.start == rest.len() && !has_its_last_line(text);

    let mut best: Option<(usize, Edit)> = None;
    for edit in Edit::all_in(excerpt, search_length) {
        if may_be_cut && edit.insertion == Some('}') {
            continue;
        }
        let mut edited = excerpt.to_owned();
        edit.apply(&mut edited);
        if let Some(oddities) = read_on(&edited, beyond_proof, outline.clone())
            && best.is_none_or(|(fewest, _)| oddities < fewest)
        {
            best = Some((oddities, edit));
        }
    }
    let (_, mut edit) = best?;
    let before = settled + error.search_from;
    edit.position += before;
    Some((edit, before))
}

/// The oddities on the way, if the text reads on until `beyond_proof` bytes are left, or ends well.
fn read_on(text: &str, beyond_proof: usize, mut outline: Outline) -> Option<usize> {
    let mut tokens = Tokens::new(text, false);
    for token in tokens.by_ref() {
        if !outline.accepts(&token) {
            return None;
        }
        if text.len() - token.start < beyond_proof {
            return Some(outline.oddities);
        }
    }
    (outline.is_complete() && tokens.position == text.len()).then_some(outline.oddities)
}

#[derive(Clone, Copy)]
struct Edit {
    position: usize,
    /// `None` removes the character there.
    insertion: Option<char>,
}

impl Edit {
    /// The edits within the first `length` bytes, the likelier of two equally good ones first.
    fn all_in(text: &str, length: usize) -> Vec<Self> {
        let mut places = Vec::new();
        let mut doubled = Vec::new();
        let mut single = Vec::new();
        let mut previous = '\n';
        for (position, next) in text.char_indices().take_while(|(at, _)| *at <= length) {
            let is_within_indent = previous == ' ' && next == ' ';
            if (is_punctuation(previous) || is_punctuation(next)) && !is_within_indent {
                places.push(position);
            }
            // A quote on its own may be part of a title.
            if previous == next && "{}[]:\"".contains(next) {
                doubled.push(position);
            } else if "{}[]:".contains(next) {
                single.push(position);
            }
            previous = next;
        }
        let edit = |position: &usize, insertion| Self {
            position: *position,
            insertion,
        };
        let mut edits: Vec<_> = doubled.iter().map(|place| edit(place, None)).collect();
        // These stand right behind what precedes them, and the others right before what follows.
        for mark in ['{', '[', ':'] {
            edits.extend(places.iter().map(|place| edit(place, Some(mark))));
        }
        // A quote makes the shortest string that it can: it closes early, and opens late.
        for place in &places {
            if text[*place..].starts_with([',', ':', '}', ']']) {
                edits.push(edit(place, Some('"')));
            }
        }
        for mark in ['}', ']', '"'] {
            edits.extend(places.iter().rev().map(|place| edit(place, Some(mark))));
        }
        edits.extend(single.iter().map(|place| edit(place, None)));

        // Within a string, a bracket or a colon is only text.
        for token in Tokens::new(text, false).take_while(|token| token.start <= length) {
            let inside = token.start + 1..token.end();
            edits.retain(|edit| edit.is_of_quote(text) || !inside.contains(&edit.position));
        }
        edits
    }

    fn is_of_quote(&self, text: &str) -> bool {
        match self.insertion {
            Some(mark) => mark == '"',
            None => text[self.position..].starts_with('"'),
        }
    }

    fn apply(&self, text: &mut String) {
        match self.insertion {
            Some(mark) => text.insert(self.position, mark),
            None => {
                text.remove(self.position);
            }
        }
    }
}
