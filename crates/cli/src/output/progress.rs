//! A bar on standard error, for work that takes long enough to be noticed.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use mend_home::Progress;

use super::View;
use crate::redact::Text;

const DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(80);

pub enum Unit {
    Items,
    Bytes,
}

pub fn with_bar<T>(view: &View, label: Text, unit: Unit, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if view.is_quiet || !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        // Dropping the sender stops the bar, also after a panic.
        let (_running, stopped) = mpsc::channel();
        scope.spawn(move || draw(progress, label, unit, &stopped));
        work(progress)
    })
}

fn draw(progress: &Progress, label: Text, unit: Unit, stopped: &Receiver<()>) {
    let still_runs_after = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !still_runs_after(DELAY) {
        return;
    }
    let template = match unit {
        Unit::Items => "{msg} [{wide_bar}] {percent}%",
        Unit::Bytes => "{msg} [{wide_bar}] {bytes}/{total_bytes}",
    };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let bar = ProgressBar::no_length()
        .with_style(style.progress_chars("=> "))
        .with_message(label.to_string());
    while still_runs_after(INTERVAL) {
        let (done, total) = progress.done_of_total();
        if total > 0 {
            bar.set_length(total);
            bar.set_position(done);
        }
    }
    bar.finish_and_clear();
}
