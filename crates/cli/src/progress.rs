//! Shows that long work is going on. Work that ends quickly, or off a terminal, shows nothing.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use trigc_driver::{Compilation, Error, Progress, Project};
use trigc_ir::Goal;

const PATIENCE: Duration = Duration::from_millis(300);
const FRAME: Duration = Duration::from_millis(100);

/// From here on, this thread shows script text in the charset of this project.
pub(crate) fn compile(project: &Project, goal: Goal) -> Result<Compilation, Error> {
    during("Checking", |bar| {
        let show = |Progress { done, total }| bar.set_message(format!("{done} of {total}"));
        project.compile_reporting(goal, &show)
    })
    .inspect(|compilation| compilation.charset().make_current())
}

pub(crate) fn during<T>(activity: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = ProgressBar::hidden().with_prefix(activity);
    if !io::stderr().is_terminal() {
        return work(&bar);
    }
    let style = ProgressStyle::with_template("{spinner} {prefix} {msg} ({elapsed})");
    // Every console's font has these.
    bar.set_style(style.expect("the template is right").tick_chars(r"-\|/ "));
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            let mut pause = PATIENCE;
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
                pause = FRAME;
            }
            bar.finish_and_clear();
        });
        let result = work(bar);
        drop(working);
        result
    })
}
