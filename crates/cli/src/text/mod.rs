//! Every word for people, in English and in Simplified Chinese.
//!
//! `t!` takes both, so a text that lacks one does not compile. The English help is the exception: it
//! stands in the doc comments of the commands, and a test holds `help` to them.

use std::sync::OnceLock;

macro_rules! t {
    ($english:literal, $chinese:literal $(,)?) => {
        if $crate::text::is_chinese() {
            format!($chinese)
        } else {
            format!($english)
        }
    };
}

pub mod explanations;
pub mod failures;
pub mod findings;
pub mod help;
pub mod reasons;
pub mod steps;
pub mod ui;
pub mod usage;

static IS_CHINESE: OnceLock<bool> = OnceLock::new();

fn language_of(locale: &str) -> String {
    locale
        .split(['_', '-', '.'])
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

pub fn is_language(name: &str) -> bool {
    matches!(language_of(name).as_str(), "en" | "zh")
}

pub fn choose_language(flag: Option<&str>) {
    let variables = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok());
    let named = flag
        .filter(|name| is_language(name))
        .map(String::from)
        .into_iter()
        .chain(variables)
        .find(|locale| !locale.is_empty());
    IS_CHINESE.get_or_init(|| {
        named
            .or_else(sys_locale::get_locale)
            .is_some_and(|locale| language_of(&locale) == "zh")
    });
}

pub fn is_chinese() -> bool {
    IS_CHINESE.get() == Some(&true)
}

/// "1 session", "2 sessions", "2 个会话".
fn count(number: usize, noun: &str, chinese: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    t!("{number} {noun}{ending}", "{number} {chinese}")
}

fn sessions(number: usize) -> String {
    count(number, "session", "个会话")
}

/// A name is set off by spaces, which Chinese quotes and brackets already bring along.
fn tightened(sentence: String) -> String {
    if is_chinese() {
        sentence.replace(" “", "“").replace("） ", "）")
    } else {
        sentence
    }
}

/// The parts of an [`About`](mend_engine::About) as they go into a sentence.
struct Subject {
    file: String,
    path: String,
    workspace: String,
    /// The second workspace, or all but the first.
    other: String,
    /// By name, the first few.
    sessions: String,
    /// "3 sessions".
    count: String,
}

impl Subject {
    fn of(about: &mend_engine::About, names: &crate::output::Names) -> Self {
        let mut workspaces = names.workspaces(&about.workspaces).into_iter();
        Self {
            file: about
                .file
                .as_ref()
                .map(|file| names.file(file))
                .unwrap_or_default(),
            path: about
                .path
                .as_ref()
                .map(|path| crate::output::shown(path.as_ref()))
                .unwrap_or_default(),
            workspace: workspaces.next().unwrap_or_default(),
            other: ui::list(workspaces.as_slice(), 0),
            sessions: names.sessions(&about.sessions),
            count: sessions(about.sessions.len()),
        }
    }
}

fn field_list(fields: &[mend_home::registry::Field]) -> String {
    ui::list(
        &fields
            .iter()
            .map(|field| field.key().into())
            .collect::<Vec<_>>(),
        0,
    )
}
