//! Evaluates the rows of `cordis.patch.yml` that say where dsh keeps its data.
//!
//! Only literals and `dshHomePath(...)` can be known offline. Anything else in those rows becomes a
//! blind spot; other rows are none of our business.

use std::path::{Path, PathBuf};

use saphyr::{ScalarStyle, Yaml, YamlLoader};

use super::locate::normalize;
use super::{BlindSpot, Blindness, Layout, Overrides, Part};
use crate::log::Compression;
use crate::{Error, read_if_present};

const PATCH_FILE: &str = "cordis.patch.yml";
const LARGEST_PATCH: u64 = 4 << 20;

/// A setting, or the file and the reason why it is unknown.
type Setting<T> = Result<T, (PathBuf, Blindness)>;

#[derive(Clone, PartialEq)]
struct Settings {
    sessions: Setting<PathBuf>,
    compression: Setting<Compression>,
    session_backend: Setting<()>,
    storages: Setting<PathBuf>,
    registry_backend: Setting<()>,
}

pub fn evaluate(home: &Path, overrides: &Overrides) -> Result<Layout, Error> {
    let mut layout = Layout::stock(home);
    let folders = std::fs::read_dir(home.join("profiles"))
        .into_iter()
        .flatten()
        .flatten();
    let mut names: Vec<String> = folders
        .filter(|entry| entry.file_name() != "node_modules" && entry.path().is_dir())
        .filter_map(|entry| {
            entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !name.starts_with('.'))
        })
        .collect();
    names.sort();
    let profiles: Vec<_> = names
        .iter()
        .map(|name| Settings::of(&layout, Some(name), overrides))
        .collect();
    let chosen = match &overrides.profile {
        Some(name) => match names.iter().position(|known| known == name) {
            Some(index) => profiles[index].clone(),
            None => {
                return Err(Error::UnknownProfile {
                    name: name.clone(),
                    known: names,
                });
            }
        },
        None if profiles.iter().any(|settings| *settings != profiles[0]) => {
            return Err(Error::ProfilesDisagree(names));
        }
        None => profiles
            .first()
            .cloned()
            .unwrap_or_else(|| Settings::of(&layout, None, overrides)),
    };
    for other in profiles
        .into_iter()
        .filter(|other| other.sessions != chosen.sessions)
    {
        layout.has_unseen_root |= !other
            .sessions
            .as_ref()
            .is_ok_and(|root| root.starts_with(home) || root.exists());
        layout.other_session_roots.extend(other.sessions.ok());
    }

    let unknown = [
        (Part::Sessions, chosen.session_backend.err()),
        (
            Part::Sessions,
            chosen.sessions.map(|root| layout.sessions = root).err(),
        ),
        (
            Part::Sessions,
            chosen
                .compression
                .map(|compression| layout.compression = compression)
                .err(),
        ),
        (Part::Registry, chosen.registry_backend.err()),
        (
            Part::Registry,
            chosen.storages.map(|root| layout.storages = root).err(),
        ),
    ];
    for (part, reason) in unknown {
        if let Some((file, cause)) = reason.filter(|_| layout.blind_spot(part).is_none()) {
            layout.blind_spots.push(BlindSpot { part, file, cause });
        }
    }
    Ok(layout)
}

impl Settings {
    fn of(stock: &Layout, profile: Option<&str>, overrides: &Overrides) -> Self {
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
        let bytes = read_if_present(file, LARGEST_PATCH)
            .map_err(|fault| fault.cause)?
            .unwrap_or_default();
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        let mut loader = YamlLoader::<Yaml>::default();
        // Parsing scalars early would lose the `!!js` tag.
        loader.early_parse(false);
        saphyr_parser::Parser::new_from_str(&text)
            .load(&mut loader, false)
            .map_err(|error| error.to_string())?;
        loader
            .error()
            .map_or(Ok(()), |error| Err(error.to_string()))?;
        match loader.into_documents().first() {
            Some(Yaml::Sequence(items)) => items
                .iter()
                .for_each(|item| self.apply_item(item, &Source { file, home })),
            None | Some(Yaml::BadValue) => {}
            Some(other) if matches!(literal(other), Ok("" | "~" | "null")) => {}
            Some(_) => return Err("expected a YAML list".into()),
        }
        Ok(())
    }

