use std::path::Path;

use clap::builder::NonEmptyStringValueParser;
use mend_engine::commands::relocate::{self, Mapping};
use mend_engine::plan::Refusal;
use mend_home::{Snapshot, paths};

use crate::app::{App, absolute};
use crate::failure::Failure;
use crate::output::{Outcome, Unit};
use crate::text::ui;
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
            app.printer
                .with_progress(ui::comparing(), Unit::Items, |progress| snapshot.read_bodies(&[], progress));
            snapshot.read_rows(&relocate::affected(snapshot, &mapping), false)?;
            Ok(relocate::plan(snapshot, context, &mapping)?)
        })
    }
}

pub fn mapping(snapshot: &mut Snapshot, old: &str, new: &str) -> Result<Mapping, Refusal> {
    let (old, new) = (absolute(old), absolute(new));
    let parents: Vec<_> = Path::new(&old).ancestors().skip(1).filter_map(Path::to_str).collect();
    snapshot.look_up(parents.iter().copied().chain([new.as_str()]));
    // Records hold realpaths. The old folder is gone, but a link above it may still resolve.
    let through_links = parents.iter().find_map(|parent| {
        Some(paths::join(snapshot.paths.directory(parent)?, &paths::below(&old, parent)?))
    });
    let new = snapshot.paths.directory(&new).ok_or_else(|| Refusal::NotADirectory(new.clone()))?.to_owned();
    Ok(Mapping {
        old: [old.clone()].into_iter().chain(through_links.filter(|real| *real != old)).collect(),
        new,
    })
}
