//! The copies among which `restore` chooses, and the one that the user has named.

use std::path::{Path, PathBuf};

use super::timeline::{CopyId, ReadCopy, RegistryCopy, all_copies};
use crate::Error;
use crate::layout::Layout;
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
    let word = name.to_string_lossy().to_lowercase();
    let is_called = |copy: &&RegistryCopy| copy.id.is_some_and(|id| is_name_of(&word, id));
    match copies.iter().filter(is_called).collect::<Vec<_>>()[..] {
        [] => {}
        [only] => return Ok(only.clone()),
        _ if let Ok(number) = word.parse() => return Err(Error::AmbiguousCopy(number)),
        // Two machines that share the home have counted alike.
        [newest, ..] => return Ok(newest.clone()),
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
    let real = place.canonicalize().ok();
    let is_that_file = |copy: &&RegistryCopy| copy.file.canonicalize().ok() == real;
    Ok(match copies.iter().find(is_that_file) {
        Some(copy) => copy.clone(),
        None => RegistryCopy::of_file(std::path::absolute(place).unwrap_or(place.clone())),
    })
}

/// A bare number is a backup's, or stands for the registry as it was before that change.
fn is_name_of(word: &str, id: CopyId) -> bool {
    match id {
        CopyId::Backup(number) | CopyId::BeforeChange(number) if word.parse() == Ok(number) => true,
        _ => word == id.to_string(),
    }
}
