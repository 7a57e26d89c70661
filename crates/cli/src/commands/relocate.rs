use std::path::Path;

use clap::builder::NonEmptyStringValueParser;
use mend_engine::commands::relocate::{self, Mapping};
use mend_engine::plan::Refusal;
use mend_home::{Snapshot, paths};

use crate::app::{App, absolute};
use crate::failure::Failure;
use crate::output::Outcome;
use crate::write;

/// Follow a project folder that was moved or renamed
///
/// Changes the workspace, the header and folder of each session, and the cached titles together.
/// Folders inside OLD follow too. The project's own files are never touched.
#[derive(clap::Args)]
pub struct Args {
    /// Where the folder was; may be a path of another system, such as D:\work
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    old: String,
    /// Where it is now
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    new: String,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, |snapshot, context| {
            let mapping = mapping(snapshot, &self.old, &self.new)?;
            let destinations = mapping.destinations(snapshot);
            snapshot.look_up(destinations.iter().map(String::as_str));
            app.read_bodies(snapshot, &[]);
            snapshot.read_rows(&relocate::affected(snapshot, &mapping), false)?;
            Ok(relocate::plan(snapshot, context, &mapping)?)
        })
    }
}

pub fn mapping(snapshot: &mut Snapshot, old: &str, new: &str) -> Result<Mapping, Refusal> {
    let (old, new) = (absolute(old), absolute(new));
    let parent = Path::new(&old)
        .parent()
        .and_then(Path::to_str)
        .unwrap_or_default();
    snapshot.look_up([&old, parent, &new].into_iter());
    // Records hold realpaths, and the old folder may have been named through a link or be one by now.
    let beside = paths::below(&old, parent)
        .zip(snapshot.paths.destination(parent))
        .map(|(name, real)| paths::join(real, &name));
    let mut spellings: Vec<_> = [
        Some(old.clone()),
        beside,
        snapshot.paths.destination(&old).map(String::from),
    ]
    .into_iter()
    .flatten()
    .collect();
    spellings.dedup();
    let new = snapshot
        .paths
        .directory(&new)
        .ok_or_else(|| Refusal::NotADirectory(new.clone()))?
        .to_owned();
    Ok(Mapping {
        old: spellings,
        new,
    })
}
