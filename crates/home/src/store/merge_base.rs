//! What a merge remembers: the last state on which this home and another agreed.
//!
//! A value changes here only when both homes hold it after a merge. So whichever home differs from it
//! later has made the change, and either home's file serves a merge in both directions.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{SessionId, WorkspaceId};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MergeBase {
    /// The home that keeps this file, as the merge left it.
    pub own: Side,
    pub other: Side,
    /// The number of the other home's base for this one, which this base succeeds.
    pub succeeds: Option<u64>,
    /// The newest log format that this home's dsh reads, while what was merged suggests a newer one.
    pub log_format: Option<u64>,
    /// The agreed sessions whose log the other home no longer has.
    pub deleted_there: BTreeSet<SessionId>,
    pub agreed: Agreement,
}

/// Enough of a home to know it again, and to tell whether its registry has gone on from there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Side {
    /// Its realpath, on the machine that merged.
    pub home: String,
    /// Made up by that home at its own first merge. It holds wherever the home is mounted.
    pub token: Option<String>,
    /// The id that its next history entry was to have.
    pub next_change: u64,
    pub seen_at: i64,
    pub records: BTreeMap<WorkspaceId, RecordStamp>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordStamp {
    pub path: String,
    pub updated_at: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    #[serde(with = "as_list")]
    pub workspaces: BTreeMap<Pair, AgreedWorkspace>,
    pub order: Agreed<Vec<Pair>>,
    /// Those whose log both homes have held.
    pub sessions: BTreeMap<SessionId, AgreedSession>,
}

/// The ids of one workspace in the two homes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pair {
    pub own: WorkspaceId,
    pub other: WorkspaceId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AgreedWorkspace {
    /// `None` is the default, which follows the folder's name in each home.
    pub title: Agreed<Option<String>>,
    pub order: Agreed<Vec<SessionId>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AgreedSession {
    #[serde(skip_serializing_if = "Agreed::is_unset")]
    pub mark: Agreed<Option<Mark>>,
    /// Both homes have listed it in a workspace.
    pub is_member: bool,
    /// The items of its feedback, by message.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ratings: BTreeMap<String, Agreed<Option<serde_json::Value>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Archived,
    Pinned,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Agreed<T> {
    pub value: T,
    /// Counts its changes. Where each home has merged an earlier copy of the other, the higher one holds.
    revision: u64,
}

impl<T: PartialEq> PartialEq for Agreed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: PartialEq> Agreed<T> {
    pub fn set(&mut self, value: T) {
        if self.value != value {
            *self = Self {
                value,
                revision: self.revision.saturating_add(1),
            };
        }
    }

    fn is_unset(&self) -> bool {
        self.revision == 0
    }

    fn take_if_later(&mut self, other: Self) {
        if other.revision > self.revision {
            *self = other;
        }
    }
}

impl Agreement {
    /// The same, as the other home sees it.
    pub fn mirrored(self) -> Self {
        let mirror = |Pair { own, other }| Pair {
            own: other,
            other: own,
        };
        Self {
            workspaces: self
                .workspaces
                .into_iter()
                .map(|(pair, workspace)| (mirror(pair), workspace))
                .collect(),
            order: Agreed {
                value: self.order.value.into_iter().map(mirror).collect(),
                revision: self.order.revision,
            },
            sessions: self.sessions,
        }
    }

    /// Takes in an agreement that was reached without knowledge of this one.
    pub fn absorb(&mut self, other: Self) {
        self.order.take_if_later(other.order);
        for (pair, workspace) in other.workspaces {
            let own = self.workspaces.entry(pair).or_default();
            own.title.take_if_later(workspace.title);
            own.order.take_if_later(workspace.order);
        }
        for (id, session) in other.sessions {
            let own = self.sessions.entry(id).or_default();
            own.mark.take_if_later(session.mark);
            own.is_member |= session.is_member;
            for (message, rating) in session.ratings {
                own.ratings
                    .entry(message)
                    .or_default()
                    .take_if_later(rating);
            }
        }
    }
}

/// JSON has no keys but strings.
mod as_list {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{AgreedWorkspace, BTreeMap, Pair};

    type Map = BTreeMap<Pair, AgreedWorkspace>;

    pub fn serialize<S: Serializer>(map: &Map, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Map, D::Error> {
        Vec::deserialize(deserializer).map(Map::from_iter)
    }
}
