//! Evaluates the rows that say where dsh keeps its data.
//!
//! Only literals and `dshHomePath(...)` can be known offline. Anything else in those rows becomes a
//! blind spot; other rows are none of our business.

use std::path::{Path, PathBuf};

use super::locate::normalize;
use super::{Blindness, Overrides};
use crate::config::rows::{Config, Rows, State, Written};
use crate::config::yaml::{Node, Value};
use crate::config::{Damage, Fault, Plugin};
use crate::log::Compression;

/// A setting, or the file and the reason why it is unknown.
pub type Setting<T> = Result<T, (PathBuf, Blindness)>;

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub sessions: Setting<PathBuf>,
    pub compression: Setting<Compression>,
    pub storages: Setting<PathBuf>,
}

impl Settings {
    /// Also gives the faults for which dsh refuses these rows.
    pub fn of(home: &Path, rows: &Rows) -> (Self, Vec<Fault>) {
        let mut reader = Reader {
            home,
            rows,
            faults: Vec::new(),
        };
        let logs = reader.session_config();
        let settings = Self {
            sessions: logs.clone().and_then(|logs| reader.root(logs, "sessions")),
            compression: logs.and_then(|logs| reader.compression(logs)),
            storages: reader.storages(),
        };
        (settings, reader.faults)
    }

    pub fn unknown(fault: &Fault) -> Self {
        let unknown = (fault.file.clone(), Blindness::of(fault));
        Self {
            sessions: Err(unknown.clone()),
            compression: Err(unknown.clone()),
            storages: Err(unknown),
        }
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.sessions, Err((_, Blindness::Damaged)))
            || matches!(self.compression, Err((_, Blindness::Damaged)))
            || matches!(self.storages, Err((_, Blindness::Damaged)))
    }

    /// The flags settle whatever we cannot evaluate. They do not make a database into files.
    pub fn overridden(mut self, overrides: &Overrides) -> Self {
        settle(&mut self.sessions, overrides.sessions.clone());
        settle(&mut self.compression, overrides.compression);
        settle(&mut self.storages, overrides.storages.clone());
        self
    }
}

fn settle<T>(setting: &mut Setting<T>, flag: Option<T>) {
    if let Some(value) = flag
        && !matches!(setting, Err((_, Blindness::OtherBackend(_))))
    {
        *setting = Ok(value);
    }
}

struct Reader<'a> {
    home: &'a Path,
    rows: &'a Rows,
    faults: Vec<Fault>,
}

