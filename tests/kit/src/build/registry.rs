//! The registry of a described home: first its content, then edits of that, then edits of its text.

use std::path::Path;

use mend_home::release::Release;
use serde_json::{Value, json};

use super::{pretty, write};
use crate::placeholder::expand_in_json;

const TEMPORARY_FILE: &str = ".0b0e7a52-7f43-4c1e-9d0a-3f6a1c2b4d5e.tmp";

pub struct RegistryBuilder<'a> {
    root: &'a Path,
    content: Value,
    content_edits: Vec<ContentEdit>,
    text_edits: Vec<TextEdit>,
    form: String,
}

#[derive(Debug)]
struct ContentEdit {
    pointer: String,
    /// `None` removes it.
    value: Option<Value>,
}

#[derive(Debug)]
enum TextEdit {
    Replace { old: String, new: String },
    CutAfter(String),
    LeaveCopy(String),
    WriteNothing,
}

impl<'a> RegistryBuilder<'a> {
    pub fn new(root: &'a Path, release: &Release) -> Self {
        let mut content = json!({
            "unit": { "name": "workspace", "version": 2 },
            "global": { "initialized": true, "workspaceIds": [], "archivedSessionIds": [] },
            "tables": { "workspaces": {} },
        });
        if release.knows_pins {
            content["global"]["pinnedSessionIds"] = json!([]);
        }
        Self {
            root,
            content,
            content_edits: Vec::new(),
            text_edits: Vec::new(),
            form: "utf-8".into(),
        }
    }

    pub fn add_record(&mut self, id: &str, path: &str, title: &str, day: u64) {
        let instant = format!("2026-08-{day:02}T00:00:00.000Z");
        self.content["tables"]["workspaces"][id] = json!({
            "path": path,
            "title": title,
            "sessionIds": [],
            "createdAt": instant,
            "updatedAt": instant,
        });
    }

    pub fn path_of(&self, workspace: &str) -> Option<String> {
        let path = &self.content["tables"]["workspaces"][workspace]["path"];
        path.as_str().map(String::from)
    }

    pub fn add_members(&mut self, workspace: &str, ids: &[String]) {
        let Some(record) = self.content["tables"]["workspaces"].get_mut(workspace) else {
            panic!("no workspace {workspace}");
        };
        append(&mut record["sessionIds"], ids);
    }

    /// Adds to one of the lists in `global`.
    pub fn add_to(&mut self, list: &str, ids: &[String]) {
        append(&mut self.content["global"][list], ids);
    }

    /// Notes an edit, which is made once the registry is complete.
    pub fn edit(&mut self, keyword: &str, words: &[String]) {
        let text = |word: &String| expand_in_json(self.root, word);
        match (keyword, words) {
            ("set", [pointer, value]) => self.content_edits.push(ContentEdit {
                pointer: pointer.clone(),
                value: Some(serde_json::from_str(&text(value)).unwrap()),
            }),
            ("unset", [pointer]) => self.content_edits.push(ContentEdit {
                pointer: pointer.clone(),
                value: None,
            }),
            ("replace", [old, new]) => self.text_edits.push(TextEdit::Replace {
                old: text(old),
                new: text(new),
            }),
            ("cut-after", [piece]) => self.text_edits.push(TextEdit::CutAfter(text(piece))),
            ("leave-tmp", []) => self
                .text_edits
                .push(TextEdit::LeaveCopy(TEMPORARY_FILE.into())),
            ("leave-copy", [name]) => self.text_edits.push(TextEdit::LeaveCopy(name.clone())),
            ("no-registry", []) => self.text_edits.push(TextEdit::WriteNothing),
            ("save-as", [form]) => self.form = form.clone(),
            _ => panic!("unknown line: {keyword} {words:?}"),
        }
    }

    /// Writes the file, and returns the edits that found nothing to change.
    pub fn finish(mut self, storages: &Path) -> Vec<String> {
        let mut idle = Vec::new();
        for edit in &self.content_edits {
            let before = self.content.clone();
            edit.apply(&mut self.content);
            if self.content == before {
                idle.push(format!("{edit:?}"));
            }
        }
        let mut text = pretty(&self.content);
        for edit in &self.text_edits {
            match edit {
                TextEdit::WriteNothing => return idle,
                TextEdit::LeaveCopy(name) => write(&storages.join(name), &text),
                TextEdit::Replace { old, new } => match text.find(old) {
                    Some(start) => text.replace_range(start..start + old.len(), new),
                    None => idle.push(format!("{edit:?}")),
                },
                TextEdit::CutAfter(piece) => match text.rfind(piece) {
                    Some(start) => text.truncate(start + piece.len()),
                    None => idle.push(format!("{edit:?}")),
                },
            }
        }
        let bytes = saved_as(&text, &self.form);
        write(&storages.join("workspace.json"), bytes);
        idle
    }
}

impl ContentEdit {
    fn apply(&self, content: &mut Value) {
        let (parent, key) = self.pointer.rsplit_once('/').unwrap();
        // In a random home, an earlier edit may have taken the parent away.
        let Some(Value::Object(parent)) = content.pointer_mut(parent) else {
            return;
        };
        match &self.value {
            Some(value) => parent.insert(key.into(), value.clone()),
            None => parent.shift_remove(key),
        };
    }
}

fn append(list: &mut Value, ids: &[String]) {
    if list.is_null() {
        *list = json!([]);
    }
    let ids = ids.iter().map(|id| json!(id));
    list.as_array_mut().unwrap().extend(ids);
}

pub fn saved_as(text: &str, form: &str) -> Vec<u8> {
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
        _ => panic!("no file is saved as {form}"),
    }
}
