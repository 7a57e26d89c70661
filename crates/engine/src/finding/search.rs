//! Finds a problem by its name, or by a piece of what dsh printed.

use super::Problem;

/// A shorter piece of an error would fit too many.
const SHORTEST_PIECE: usize = 6;

/// What the application says when one of its parts did not come up, whatever the cause.
const SYMPTOMS: [&str; 6] = [
    "workspacecontroller",
    "sessioncontroller",
    "workspaceregistry",
    "did not activate",
    "plugin tree failed to load",
    "no sessions yet",
];

#[derive(Debug, Default, PartialEq)]
pub struct Matches {
    pub problems: Vec<Problem>,
    /// The packages, other than dsh's own, that the text blames.
    pub plugins: Vec<String>,
    /// It shows that something failed, and not what.
    pub is_symptom: bool,
}

impl Problem {
    pub fn search(query: &str) -> Matches {
        let mut matches = Matches::default();
        let mut text = query.to_owned();
        for (package, error) in query.lines().filter_map(plugin_error) {
            // Its words may be those of any problem, and dsh repeats them without the package.
            if store_named_in(error).is_none() {
                text = text.replace(error, "");
            }
            if !matches.plugins.iter().any(|known| known == package) {
                matches.plugins.push(package.into());
            }
        }
        let text = text.trim().to_lowercase();
        for line in text.lines() {
            matches.problems.extend(quoted_in(line));
        }
        if matches.problems.is_empty() && matches.plugins.is_empty() {
            matches.problems = by_piece(&text);
        }
        matches.problems.sort();
        matches.problems.dedup();
        let has_cause = !matches.problems.is_empty() || !matches.plugins.is_empty();
        matches.is_symptom = !has_cause && SYMPTOMS.iter().any(|symptom| text.contains(symptom));
        matches
    }

    fn phrases(self) -> impl Iterator<Item = String> {
        self.row().dsh_says.iter().map(|says| says.to_lowercase())
    }

    /// What dsh puts in front of this message and of several others.
    fn dsh_prefix(self) -> Option<&'static str> {
        match self {
            Self::PendingStillOrdered
            | Self::OrderRepeats
            | Self::OrderNamesNoRecord
            | Self::RecordOutsideOrder
            | Self::PathClaimedTwice
            | Self::SessionOwnedTwice => Some("workspace domain is inconsistent"),
            Self::LogFramesJoined | Self::LogDamaged => Some("corrupt zstandard session log"),
            Self::LogMisplaced | Self::HeaderUnnameable => Some("corrupt session log \""),
            _ => None,
        }
    }
}

/// The problems whose words are in this line.
fn quoted_in(line: &str) -> Vec<Problem> {
    if let Some(named) = Problem::ALL.iter().find(|problem| problem.name() == line) {
        return vec![*named];
    }
    // Every store fails in the registry's words, so its name decides.
    if store_named_in(line).is_some_and(|store| store != "workspace") {
        let is_dsh_own = Problem::StoreInvalid
            .phrases()
            .any(|phrase| line.contains(&phrase));
        return vec![if is_dsh_own {
            Problem::StoreInvalid
        } else {
            Problem::PluginStoreInvalid
        }];
    }
    let mut found = Vec::new();
    for &problem in Problem::ALL {
        for phrase in problem.phrases() {
            if line.contains(&phrase) {
                found.push((problem, phrase));
            }
        }
    }
    // Of two phrases of which one holds the other, the longer says more.
    let is_outdone = |phrase: &str| {
        found
            .iter()
            .any(|(_, other)| other.len() > phrase.len() && other.contains(phrase))
    };
    let best = found.iter().filter(|(_, phrase)| !is_outdone(phrase));
    best.map(|(problem, _)| *problem).collect()
}

/// For a text that is only a part of a message or of a name, or has only the start that several share.
fn by_piece(text: &str) -> Vec<Problem> {
    let holds_it = |known: &str| text.len() >= SHORTEST_PIECE && known.contains(text);
    let all = || Problem::ALL.iter().copied();
    let quoted: Vec<_> = all()
        .filter(|problem| problem.phrases().any(|phrase| holds_it(&phrase)))
        .collect();
    if !quoted.is_empty() {
        return quoted;
    }
    let overlaps = |known: &str| holds_it(known) || text.contains(known);
    all()
        .filter(|problem| overlaps(problem.name()) || problem.dsh_prefix().is_some_and(overlaps))
        .collect()
}

fn store_named_in(line: &str) -> Option<&str> {
    let (_, rest) = line
        .split_once("unit '")
        .or_else(|| line.split_once("domain '"))?;
    Some(rest.split_once('\'')?.0)
}

/// The package and its error, from `ID (PACKAGE): ERROR`. Up to 0.1.5 that follows `loader entry`.
fn plugin_error(line: &str) -> Option<(&str, &str)> {
    let entry = line.rsplit("loader entry ").next()?.trim();
    let (id, rest) = entry.split_once(" (")?;
    let (package, error) = rest.split_once("): ")?;
    let is_entry = !id.contains(' ') && !package.contains(' ');
    let is_dsh_own = package.starts_with("@deepseek-ai/") || package.starts_with("cordis:");
    // One that only waits for another is not the cause.
    (is_entry && !is_dsh_own && !error.starts_with("pending (")).then_some((package, error))
}
