//! Builds the home that a fixture describes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mend_home::log::names;
use mend_home::release::Release;
use serde_json::{Value, json};

use crate::{Fixture, log};

/// Session `s1` is a minute older than this, `s2` two minutes, and so on.
const NOW: u64 = 1_786_000_000_000;
const EXPECTATIONS: &[&str] = &[
    "finds",
    "stops",
    "run",
    "exits",
    "shows",
    "archived",
    "pinned",
    "events",
    "only",
    "unix",
    "combines",
    "legal",
    "holds",
    "still-stops",
    "flags",
];

pub struct Roots {
    pub sessions: PathBuf,
    pub is_plain: bool,
}

pub fn build(root: &Path, fixture: &Fixture, release: &str) -> Roots {
    let release = Release::of_version(release).unwrap();
    let mut homes = vec![Builder::new(root, "home", release)];
    for (keyword, words) in fixture
        .lines()
        .filter(|(keyword, _)| !EXPECTATIONS.contains(&keyword.as_str()))
    {
        match keyword.as_str() {
            "other-home" => homes.push(Builder::new(root, "other", release)),
            _ => homes.last_mut().unwrap().line(&keyword, &words),
        }
    }
    homes.iter().for_each(Builder::finish);
    Roots {
        sessions: homes[0].sessions.clone(),
        is_plain: homes[0].is_plain,
    }
}

/// `@api` is a project folder, also as `{@api}` within a word; `{key@api}` is its project key.
pub fn expand(root: &Path, word: &str, escape: fn(&str) -> String) -> String {
    static PLACEHOLDER: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new(r"^@(.*)$|\{(key)?@([^}]*)\}").unwrap());
    let replaced = PLACEHOLDER.replace_all(word, |found: &regex::Captures| {
        let name = found
            .get(1)
            .or(found.get(3))
            .unwrap()
            .as_str()
            .replace('/', std::path::MAIN_SEPARATOR_STR);
        let path = root
            .join("projects")
            .join(name)
            .to_string_lossy()
            .into_owned();
        escape(&if found.get(2).is_some() {
            names::project_key(&path)
        } else {
            path
        })
    });
    replaced.into_owned()
}

fn in_json(text: &str) -> String {
    text.replace('\\', r"\\")
}

fn write(file: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

struct Builder<'a> {
    root: &'a Path,
    home: PathBuf,
    sessions: PathBuf,
    is_plain: bool,
    release: &'static Release,
    registry: Value,
    /// What is done to the registry once it is complete, in order.
    edits: Vec<(String, Vec<String>)>,
    single_files: BTreeMap<&'static str, Value>,
}

impl<'a> Builder<'a> {
    fn new(root: &'a Path, name: &str, release: &'static Release) -> Self {
        let mut global =
            json!({ "initialized": true, "workspaceIds": [], "archivedSessionIds": [] });
        release
            .knows_pins
            .then(|| global["pinnedSessionIds"] = json!([]));
        let registry = json!({ "unit": { "name": "workspace", "version": 2 }, "global": global, "tables": { "workspaces": {} } });
        let home = root.join(name);
        fs::create_dir_all(&home).unwrap();
        Self {
            root,
            sessions: home.join("sessions"),
            home,
            is_plain: false,
            release,
            registry,
            edits: Vec::new(),
            single_files: BTreeMap::new(),
        }
    }

    fn text(&self, word: &str) -> String {
        expand(self.root, word, str::to_owned)
    }

    fn path(&self, word: &str) -> PathBuf {
        self.home.join(self.text(word))
    }

