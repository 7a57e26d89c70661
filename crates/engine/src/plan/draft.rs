//! The plan in the making, and the edits that every planner needs.

use mend_home::change::{Change, Edit, FileEdit, Move};
use mend_home::layout::{Part, Place};
use mend_home::registry::{Registry, Workspace};
use mend_home::store::{self, AsideNote};
use mend_home::{Snapshot, paths, time};

use super::{Action, Context, Plan, Refusal, Remark, rehearse};
use crate::diagnose::{Finding, diagnose};
use crate::mend::{aside, invariants};
use crate::{About, group_by};

pub struct Draft<'a> {
    pub snapshot: &'a Snapshot,
    pub context: Context,
    pub registry: Registry,
    /// The file is to be written even if its content stays the same.
    pub rewrites_registry: bool,
    pub change: Change,
    pub notes: Vec<AsideNote>,
    pub steps: Vec<(Action, About)>,
    pub remarks: Vec<(Remark, About)>,
}

impl<'a> Draft<'a> {
    pub fn on(snapshot: &'a Snapshot, context: Context, registry: Registry) -> Self {
        let bytes = snapshot.registry.bytes.clone();
        let change = Change {
            registry_before: bytes.clone(),
            registry_after: bytes,
            ..Change::default()
        };
        Self {
            snapshot,
            context,
            registry,
            rewrites_registry: false,
            change,
            notes: vec![],
            steps: vec![],
            remarks: vec![],
        }
    }

    /// For a command that needs a registry file that it can read in full and write back.
    pub fn open(snapshot: &'a Snapshot, context: Context) -> Result<Self, Refusal> {
        see(snapshot, Part::Registry)?;
        let registry = snapshot
            .registry
            .sound()
            .filter(|registry| !registry.unit.is_too_new());
        registry
            .map(|registry| Self::on(snapshot, context, registry.clone()))
            .ok_or_else(|| Refusal::Blocked(obstacles(snapshot, context)))
    }

    /// For a command that does what dsh could do itself: it starts as dsh does, by acting on the marker.
    pub fn start(snapshot: &'a Snapshot, context: Context) -> Result<Self, Refusal> {
        let mut draft = Self::open(snapshot, context)?;
        // A flaw that this release does not mind is no obstacle.
        let is_flawed =
            !draft.registry.fits_the_schema() && !obstacles(snapshot, context).is_empty();
        if is_flawed || !invariants::recover(&mut draft) {
            return Err(Refusal::Blocked(obstacles(snapshot, context)));
        }
        Ok(draft)
    }

    pub fn needs_every_session(self) -> Result<Self, Refusal> {
        see(self.snapshot, Part::Sessions).map(|()| self)
    }

    pub fn step(&mut self, action: Action, about: About) {
        self.steps.push((action, about));
    }

    pub fn remark(&mut self, remark: Remark, about: About) {
        self.remarks.push((remark, about));
    }

    pub fn in_registry(&self) -> About {
        About::new().file(&self.snapshot.registry_file)
    }

    pub fn at(&self, place: &Place) -> About {
        About::new().file(self.snapshot.layout.path(place))
    }

    pub fn push_move(&mut self, step: Move) {
        self.change.moves.push(step);
    }

    pub fn default_title<'p>(&self, path: &'p str) -> &'p str {
        paths::default_title(path, self.context.release)
    }

    /// The record, stamped as changed now.
    pub fn touch(&mut self, id: &str) -> &mut Workspace {
        let record = &mut self.registry.workspaces[id];
        record.updated_at = time::to_iso(self.context.now);
        record
    }

    pub fn set_path(&mut self, id: &str, path: &str) {
        let old = std::mem::replace(&mut self.registry.workspaces[id].path, path.into());
        self.step(Action::SetPath(old), About::new().workspace(id).path(path));
    }

    /// Adds a record to the table. The caller gives it a place in the order.
    pub fn create(&mut self, path: &str, sessions: Vec<String>, created_at: i64) -> String {
        let id = (self.context.new_id)();
        self.create_as(&id, path, sessions, created_at);
        id
    }

    pub fn create_as(&mut self, id: &str, path: &str, sessions: Vec<String>, created_at: i64) {
        let instant = time::to_iso(created_at);
        self.step(
            Action::CreateWorkspace,
            About::new().workspace(id).path(path).sessions(&sessions),
        );
        let (path, title) = (path.into(), self.default_title(path).into());
        let record = Workspace {
            path,
            title,
            sessions,
            created_at: instant.clone(),
            updated_at: instant,
            ..Workspace::default()
        };
        self.registry.workspaces.insert(id.into(), record);
    }

    /// Gives `global` the lists that this release writes.
    pub fn complete_global(&mut self) {
        self.registry.global.archived.get_or_insert_default();
        if self.context.release.knows_pins {
            self.registry.global.pinned.get_or_insert_default();
        }
    }

    /// The home as it will be once the moves so far are made.
    pub fn after_moves(&self) -> Snapshot {
        rehearse::after_moves(self.snapshot, &self.change.moves)
    }

    /// Rehearses the plan, and gives it only if dsh starts on the result.
    pub fn finish(self) -> Result<Plan, Refusal> {
        let plan = self.finish_if_no_worse()?;
        let fatal: Vec<_> = plan.diagnosis.fatal().cloned().collect();
        if fatal.is_empty() {
            Ok(plan)
        } else {
            Err(Refusal::Blocked(fatal))
        }
    }

    /// Rehearses the plan, and gives it unless it adds a reason for dsh not to start.
    pub fn finish_if_no_worse(mut self) -> Result<Plan, Refusal> {
        if self.rewrites_registry
            || self
                .snapshot
                .registry
                .content
                .as_ref()
                .is_some_and(|old| *old != self.registry)
        {
            self.change.registry_after = Some(
                self.registry
                    .encode(self.snapshot.registry.content.as_ref())
                    .into(),
            );
        }
        aside::note_seats(&mut self.notes, &self.registry);
        let slot_of =
            |note: &AsideNote| note.place.split('/').next().unwrap_or_default().to_owned();
        for (slot, notes) in group_by(self.notes.iter().map(|note| (slot_of(note), note))) {
            let content =
                serde_json::to_string_pretty(&notes).expect("notes are plain data") + "\n";
            self.change.edits.push(FileEdit {
                file: store::notes_file(&slot),
                edit: Edit::Create(content),
            });
        }
        let (after, diagnosis) =
            rehearse::rehearse(self.snapshot, &self.change, self.context.release)?;

        Ok(Plan {
            change: self.change,
            steps: self.steps,
            remarks: self.remarks,
            after,
            diagnosis,
        })
    }
}

pub fn see(snapshot: &Snapshot, part: Part) -> Result<(), Refusal> {
    snapshot
        .layout
        .blind_spot(part)
        .map_or(Ok(()), |spot| Err(Refusal::Blind(spot.clone())))
}

/// What keeps a command from using this registry.
pub fn obstacles(snapshot: &Snapshot, context: Context) -> Vec<Finding> {
    let findings = diagnose(snapshot, context.release).findings.into_iter();
    findings
        .filter(|finding| {
            finding.severity == crate::Severity::Fatal
                || finding.problem == crate::Problem::RegistryNotUtf8
        })
        .collect()
}
