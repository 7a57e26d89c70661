//! Takes the lines of a log in order, and gives the faults for every release at once.

use super::fault::{Cause, Effect, Fault, Faults, Position, Violation};
use super::flow::attempt::Attempt;
use super::flow::calls::Calls;
use super::flow::inbox::Inbox;
use super::flow::numbering::{Numbering, TORN_RECORD};
use super::flow::pairs::Pairs;
use super::flow::seed::Seed;
use super::flow::surface::{Attachment, Surface};
use super::flow::turns::Turns;
use super::row::Row;
use super::tables::releases::Format;
use super::tables::types::Kind;
use crate::log::patch::Splice;
use crate::log::{Batch, Compression, Damage, DamageKind};
use crate::paths;
use crate::release::Release;

/// dsh holds a whole conversation in memory, at several times the size of its text.
pub const LARGE_TEXT: u64 = 1 << 30;
/// dsh writes a frame at least once a step. A longer bad one at the end holds more than a last write.
const LONGEST_LAST_WRITE: u64 = 256 << 10;

/// What one reading of a log tells.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub format: u64,
    pub faults: Vec<Fault>,
    pub attachments: Vec<Attachment>,
    /// With the header.
    pub lines: u64,
    pub next_seq: u64,
    /// The seqs count up without a break, so the rules of order were applied to all events.
    pub is_in_order: bool,
    /// After the last event comes a bad frame or line, which may have held more.
    pub ends_in_loss: bool,
    /// Where its last change of directory led.
    pub directory: Option<String>,
    /// All of a short log without damage, so that a mend need not decode it again.
    pub(super) text: Option<Vec<Batch>>,
}

pub struct Checker {
    pub format: Format,
    compression: Compression,
    pub numbering: Numbering,
    pub seed: Seed,
    pub turns: Turns,
    pub calls: Calls,
    pub attempt: Attempt,
    pub pairs: Pairs,
    surface: Surface,
    /// Readers of format 0 start the inbox after the inherited events, and later ones before them.
    own_inbox: Inbox,
    whole_inbox: Inbox,
    directory: Option<(String, Position)>,
    faults: Faults,
    found: Vec<Violation>,
    lines: u64,
    ends_in_loss: bool,
    /// A bad frame after the last event so far, if it is too much for a last write.
    lost_end: Option<Position>,
}

impl Checker {
    pub fn new(format: Format, compression: Compression) -> Self {
        Self {
            format,
            compression,
            numbering: Numbering::default(),
            seed: Seed::default(),
            turns: Turns::default(),
            calls: Calls::default(),
            attempt: Attempt::default(),
            pairs: Pairs::default(),
            surface: Surface::default(),
            own_inbox: Inbox::default(),
            whole_inbox: Inbox::default(),
            directory: None,

            faults: Faults::default(),
            found: Vec::new(),
            lines: 1,
            ends_in_loss: false,
            lost_end: None,
        }
    }

    pub fn take_header(&mut self, text: &[u8]) {
        self.seed = Seed::of_header(text, &self.format);
    }

    pub fn inbox(&self, release: &Release) -> &Inbox {
        if release.log_format == 0 {
            &self.own_inbox
        } else {
            &self.whole_inbox
        }
    }

    /// What makes a splice fit the inbox as `release` sees it.
    pub fn inbox_fixes(&self, row: Row, release: &Release) -> Vec<Splice> {
        if release.log_format == 0 && Some(row.seq()) < self.seed.length {
            return Vec::new();
        }
        self.inbox(release).fixes(row)
    }

    fn next_position(&mut self, seq: Option<u64>) -> Position {
        self.lines += 1;
        Position::Line {
            number: self.lines,
            seq,
        }
    }

    /// `violations` are those of the rules that need only this row.
    pub fn take_event(&mut self, row: Row, violations: &[Violation]) {
        let position = self.next_position(Some(row.seq()));
        self.ends_in_loss = false;
        self.lost_end = None;
        self.numbering.take(row, &self.format, position);
        if self.numbering.is_in_order() && row.kind() != Kind::Unknown {
            self.follow(row, position);
        }
        for violation in violations.iter().chain(&self.found) {
            if violation.ends_reading {
                self.numbering.pass_malformed(row, position);
            } else {
                self.faults.add(violation, position);
            }
        }
        self.found.clear();
    }

