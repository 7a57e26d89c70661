//! How dsh releases differ: the one table that every rule consults.

#[derive(Debug, PartialEq)]
pub struct Release {
    pub name: &'static str,
    /// The first version that behaves like this one.
    since: [u64; 3],
    /// The log format that it writes, and the newest that it reads.
    pub log_format: u64,
    /// A header whose version is not the file name's stops it.
    pub checks_header_version: bool,
    /// A log whose first frame is corrupt is passed over, and does not stop it.
    pub skips_corrupt_logs: bool,
    /// It knows `pinnedSessionIds` and `defaultWorkspaceId`.
    pub knows_pins: bool,
    pub refuses_tables_array: bool,
    /// A member stays visible when its cwd no longer exists.
    pub keeps_members_of_missing_folders: bool,
    /// It starts although a bundle, the settings or a plugin that it can do without fails.
    pub skips_broken_plugins: bool,
    /// It does not start without a sound `session_projcache.json`, or none.
    pub needs_cache_file: bool,
    /// The same for `message_feedback.json`.
    pub needs_feedback_file: bool,
    /// A manifest's unknown `patchReload` stops it.
    pub checks_reload_mode: bool,
    /// Where its workspace registry fails, it comes up with an empty sidebar and does not abort.
    pub runs_without_workspaces: bool,
}

const V0_1_0: Release = Release {
    name: "0.1.0",
    since: [0, 0, 0],
    log_format: 0,
    checks_header_version: false,
    skips_corrupt_logs: false,
    knows_pins: false,
    refuses_tables_array: false,
    keeps_members_of_missing_folders: false,
    skips_broken_plugins: false,
    needs_cache_file: true,
    needs_feedback_file: true,
    checks_reload_mode: false,
    runs_without_workspaces: false,
};
const V0_1_2: Release = Release {
    name: "0.1.2",
    since: [0, 1, 2],
    checks_header_version: true,
    needs_cache_file: false,
    checks_reload_mode: true,
    ..V0_1_0
};
const V0_1_3: Release = Release {
    name: "0.1.3",
    since: [0, 1, 3],
    log_format: 2,
    needs_feedback_file: false,
    ..V0_1_2
};
const V0_1_5: Release = Release {
    name: "0.1.5",
    since: [0, 1, 5],
    log_format: 3,
    ..V0_1_3
};
const V0_1_7: Release = Release {
    name: "0.1.7",
    since: [0, 1, 7],
    log_format: 4,
    skips_corrupt_logs: true,
    knows_pins: true,
    refuses_tables_array: true,
    skips_broken_plugins: true,
    checks_reload_mode: false,
    ..V0_1_5
};
const V0_2_1: Release = Release {
    name: "0.2.1",
    since: [0, 2, 1],
    keeps_members_of_missing_folders: true,
    runs_without_workspaces: true,
    ..V0_1_7
};

/// Oldest first.
pub static RELEASES: [Release; 6] = [V0_1_0, V0_1_2, V0_1_3, V0_1_5, V0_1_7, V0_2_1];
pub static NEWEST: &Release = &RELEASES[RELEASES.len() - 1];

impl Release {
    /// The row for a version as dsh, npm or PyPI spell it: `0.1.5`, `v0.2.1-rc.2`, `0.1.2rc1`.
    pub fn of_version(version: &str) -> Option<&'static Self> {
        let version = version.trim().trim_start_matches('v');
        let numbers = version
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()?;
        let parts: Vec<u64> = numbers
            .split('.')
            .map(str::parse)
            .collect::<Result<_, _>>()
            .ok()?;
        let parts: [u64; 3] = parts.try_into().ok()?;
        RELEASES.iter().rfind(|release| release.since <= parts)
    }

    /// The newest release that could have written such a home.
    pub fn of_evidence(newest_log_format: Option<u64>, has_pins: bool) -> &'static Self {
        let (Some(format), false) = (newest_log_format, has_pins) else {
            return NEWEST;
        };
        let Some(first) = RELEASES.iter().find(|release| release.log_format >= format) else {
            return NEWEST;
        };
        RELEASES
            .iter()
            .rfind(|last| last.log_format == first.log_format)
            .unwrap_or(first)
    }

    /// Whether it knows a log by the name of that generation.
    pub fn sees_generation(&self, generation: u64) -> bool {
        self.knows_generations() || generation == 0
    }

    /// It reads the highest generation in a folder, and strictly. Earlier ones see only v0.
    pub fn knows_generations(&self) -> bool {
        self.log_format > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_find_their_row() {
        let row = |version| Release::of_version(version).map(|release| release.name);
        assert_eq!(row("0.1.1"), Some("0.1.0"));
        assert_eq!(row("0.1.2rc1"), Some("0.1.2"));
        assert_eq!(row("v0.2.1-rc.2"), Some("0.2.1"));
        assert_eq!(row("0.2.0"), Some("0.1.7"));
        assert_eq!(row("latest"), None);
    }

    #[test]
    fn the_newest_writer_of_the_newest_format_judges() {
        let judge = |format, has_pins| Release::of_evidence(format, has_pins).name;
        assert_eq!(judge(Some(0), false), "0.1.2");
        assert_eq!(judge(Some(3), false), "0.1.5");
        assert_eq!(judge(Some(3), true), "0.2.1");
        assert_eq!(judge(Some(5), false), "0.2.1");
        assert_eq!(judge(None, false), "0.2.1");
    }
}
