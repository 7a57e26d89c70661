//! A kill is no power cut: the page cache survives it. So the trace itself must show that data is
//! synced before whatever refers to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use mend_testkit::Sandbox;

use crate::trace::{self, Call};

pub fn check(calls: &[Call], sandbox: &Sandbox) -> Result<(), String> {
    let mut disk = Disk::before(calls, sandbox);
    for call in calls.iter().filter(|call| call.changes_disk()) {
        disk.apply(call)
            .map_err(|why| format!("{why}: {}", call.line))?;
    }
    // What is left of a discarded entry is removed again by the next run.
    disk.unsynced_folders.remove(&disk.mend);
    disk.require_all_synced("not synced at the end")
}

#[derive(PartialEq)]
enum Journal {
    Absent,
    /// Renamed into place, which a power cut could still take back.
    Named,
    Durable,
}

/// What a power cut could take away at some point of a trace.
struct Disk<'a> {
    sandbox: &'a Sandbox,
    mend: PathBuf,
    pending: PathBuf,
    journal: Journal,
    unsynced_files: BTreeSet<PathBuf>,
    unsynced_folders: BTreeSet<PathBuf>,
    /// Folders whose own name is not durable yet.
    new_folders: BTreeSet<PathBuf>,
}

impl<'a> Disk<'a> {
    fn before(calls: &[Call], sandbox: &'a Sandbox) -> Self {
        let pending = sandbox.path("mend/pending");
        let starts_journal = |call: &Call| call.is_rename() && pending == Path::new(&call.paths[1]);
        let is_resumption = !calls.iter().any(starts_journal)
            && calls.iter().any(|call| call.line.contains("/mend/pending"));
        Self {
            sandbox,
            mend: sandbox.path("mend"),
            pending,
            journal: if is_resumption {
                Journal::Durable
            } else {
                Journal::Absent
            },
            unsynced_files: BTreeSet::new(),
            unsynced_folders: BTreeSet::new(),
            new_folders: BTreeSet::new(),
        }
    }

    /// strace shows an open file by its real path, and an argument as it was given.
    fn as_given(&self, path: &str) -> PathBuf {
        let (path, root) = (Path::new(path), &self.sandbox.sessions);
        if let Ok(real_root) = root.canonicalize()
            && let Ok(rest) = path.strip_prefix(real_root)
        {
            return root.components().chain(rest.components()).collect();
        }
        path.into()
    }

    fn apply(&mut self, call: &Call) -> Result<(), String> {
        let paths: Vec<_> = call.paths.iter().map(|path| self.as_given(path)).collect();
        let touches_home = paths.iter().any(|path| !path.starts_with(&self.mend));
        if touches_home && call.name != "fsync" && self.journal != Journal::Durable {
            return Err("the home is touched before the journal is durable".into());
        }
        let path = &paths[0];
        match call.name.as_str() {
            "fsync" | "fdatasync" => self.sync(path),
            _ if call.is_rename() => self.rename(path, &paths[1])?,
            // Nothing relies on the lock file to last.
            "openat" if path.ends_with("mend/lock") => {}
            "openat" | "symlink" => {
                self.change_entry(path);
                if call.line.contains("O_EXCL") {
                    self.unsynced_files.insert(path.clone());
                }
            }
            "mkdir" | "mkdirat" => {
                self.change_entry(path);
                self.new_folders.insert(path.clone());
            }
            "unlink" | "unlinkat" | "rmdir" => {
                self.unsynced_folders.remove(path);
                self.new_folders.retain(|new| new.parent() != Some(path));
                self.change_entry(path);
            }
            _ => {
                self.unsynced_files.insert(path.clone());
            }
        }
        Ok(())
    }

    fn change_entry(&mut self, path: &Path) {
        self.unsynced_folders.insert(path.parent().unwrap().into());
    }

    fn sync(&mut self, path: &Path) {
        self.unsynced_files.remove(path);
        self.unsynced_folders.remove(path);
        self.new_folders.retain(|new| new.parent() != Some(path));
        if path == self.mend && self.journal == Journal::Named {
            self.journal = Journal::Durable;
        }
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<(), String> {
        if let Some(file) = self
            .unsynced_files
            .iter()
            .find(|file| file.starts_with(from))
        {
            return Err(format!("renamed before {file:?} is synced"));
        }
        if let Some(folder) = self.new_folders.iter().find(|new| to.starts_with(new)) {
            return Err(format!("moved into {folder:?}, which is not durable"));
        }
        // The journal, its marks, the registry and the removal of a copied original all vouch for
        // what came before.
        let is_leaving = |path: &Path| path.to_string_lossy().contains("mend-leaving");
        let vouches = to.starts_with(&self.pending)
            || from == self.pending
            || to == self.sandbox.registry()
            || is_leaving(from)
            || is_leaving(to);
        if vouches {
            self.require_all_synced("vouches for what is not synced")?;
        }
        if to == self.pending {
            self.journal = Journal::Named;
        } else if from == self.pending {
            self.journal = Journal::Absent;
        }
        self.change_entry(from);
        self.change_entry(to);
        Ok(())
    }

    fn require_all_synced(&self, otherwise: &str) -> Result<(), String> {
        let unsynced = &self.unsynced_files | &self.unsynced_folders;
        if unsynced.is_empty() {
            Ok(())
        } else {
            Err(format!("{otherwise} {unsynced:?}"))
        }
    }
}

#[test]
fn the_order_of_syncs_holds_when_threads_share_the_work() {
    let sessions: String = (0..80)
        .map(|number| format!("session s{number} in=old title=t\n"))
        .collect();
    let sandbox = Sandbox::described(&format!("folder @new\nworkspace old\n{sessions}"));
    let calls = trace::run_with_threads(&sandbox, "relocate @old @new");
    assert!(calls.iter().filter(|call| call.name == "fsync").count() > 160);
    assert_eq!(check(&calls, &sandbox), Ok(()));
}

#[test]
fn the_check_of_the_order_misses_no_sync_of_a_file_nor_the_journal() {
    let sandbox = Sandbox::named("relocate-moved-folder");
    let (_, calls) = trace::run(&sandbox, "relocate @old @new", None);
    let fails_without = |is_gone: &dyn Fn(&Call) -> bool| {
        let mut rest = calls.clone();
        rest.retain(|call| !is_gone(call));
        check(&rest, &sandbox).is_err()
    };
    let creations = calls.iter().filter(|call| call.line.contains("O_EXCL"));
    let files: Vec<_> = creations.map(|call| &call.paths[0]).collect();
    let is_file_sync = |call: &Call| call.name == "fsync" && files.contains(&&call.paths[0]);

    let file_syncs: Vec<_> = calls.iter().filter(|call| is_file_sync(call)).collect();
    assert!(file_syncs.len() > 10);
    for sync in file_syncs {
        let is_it = |call: &Call| call.name == sync.name && call.number == sync.number;
        assert!(fails_without(&is_it), "{}", sync.line);
    }
    assert!(fails_without(
        &|call| call.name == "fsync" && !is_file_sync(call)
    ));
    assert!(fails_without(&|call| call.line.contains("/mend/")));
}
