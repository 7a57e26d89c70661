//! A description of a home, and of what is expected of it.

use std::fs;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Fixture {
    pub name: String,
    pub text: String,
}

impl Fixture {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    pub fn named(name: &str) -> Self {
        let file = crate::project()
            .join("fixtures")
            .join(name)
            .join("home.txt");
        Self::new(
            name,
            &fs::read_to_string(&file)
                .unwrap_or_else(|error| panic!("{}: {error}", file.display())),
        )
    }

    /// All that can be built on this system.
    pub fn all() -> Vec<Self> {
        let folders = fs::read_dir(crate::project().join("fixtures"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_dir());
        let mut all: Vec<_> = folders
            .map(|entry| Self::named(&entry.file_name().to_string_lossy()))
            .collect();
        all.retain(|fixture| cfg!(unix) || !(fixture.has("unix") || fixture.has("link")));
        all.retain(|fixture| {
            std::env::var("FIXTURE").map_or(true, |part| fixture.name.contains(&part))
        });
        all.sort_by(|left, right| left.name.cmp(&right.name));
        all
    }

    pub fn folder(&self) -> PathBuf {
        crate::project().join("fixtures").join(&self.name)
    }

    /// The same home with more lines.
    pub fn with(&self, more: &str) -> Self {
        Self::new(&self.name, &format!("{}\n{more}", self.text))
    }

    /// Each line as its first word and the rest, split as a shell would.
    pub fn lines(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.text.lines().filter_map(|line| {
            let mut words = shlex::split(line)
                .unwrap_or_else(|| panic!("{}: bad quoting in {line}", self.name))
                .into_iter();
            Some((words.next()?, words.collect()))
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
        self.words(keyword)
            .is_some_and(|names| names.iter().any(|name| name == "all" || name == release))
    }

    /// The commands that it is about.
    pub fn commands(&self) -> Vec<Vec<String>> {
        Some(self.each("run"))
            .filter(|commands| !commands.is_empty())
            .unwrap_or(vec![vec!["repair".into()]])
    }
}
