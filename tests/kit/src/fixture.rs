//! A description of a home, and of what is expected of it.

use std::fs;
use std::path::PathBuf;

use crate::{NEWEST, RELEASES, keywords, project};

#[derive(Clone)]
pub struct Fixture {
    pub name: String,
    pub text: String,
}

impl Fixture {
    pub fn new(name: &str, text: &str) -> Self {
        let fixture = Self {
            name: name.into(),
            text: text.into(),
        };
        for (keyword, words) in fixture.lines() {
            assert!(
                !keywords::is_malformed(&keyword, &words),
                "{name}: nothing would check the line {keyword} {words:?}"
            );
        }
        fixture
    }

    pub fn named(name: &str) -> Self {
        let file = project().join("fixtures").join(name).join("home.txt");
        match fs::read_to_string(&file) {
            Ok(text) => Self::new(name, &text),
            Err(error) => panic!("{}: {error}", file.display()),
        }
    }

    /// All that can be built on this system, or those with `FIXTURE` in their name.
    pub fn all() -> Vec<Self> {
        Self::with_name_part(&std::env::var("FIXTURE").unwrap_or_default())
    }

    pub fn with_name_part(wanted: &str) -> Vec<Self> {
        let mut all = Vec::new();
        for entry in fs::read_dir(project().join("fixtures")).unwrap() {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() && name.contains(wanted) {
                all.push(Self::named(&name));
            }
        }
        all.retain(|fixture| cfg!(unix) || !fixture.needs_unix());
        all.sort_by(|left, right| left.name.cmp(&right.name));
        all
    }

    fn needs_unix(&self) -> bool {
        self.has("unix") || self.has("link")
    }

    pub fn folder(&self) -> PathBuf {
        project().join("fixtures").join(&self.name)
    }

    /// The same home with more lines.
    pub fn with(&self, more: &str) -> Self {
        Self::new(&self.name, &format!("{}\n{more}", self.text))
    }

    /// Each line as its first word and the rest, split as a shell would.
    pub fn lines(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.text.lines().filter_map(|line| {
            let Some(words) = shlex::split(line) else {
                panic!("{}: bad quoting in {line}", self.name);
            };
            let (keyword, rest) = words.split_first()?;
            Some((keyword.clone(), rest.to_vec()))
        })
    }

    pub fn each(&self, keyword: &str) -> Vec<Vec<String>> {
        self.lines()
            .filter(|(first, _)| first == keyword)
            .map(|(_, rest)| rest)
            .collect()
    }

    pub fn has(&self, keyword: &str) -> bool {
        !self.each(keyword).is_empty()
    }

    /// The words of all lines with this keyword, if there are any such lines.
    pub fn words(&self, keyword: &str) -> Option<Vec<String>> {
        self.has(keyword).then(|| self.each(keyword).concat())
    }

    /// Whether the release is among those that a line names.
    pub fn names(&self, keyword: &str, release: &str) -> bool {
        let names = self.each(keyword).concat();
        names.iter().any(|name| name == "all" || name == release)
    }

    /// Whether what it says of the result holds under this release.
    pub fn expects_on(&self, release: &str) -> bool {
        !self.has("only") || self.names("only", release)
    }

    /// The newest release under which what it says of the result holds.
    pub fn newest_release(&self) -> &'static str {
        let mut releases = RELEASES.into_iter();
        let newest = releases.rfind(|release| self.expects_on(release));
        newest.unwrap_or(NEWEST)
    }

    /// The commands that it is about, each as a line for `Sandbox::run`.
    pub fn commands(&self) -> Vec<String> {
        if !self.has("run") {
            return vec!["repair".into()];
        }
        self.each("run").iter().map(|words| quoted(words)).collect()
    }
}

fn quoted(words: &[String]) -> String {
    let quote = |word: &String| {
        if word.contains([' ', '\\', '"']) {
            format!("'{word}'")
        } else {
            word.clone()
        }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