    fn follow(&mut self, row: Row, position: Position) {
        let (format, found) = (&self.format, &mut self.found);
        if format.has_chunk_rows() {
            self.attempt.take(row, format, found);
        }
        let open_turn = self.turns.turn;
        self.turns.take(row, format, found);
        if row.kind().is_chunk() {
            return;
        }
        self.calls.take(row, format, position, found);
        self.surface.take(row, format, position, found);
        self.pairs.take(row, open_turn, format, position, found);
        self.seed.take(row, format, position);
        match row.kind() {
            Kind::InboxSplice if format.number == 0 => {
                self.whole_inbox.take(row, format.migrating, found);
                if Some(row.seq()) >= self.seed.length {
                    self.own_inbox.take(row, format.native, found);
                }
            }
            Kind::InboxSplice => self.whole_inbox.take(row, format.all, found),
            Kind::DirectoryChange => {
                let cwd = row.data().get("cwd");
                self.directory = (cwd.raw() != b"null").then(|| (cwd.text(), position));
            }
            _ => {}
        }
    }

    pub fn take_junk(&mut self, text: &[u8], is_json: bool) {
        let position = self.next_position(None);
        self.ends_in_loss |= !text.trim_ascii().is_empty();
        self.numbering.pass_junk(is_json, self.lines - 1, position);
    }

    pub fn take_oversized_line(&mut self) {
        let position = self.next_position(None);
        self.give_up(position);
    }

    /// The limits are ours, so nothing is said of what dsh does.
    fn give_up(&mut self, position: Position) {
        let violation = Violation::new(Cause::TooLarge, self.format.all, "");
        self.faults
            .add(&violation.with_effect(Effect::Risk), position);
        self.numbering.give_up();
    }

    pub fn take_damage(&mut self, damage: &Damage) {
        let (all, start) = (self.format.all, damage.bytes.start);
        let violation = match damage.kind {
            DamageKind::CutEnd => return,
            DamageKind::CutInside => {
                Violation::new(Cause::DamagedBytes, all, "").with_effect(Effect::Short)
            }
            DamageKind::BadMagic(at) => {
                let error = format!("invalid frame magic at byte {at}");
                Violation::new(Cause::DamagedBytes, all, error)
            }
            DamageKind::BadFrame => {
                let error = format!("frame at byte {start} failed validation");
                Violation::new(Cause::DamagedBytes, all, error)
            }
            DamageKind::NoFinalNewline => Violation::new(Cause::BrokenLine, all, TORN_RECORD),
            DamageKind::LineTooLong | DamageKind::TooMuchText => {
                return self.give_up(Position::Byte(start));
            }
        };
        self.faults.add(&violation, Position::Byte(start));

        let starts_as_a_frame = damage.kind != DamageKind::BadMagic(start);
        if violation.cause == Cause::DamagedBytes && starts_as_a_frame {
            self.ends_in_loss = true;
            if damage.bytes.end - start > LONGEST_LAST_WRITE {
                self.lost_end = Some(Position::Byte(start));
            }
        }
    }

    /// `text_length` is that of the whole log, decoded.
    pub fn finish(mut self, text_length: u64) -> Check {
        let (format, faults) = (&self.format, &mut self.faults);
        self.numbering.finish(format, self.compression, faults);
        if let Some(position) = self.lost_end {
            let cause = if self.numbering.next == 0 {
                Cause::BeginningMissing
            } else {
                Cause::EventsMissing
            };
            faults.add(&Violation::new(cause, format.all, ""), position);
        }
        if text_length > LARGE_TEXT {
            let violation = Violation::new(Cause::Large, format.all, "").with_effect(Effect::Risk);
            faults.add(
                &violation.named(format!("{} MiB", text_length >> 20)),
                Position::Byte(0),
            );
        }

        let mut attachments = Vec::new();
        if self.numbering.is_in_order() {
            self.seed.finish(self.numbering.next, format, faults);
            self.pairs.finish(format, faults);
            self.calls.finish(format, &self.surface, faults);
            attachments = self.surface.finish(format, faults);
            if let Some((cwd, position)) = self.directory.clone()
                && !paths::is_absolute(&cwd)
            {
                let violation = Violation::new(
                    Cause::ForeignDirectory,
                    format.all,
                    "failed to project session",
                );
                faults.add(&violation.with_effect(Effect::Stuck).named(cwd), position);
            }
        }
        Check {
            format: format.number,
            faults: self.faults.0,
            attachments,
            lines: self.lines,
            next_seq: self.numbering.next,

            is_in_order: self.numbering.is_in_order(),
            ends_in_loss: self.ends_in_loss,
            directory: self.directory.map(|(cwd, _)| cwd),
            text: None,
        }
    }
}
