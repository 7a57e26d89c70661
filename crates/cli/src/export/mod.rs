//! Conversations as Markdown: on standard output, in files outside the home, or in the JSON.

mod document;
mod files;
mod markdown;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use mend_engine::commands::export::Source;
use mend_home::log::Events;
use mend_home::transcript::{self, Loss};
use mend_home::{IoFault, Progress, Snapshot};
use rayon::prelude::*;

use crate::failure::Error;
pub use files::require_outside;

/// The JSON document is put together in memory.
pub const MOST_IN_JSON: usize = 16 << 20;

/// A conversation that is ready to be written.
pub struct Conversation<'a> {
    pub source: &'a Source<'a>,
    pub log_file: PathBuf,
    pub title: Option<String>,
}

/// What became of one.
#[derive(Default)]
pub struct Exported {
    pub file: Option<PathBuf>,
    pub markdown: Option<String>,
    pub tally: Tally,
}

#[derive(Default)]
pub struct Tally {
    pub messages: usize,
    pub gaps: usize,
    /// Why the rest of the log went unread.
    pub stop: Option<Loss>,
}

impl<'a> Conversation<'a> {
    /// Fails if a log cannot be opened, so that nothing is written before that is known.
    pub fn all_of(snapshot: &Snapshot, sources: &'a [Source<'a>]) -> Result<Vec<Self>, IoFault> {
        let mut conversations = Vec::new();
        for source in sources {
            let conversation = Self {
                source,
                log_file: snapshot.layout.path(&source.place()),
                title: None,
            };
            conversation.events()?;
            conversations.push(conversation);
        }
        conversations.par_iter_mut().for_each(|conversation| {
            let compression = conversation.source.log.name.compression;
            conversation.title = transcript::title(&conversation.log_file, compression);
        });

        // The cache can be large, so it is read once for all whose log has no title.
        let mut untitled = HashSet::default();
        for conversation in &conversations {
            if conversation.title.is_none() {
                untitled.insert(conversation.source.id.as_str());
            }
        }
        let cached = snapshot.titles(&untitled, MOST_IN_JSON as u64);
        for Self { source, title, .. } in &mut conversations {
            if title.is_none() {
                *title = cached.get(&source.id).cloned();
            }
            title.take_if(|title| title.trim().is_empty());
        }
        Ok(conversations)
    }

    pub fn created_at(&self) -> Option<i64> {
        self.source.folder.header().map(|header| header.created_at)
    }

    fn events(&self) -> Result<Events<'_>, IoFault> {
        Events::open(&self.log_file, self.source.log.name.compression)
    }

    /// A reader that has gone away, as `head` does, is no error.
    pub fn to_stdout(&self) -> Result<Exported, Error> {
        let out = BufWriter::new(io::stdout().lock());
        match document::write(self, self.events()?, out, &Progress::default()) {
            Ok(tally) => Ok(Exported {
                tally,
                ..Exported::default()
            }),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Exported::default()),
            Err(error) => Err(Error::OutputFailed(error)),
        }
    }

    pub fn to_folder(&self, folder: &Path, progress: &Progress) -> Result<Exported, Error> {
        let events = self.events()?;
        let (file, tally) = files::create(folder, self, |out| {
            document::write(self, events, BufWriter::new(out), progress)
        })?;
        Ok(Exported {
            file: Some(file),
            tally,
            markdown: None,
        })
    }

    /// Reads all of it, and tells the file that it would go to.
    pub fn rehearse(&self, folder: &Path, progress: &Progress) -> Result<Exported, Error> {
        let tally = document::write(self, self.events()?, io::sink(), progress)
            .map_err(Error::OutputFailed)?;
        Ok(Exported {
            file: Some(files::free_path(folder, self)),
            tally,
            markdown: None,
        })
    }

    /// `room` is how many bytes the JSON can still take.
    pub fn to_text(&self, room: &mut usize, progress: &Progress) -> Result<Exported, Error> {
        let mut out = Bounded {
            bytes: Vec::new(),
            room,
        };
        let Ok(tally) = document::write(self, self.events()?, &mut out, progress) else {
            return Err(Error::TooLongForJson {
                limit: MOST_IN_JSON,
            });
        };
        let markdown = String::from_utf8(out.bytes).expect("only text was written");
        Ok(Exported {
            markdown: Some(markdown),
            tally,
            file: None,
        })
    }
}

struct Bounded<'a> {
    bytes: Vec<u8>,
    room: &'a mut usize,
}

impl Write for Bounded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.room = self
            .room
            .checked_sub(bytes.len())
            .ok_or(io::ErrorKind::FileTooLarge)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
