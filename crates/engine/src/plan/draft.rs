//! The plan in the making, and the edits that every planner needs.

use std::path::PathBuf;

use mend_home::change::{Change, Move};
use mend_home::layout::{Part, Place};
use mend_home::registry::{Registry, Workspace};
use mend_home::store::AsideNote;
use mend_home::{SessionId, Snapshot, WorkspaceId, paths, time};

use super::rehearse::Rehearsal;
use super::{
    Action, Context, Members, Plan, Refusal, Remark, SessionFile, marker, notes, obstacles,
    rehearse, require_visible,
};

pub struct Draft<'a> {
    pub snapshot: &'a Snapshot,
    pub context: Context,
    pub registry: Registry,
    /// The file is to be written even if its content stays the same.
    pub rewrites_registry: bool,
    pub change: Change,
    pub notes: Vec<AsideNote>,
    pub steps: Vec<Action>,
    pub remarks: Vec<Remark>,
}

impl<'a> Draft<'a> {
    pub fn on(snapshot: &'a Snapshot, context: Context, registry: Registry) -> Self {
        let bytes = snapshot.registry.bytes().cloned();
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
            notes: Vec::new(),
            steps: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// For a command that needs a registry file that it can read in full and write back.
    pub fn open(snapshot: &'a Snapshot, context: Context) -> Result<Self, Refusal> {
        require_visible(snapshot, Part::Registry)?;
        match snapshot.registry.sound() {
            Some(registry) if !registry.unit.is_too_new() => {
                Ok(Self::on(snapshot, context, registry.clone()))
            }
            _ => Err(Refusal::Blocked(obstacles(snapshot, context.release))),
        }
    }

    /// For a command that does what dsh could do itself: it starts as dsh does, by acting on the marker.
    pub fn start(snapshot: &'a Snapshot, context: Context) -> Result<Self, Refusal> {
        let mut draft = Self::open(snapshot, context)?;
        // A flaw that this release does not mind is no obstacle.
        let is_flawed =
            !draft.registry.fits_the_schema() && !obstacles(snapshot, context.release).is_empty();
        if is_flawed || marker::is_undecided(&draft.registry) {
            return Err(Refusal::Blocked(obstacles(snapshot, context.release)));
        }
        draft.settle_marker();
        Ok(draft)
    }

    pub fn needs_every_session(self) -> Result<Self, Refusal> {
        require_visible(self.snapshot, Part::Sessions)?;
        Ok(self)
    }

    pub fn settle_marker(&mut self) {
        self.steps.extend(marker::settle(&mut self.registry));
    }

    pub fn step(&mut self, action: Action) {
        self.steps.push(action);
    }

    pub fn remark(&mut self, remark: Remark) {
        self.remarks.push(remark);
    }

    pub fn path_of(&self, place: &Place) -> PathBuf {
        self.snapshot.layout.path(place)
    }

    pub fn session_file(&self, session: &SessionId, place: &Place) -> SessionFile {
        SessionFile {
            session: session.clone(),
            file: self.path_of(place),
        }
    }

    pub fn push_move(&mut self, step: Move) {
        self.change.moves.push(step);
    }

    pub fn default_title<'p>(&self, path: &'p str) -> &'p str {
        paths::default_title(path, self.context.release)
    }

    /// The record, stamped as changed now.
    pub fn touch(&mut self, id: &WorkspaceId) -> &mut Workspace {
        let record = &mut self.registry.workspaces[id];
        record.updated_at = time::to_iso(self.context.now);
        record
    }

    pub fn set_path(&mut self, id: &WorkspaceId, path: &str) {
        let old = std::mem::replace(&mut self.registry.workspaces[id].path, path.into());
        self.step(Action::SetPath {
            workspace: id.clone(),
            old,
            new: path.into(),
        });
    }

    pub fn rename(&mut self, id: &WorkspaceId, title: &str) {
        let old_title = std::mem::replace(&mut self.touch(id).title, title.into());
        self.step(Action::RenameWorkspace {
            workspace: id.clone(),
            old_title,
        });
    }

    /// Adds a record to the table. The caller gives it a place in the order.
    pub fn create(&mut self, path: &str, sessions: Vec<SessionId>, created_at: i64) -> WorkspaceId {
        let id = (self.context.new_id)();
        self.create_as(&id, path, sessions, created_at);
        id
    }

    pub fn create_as(
        &mut self,
        id: &WorkspaceId,
        path: &str,
        sessions: Vec<SessionId>,
        created_at: i64,
    ) {
        self.step(Action::CreateWorkspace {
            members: Members::new(id, &sessions),
            path: path.into(),
        });
        let instant = time::to_iso(created_at);
        let record = Workspace {
            path: path.into(),
            title: self.default_title(path).into(),
            sessions,
            created_at: instant.clone(),
            updated_at: instant,
            ..Workspace::default()
        };
        self.registry.workspaces.insert(id.clone(), record);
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

    /// Gives the plan only if dsh starts on the result, and the user loses nothing that it does not name.
    pub fn finish(self) -> Result<Plan, Refusal> {
        let rehearsal = self.rehearse()?;
        rehearsal.refuse_new_fatal_findings()?;
        let fatal: Vec<_> = rehearsal.plan.diagnosis.fatal().cloned().collect();
        if !fatal.is_empty() {
            return Err(Refusal::Blocked(fatal));
        }
        rehearsal.unless_it_loses_more()
    }

    /// The same, but a home that did not start may still not.
    pub fn finish_if_no_worse(self) -> Result<Plan, Refusal> {
        let rehearsal = self.rehearse()?;
        rehearsal.refuse_new_fatal_findings()?;
        rehearsal.unless_it_loses_more()
    }

    /// Completes the change, and applies it to the snapshot.
    pub fn rehearse(mut self) -> Result<Rehearsal<'a>, Refusal> {
        let read = self.snapshot.registry.content();
        if self.rewrites_registry || read.is_some_and(|read| *read != self.registry) {
            self.change.registry_after = Some(self.registry.encode(read).into());
        }
        self.change
            .edits
            .extend(notes::files(self.notes, &self.registry));
        Rehearsal::of(
            self.snapshot,
            self.context.release,
            self.change,
            self.steps,
            self.remarks,
        )
    }
}
