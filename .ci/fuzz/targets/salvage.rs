//! Whatever the bytes of a registry, `repair --rebuild` gives one that dsh starts on, in one go.
#![no_main]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mend_engine::Problem;
use mend_engine::commands::repair::Repair;
use mend_engine::plan::{Context, Plan, Planner};
use mend_home::layout::Layout;
use mend_home::registry::RegistryFile;
use mend_home::release::NEWEST;
use mend_home::{Progress, Snapshot, WorkspaceId};

fn new_id() -> WorkspaceId {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    format!("fresh-{}", NEXT.fetch_add(1, Relaxed))
        .as_str()
        .into()
}

fn repaired(mut snapshot: Snapshot) -> Plan {
    let repair = Repair {
        salvage: false,
        quick: true,
        rebuild: true,
        encoding: None,
    };
    let context = Context {
        certainty: mend_home::conversation::Certainty::Exact,
        release: NEWEST,
        now: 0,
        new_id,
    };
    let needs = repair.needs(&snapshot, context);
    snapshot.load(needs, &Progress::default()).unwrap();
    repair.plan(&snapshot, context).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut snapshot = Snapshot::empty(Layout::stock(&std::env::temp_dir().join("no-such-home")));
    snapshot.registry = RegistryFile::of(Some(bytes.into()), None).into();
    let plan = repaired(snapshot);
    let fatal: Vec<_> = plan
        .diagnosis
        .fatal()
        .map(|finding| finding.problem())
        .collect();
    if fatal.contains(&Problem::VersionTooNew) {
        assert!(plan.change.is_empty());
    } else {
        assert_eq!(plan.diagnosis.starts, Some(true), "{fatal:?}");
    }
    assert!(repaired(plan.after).change.is_empty());
});
