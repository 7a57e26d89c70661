//! Where else a log may be, when the session root has none. Only proved absence counts as gone.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::layout::Part;
use mend_home::log::names;
use mend_home::tree::Tree;

use super::Reason;

pub struct Beyond<'a> {
    places: HashMap<Cow<'a, str>, Reason>,
    traces: Words,
    is_all_seen: bool,
}

impl<'a> Beyond<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let Snapshot {
            tree,
            set_aside,
            other_roots,
            layout,
            store,
            ..
        } = snapshot;
        let ids = |tree: &'a Tree, reason| {
            tree.folders
                .iter()
                .map(move |folder| (folder.session_id(), reason))
        };
        let trees = || [&**tree, set_aside].into_iter().chain(&other_roots[..]);
        let linked = trees()
            .flat_map(|tree| &tree.links)
            .flat_map(|link| &link.folders);
        let places = (other_roots
            .iter()
            .flat_map(|tree| ids(tree, Reason::OtherProfile)))
        .chain(linked.map(|name| (names::id_of_folder(name), Reason::BehindLink)))
        .chain(ids(set_aside, Reason::SetAside));
        // A damaged log in a renamed folder tells its id only by that folder's name.
        let unnamed = trees()
            .flat_map(|tree| &tree.folders)
            .filter(|folder| !folder.logs.is_empty() && folder.header().is_none());
        let traces = trees()
            .flat_map(|tree| &tree.traces)
            .map(String::as_str)
            .chain(unnamed.map(|folder| &*folder.name));
        let has_hidden_part = |tree: &Tree| {
            !tree.unreadable.is_empty() || tree.links.iter().any(|link| link.is_broken)
        };
        let is_hidden = trees().any(has_hidden_part)
            || layout.has_unseen_root
            || layout.blind_spot(Part::Sessions).is_some();
        Self {
            places: places.collect(),
            traces: Words::of(traces.flat_map(|name| [name, "\n"]).collect()),
            is_all_seen: !is_hidden && !store.is_interrupted && tree.has_logs(),
        }
    }

    pub fn whereabouts(&self, id: &str) -> Reason {
        let is_absent = || self.is_all_seen && !self.traces.contains(&names::folder_name(id));
        self.places.get(id).copied().unwrap_or_else(|| {
            if is_absent() {
                Reason::NoLog
            } else {
                Reason::MaybeElsewhere
            }
        })
    }
}

/// Text that can be searched for many ids in linear time.
pub struct Words {
    text: String,
    words: HashSet<String>,
}

impl Words {
    const LONGEST_ID: usize = 255;

    fn is_letter(character: char) -> bool {
        character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
    }

    pub fn of(text: String) -> Self {
        // `<id>-copy` and `<id>_old` mention the id too.
        let words = text
            .split(|character| !Self::is_letter(character))
            .flat_map(|word| {
                let ends = word
                    .match_indices(['-', '_'])
                    .map(|(end, _)| end)
                    .chain([word.len()]);
                ends.take_while(|end| *end <= Self::LONGEST_ID)
                    .map(|end| word[..end].to_owned())
            });
        Self {
            words: words.collect(),
            text,
        }
    }

    pub fn contains(&self, id: &str) -> bool {
        if id.chars().all(Self::is_letter) {
            self.words.contains(id)
        } else {
            self.text.contains(id)
        }
    }
}
