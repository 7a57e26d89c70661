//! A kill is no power cut: the page cache survives it. So the trace itself must show that data is
//! synced before whatever refers to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use mend_testkit::Sandbox;

use crate::trace::Call;

pub fn check(calls: &[Call], sandbox: &Sandbox) -> Result<(), String> {
    // strace shows an open file by its real path, and an argument as it was given.
    let real_root = sandbox
        .sessions
        .canonicalize()
        .unwrap_or(sandbox.sessions.clone());
    let named = |path: &String| {
        Path::new(path)
            .strip_prefix(&real_root)
            .map_or(PathBuf::from(path), |rest| {
                sandbox
                    .sessions
                    .components()
                    .chain(rest.components())
                    .collect()
            })
    };
    let (mend, pending) = (sandbox.path("mend"), sandbox.path("mend/pending"));
    let starts_journal =
        |call: &Call| call.name.starts_with("rename") && named(&call.paths[1]) == pending;
    let mut has_journal = !calls.iter().any(starts_journal)
        && calls.iter().any(|call| call.line.contains("/mend/pending"));
    let (mut unsynced_files, mut unsynced_folders) =
        (BTreeSet::<PathBuf>::new(), BTreeSet::<PathBuf>::new());

    let (mut new_folders, mut is_journal_named) = (BTreeSet::<PathBuf>::new(), false);

    for call in calls.iter().filter(|call| call.changes_disk()) {
        let paths: Vec<_> = call.paths.iter().map(named).collect();
        let fail =
            |why: &str, what: &BTreeSet<PathBuf>| Err(format!("{why} {what:?}: {}", call.line));
        let is_removal = matches!(call.name.as_str(), "unlink" | "unlinkat" | "rmdir");
        if call.name != "fsync" && paths.iter().any(|path| !path.starts_with(&mend)) && !has_journal
        {
            return fail(
                "the home is touched before the journal is durable",
                &unsynced_folders,
            );
        }
        has_journal |=
            call.name == "fsync" && paths[0] == mend && std::mem::take(&mut is_journal_named);
        unsynced_files.extend(call.line.contains("O_EXCL").then(|| paths[0].clone()));
        new_folders.retain(|folder| unsynced_folders.contains(folder.parent().unwrap()));
        new_folders.extend(call.name.starts_with("mkdir").then(|| paths[0].clone()));
        match call.name.as_str() {
            "fsync" | "fdatasync" => {
                _ = (
                    unsynced_files.remove(&paths[0]),
                    unsynced_folders.remove(&paths[0]),
                )
            }
            name if name.starts_with("rename") => {
                if unsynced_files
                    .iter()
                    .any(|file| file.starts_with(&paths[0]))
                {
                    return fail("renamed before its data is synced", &unsynced_files);
                }
                if new_folders
                    .iter()
                    .any(|folder| paths[1].starts_with(folder))
                {
                    return fail("moved into a folder that is not durable", &new_folders);
                }
                // The journal, its marks, the registry and the removal of a copied original all vouch for what came before.
                let vouches = paths[1].starts_with(&pending)
                    || paths[0] == pending
                    || paths[1] == sandbox.registry()
                    || call.line.contains("mend-leaving");
                if vouches && !(unsynced_files.is_empty() && unsynced_folders.is_empty()) {
                    return fail(
                        "vouches for what is not synced",
                        &(&unsynced_files | &unsynced_folders),
                    );
                }
                is_journal_named |= starts_journal(call);
                has_journal &= paths[0] != pending;
                unsynced_folders.extend(paths.iter().map(|path| path.parent().unwrap().to_owned()));
            }
            "openat" | "mkdir" | "mkdirat" | "symlink" if !paths[0].ends_with("mend/lock") => {
                _ = unsynced_folders.insert(paths[0].parent().unwrap().into())
            }
            "openat" => {}
            _ if is_removal => {
                unsynced_folders.remove(&paths[0]);
                unsynced_folders.insert(paths[0].parent().unwrap().into());
            }
            _ => _ = unsynced_files.insert(paths[0].clone()),
        }
    }
    // What is left of a discarded entry is removed again by the next run.
    unsynced_folders.remove(&mend);
    if unsynced_files.is_empty() && unsynced_folders.is_empty() {
        Ok(())
    } else {
        Err(format!(
            "not synced at the end: {unsynced_files:?} {unsynced_folders:?}"
        ))
    }
}
