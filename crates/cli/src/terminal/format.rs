//! Paths, times, sizes and titles as they are shown.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use unicode_width::UnicodeWidthChar;

use crate::redact::Text;

/// A path for reading, not for pasting: the user's home is `~`, except on Windows.
pub fn shown(path: impl AsRef<Path>) -> Text {
    static HOME: LazyLock<Option<PathBuf>> = LazyLock::new(std::env::home_dir);
    let text = path.as_ref().to_string_lossy();
    if !cfg!(windows)
        && let Some(home) = HOME.as_deref().and_then(Path::to_str)
        && let Some(rest) = text.strip_prefix(home)
        && rest.starts_with('/')
    {
        return Text::private(format!("~{rest}"));
    }
    text.into()
}

/// For JSON.
pub fn iso_time(millis: i64) -> Text {
    Text::public(mend_home::time::to_iso(millis))
}

pub fn local_time(millis: i64) -> Text {
    static ZONE: LazyLock<TimeZone> = LazyLock::new(TimeZone::system);
    let Ok(instant) = Timestamp::from_millisecond(millis) else {
        return "?".into();
    };
    let time = ZONE.to_datetime(instant).strftime("%Y-%m-%d %H:%M");
    Text::public(time.to_string())
}

pub fn size(bytes: u64) -> Text {
    Text::public(indicatif::HumanBytes(bytes).to_string())
}

/// At most `width` columns, the ellipsis included.
pub fn clipped(text: &Text, width: usize) -> Text {
    let (mut used, mut end) = (0, 0);
    for (index, character) in text.as_str().char_indices() {
        if used < width {
            end = index;
        }
        used += character.width().unwrap_or(1);
        if used > width {
            return text.map(|text| format!("{}…", &text[..end]));
        }
    }
    text.into()
}
