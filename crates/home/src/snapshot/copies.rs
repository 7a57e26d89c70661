//! Reads the bodies of a session's copies, with what is known of earlier mends.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Snapshot;
use crate::conversation::{Certainty, Judge, Wanted};
use crate::layout::{Layout, Place};
use crate::log::{Body, Compression};
use crate::release::Release;
use crate::store::{self, MendNote};
use crate::{Progress, SessionId};

/// The notes of this home and of the other one, by session.
pub(super) struct Mends<'a>(Vec<(&'a Layout, HashMap<SessionId, Vec<MendNote>>)>);

impl<'a> Mends<'a> {
    pub fn read(layout: &'a Layout) -> Self {
        let mut homes = Vec::new();
        for layout in [Some(layout), layout.other.as_deref()]
            .into_iter()
            .flatten()
        {
            let mut by_session = HashMap::<_, Vec<_>>::default();
            for note in store::read_mend_notes(layout) {
                by_session
                    .entry(note.session.clone())
                    .or_default()
                    .push(note);
            }
            homes.push((layout, by_session));
        }
        Self(homes)
    }

    /// A copy that takes the place of a mended log must open wherever that did. So on a guess, it is
    /// mended for the release that the user named then.
    pub fn inherit_judges(&self, wanted: &mut Wanted, bodies: &HashMap<Place, Body>) {
        let (_, own) = &self.0[0];
        for log in &mut wanted.logs {
            if log.judge.certainty == Certainty::Guessed
                && bodies.contains_key(&log.place)
                && let Some(earlier) = own
                    .get(&log.session)
                    .and_then(|notes| notes.iter().rev().find_map(judge_of))
                && earlier.release.log_format >= log.judge.release.log_format
            {
                log.judge = earlier;
            }
        }
    }
}

fn judge_of(note: &MendNote) -> Option<Judge> {
    Some(Judge {
        release: Release::of_version(note.dsh.as_ref()?)?,
        certainty: if note.knew_its_types {
            Certainty::Exact
        } else {
            Certainty::Named
        },
    })
}

pub(super) fn read_bodies(
    snapshot: &Snapshot,
    logs: Vec<(Place, Compression)>,
    mends: &Mends,
    progress: &Progress,
) -> HashMap<Place, Body> {
    let sessions = sessions_by_log(snapshot, mends);
    progress.expect(logs.len() as u64);
    let read = |(place, compression): (Place, Compression)| {
        let mut body = Body::read(&snapshot.layout.path(&place), compression);
        for (layout, notes) in &mends.0 {
            if let Some(notes) = sessions.get(&place).and_then(|session| notes.get(session)) {
                store::add_originals(&mut body, notes, layout);
            }
        }
        progress.advance(1);
        (place, body)
    };
    logs.into_par_iter().map(read).collect()
}

/// Only of the sessions that were ever mended.
fn sessions_by_log(snapshot: &Snapshot, mends: &Mends) -> HashMap<Place, SessionId> {
    let other = snapshot.details.other_home.if_read();
    let trees = [&snapshot.tree, &snapshot.set_aside]
        .into_iter()
        .chain(other.map(|other| &other.tree));
    let mut sessions = HashMap::default();
    for folder in trees.flat_map(|tree| tree.folders.iter().chain(&tree.spares)) {
        let session = folder.session_id();
        if mends
            .0
            .iter()
            .any(|(_, notes)| notes.contains_key(&session))
        {
            sessions.extend(
                folder
                    .logs
                    .iter()
                    .map(|log| (folder.place_of(log), session.clone())),
            );
        }
    }
    sessions
}