impl<'a> Reader<'a> {
    /// The config of the row that runs the plugin, under whatever id. A profile that has no such
    /// row is judged by the stock one, which the next `dsh web` would use.
    fn config(&self, plugin: Plugin) -> Setting<&'a Config> {
        let mut config = Ok(&Config::Stock(Compression::Zstd));
        for row in self.rows.of(plugin) {
            match self.rows.state(row) {
                State::Unknown(script) => return not_evaluated(script, &script.node, "disabled"),
                State::Off(off) => config = not_evaluated(off, &off.node, "disabled"),
                State::On => return Ok(&row.config),
            }
        }
        config
    }

    fn session_config(&mut self) -> Setting<&'a Config> {
        let config = self.config(Plugin::Sessions);
        let mut providers = 0;
        for row in self.rows.all() {
            let Some((_, backend)) = row.package.split_once("session-persistence-") else {
                continue;
            };
            if self.rows.is_off(row) {
                continue;
            }
            let is_jsonl = row.package == Plugin::Sessions.package();
            if is_jsonl && matches!(self.rows.state(row), State::On) {
                providers += 1;
            }
            let Some(name) = &row.inserted else { continue };
            if is_jsonl && providers == 2 {
                self.faults.push(name.fault(Damage::TwoSessionProviders));
            }
            if !is_jsonl && (config.is_err() || backend == "sqlite") {
                return Err((name.file.clone(), Blindness::OtherBackend(backend.into())));
            }
        }
        config
    }

    fn compression(&mut self, config: &Config) -> Setting<Compression> {
        let config = match config {
            Config::Stock(compression) => return Ok(*compression),
            Config::Written(config) if config.node.is_script() => {
                return not_evaluated(config, &config.node, "config");
            }
            Config::Written(config) => config,
        };
        let Some(value) = config.node.get_set("compression") else {
            return Ok(Compression::Zstd);
        };
        if value.is_script() {
            return not_evaluated(config, value, "compression");
        }
        match value.text().and_then(Compression::named) {
            Some(compression) => Ok(compression),
            None => self.refuse(config, value, Damage::UnknownCompression),
        }
    }

    fn storages(&mut self) -> Setting<PathBuf> {
        if let Ok(Config::Written(domains)) = self.config(Plugin::Domains) {
            self.check_registry_is_json(domains)?;
        }
        self.root(self.config(Plugin::Storage)?, "storages")
    }

    fn check_registry_is_json(&mut self, domains: &Written) -> Setting<()> {
        let default = self.required(domains, "backend")?;
        let backend = match domains.node.get("routes") {
            Some(routes) if routes.is_script() => routes,
            Some(routes) => routes.get_set("workspace").unwrap_or(default),
            None => default,
        };
        match backend.text() {
            Some("json") => Ok(()),
            Some(name) => Err((domains.file.clone(), Blindness::OtherBackend(name.into()))),
            None => not_evaluated(domains, backend, "backend"),
        }
    }

    /// A relative root depends on where dsh is started, so it is as unknown as a script.
    fn root(&mut self, config: &Config, stock_folder: &str) -> Setting<PathBuf> {
        let Config::Written(config) = config else {
            return Ok(self.home.join(stock_folder));
        };
        let root = self.required(config, "root")?;
        match &root.value {
            Value::Text(path) if Path::new(&**path).is_absolute() => {
                Ok(normalize(Path::new(&**path)))
            }
            Value::Script(script) if let Some(path) = home_path(self.home, script) => {
                Ok(normalize(&path))
            }
            _ => not_evaluated(config, root, "root"),
        }
    }

    fn required<'w>(&mut self, config: &'w Written, key: &'static str) -> Setting<&'w Node> {
        if config.node.is_script() {
            return not_evaluated(config, &config.node, "config");
        }
        match config.node.get_set(key) {
            Some(value) => Ok(value),
            None => self.refuse(config, &config.node, Damage::KeyMissing(key)),
        }
    }

    fn refuse<T>(&mut self, config: &Written, node: &Node, damage: Damage) -> Setting<T> {
        let fault = Fault::new(&config.file, config.kind.clone(), damage.at(node.at));
        let cause = Blindness::of(&fault);
        self.faults.push(fault);
        Err((config.file.clone(), cause))
    }
}

fn not_evaluated<T>(source: &Written, node: &Node, key: &'static str) -> Setting<T> {
    let cause = Blindness::NotEvaluated(Some((key, node.at)));
    Err((source.file.clone(), cause))
}

/// `dshHomePath('a', "b")`, with nothing but plain strings for arguments.
fn home_path(home: &Path, script: &str) -> Option<PathBuf> {
    let call = script.trim().strip_prefix("dshHomePath(")?;
    let mut path = home.to_owned();
    for argument in call.strip_suffix(')')?.split(',').map(str::trim) {
        if !argument.is_empty() {
            path.push(plain_string(argument)?.trim_start_matches('/'));
        }
    }
    Some(path)
}

/// The text of a JavaScript string that has no escapes.
fn plain_string(source: &str) -> Option<&str> {
    let between = |quote| source.strip_prefix(quote)?.strip_suffix(quote);
    let text = between('\'').or(between('"'))?;
    (!text.contains(['\'', '"', '\\'])).then_some(text)
}
