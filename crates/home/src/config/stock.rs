//! What comes with dsh itself, and so is not in the home: its profiles, and those rows of its
//! bundles that concern the home's files.

use crate::log::Compression;

const BASE: &str = "@deepseek-ai/dsh-base";
const WEB_APP: &str = "@deepseek-ai/dsh-web-app";
const SDK_MINIMAL: &str = "@deepseek-ai/dsh-sdk-minimal";

/// Each after `@deepseek-ai/dsh-`.
const BUNDLES_WITH_NO_SUCH_ROW: [&str; 16] = [
    "acp-app",
    "headless",
    "sdk-app",
    "experimental-agent-team-profile",
    "experimental-auto-review",
    "experimental-badge-skill-bundle",
    "experimental-cot-translation-bundle",
    "experimental-inspector-profile",
    "experimental-plugin-market-bundle",
    "experimental-ralph-bundle",
    "experimental-schedule-bundle",
    "experimental-session-search",
    "experimental-session-titles-bundle",
    "experimental-terminal-bundle",
    "experimental-tool-worktree",
    "experimental-voice-input-bundle",
];

/// The plugins that read the files we check.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plugin {
    Sessions,
    Storage,
    Domains,
    Registry,
    Cache,
    Feedback,
    Settings,
    Credentials,
}

impl Plugin {
    pub fn package(self) -> &'static str {
        match self {
            Self::Sessions => "@deepseek-ai/dsh-session-persistence-jsonl",
            Self::Storage => "@deepseek-ai/dsh-storage-json",
            Self::Domains => "@deepseek-ai/dsh-storage-domain",
            Self::Registry => "@deepseek-ai/dsh-workspace",
            Self::Cache => "@deepseek-ai/dsh-session-projection-cache",
            Self::Feedback => "@deepseek-ai/dsh-message-feedback",
            Self::Settings => "@deepseek-ai/dsh-settings-file",
            Self::Credentials => "@deepseek-ai/dsh-credentials-local",
        }
    }
}

/// The id and plugin of each row of a stock bundle. `None` for any other bundle.
pub fn rows(bundle: &str) -> Option<&'static [(&'static str, Plugin)]> {
    match bundle {
        BASE => Some(&[
            ("settings", Plugin::Settings),
            ("credentials", Plugin::Credentials),
            ("session-persistence-jsonl", Plugin::Sessions),
            ("storage-json", Plugin::Storage),
            ("storage-domain", Plugin::Domains),
            ("session-projection-cache", Plugin::Cache),
        ]),
        WEB_APP => Some(&[
            ("message-feedback", Plugin::Feedback),
            ("workspace", Plugin::Registry),
        ]),
        SDK_MINIMAL => Some(&[("sessions", Plugin::Sessions)]),
        _ => {
            let name = bundle.strip_prefix("@deepseek-ai/dsh-")?;
            BUNDLES_WITH_NO_SUCH_ROW.contains(&name).then_some(&[])
        }
    }
}

pub fn compression(bundle: &str) -> Compression {
    if bundle == SDK_MINIMAL {
        Compression::None
    } else {
        Compression::Zstd
    }
}

/// The bundles with such rows that a new profile of this name gets.
pub fn bundles_of(profile: &str) -> Vec<String> {
    match profile {
        "web" | "desktop" => vec![BASE.into(), WEB_APP.into()],
        "sdk-minimal" => vec![SDK_MINIMAL.into()],
        _ => vec![BASE.into()],
    }
}

/// dsh once gave `headless` the web application too, and takes it out again at the next start.
pub fn drop_retired_bundles(profile: &str, bundles: &mut Vec<String>) {
    if profile == "headless" && *bundles == [BASE, WEB_APP, "@deepseek-ai/dsh-headless"] {
        bundles.remove(1);
    }
}
