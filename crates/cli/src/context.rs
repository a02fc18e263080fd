//! What every verb has: the global options, and the two output streams.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use anyhow::{Context as _, Result};
use clap::ColorChoice;
use trigc_diagnostics::{Charset, Sources, printable};
use trigc_driver::{Disk, Error};
use trigc_report::{Format, PassedOver, Report};

use crate::log_guard::LogGuard;

pub(crate) struct Context {
    pub lenient: bool,
    pub encoding: Option<Charset>,
    /// Stands in for the working folder.
    pub base: Option<PathBuf>,
    color: ColorChoice,
    is_cut_off: Cell<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Out,
    Err,
}

impl Context {
    pub(crate) fn new(lenient: bool, encoding: Option<Charset>, color: ColorChoice) -> Self {
        // Left to itself, ariadne's painter gives no colour to a pipe or to the old console.
        #[cfg(windows)]
        yansi::enable();
        Self { lenient, encoding, base: None, color, is_cut_off: Cell::new(false) }
    }

    pub(crate) fn folder(&self) -> Result<PathBuf> {
        let working = std::env::current_dir().context("cannot find the working folder")?;
        Ok(Disk::default().locate(&working, self.base.as_deref().unwrap_or(Path::new(""))))
    }

    pub(crate) fn has_color(&self, stream: Stream) -> bool {
        let detected = match (self.color, stream) {
            (ColorChoice::Always, _) => return true,
            (ColorChoice::Never, _) => return false,
            (ColorChoice::Auto, Stream::Out) => AutoStream::choice(&io::stdout()),
            (ColorChoice::Auto, Stream::Err) => AutoStream::choice(&io::stderr()),
        };
        detected != anstream::ColorChoice::Never
    }

    /// Writes so that no line is a workflow command.
    pub(crate) fn print(
        &self,
        stream: Stream,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.print_verbatim(stream, |out| write(&mut LogGuard::new(out)))
    }

    /// Writes through a buffer. A reader that has gone, as `head` does, is no failure.
    pub(crate) fn print_verbatim(
        &self,
        stream: Stream,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match stream {
            #[cfg(windows)]
            _ if let Some(console) = crate::windows::Console::of(stream) => Box::new(console),
            Stream::Out => Box::new(io::stdout()),
            Stream::Err => Box::new(io::stderr()),
        });
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_cut_off.set(true),
            outcome => outcome.context("cannot write the output")?,
        }
        Ok(())
    }

    /// Prints one line, which may hold a file's name or a script's text.
    pub(crate) fn say(&self, stream: Stream, line: impl AsRef<str>) -> Result<()> {
        self.print(stream, |out| writeln!(out, "{}", printable(line.as_ref())))
    }

    /// For a search whose results have no summary to say it in.
    pub(crate) fn say_passed_over(&self, passed_over: &[PassedOver]) -> Result<()> {
        let sources = Sources::default();
        let report = Report { passed_over, show_notes: false, ..Report::new(&sources, &[]) };
        self.print(Stream::Err, |out| report.write_passed_over(out))
    }

    /// Whether the reader of a stream has gone.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.is_cut_off.get()
    }

    /// Writes the mistakes of a configuration as findings for a machine, which reads no error message.
    pub(crate) fn annotate(&self, error: &anyhow::Error, format: Format) {
        if let Some(Error::Mistakes(mistakes)) = error.downcast_ref()
            && !matches!(format, Format::Human | Format::Short)
        {
            _ = self
                .print_verbatim(Stream::Out, |out| mistakes.report().write_findings(format, out));
        }
    }

    /// Says why a job could not be done. If even that fails, the exit status still tells.
    pub(crate) fn print_error(&self, error: &anyhow::Error) {
        if let Some(Error::Mistakes(mistakes)) = error.downcast_ref() {
            let report = Report { color: self.has_color(Stream::Err), ..mistakes.report() };
            _ = self.print(Stream::Err, |out| report.write_findings(Format::Human, out));
        }
        _ = self.say(Stream::Err, format!("error: {error:#}"));
        if let Some(Error::NoScript { passed_over, .. }) = error.downcast_ref() {
            _ = self.say_passed_over(passed_over);
        }
    }
}
