//! The first line of a log, parsed once in a way that serves every release.

use std::sync::Arc;

use super::names;
use crate::json::{self, Members};

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub id: String,
    pub created_at: i64,
    pub cwd: Option<Arc<Cwd>>,
    pub origin: Origin,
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

impl Header {
    /// `recent` is the last cwd seen, which is most often this one too.
    pub(super) fn parse(line: &str, recent: &mut Option<Arc<Cwd>>) -> Self {
        let mut header = Self::default();
        let [
            mut kind,
            mut version,
            mut id,
            mut created_at,
            mut cwd,
            mut parent,
        ] = [None; 6];
        let [
            mut seed_length,
            mut is_seeded,
            mut origin,
            mut depth,
            mut preset,
        ] = [None; 5];
        for (key, value) in Members::of(line).unwrap_or_default().named() {
            let slot = match &*key {
                "type" => &mut kind,
                "version" => &mut version,
                "id" => &mut id,
                "createdAt" => &mut created_at,
                "cwd" => &mut cwd,
                "parentSession" => &mut parent,
                "seedLength" => &mut seed_length,
                "isSeeded" => &mut is_seeded,
                "origin" => &mut origin,
                "delegationDepth" => &mut depth,
                "agentPreset" => &mut preset,
                other => {
                    header.has_retired_key |= matches!(other, "sandboxMode" | "approvalPolicy");
                    header.has_unknown_key = true;
                    continue;
                }
            };
            *slot = Some(value);
        }
        let is_text_if_any = |raw: Option<&str>| raw.is_none_or(|raw| raw.starts_with('"'));
        let count_of = |raw: Option<&str>| raw.and_then(json::number).and_then(count);

        header.version = version.and_then(json::number);
        header.origin = match origin
            .map(|raw| json::string(raw).unwrap_or_default())
            .as_deref()
        {
            None => Origin::User,
            Some("subagent") => Origin::Subagent,
            Some("side") => Origin::Side,
            Some(_) => Origin::Unknown,
        };
        header.id = id.and_then(json::string).unwrap_or_default().into_owned();
        if let Some(created_at) =
            count_of(created_at).filter(|_| id.is_some() && is_text_if_any(id))
        {
            header.created_at = created_at as i64;
            header.names_a_session = kind.and_then(json::string).as_deref() == Some("session")
                && header.version.is_some()
                && count_of(depth).is_some()
                && is_text_if_any(preset);
        }
        header.has_bad_seed_length = seed_length.is_some() && count_of(seed_length).is_none();
        let has_seed_flag = header.format() >= Some(2);
        header.has_unknown_key |= if has_seed_flag {
            seed_length
        } else {
            is_seeded
        }
        .is_some();
        header.fits_its_format = is_text_if_any(parent)
            && if has_seed_flag {
                is_seeded.and_then(json::boolean).is_some()
            } else {
                !header.has_bad_seed_length
            };

        let cwd_text = cwd.and_then(json::string).filter(|text| !text.is_empty());
        header.has_bad_cwd = cwd.is_some() && cwd_text.is_none();
        header.has_cwd_of_other_type = !is_text_if_any(cwd);
        if let Some(text) = cwd_text {
            recent.take_if(|recent| recent.text != text);
            header.cwd = Some(recent.get_or_insert_with(|| Cwd::new(&text)).clone());
        }
        header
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
