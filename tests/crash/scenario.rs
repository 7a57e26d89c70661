//! The commands that are interrupted, and the homes that they run on.

use std::collections::BTreeMap;

use mend_testkit::{Ask, Fixture, Judge, Sandbox};

use crate::trace::{self, Call, Fault};

pub struct Scenario {
    pub name: String,
    pub command: String,
    pub is_resumption: bool,
    fixture: Fixture,
    earlier: Vec<Earlier>,
    has_root_elsewhere: bool,
    /// Root owns the home's top folder, and this user what is in it.
    pub owner_of_roots: Option<u32>,
}

/// What has happened to the home before the command.
enum Earlier {
    Ran(&'static str),
    Killed(&'static str, Call),
    DshPruned,
}

impl Earlier {
    fn happen(&self, sandbox: &Sandbox) {
        match self {
            Self::Ran(command) => {
                sandbox.run(&format!("{command} --yes")).exits(0);
            }
            Self::Killed(command, call) => {
                trace::run(sandbox, command, Some((call, Fault::Kill)));
            }
            Self::DshPruned => {
                let prune = Ask {
                    for_real: true,
                    touch: true,
                    ..Ask::default()
                };
                assert!(Judge::ask(sandbox, prune).ok);
            }
        }
    }
}

pub struct Stage {
    pub sandbox: Sandbox,
    /// Counted before any command has made a copy of its own.
    pub bodies: BTreeMap<Vec<u8>, usize>,
    _elsewhere: Option<tempfile::TempDir>,
}

const SOUND: &str = "workspace api\nworkspace web\nsession s1 in=api\nsession s2 in=api\nsession s3 in=web\nsession s4 cwd=@api\narchive s3\nfolder @new\n";
const MOVED: &str = "folder @new\nworkspace old path=@old title=Moved\nsession s2 in=old title=Cached feedback=m1 lock\n\
    session s2 cwd=@old format=0 turns=1\nsession s1 in=old old-title=Older";
/// dsh starts on this, so it must start at every moment of the repair.
const LIMPING: &str = "workspace api\nsession s1 in=api as=joined\nsession s2 in=api format=3\nsession s2 cwd=@api as=zeros\nsession s3 in=api";
const BROKEN: &str = "workspace api\nsession s1 in=api title=Cached\nsession s1 cwd=@old turns=3\nsession s2 in=api flat as=plain\n\
    session s3 cwd=@api folder=s3.bak\ncut-after '\"s2\"'";
/// A sync tool has left a longer copy of s1, and one of s2 that diverges.
const CONFLICTS: &str = "workspace api\nsession s1 in=api\nsession s1 cwd=@api turns=3 'file=* 2.zstd'\n\
    session s2 in=api\nsession s2 cwd=@api turns=3 variant=1 file=*-LAPTOP-4F7K2.zstd";
const UNOPENABLE: &str = "workspace api\nsession s1 in=api fault=unanswered-call turns=3 title=Cached\nsession s2 in=api";
const TWO_HOMES: &str = "workspace api\nsession s1 in=api\nfolder @web\nother-home\nworkspace web path=@laptop/web\n\
    session s2 in=web title=Theirs feedback=m1\nsession s2 cwd=@laptop/web format=0 turns=1\nfile attachments/v1/objects/ab/cd picture";
/// Only the whole application minds these files, so the files themselves are compared.
const MISCONFIGURED: &str = "workspace api\nsession s1 in=api as=joined\nprofile web\nresave profiles/web/package.json utf-16\n\
    file cordis.patch.yml [] '- id: hmr'\nfile storages/schedule.json";
const FAMILY: &str = "workspace api\nworkspace web\nsession s1 in=api title=Cached feedback=m1\nsession s3 in=api\n\
    session s2 cwd=@api header.origin=subagent header.parentSession=s1 header.delegationDepth=1\narchive s1";
const RELOCATE: &str = "relocate @old @new";
const MERGE: &str = "merge other --map {@laptop}={@}";
/// It replaces the base that the first has left.
const MERGE_AFRESH: &str = "merge other --fresh --map {@laptop}={@}";

pub fn all() -> Vec<Scenario> {
    let on = |home: &str, command| Scenario::new(Fixture::new("", home), command);
    let sound = |more: &str, command| on(&format!("{SOUND}{more}"), command);
    let mut all = vec![
        sound("no-registry", "seed"),
        Scenario::new(Fixture::named("pending-create"), "recover"),
        sound("member api s9", "prune"),
        sound("set /unit/version 1\nunset /global", "migrate"),
        sound("", "adopt"),
        sound("", "backup"),
        Scenario::new(Fixture::named("restore-overwritten"), "restore"),
        Scenario::new(Fixture::named("restore-cut"), "restore").named("restore of a cut registry"),
        sound("", "workspace add @new"),
        sound("", "workspace remove web"),
        sound("", "workspace rename web Other"),
        sound("", "workspace move api"),
        sound("", "session attach api s4"),
        sound("", "session detach s1"),
        sound("", "session move s1"),
        sound("", "session archive s1"),
        sound("", "session unarchive s3"),
        on(LIMPING, "repair"),
        on(BROKEN, "repair"),
        on(CONFLICTS, "repair").named("repair of conflict copies"),
        on(CONFLICTS, "undo")
            .named("undo of conflict copies")
            .after("repair"),
        on(MISCONFIGURED, "repair").named("repair of configuration"),
        on(MISCONFIGURED, "undo")
            .named("undo of configuration")
            .after("repair"),
        on(UNOPENABLE, "repair"),
        on(UNOPENABLE, "undo").after("repair"),
        on(LIMPING, "repair").with_root_elsewhere(),
        on(BROKEN, "session restore s3").after("repair"),
        on(BROKEN, "session restore s3")
            .after("repair")
            .with_root_elsewhere(),
        on(FAMILY, "session move s1 --to web"),
        on(FAMILY, "session set-aside s1"),
        on(FAMILY, "session restore s1").after("session set-aside s1"),
        on(MOVED, RELOCATE),
        Scenario::new(Fixture::named("relocate-find"), "relocate --find"),
        on(MOVED, RELOCATE).with_root_elsewhere(),
        on(MOVED, RELOCATE).in_a_docker_volume(),
        on(TWO_HOMES, MERGE),
        on(TWO_HOMES, MERGE).with_root_elsewhere(),
        on(TWO_HOMES, MERGE_AFRESH)
            .after(MERGE)
            .after("session detach s2"),
        on(TWO_HOMES, "undo")
            .after(MERGE)
            .after("session detach s2")
            .after(MERGE_AFRESH),
        sound("no-registry", "undo").after("seed"),
        on(MOVED, "undo").after(RELOCATE),
        on(TWO_HOMES, "undo").after(MERGE),
        on(LIMPING, "undo").after("repair").with_root_elsewhere(),
        Scenario::resuming(MOVED, RELOCATE, "/pending/committed\""),
        Scenario::resuming(MOVED, RELOCATE, "/pending/sizes.json\""),
        Scenario::resuming(LIMPING, "repair", "/pending/detached\""),
    ];
    let wanted = regex::Regex::new(&std::env::var("SCENARIO").unwrap_or_default()).unwrap();
    all.retain(|scenario| wanted.is_match(&scenario.name));
    all
}

impl Scenario {
    fn new(fixture: Fixture, command: &str) -> Self {
        Self {
            name: command.into(),
            command: command.into(),
            is_resumption: false,
            fixture,
            earlier: Vec::new(),
            has_root_elsewhere: false,
            owner_of_roots: None,
        }
    }

    fn named(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    fn after(mut self, command: &'static str) -> Self {
        self.earlier.push(Earlier::Ran(command));
        Self {
            name: format!("{} after {command}", self.name),
            ..self
        }
    }

    fn in_a_docker_volume(self) -> Self {
        Self {
            name: format!("{}, roots of another user", self.name),
            owner_of_roots: Some(4321),
            ..self
        }
    }

    fn with_root_elsewhere(self) -> Self {
        Self {
            name: format!("{}, session root on another file system", self.name),
            has_root_elsewhere: true,
            ..self
        }
    }

    /// The run after one that was killed just before it made a mark, with dsh writing in between.
    fn resuming(home: &str, command: &'static str, mark: &str) -> Self {
        let fixture = Fixture::new("", home);
        let (_, calls) = trace::run(&Sandbox::of(&fixture), command, None);
        let call = calls
            .into_iter()
            .find(|call| call.is_rename() && call.line.contains(mark))
            .unwrap();
        let name = format!(
            "resuming {command}, killed before {}",
            mark.trim_matches(['"', '/'])
        );
        Self {
            name,
            is_resumption: true,
            earlier: vec![Earlier::Killed(command, call), Earlier::DshPruned],
            ..Self::new(fixture, "recover")
        }
    }

    pub fn stage(&self) -> Stage {
        let sandbox = Sandbox::of(&self.fixture);
        let bodies = sandbox.bodies();
        let mut elsewhere = None;
        if self.has_root_elsewhere {
            let folder = on_another_file_system(&sandbox);
            sandbox.move_sessions_to(folder.path());
            elsewhere = Some(folder);
        }
        if let Some(owner) = self.owner_of_roots {
            for entry in walkdir::WalkDir::new(&sandbox.home).min_depth(1) {
                std::os::unix::fs::lchown(entry.unwrap().path(), Some(owner), Some(owner)).unwrap();
            }
        }
        for earlier in &self.earlier {
            earlier.happen(&sandbox);
        }
        Stage {
            sandbox,
            bodies,
            _elsewhere: elsewhere,
        }
    }
}

fn on_another_file_system(sandbox: &Sandbox) -> tempfile::TempDir {
    let device =
        |path: &std::path::Path| std::os::unix::fs::MetadataExt::dev(&path.metadata().unwrap());
    let other = ["/dev/shm", "/var/tmp"]
        .into_iter()
        .find(|folder| device(folder.as_ref()) != device(&sandbox.root));
    tempfile::tempdir_in(other.expect("two file systems")).unwrap()
}
