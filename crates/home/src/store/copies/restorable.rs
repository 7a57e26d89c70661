//! The copies among which `restore` chooses, and the one that the user has named.

use std::path::{Path, PathBuf};

use super::timeline::{CopyId, ReadCopy, RegistryCopy, all_copies};
use crate::Error;
use crate::layout::{Layout, REGISTRY_FILE};
use crate::store::{Size, check_format};

/// All are held in memory. A copy past this is still taken if it is named, or is that of a lost registry.
const MOST_BYTES: u64 = 128 << 20;

#[derive(Clone, Debug)]
pub enum WhichCopy {
    Best,
    /// An id, or a file.
    Named(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Restorable {
    pub named: Option<ReadCopy>,
    /// Newest first.
    pub sound: Vec<ReadCopy>,
}

impl Restorable {
    pub fn read(layout: &Layout, which: WhichCopy) -> Result<Self, Error> {
        check_format(layout)?;
        let copies = all_copies(layout);
        let named = match which {
            WhichCopy::Best => None,
            WhichCopy::Named(name) => Some(named(layout, &copies, &name)?.read()?),
        };
        let mut sound = Vec::new();
        let mut bytes = 0;
        for copy in copies {
            if bytes < MOST_BYTES
                && let Ok(read) = copy.read()
            {
                bytes += Size::of(&copy.file).bytes;
                sound.push(read);
            }
        }
        if named.is_none() && sound.is_empty() {
            return Err(Error::NoCopyAtAll);
        }
        Ok(Self { named, sound })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let copies = self.named.iter().chain(&self.sound);
        copies.flat_map(|read| read.registry.paths())
    }
}

fn named(layout: &Layout, copies: &[RegistryCopy], name: &Path) -> Result<RegistryCopy, Error> {
    if let Some(copy) = by_id(copies, &name.to_string_lossy().to_lowercase())? {
        return Ok(copy.clone());
    }
    // Reports give a file by its place in the home, and people by its name alone.
    let places = [
        name.to_owned(),
        layout.home.join(name),
        layout.storages.join(name),
    ];
    let Some(place) = places.iter().find(|place| place.exists()) else {
        return Err(Error::NoSuchCopy(name.to_owned()));
    };
    // A folder may be a copy of the home, or of its storage root.
    let within = [
        place.join("storages").join(REGISTRY_FILE),
        place.join(REGISTRY_FILE),
    ];
    let place = within.iter().find(|file| file.is_file()).unwrap_or(place);
    let real = place.canonicalize().ok();
    let is_that_file = |copy: &&RegistryCopy| copy.file.canonicalize().ok() == real;
    Ok(match copies.iter().find(is_that_file) {
        Some(copy) => copy.clone(),
        None => RegistryCopy::of_file(std::path::absolute(place).unwrap_or(place.clone())),
    })
}

/// A bare number is a backup's, or stands for the registry as it was before that change.
fn by_id<'a>(copies: &'a [RegistryCopy], word: &str) -> Result<Option<&'a RegistryCopy>, Error> {
    let Ok(number) = word.parse() else {
        let has_id = |copy: &&RegistryCopy| copy.id.is_some_and(|id| id.to_string() == word);
        return Ok(copies.iter().find(has_id));
    };
    let find = |id| copies.iter().find(|copy| copy.id == Some(id));
    let backup = find(CopyId::Backup(number));
    let before = find(CopyId::BeforeChange(number));
    let after = find(CopyId::AfterChange(number));
    if backup.is_some() && before.or(after).is_some() {
        return Err(Error::AmbiguousCopy(number));
    }
    Ok(backup.or(before))
}
