//! Writes a [`Registry`] as dsh would, over the text that it was read from.

use std::borrow::Cow;
use std::ops::Deref;

use super::{Field, Global, Registry, Unit, Workspace};
use crate::SessionId;
use crate::json::{self, Json, Members, Object};

const KEYS: &[&str] = &["unit", "global", "tables"];

impl Registry {
    /// A record that `read` has as well is known to be unchanged without being parsed again.
    pub fn encode(&self, read: Option<&Self>) -> Vec<u8> {
        let source = self.source.as_deref().unwrap_or_default();
        let mut root = Object::open(Some(source));
        let [unit, global, tables] = ["unit", "global", "tables"].map(|key| match root.get(key) {
            Some(Json::Raw(Cow::Borrowed(raw))) => Some(*raw),
            _ => None,
        });
        if self.unit == Unit::Current && Unit::parse(unit, &mut String::new()) != Unit::Current {
            let mut unit = Object::open(unit);
            unit.set("name", Some(Json::string("workspace")), &[]);
            unit.set("version", Some(Json::raw("2")), &["name"]);
            root.set("unit", Some(Json::Object(unit)), KEYS);
        }
        root.set("global", Some(self.global.encode(global)), KEYS);
        let mut tables = Object::open(tables);
        tables.set("workspaces", Some(self.encode_records(read)), &[]);
        root.set("tables", Some(Json::Object(tables)), KEYS);

        let has_crlf = memchr::memchr(b'\r', source.as_bytes()).is_some();
        Json::Object(root)
            .pretty(if has_crlf { "\r\n" } else { "\n" })
            .into_bytes()
    }

    fn encode_records(&self, read: Option<&Self>) -> Json<'_> {
        let mut records = Vec::with_capacity(self.workspaces.len());
        for (id, record) in &self.workspaces {
            for hidden in self.shadowed.get(id).into_iter().flatten() {
                records.push((json::quote(id).into(), Json::raw(hidden)));
            }
            let is_unchanged = read.and_then(|read| read.workspaces.get(id)) == Some(record);
            let value = match &record.source {
                Some(raw) if is_unchanged => Json::raw(raw),
                _ => record.encode(),
            };
            records.push((json::quote(id).into(), value));
        }
        Json::Object(Object(records))
    }
}

fn id_list<'a>(ids: &[impl Deref<Target = str>]) -> Json<'a> {
    Json::Array(ids.iter().map(|id| Json::string(id)).collect())
}

impl Global {
    fn encode<'a>(&self, source: Option<&'a str>) -> Json<'a> {
        let old = Self::parse(source, &mut String::new());
        if *self == old {
            return Json::raw(source.unwrap_or("null"));
        }
        let mut edit = Edit::new(source, &Field::OF_GLOBAL, &old.flaws, &self.flaws);
        let list = |ids: &Option<Vec<SessionId>>| ids.as_deref().map(id_list);
        edit.field(
            Field::Initialized,
            &old.initialized,
            &self.initialized,
            |flag| Some(Json::Raw(flag.to_string().into())),
        );
        edit.field(
            Field::DefaultWorkspace,
            &old.default_workspace,
            &self.default_workspace,
            |id| id.as_deref().map(Json::string),
        );
        edit.field(Field::Order, &old.order, &self.order, |ids| {
            Some(id_list(ids))
        });
        edit.field(Field::Archived, &old.archived, &self.archived, list);
        edit.field(Field::Pinned, &old.pinned, &self.pinned, list);
        // A marker is only ever cleared.
        edit.field(Field::Pending, &old.pending, &self.pending, |_| None);
        Json::Object(edit.object)
    }
}

impl Workspace {
    fn encode(&self) -> Json<'_> {
        let source = self.source.as_deref();
        let old = source
            .map(|raw| Self::parse(raw, &mut String::new()))
            .unwrap_or_default();
        if let Some(raw) = source
            && *self == old
        {
            return Json::raw(raw);
        }
        let mut edit = Edit::new(source, &Field::OF_RECORD, &old.flaws, &self.flaws);
        let text = |text: &String| Some(Json::string(text));
        edit.field(Field::Path, &old.path, &self.path, text);
        edit.field(Field::Title, &old.title, &self.title, text);
        edit.field(Field::Sessions, &old.sessions, &self.sessions, |ids| {
            Some(id_list(ids))
        });
        edit.field(Field::CreatedAt, &old.created_at, &self.created_at, text);
        edit.field(Field::UpdatedAt, &old.updated_at, &self.updated_at, text);
        for (key, value) in self
            .absorbed
            .iter()
            .flat_map(|record| Object::open(Some(record)).0)
        {
            if json::string(&key).is_some_and(|name| edit.object.get(&name).is_none()) {
                edit.object.0.push((key, value));
            }
        }
        Json::Object(edit.object)
    }
}

struct Edit<'a> {
    object: Object<'a>,
    keys: Vec<&'static str>,
    /// Fields to write even if they read the same: absent ones, and mended ones.
    stale: Vec<Field>,
}

impl<'a> Edit<'a> {
    fn new(
        source: Option<&'a str>,
        fields: &[Field],
        old_flaws: &[Field],
        flaws: &[Field],
    ) -> Self {
        let members = source.and_then(Members::of).unwrap_or_default();
        let is_stale = |field: &Field| {
            (old_flaws.contains(field) || members.get(field.key()).is_none())
                && !flaws.contains(field)
        };
        Self {
            object: Object::open(source),
            keys: fields.iter().map(|field| field.key()).collect(),
            stale: fields.iter().copied().filter(is_stale).collect(),
        }
    }

    fn field<T: PartialEq>(
        &mut self,
        field: Field,
        old: &T,
        new: &T,
        encode: impl Fn(&T) -> Option<Json<'a>>,
    ) {
        if old != new || self.stale.contains(&field) {
            self.object.set(field.key(), encode(new), &self.keys);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_changed_keeps_its_bytes() {
        let text = r#"{"x":1.50,"unit":{"name":"workspace","version":2.0},"global":null,"tables":{"ssh":[1e3],
            "workspaces":{"a":{"path":"\/a","title":"\ud83d","sessionIds":["s"],"createdAt":"","updatedAt":"","n":[ 1 ]}}}}"#;
        let mut registry = Registry::parse(text).unwrap();
        registry.workspaces[0].sessions.clear();
        let written = String::from_utf8(registry.encode(None)).unwrap();
        for kept in [
            r#""x": 1.50"#,
            r#"{"name":"workspace","version":2.0}"#,
            "[1e3]",
            r#""\/a""#,
            r#""\ud83d""#,
            "[ 1 ]",
        ] {
            assert!(written.contains(kept), "{kept} is not in {written}");
        }
        assert!(written.contains(r#""sessionIds": [],"#));
    }
}
