//! Windows' console. The old one obeys no escape codes, takes nothing but Unicode, and has fonts
//! with few signs. What suits it suits the newer ones too, so all are treated alike.

use std::io::{self, Write};

use anstream::adapter::WinconBytes;
use anstyle::{AnsiColor, Color};
use anstyle_wincon::WinconStream;
use windows_sys::Win32::System::Console::GetConsoleProcessList;

use crate::context::Stream;

/// Whether the console was opened for this process alone, and so closes when it ends.
#[allow(unsafe_code)]
pub(crate) fn has_own_window() -> bool {
    let mut ids = [0; 2];
    // SAFETY: the pointer and the length describe `ids`.
    let count = unsafe { GetConsoleProcessList(ids.as_mut_ptr(), ids.len() as u32) };
    count == 1 && Console::of(Stream::Out).is_some()
}

/// Takes UTF-8 with escape codes, and sets the colours through the console's own functions.
pub(crate) struct Console {
    stream: Stream,
    styles: WinconBytes,
    /// The start of a line. Only whole ones are decoded, so that no character is cut in two.
    waiting: Vec<u8>,
}

impl Console {
    /// `None` for a file or a pipe, which gets the same bytes as on any other system.
    pub(crate) fn of(stream: Stream) -> Option<Self> {
        let mode = match stream {
            Stream::Out => winapi_util::console::mode(io::stdout()),
            Stream::Err => winapi_util::console::mode(io::stderr()),
        };
        mode.ok().map(|_| Self { stream, styles: WinconBytes::new(), waiting: Vec::new() })
    }

    fn show(&mut self, length: usize) -> io::Result<()> {
        let text = String::from_utf8_lossy(&self.waiting[..length]);
        let text = String::from_iter(text.chars().map(in_every_font));
        self.waiting.drain(..length);
        for (style, run) in self.styles.extract_next(text.as_bytes()) {
            let color = style.get_fg_color().and_then(of_sixteen);
            match self.stream {
                Stream::Out => write_run(io::stdout().lock(), color, run.as_bytes())?,
                Stream::Err => write_run(io::stderr().lock(), color, run.as_bytes())?,
            }
        }
        Ok(())
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let before = self.waiting.len();
        self.waiting.extend(bytes);
        if let Some(last) = bytes.iter().rposition(|&byte| byte == b'\n') {
            self.show(before + last + 1)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.show(self.waiting.len())
    }
}

fn write_run(
    mut out: impl WinconStream + Write,
    color: Option<AnsiColor>,
    mut rest: &[u8],
) -> io::Result<()> {
    while !rest.is_empty() {
        match out.write_colored(color, None, rest)? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => rest = &rest[written..],
        }
    }
    out.flush()
}

/// The bright forms, since dark red and blue can hardly be read on the console's black.
fn of_sixteen(color: Color) -> Option<AnsiColor> {
    match color {
        Color::Ansi(color) => Some(color.bright(true)),
        Color::Ansi256(_) | Color::Rgb(_) => None,
    }
}

/// The signs of the DOS code pages, for those that trigc draws with.
fn in_every_font(sign: char) -> char {
    match sign {
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        '┆' => ':',
        '▯' => '■',
        other => other,
    }
}