    fn apply_item(&mut self, item: &Yaml, source: &Source) {
        let text = |node, key| member(node, key).and_then(|value| literal(value).ok());
        let is_disabled = |row| member(row, "disabled").map(|value| literal(value) != Ok("false"));
        if let Some(Yaml::Sequence(rows)) = member(item, "insert") {
            let is_provider = |row| {
                text(row, "name").is_some_and(|name| name.contains("session-persistence-sqlite"))
            };
            if rows
                .iter()
                .any(|row| is_provider(row) && is_disabled(row) != Some(true))
            {
                self.session_backend = source.other_backend("sqlite");
            }
        }
        let Some(id) = text(item, "id") else { return };
        if text(item, "name").is_some_and(|name| name != format!("@deepseek-ai/dsh-{id}")) {
            return;
        }
        // A `config` replaces the earlier one whole, so what it leaves out is back at its default.
        match (id, member(item, "config")) {
            ("storage-json", Some(config)) => self.storages = source.root(config),
            ("storage-domain", Some(config)) => {
                let route = match member(config, "routes") {
                    Some(routes) if routes.is_mapping() => member(routes, "workspace"),
                    scripted => scripted.filter(|routes| literal(routes).is_err()),
                };
                self.registry_backend = match route
                    .or(member(config, "backend"))
                    .map_or(Err("backend"), literal)
                {
                    Ok("json") => Ok(()),
                    Ok(backend) => source.other_backend(backend),
                    Err(text) => source.not_evaluated(text),
                };
            }
            ("session-persistence-jsonl", Some(config)) => {
                self.sessions = source.root(config);
                self.compression = match member(config, "compression").map_or(Ok("zstd"), literal) {
                    Ok(name) => {
                        Compression::named(name).map_or_else(|| source.not_evaluated(name), Ok)
                    }
                    Err(text) => source.not_evaluated(text),
                };
            }
            _ => {}
        }
        if is_disabled(item) == Some(true) {
            let backend = match id {
                "session-persistence-jsonl" => &mut self.session_backend,
                "storage-json" => &mut self.registry_backend,
                _ => return,
            };
            *backend = backend
                .clone()
                .and_then(|()| source.not_evaluated(&format!("{id}: disabled")));
        }
    }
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

    /// A relative root depends on where dsh is started, so it is as unknown as a script.
    fn root(&self, config: &Yaml) -> Setting<PathBuf> {
        let (path, text) = match member(config, "root").map_or(Err("root"), literal) {
            Ok(text) => (
                Some(PathBuf::from(text)).filter(|path| path.is_absolute()),
                text,
            ),
            Err(script) => (self.home_path(script), script),
        };
        path.map_or_else(|| self.not_evaluated(text), |path| Ok(normalize(&path)))
    }

    /// `dshHomePath('a', "b")`, with nothing but plain strings for arguments.
    fn home_path(&self, script: &str) -> Option<PathBuf> {
        let arguments = script
            .trim()
            .strip_prefix("dshHomePath(")?
            .strip_suffix(')')?;
        let arguments = arguments
            .split(',')
            .map(str::trim)
            .filter(|argument| !argument.is_empty());
        arguments
            .into_iter()
            .try_fold(self.home.to_owned(), |path, argument| {
                let name = ['\'', '"']
                    .into_iter()
                    .find_map(|quote| argument.strip_prefix(quote)?.strip_suffix(quote))?;
                (!name.contains(['\'', '"', '\\'])).then(|| path.join(name.trim_start_matches('/')))
            })
    }
}

fn member<'a, 'y>(node: &'a Yaml<'y>, name: &str) -> Option<&'a Yaml<'y>> {
    node.as_mapping()?
        .iter()
        .find(|(key, _)| literal(key) == Ok(name))
        .map(|(_, value)| value)
}

/// The text of a scalar; the error is the script that stands in its place.
fn literal<'a>(node: &'a Yaml) -> Result<&'a str, &'a str> {
    match node {
        Yaml::Representation(script, _, Some(tag)) if tag.suffix == "js" => Err(script),
        Yaml::Representation(text, ScalarStyle::Plain, _) if text.eq_ignore_ascii_case("false") => {
            Ok("false")
        }
        Yaml::Representation(text, ..) => Ok(text),
        _ => Err(""),
    }
}
