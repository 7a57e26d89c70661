//! Builds the home that a fixture describes.

mod options;
mod registry;
mod session;
mod stores;

use std::fs;
use std::path::{Path, PathBuf};

use mend_home::release::Release;
use serde_json::{Value, json};

use crate::placeholder::expand;
use crate::{Fixture, keywords};
use options::Options;
use registry::RegistryBuilder;
use stores::Stores;

pub struct Built {
    pub sessions: PathBuf,
    pub is_plain: bool,
    /// Edits of the registry that found nothing to change. Random homes have them; fixtures must not.
    pub idle_edits: Vec<String>,
}

pub fn build(root: &Path, fixture: &Fixture, release: &str) -> Built {
    let release = Release::of_version(release).unwrap();
    let mut homes = vec![Builder::new(root, "home", release)];
    for (keyword, words) in fixture.lines() {
        if keyword == "other-home" {
            homes.push(Builder::new(root, "other", release));
        } else if !keywords::is_expectation(&keyword) {
            homes.last_mut().unwrap().line(&keyword, &words);
        }
    }
    let mut built = Built {
        sessions: homes[0].sessions.clone(),
        is_plain: homes[0].is_plain,
        idle_edits: Vec::new(),
    };
    for home in homes {
        home.stores.finish();
        let idle_edits = home.registry.finish(&home.home.join("storages"));
        built.idle_edits.extend(idle_edits);
    }
    built
}

fn write(file: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
}

/// As dsh writes its stores.
fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

struct Builder<'a> {
    root: &'a Path,
    home: PathBuf,
    sessions: PathBuf,
    is_plain: bool,
    release: &'static Release,
    registry: RegistryBuilder<'a>,
    stores: Stores,
}

impl<'a> Builder<'a> {
    fn new(root: &'a Path, name: &str, release: &'static Release) -> Self {
        let home = root.join(name);
        fs::create_dir_all(&home).unwrap();
        Self {
            root,
            sessions: home.join("sessions"),
            is_plain: false,
            release,
            registry: RegistryBuilder::new(root, release),
            stores: Stores::new(home.join("storages")),
            home,
        }
    }

    fn text(&self, word: &str) -> String {
        expand(self.root, word)
    }

    fn path(&self, word: &str) -> PathBuf {
        self.home.join(self.text(word))
    }

    fn line(&mut self, keyword: &str, words: &[String]) {
        match keyword {
            "workspace" => self.workspace(&words[0], &words[1..]),
            "session" => self.session(&words[0], &words[1..]),
            "member" => self.registry.add_members(&words[0], &words[1..]),
            "order" => self.registry.add_to("workspaceIds", words),
            "archive" => self.registry.add_to("archivedSessionIds", words),
            "pin" => self.registry.add_to("pinnedSessionIds", words),
            "folder" => {
                for word in words {
                    fs::create_dir_all(self.path(word)).unwrap();
                }
            }
            "file" => self.file(&words[0], &words[1..]),
            #[cfg(unix)]
            "link" => {
                let link = self.path(&words[0]);
                fs::create_dir_all(link.parent().unwrap()).unwrap();
                std::os::unix::fs::symlink(self.path(&words[1]), link).unwrap();
            }
            "append" => self.append(&words[0], &words[1..]),
            "resave" => {
                let file = self.path(&words[0]);
                let text = fs::read_to_string(&file).unwrap();
                write(&file, registry::saved_as(&text, &words[1]));
            }
            "size" => {
                let file = fs::File::options().write(true).open(self.path(&words[0]));
                let mebibytes: u64 = words[1].parse().unwrap();
                file.unwrap().set_len(mebibytes << 20).unwrap();
            }
            #[cfg(unix)]
            "mode" => {
                let mode = u32::from_str_radix(&words[1], 8).unwrap();
                let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
                fs::set_permissions(self.path(&words[0]), permissions).unwrap();
            }
            "profile" => self.profile(&words[0], &words[1..]),
            "patch" => self.patch(&words[0], &words[1]),
            _ => self.registry.edit(keyword, words),
        }
    }

    fn workspace(&mut self, id: &str, options: &[String]) {
        let options = Options::of(options, &["path", "title", "day", "unordered"]);
        let path = match options.get("path") {
            Some(path) => self.text(path),
            None => {
                let path = self.text(&format!("@{id}"));
                fs::create_dir_all(&path).unwrap();
                path
            }
        };
        let folder_name = path.rsplit(['/', '\\']).next().unwrap();
        let title = options.get("title").unwrap_or(folder_name);
        let day = options.number("day").unwrap_or(1);
        self.registry.add_record(id, &path, title, day);
        if !options.has("unordered") {
            self.registry.add_to("workspaceIds", &[id.into()]);
        }
    }

    fn file(&self, path: &str, lines: &[String]) {
        let content: String = lines.iter().map(|line| self.text(line) + "\n").collect();
        write(&self.path(path), content);
    }

    fn append(&self, path: &str, lines: &[String]) {
        let earlier = fs::read_to_string(self.path(path)).unwrap();
        let content: String = lines.iter().map(|line| self.text(line) + "\n").collect();
        write(&self.path(path), earlier + &content);
    }

    /// As dsh makes it.
    fn profile(&self, name: &str, more_bundles: &[String]) {
        let application = if name == "headless" { name } else { "web-app" };
        let mut bundles = vec![
            "@deepseek-ai/dsh-base".to_owned(),
            format!("@deepseek-ai/dsh-{application}"),
        ];
        bundles.extend_from_slice(more_bundles);
        let manifest = json!({ "private": true, "dsh": { "profile": { "bundles": bundles } } });
        let folder = self.home.join("profiles").join(name);
        write(&folder.join("package.json"), pretty(&manifest));
        write(&folder.join("cordis.patch.yml"), "# Your rows.\n[]\n");
    }

    fn patch(&mut self, root: &str, compression: &str) {
        self.sessions = self.home.join(root);
        self.is_plain = compression == "none";
        let row = format!(
            "- id: session-persistence-jsonl\n  config:\n    root: !!js dshHomePath('{root}')\n    compression: {compression}\n"
        );
        write(&self.home.join("cordis.patch.yml"), row);
    }
}
