//! Our lists of event types and members are those of the installed releases.

use std::collections::{BTreeMap, BTreeSet};

use mend_home::conversation::{event_members, event_types};
use mend_testkit::RELEASES;
use serde::Deserialize;
use serde_json::json;

use super::dsh::ask;

#[derive(Deserialize)]
struct Tables {
    own: BTreeSet<String>,
    #[serde(rename = "format 0")]
    format_0: Option<BTreeSet<String>>,
    #[serde(rename = "format 3")]
    format_3: Option<BTreeSet<String>>,
    #[serde(default)]
    members: BTreeMap<String, Members>,
}

#[derive(Deserialize)]
struct Members {
    required: Vec<String>,
    optional: Vec<String>,
}

#[test]
fn the_tables_are_those_of_the_releases() {
    for release in RELEASES {
        let theirs: Tables = ask("tables", release, json!({}));
        let lists = [
            (release, Some(theirs.own)),
            ("format 0", theirs.format_0),
            ("format 3", theirs.format_3),
        ];
        for (name, types) in lists {
            if let Some(types) = types {
                let ours = event_types(name).unwrap().iter().map(ToString::to_string);
                assert_eq!(BTreeSet::from_iter(ours), types, "{name} in {release}");
            }
        }
        for (name, members) in theirs.members {
            // A migration folds chunks into their reply without holding them to its list.
            if name == "assistant/chunk" {
                continue;
            }
            let mut ours = event_members(&name).unwrap();
            // It also drops this member of the earliest logs before it looks.
            ours.retain(|(member, _)| (&*name, *member) != ("turn/start", "trigger"));
            let allowed = members.required.iter().chain(&members.optional);
            assert_eq!(
                BTreeSet::from_iter(ours.iter().map(|(member, _)| *member)),
                BTreeSet::from_iter(allowed.map(String::as_str)),
                "{name} in {release}"
            );
            for (member, is_required) in ours {
                let is_required_there = members.required.iter().any(|other| other == member);
                assert!(!is_required || is_required_there, "{name} {member}");
            }
        }
    }
}
