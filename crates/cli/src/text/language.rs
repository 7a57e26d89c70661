//! Which language this run speaks.

use std::sync::OnceLock;

static IS_CHINESE: OnceLock<bool> = OnceLock::new();

pub fn choose_language(flag: Option<&str>) {
    IS_CHINESE.get_or_init(|| locale(flag).is_some_and(|locale| language_of(&locale) == "zh"));
}

pub fn is_chinese() -> bool {
    IS_CHINESE.get() == Some(&true)
}

pub fn is_language(name: &str) -> bool {
    matches!(language_of(name).as_str(), "en" | "zh")
}

fn locale(flag: Option<&str>) -> Option<String> {
    if let Some(name) = flag
        && is_language(name)
    {
        return Some(name.into());
    }
    for variable in ["LC_ALL", "LC_MESSAGES", "LANG"] {
        if let Ok(locale) = std::env::var(variable)
            && !locale.is_empty()
        {
            return Some(locale);
        }
    }
    sys_locale::get_locale()
}

fn language_of(locale: &str) -> String {
    let language = locale.split(['_', '-', '.']).next();
    language.unwrap_or_default().to_lowercase()
}
