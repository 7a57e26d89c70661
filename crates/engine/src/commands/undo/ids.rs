//! To the user, a record with another id and the same folder is the same workspace.

use foldhash::HashMap;
use mend_home::Snapshot;
use mend_home::registry::RegistryFile;

/// `then`, with the ids that its folders have in `now`. `None` where they have the same already.
pub fn with_present_ids(now: &Snapshot, then: &Snapshot) -> Option<Snapshot> {
    let present = now.registry.sound()?;
    let mut registry = then.registry.sound()?.clone();
    let mut by_path = HashMap::default();
    for (id, record) in &present.workspaces {
        if !registry.workspaces.contains_key(id) {
            by_path.insert(&record.path, id);
        }
    }

    let mut present_ids = HashMap::default();
    for (mut id, record) in std::mem::take(&mut registry.workspaces) {
        if !present.workspaces.contains_key(&id)
            && let Some(present_id) = by_path.remove(&record.path)
        {
            present_ids.insert(id, present_id);
            id = present_id.clone();
        }
        registry.workspaces.insert(id, record);
    }
    if present_ids.is_empty() {
        return None;
    }
    for id in &mut registry.global.order {
        if let Some(&present_id) = present_ids.get(&*id) {
            *id = present_id.clone();
        }
    }
    let file = RegistryFile::Sound {
        bytes: then.registry.bytes()?.clone(),
        registry: registry.into(),
    };
    Some(Snapshot {
        registry: file.into(),
        ..then.clone()
    })
}
