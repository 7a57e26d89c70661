//! Whatever the bytes of a registry, `repair --rebuild` gives one that dsh starts on, in one go.
#![no_main]

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mend_engine::Problem;
use mend_engine::commands::repair;
use mend_engine::plan::Context;
use mend_home::layout::Layout;
use mend_home::registry::RegistryFile;
use mend_home::release::NEWEST;
use mend_home::{Progress, Snapshot};

static EMPTY: LazyLock<Snapshot> = LazyLock::new(|| {
    Snapshot::read(
        Layout::stock(&std::env::temp_dir().join("no-such-home")),
        None,
        &Progress::default(),
    )
});

fn new_id() -> String {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    format!("fresh-{}", NEXT.fetch_add(1, Relaxed))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let snapshot = Snapshot {
        registry: RegistryFile::of(Some(bytes.to_vec().into()), None).into(),
        ..EMPTY.clone()
    };
    let context = Context {
        release: NEWEST,
        now: 0,
        new_id,
    };
    let plan = repair::plan(&snapshot, context, true).unwrap();
    assert_eq!(
        plan.diagnosis
            .fatal()
            .map(|finding| finding.problem)
            .find(|problem| *problem != Problem::VersionTooNew)
            .filter(|_| !plan.change.is_empty()),
        None
    );
    assert!(
        plan.diagnosis.starts == Some(true)
            || plan
                .diagnosis
                .fatal()
                .any(|finding| finding.problem == Problem::VersionTooNew)
    );
    assert!(
        repair::plan(&plan.after, context, true)
            .unwrap()
            .change
            .is_empty()
    );
});
