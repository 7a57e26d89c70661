//! The moves that take a session from its copies to its place, once the choice is made.

use std::ptr;

use mend_home::change::{Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Head, Header, Log, Reading};
use mend_home::tree::{Folder, Spare};

use crate::mend::aside;
use crate::mend::copies::{Choice, NewCwd, proper_name};
use crate::plan::{Action, Draft, Remark};

pub(super) struct SessionMove<'a> {
    choice: &'a Choice<'a>,
    folders: &'a [&'a Folder],
    destination: Place,
    /// The folder that stands at the destination now.
    occupant: Option<&'a Folder>,
    /// The folder that will, and so takes along the files that we do not know.
    carrier: Option<&'a Folder>,
}

impl<'a> SessionMove<'a> {
    pub fn new(choice: &'a Choice<'a>, folders: &'a [&'a Folder], destination: Place) -> Self {
        let occupant = folders
            .iter()
            .copied()
            .find(|folder| folder.place() == destination);
        let winner = choice.winner.folder;
        let carrier = if winner.spare.is_some() {
            folders
                .iter()
                .copied()
                .find(|folder| folder.place() == winner.parent())
        } else if winner.is_flat_file {
            occupant
        } else {
            Some(winner)
        };
        Self {
            choice,
            folders,
            destination,
            occupant,
            carrier,
        }
    }

    /// `earlier` are the session's copies that are set aside already.
    pub fn plan(&self, draft: &mut Draft, new_cwd: NewCwd, earlier: &[&Folder]) {
        let first_move = draft.change.moves.len();
        let changes_cwd = self.move_kept_logs(draft, new_cwd);
        for folder in self.folders {
            aside::clear_unkept(draft, folder, self.choice, self.is_carrier(folder), earlier);
        }
        self.move_folders(draft, first_move);
        self.tell_spare(draft);
        self.tell_move(draft, changes_cwd);
        self.tell_lost_generation(draft);
    }

    /// The folder that the winner lies in, or else the winner as a lone file.
    fn origin(&self) -> &Folder {
        match self.carrier {
            Some(carrier) if self.choice.winner.folder.spare.is_some() => carrier,
            _ => self.choice.winner.folder,
        }
    }

    fn is_carrier(&self, folder: &Folder) -> bool {
        self.carrier.is_some_and(|carrier| ptr::eq(carrier, folder))
    }

    /// Returns whether the session's own cwd changes.
    fn move_kept_logs(&self, draft: &mut Draft, new_cwd: NewCwd) -> bool {
        let all_must_agree =
            self.moves_with_its_project(new_cwd) || !draft.context.release.knows_generations();
        let mut changes_cwd = false;
        for (age, (folder, log)) in self.choice.kept().into_iter().enumerate() {
            let is_winners_newest = ptr::eq(log, self.choice.winner.logs[0]);
            let is_reunited = !is_winners_newest && !self.is_carrier(folder);
            // An older generation may keep another cwd, unless the session moves or this release reads it.
            let must_agree = age == 0 || is_reunited || all_must_agree;
            let differs = cwd_of(log).is_some() && cwd_of(log) != self.choice.cwd.as_deref();
            let cwd = if must_agree && differs {
                self.choice.cwd.clone()
            } else {
                None
            };
            changes_cwd |= cwd.is_some() && !is_reunited;
            self.move_log(draft, folder, log, cwd, is_reunited);
        }
        changes_cwd
    }

    /// It gets another cwd now, or got it in a move that left a generation behind.
    fn moves_with_its_project(&self, new_cwd: NewCwd) -> bool {
        let Choice { winner, cwd, .. } = self.choice;
        let mut mapped = winner.logs.iter().filter_map(|log| new_cwd(cwd_of(log)?));
        cwd.as_deref() != winner.header.cwd() || mapped.any(|new| Some(&new) == cwd.as_ref())
    }

    /// Gives a log its name and its framing, and `cwd` if there is one.
    fn move_log(
        &self,
        draft: &mut Draft,
        folder: &Folder,
        log: &Log,
        cwd: Option<String>,
        is_reunited: bool,
    ) {
        let (from, to) = (log.name.compression, draft.snapshot.layout.compression);
        let (place, name) = (folder.place_of(log), proper_name(log, to));
        let is_joined = matches!(log.head, Head::Joined(_));
        let rewrite = if from != to || is_joined {
            Some(Rewrite::Reframe { from, to, cwd })
        } else {
            cwd.map(|cwd| Rewrite::Cwd(to, cwd))
        };
        let goes_with_its_folder = self.is_carrier(folder) && rewrite.is_none() && name == log.name;
        if goes_with_its_folder {
            return;
        }

        let file = draft.session_file(&self.choice.winner.header.id, &place);
        if from != to {
            draft.step(Action::ConvertLog(file));
        } else if is_joined {
            draft.step(Action::ReframeLog(file));
        } else if is_reunited {
            draft.step(Action::ReuniteLog(file));
        } else if name != log.name {
            draft.step(Action::RenameLog(file));
        }
        // Only its wrong name let this release list it.
        let release = draft.context.release;
        if let Reading::Listed(header) = log.reading(release)
            && release.sees_generation(log.name.generation)
            && !release.sees_generation(name.generation)
        {
            draft.remark(Remark::OnlyNewerDshShows(header.id.clone()));
        }

        draft.push_move(Move {
            from: place,
            to: self.destination.join(&name.to_string()),
            rewrite,
        });
    }

    /// The moves from `first_move` on are those of this session's logs.
    fn move_folders(&self, draft: &mut Draft, first_move: usize) {
        let destination = &self.destination;
        let moves = &draft.change.moves[first_move..];
        let is_inside = |place: &Place| place.parent().as_ref() == Some(destination);
        let logs_change_there = moves
            .iter()
            .any(|step| is_inside(&step.from) || is_inside(&step.to));
        let occupant_has_left = moves.iter().any(|step| step.from == *destination);

        // It holds no log by now, but may hold files that we do not know.
        if self.occupant.is_some_and(|folder| !self.is_carrier(folder)) && !occupant_has_left {
            let kept = aside::place_in(draft, Root::Kept, destination);
            draft.push_move(Move::new(destination.clone(), kept));
        }
        // A folder whose logs change goes through the stage even if it ends where it was.
        if let Some(carrier) = self.carrier
            && (logs_change_there || carrier.place() != *destination)
        {
            draft.push_move(Move::new(carrier.place(), destination.clone()));
        }
    }

    fn tell_spare(&self, draft: &mut Draft) {
        let winner = &self.choice.winner;
        let Some(kind) = winner.folder.spare else {
            return;
        };
        let file = draft.session_file(&winner.header.id, &winner.folder.place());
        if kind == Spare::Backup {
            draft.remark(Remark::LogBackupMayBeOld(file.clone()));
        }
        draft.step(Action::UseCopy(file));
    }

    fn tell_move(&self, draft: &mut Draft, changes_cwd: bool) {
        let Choice { winner, cwd, .. } = self.choice;
        let (place, cwd) = (self.origin().place(), cwd.clone());
        let from = draft.session_file(&winner.header.id, &place);
        match place.root {
            Root::OtherSessions => draft.step(Action::CopySession { from, cwd }),
            Root::SetAside => draft.step(Action::RestoreSession { from, cwd }),
            _ if changes_cwd => draft.step(Action::ChangeCwd { from, cwd }),
            _ if place != self.destination => draft.step(Action::FileSession { from, cwd }),
            _ => {}
        }
    }

    /// With a damaged newer generation gone, dsh shows the conversation as it was before that.
    fn tell_lost_generation(&self, draft: &mut Draft) {
        let winner = &self.choice.winner;
        let is_lost =
            |log: &Log| log.usable_header().is_none() && !aside::stays_with_its_folder(log, draft);
        if self
            .origin()
            .logs
            .iter()
            .any(|log| log.name.generation > winner.format() && is_lost(log))
        {
            draft.remark(Remark::OlderGenerationShows(winner.header.id.clone()));
        }
    }
}

fn cwd_of(log: &Log) -> Option<&str> {
    log.header().and_then(Header::cwd)
}