    fn line(&mut self, keyword: &str, words: &[String]) {
        let options: BTreeMap<_, _> = words
            .iter()
            .skip(1)
            .map(|word| word.split_once('=').unwrap_or((word, "")))
            .collect();
        match keyword {
            "workspace" => self.workspace(&words[0], &options),
            "session" => self.session(&words[0], &options),
            "member" => words[1..].iter().for_each(|id| {
                self.push(&format!("/tables/workspaces/{}/sessionIds", words[0]), id)
            }),
            "order" => words
                .iter()
                .for_each(|id| self.push("/global/workspaceIds", id)),
            "archive" => words
                .iter()
                .for_each(|id| self.push("/global/archivedSessionIds", id)),
            "pin" => words
                .iter()
                .for_each(|id| self.push("/global/pinnedSessionIds", id)),
            "folder" => words
                .iter()
                .for_each(|word| fs::create_dir_all(self.path(word)).unwrap()),
            "file" => write(
                &self.path(&words[0]),
                words[1..]
                    .iter()
                    .map(|line| self.text(line) + "\n")
                    .collect::<String>(),
            ),
            #[cfg(unix)]
            "link" => {
                fs::create_dir_all(self.path(&words[0]).parent().unwrap()).unwrap();
                std::os::unix::fs::symlink(self.path(&words[1]), self.path(&words[0])).unwrap();
            }
            "patch" => {
                (self.sessions, self.is_plain) = (self.home.join(&words[0]), words[1] == "none");
                let row = format!(
                    "- id: session-persistence-jsonl\n  config:\n    root: !!js dshHomePath('{}')\n    compression: {}\n",
                    words[0], words[1]
                );
                write(&self.home.join("cordis.patch.yml"), row);
            }
            "set" | "unset" | "replace" | "cut-after" | "save-as" | "leave-tmp" | "no-registry" => {
                self.edits.push((keyword.into(), words.to_vec()))
            }
            _ => panic!("unknown keyword {keyword}"),
        }
    }

    fn push(&mut self, pointer: &str, id: &str) {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let list = &mut self
            .registry
            .pointer_mut(parent)
            .unwrap_or_else(|| panic!("no {parent}"))[key];
        *list = list
            .as_array()
            .into_iter()
            .flatten()
            .cloned()
            .chain([id.into()])
            .collect();
    }

    fn workspace(&mut self, id: &str, options: &BTreeMap<&str, &str>) {
        let path = self.text(options.get("path").copied().unwrap_or(&format!("@{id}")));
        if !options.contains_key("path") {
            fs::create_dir_all(&path).unwrap();
        }
        let title = options
            .get("title")
            .copied()
            .unwrap_or(path.rsplit(['/', '\\']).next().unwrap());
        let instant = format!(
            "2026-08-{:0>2}T00:00:00.000Z",
            options.get("day").unwrap_or(&"1")
        );
        self.registry["tables"]["workspaces"][id] = json!({ "path": path, "title": title, "sessionIds": [], "createdAt": instant, "updatedAt": instant });
        if !options.contains_key("unordered") {
            self.push("/global/workspaceIds", id);
        }
    }

    fn session(&mut self, id: &str, options: &BTreeMap<&str, &str>) {
        let option = |name| options.get(name).copied();
        let number =
            |name, usual| option(name).map_or(usual, |text: &str| text.parse::<u64>().unwrap());
        let cwd = match (option("cwd"), option("in")) {
            (Some(cwd), _) => Some(self.text(cwd)).filter(|cwd| cwd != "none"),
            (None, workspace) => self.registry["tables"]["workspaces"]
                [workspace.expect("in= or cwd=")]["path"]
                .as_str()
                .map(String::from),
        };
        option("in").into_iter().for_each(|workspace| {
            self.push(&format!("/tables/workspaces/{workspace}/sessionIds"), id)
        });
        let age = id
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|digits| digits.parse::<u16>().ok())
            .unwrap_or(0);
        let (created_at, format) = (
            NOW - 60_000 * number("age", age.into()),
            number("format", self.release.log_format),
        );
        let mut header = log::header(format, id, created_at, cwd.as_deref());
        for (key, value) in options
            .iter()
            .filter_map(|(key, value)| Some((key.strip_prefix("header.")?, value)))
        {
            match *value {
                "" => _ = header.as_object_mut().unwrap().shift_remove(key),
                _ => header[key] = serde_json::from_str(value).unwrap_or(json!(value)),
            }
        }
        let shape = option("as").unwrap_or(if self.is_plain { "plain" } else { "zstd" });
        let generation = Some(number("named", format))
            .filter(|generation| *generation > 0)
            .map(|generation| format!(".v{generation}"));
        let suffix = if shape.starts_with("plain") {
            ".jsonl"
        } else {
            ".jsonl.zstd"
        };
        let project = match option("under") {
            Some(project) if project.starts_with('@') => names::project_key(&self.text(project)),
            Some(project) => project.into(),
            None => cwd
                .as_deref()
                .map_or(names::NO_CWD.into(), names::project_key),
        };
        let folder = self.sessions.join(project).join(
            option("folder")
                .map_or(names::folder_name(id), Into::into)
                .as_ref(),
        );
        let file = match option("flat") {
            Some(_) => folder.with_added_extension(&suffix[1..]),
            None => folder.join(format!("session{}{suffix}", generation.unwrap_or_default())),
        };
        let turns: Vec<_> = (1..=number("turns", 2))
            .map(|turn| log::turn(turn, number("variant", 0)))
            .collect();
        match shape {
            _ if file.is_dir() => {}
            "directory" => _ = fs::create_dir_all(file),
            _ => write(&file, log::bytes(&header, &turns, shape)),
        }
        option("lock")
            .into_iter()
            .for_each(|_| write(&folder.join("session.lock"), ""));

