//! The home as a whole: our own folder, what we cannot see, and where dsh cannot write.

use mend_home::layout::Blindness;

use super::Report;
use crate::Fault;

pub fn check(report: &mut Report) {
    let snapshot = report.snapshot;
    if snapshot.store.is_interrupted {
        report.add(Fault::ChangeInterrupted {
            journal: snapshot.layout.mend(),
        });
    }

    // One cause can hide both the registry and the sessions.
    let mut spots: Vec<_> = snapshot
        .layout
        .blind_spots
        .iter()
        .map(|spot| (spot.file.clone(), spot.cause.clone()))
        .collect();
    spots.dedup();
    for (file, cause) in spots {
        report.add(match cause {
            Blindness::Damaged => continue,
            Blindness::NotEvaluated(key) => Fault::PatchNotEvaluated { file, key },
            Blindness::OtherBackend(backend) => Fault::BackendUnsupported { file, backend },
        });
    }

    if let Some(fault) = &snapshot.unwritable
        && let Some(registry) = snapshot.registry.content()
    {
        let saves_at_start = !registry.global.initialized || registry.global.pending.is_some();
        report
            .add(Fault::StorageUnwritable(fault.clone()))
            .fatal_only_if(saves_at_start);
    }
}
