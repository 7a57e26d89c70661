//! Evaluates the rows of the patch files that say where dsh keeps its data.
//!
//! Only literals and `dshHomePath(...)` can be known offline. Anything else in those rows becomes a
//! blind spot; other rows are none of our business.

use std::path::{Path, PathBuf};

use saphyr::Yaml;

use super::locate::normalize;
use super::patch::{self, PATCH_FILE, literal, member};
use super::{Blindness, Layout, Overrides};
use crate::log::Compression;

/// A setting, or the file and the reason why it is unknown.
type Setting<T> = Result<T, (PathBuf, Blindness)>;

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub sessions: Setting<PathBuf>,
    pub compression: Setting<Compression>,
    pub session_backend: Setting<()>,
    pub storages: Setting<PathBuf>,
    pub registry_backend: Setting<()>,
}

impl Settings {
    pub fn of(stock: &Layout, profile: Option<&str>, overrides: &Overrides) -> Self {
        let mut settings = Self {
            sessions: Ok(stock.sessions.clone()),
            compression: Ok(stock.compression),
            session_backend: Ok(()),
            storages: Ok(stock.storages.clone()),
            registry_backend: Ok(()),
        };
        let home = &stock.home;
        let profile_patch = profile.map(|name| home.join("profiles").join(name).join(PATCH_FILE));
        for file in profile_patch.into_iter().chain([home.join(PATCH_FILE)]) {
            if let Err(complaint) = settings.apply_file(&file, home) {
                let unknown = Err((file, Blindness::NotEvaluated(complaint)));
                (settings.sessions, settings.storages) = (unknown.clone(), unknown);
            }
        }
        if let Some(root) = &overrides.sessions {
            settings.sessions = Ok(root.clone());
        }
        if let Some(root) = &overrides.storages {
            settings.storages = Ok(root.clone());
        }
        if let Some(compression) = overrides.compression {
            settings.compression = Ok(compression);
        }
        settings
    }

    fn apply_file(&mut self, file: &Path, home: &Path) -> Result<(), String> {
        let text = patch::read_text(file)?;
        for item in patch::items(&text)? {
            self.apply_item(&item, &Source { file, home });
        }
        Ok(())
    }

    fn apply_item(&mut self, item: &Yaml, source: &Source) {
        if inserts_sqlite_sessions(item) {
            self.session_backend = source.other_backend("sqlite");
        }
        let Some(id) = text(item, "id") else { return };
        if text(item, "name").is_some_and(|name| name != format!("@deepseek-ai/dsh-{id}")) {
            return;
        }
        // A `config` replaces the earlier one whole, so what it leaves out is back at its default.
        match (id, member(item, "config")) {
            ("storage-json", Some(config)) => self.storages = source.root(config),
            ("storage-domain", Some(config)) => self.registry_backend = source.backend(config),
            ("session-persistence-jsonl", Some(config)) => {
                self.sessions = source.root(config);
                self.compression = source.compression(config);
            }
            _ => {}
        }
        let backend = match id {
            "session-persistence-jsonl" => &mut self.session_backend,
            "storage-json" => &mut self.registry_backend,
            _ => return,
        };
        if is_disabled(item) && backend.is_ok() {
            *backend = source.not_evaluated(&format!("{id}: disabled"));
        }
    }
}

fn text<'a>(row: &'a Yaml, key: &str) -> Option<&'a str> {
    literal(member(row, key)?).ok()
}

fn is_disabled(row: &Yaml) -> bool {
    member(row, "disabled").is_some_and(|value| literal(value) != Ok("false"))
}

fn inserts_sqlite_sessions(item: &Yaml) -> bool {
    let Some(Yaml::Sequence(rows)) = member(item, "insert") else {
        return false;
    };
    rows.iter().any(|row| {
        let name = text(row, "name").unwrap_or_default();
        name.contains("session-persistence-sqlite") && !is_disabled(row)
    })
}

struct Source<'a> {
    file: &'a Path,
    home: &'a Path,
}

impl Source<'_> {
    fn not_evaluated<T>(&self, text: &str) -> Setting<T> {
        Err((self.file.to_owned(), Blindness::NotEvaluated(text.into())))
    }

    fn other_backend<T>(&self, name: &str) -> Setting<T> {
        Err((self.file.to_owned(), Blindness::OtherBackend(name.into())))
    }

    fn backend(&self, config: &Yaml) -> Setting<()> {
        let route = match member(config, "routes") {
            Some(routes) if routes.is_mapping() => member(routes, "workspace"),
            Some(script) if literal(script).is_err() => Some(script),
            _ => None,
        };
        let Some(backend) = route.or(member(config, "backend")) else {
            return self.not_evaluated("backend");
        };
        match literal(backend) {
            Ok("json") => Ok(()),
            Ok(name) => self.other_backend(name),
            Err(script) => self.not_evaluated(script),
        }
    }

    fn compression(&self, config: &Yaml) -> Setting<Compression> {
        let Some(value) = member(config, "compression") else {
            return Ok(Compression::Zstd);
        };
        match literal(value) {
            Ok(name) if let Some(compression) = Compression::named(name) => Ok(compression),
            Ok(text) | Err(text) => self.not_evaluated(text),
        }
    }

    /// A relative root depends on where dsh is started, so it is as unknown as a script.
    fn root(&self, config: &Yaml) -> Setting<PathBuf> {
        let Some(value) = member(config, "root") else {
            return self.not_evaluated("root");
        };
        match literal(value) {
            Ok(path) if Path::new(path).is_absolute() => Ok(normalize(Path::new(path))),
            Err(script) if let Some(path) = self.home_path(script) => Ok(normalize(&path)),
            Ok(text) | Err(text) => self.not_evaluated(text),
        }
    }

    /// `dshHomePath('a', "b")`, with nothing but plain strings for arguments.
    fn home_path(&self, script: &str) -> Option<PathBuf> {
        let call = script.trim().strip_prefix("dshHomePath(")?;
        let mut path = self.home.to_owned();
        for argument in call.strip_suffix(')')?.split(',').map(str::trim) {
            if !argument.is_empty() {
                path.push(plain_string(argument)?.trim_start_matches('/'));
            }
        }
        Some(path)
    }
}

/// The text of a JavaScript string that has no escapes.
fn plain_string(source: &str) -> Option<&str> {
    let between = |quote| source.strip_prefix(quote)?.strip_suffix(quote);
    let text = between('\'').or(between('"'))?;
    (!text.contains(['\'', '"', '\\'])).then_some(text)
}
