//! The first line of a log, parsed once in a way that serves every release.

use std::sync::Arc;

use super::names;
use crate::SessionId;
use crate::json::{self, Members};

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub id: SessionId,
    pub created_at: i64,
    pub cwd: Option<Arc<Cwd>>,
    pub origin: Origin,
    /// The session that started it, or that it is a fork of.
    pub parent: Option<SessionId>,
    /// As stated, which need not be a format's number.
    pub version: Option<f64>,
    /// Its cwd is a number or the like, which early releases file under the root's key.
    pub has_cwd_of_other_type: bool,
    /// It has the keys that every format requires.
    pub(super) names_a_session: bool,
    /// Its optional keys are all that its format asks for.
    pub(super) fits_its_format: bool,
    pub(super) has_unknown_key: bool,
    pub(super) has_retired_key: bool,
    pub(super) has_bad_seed_length: bool,
    pub(super) has_bad_cwd: bool,
}

/// Shared between the sessions of a project, so that the key is worked out once.
#[derive(Debug)]
pub struct Cwd {
    pub text: String,
    pub project_key: String,
}

impl Cwd {
    pub fn new(text: &str) -> Arc<Self> {
        Arc::new(Self {
            text: text.into(),
            project_key: names::project_key(text),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    User,
    Subagent,
    Side,
    Unknown,
}

/// The values of a header's keys, as spelled.
#[derive(Default)]
struct Keys<'a> {
    kind: Option<&'a str>,
    version: Option<&'a str>,
    id: Option<&'a str>,
    created_at: Option<&'a str>,
    cwd: Option<&'a str>,
    parent: Option<&'a str>,
    seed_length: Option<&'a str>,
    is_seeded: Option<&'a str>,
    origin: Option<&'a str>,
    depth: Option<&'a str>,
    preset: Option<&'a str>,
    has_retired: bool,
    has_unknown: bool,
}

impl<'a> Keys<'a> {
    fn of(line: &'a str) -> Self {
        let mut keys = Self::default();
        for (key, value) in Members::of(line).unwrap_or_default().named() {
            let slot = match &*key {
                "type" => &mut keys.kind,
                "version" => &mut keys.version,
                "id" => &mut keys.id,
                "createdAt" => &mut keys.created_at,
                "cwd" => &mut keys.cwd,
                "parentSession" => &mut keys.parent,
                "seedLength" => &mut keys.seed_length,
                "isSeeded" => &mut keys.is_seeded,
                "origin" => &mut keys.origin,
                "delegationDepth" => &mut keys.depth,
                "agentPreset" => &mut keys.preset,
                other => {
                    keys.has_retired |= matches!(other, "sandboxMode" | "approvalPolicy");
                    keys.has_unknown = true;
                    continue;
                }
            };
            *slot = Some(value);
        }
        keys
    }

    fn origin(&self) -> Origin {
        let Some(raw) = self.origin else {
            return Origin::User;
        };
        match json::string(raw).as_deref() {
            Some("subagent") => Origin::Subagent,
            Some("side") => Origin::Side,
            _ => Origin::Unknown,
        }
    }
}

fn is_text_if_any(raw: Option<&str>) -> bool {
    raw.is_none_or(|raw| raw.starts_with('"'))
}

fn count_in(raw: Option<&str>) -> Option<u64> {
    count(json::number(raw?)?)
}

impl Header {
    /// `recent` is the last cwd seen, which is most often this one too.
    pub(crate) fn parse(line: &str, recent: &mut Option<Arc<Cwd>>) -> Self {
        let keys = Keys::of(line);
        let id = keys.id.and_then(json::string);
        let version = keys.version.and_then(json::number);
        let created_at = count_in(keys.created_at);
        let names_a_session = keys.kind.and_then(json::string).as_deref() == Some("session")
            && id.is_some()
            && version.is_some()
            && created_at.is_some()
            && count_in(keys.depth).is_some()
            && is_text_if_any(keys.preset);

        // From format 2 on, `isSeeded` stands in place of `seedLength`.
        let has_bad_seed_length =
            keys.seed_length.is_some() && count_in(keys.seed_length).is_none();
        let (has_its_seed_key, other_seed_key) = if version.and_then(count) >= Some(2) {
            (
                keys.is_seeded.and_then(json::boolean).is_some(),
                keys.seed_length,
            )
        } else {
            (!has_bad_seed_length, keys.is_seeded)
        };

        let mut cwd = None;
        if let Some(text) = keys.cwd.and_then(json::string)
            && !text.is_empty()
        {
            recent.take_if(|recent| recent.text != text);
            cwd = Some(recent.get_or_insert_with(|| Cwd::new(&text)).clone());
        }
        Self {
            id: id.as_deref().unwrap_or_default().into(),
            created_at: created_at.unwrap_or_default() as i64,
            origin: keys.origin(),
            parent: keys
                .parent
                .and_then(json::string)
                .as_deref()
                .map(Into::into),
            version,
            has_cwd_of_other_type: !is_text_if_any(keys.cwd),
            names_a_session,
            fits_its_format: is_text_if_any(keys.parent) && has_its_seed_key,
            has_unknown_key: keys.has_unknown || other_seed_key.is_some(),
            has_retired_key: keys.has_retired,
            has_bad_seed_length,
            has_bad_cwd: keys.cwd.is_some() && cwd.is_none(),
            cwd,
        }
    }

    pub fn format(&self) -> Option<u64> {
        self.version.and_then(count)
    }

    pub fn cwd(&self) -> Option<&str> {
        self.cwd.as_ref().map(|cwd| cwd.text.as_str())
    }

    pub fn project_key(&self) -> &str {
        self.cwd
            .as_ref()
            .map_or(names::NO_CWD, |cwd| &cwd.project_key)
    }
}

/// An integer from 0 to 2^53-1, and not `-0`.
fn count(number: f64) -> Option<u64> {
    (number.fract() == 0.0 && number.is_sign_positive() && number < (1u64 << 53) as f64)
        .then_some(number as u64)
}