        let identity = json!({ "createdAt": created_at, "cwd": cwd });
        let cached = |title| json!({ "identity": identity, "rows": { "title": { "ver": 1, "seq": 1, "val": title }, "workingDirectory": { "ver": 1, "seq": 1, "val": cwd } } });
        if let Some(title) = option("title") {
            write(
                &self
                    .home
                    .join(format!("storages/session_projcache/sessions/{id}.json")),
                pretty(&json!({ "version": 7, "record": cached(title) })),
            );
        }
        let feedback = option("feedback").map(|message| json!({ "session": identity, "items": [{ "messageId": message, "rating": "positive" }] }));
        for (unit, version, row) in [
            ("session_projcache", 3, option("old-title").map(cached)),
            ("message_feedback", 0, feedback),
        ] {
            let empty = json!({ "unit": { "name": unit, "version": version }, "global": null, "tables": { "sessions": {} } });
            row.into_iter().for_each(|row| {
                self.single_files.entry(unit).or_insert(empty.clone())["tables"]["sessions"][id] =
                    row
            });
        }
    }

    fn finish(&self) {
        let storages = self.home.join("storages");
        self.single_files.iter().for_each(|(unit, content)| {
            write(&storages.join(format!("{unit}.json")), pretty(content))
        });
        let mut registry = self.registry.clone();
        for (keyword, words) in self
            .edits
            .iter()
            .filter(|(keyword, _)| keyword.ends_with("set"))
        {
            let (parent, key) = words[0].rsplit_once('/').unwrap();
            // In a combination, an earlier edit may have taken the parent away.
            let Some(Value::Object(parent)) = registry.pointer_mut(parent) else {
                continue;
            };
            match keyword.as_str() {
                "set" => {
                    _ = parent.insert(
                        key.into(),
                        serde_json::from_str(&expand(self.root, &words[1], in_json)).unwrap(),
                    )
                }
                _ => _ = parent.shift_remove(key),
            }
        }
        let (mut text, mut form) = (pretty(&registry), "utf-8");
        for (keyword, words) in &self.edits {
            let word = |index: usize| expand(self.root, &words[index], in_json);
            match keyword.as_str() {
                "no-registry" => return,
                "leave-tmp" => write(
                    &storages.join(".0b0e7a52-7f43-4c1e-9d0a-3f6a1c2b4d5e.tmp"),
                    &text,
                ),
                "replace" => text = text.replacen(&word(0), &word(1), 1),
                "cut-after" => text.truncate(
                    text.rfind(&word(0))
                        .map_or(text.len(), |start| start + word(0).len()),
                ),
                "save-as" => form = &words[0],
                _ => {}
            }
        }
        write(&storages.join("workspace.json"), saved_as(&text, form));
    }
}

fn saved_as(text: &str, form: &str) -> Vec<u8> {
    match form {
        "utf-8" => text.into(),
        "utf-8-bom" => format!("\u{feff}{text}").into(),
        "utf-16" => format!("\u{feff}{text}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        "gbk" => encoding_rs::GBK.encode(text).0.into(),
        "crlf" => text.trim_end().replace('\n', "\r\n").into(),
        "padded" => [text.as_bytes(), &[0; 100]].concat(),
        "empty" => Vec::new(),
        "zeros" => vec![0; 512],
        "binary" => (0..=255).rev().collect(),
        _ => panic!("no registry is saved as {form}"),
    }
}
