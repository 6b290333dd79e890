//! Progress on standard error. It is drawn only on a terminal, and wiped when it is dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const BETWEEN_FRAMES: Duration = Duration::from_millis(120);
const BAR: &str = "{spinner} {msg} {wide_bar} {percent:>3}% {elapsed:>4}";

/// For work of a known number of steps. Print inside [`ProgressBar::suspend`] while it lives.
pub fn bar(doing: &'static str, steps: u64) -> ProgressBar {
    show(ProgressBar::new(steps), doing, BAR)
}

/// For work that finds out how many steps it has, and then sets the bar's length.
pub fn unmeasured_bar(doing: &'static str) -> ProgressBar {
    show(ProgressBar::no_length(), doing, BAR)
}

/// For work whose length is not known.
pub fn spinner(doing: &'static str) -> ProgressBar {
    show(ProgressBar::new_spinner(), doing, "{spinner} {msg} {elapsed}")
}

fn show(progress: ProgressBar, doing: &'static str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    let progress = progress.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
    if !progress.is_hidden() {
        progress.enable_steady_tick(BETWEEN_FRAMES);
    }
    progress
}
