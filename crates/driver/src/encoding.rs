//! Between stored bytes and a source's bytes.
//!
//! A file that names its own encoding, by a byte-order mark or an XML declaration, is decoded to
//! UTF-8. Any other stays bytes, and the project's `encoding` says only what they stand for.

use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::{ThreadPool, ThreadPoolBuilder};
use trigc_diagnostics::{
    Charset, Diagnostic, Encoding, Source, Sources, Span, declared_label, quote,
};
use trigc_ir::{Input, Role};

use crate::rules::UNDECODED_TEXT;
use crate::{Compilation, Project, frontend};

/// A source for the stored bytes of a file.
pub fn decode(name: impl Into<String>, stored: &[u8]) -> io::Result<Source> {
    let mut bytes = Vec::with_capacity(stored.len());
    let encoding = match encoding_rs::Encoding::for_bom(stored) {
        Some((marked, _)) if marked == UTF_16LE => Encoding::Utf16Le,
        Some((marked, _)) if marked == UTF_16BE => Encoding::Utf16Be,
        Some(_) => Encoding::Utf8Bom,
        None => declared_charset(stored).map_or(Encoding::Plain, Encoding::Declared),
    };
    if let Encoding::Declared(charset) = encoding {
        // The front-end reports a file that is not as it declares.
        let Some(text) = charset.decode_exactly(stored) else {
            return Ok(Source::new(name, stored));
        };
        bytes.extend(text.as_bytes());
    } else {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(true).build(stored).read_to_end(&mut bytes)?;
    }
    let mut source = Source::new(name, bytes);
    source.encoding = encoding;
    Ok(source)
}

/// The charset that an XML declaration at the start of `bytes` names.
pub fn declared_charset(bytes: &[u8]) -> Option<Charset> {
    str::from_utf8(&bytes[declared_label(bytes)?]).ok()?.parse().ok()
}

/// Whether bytes begin as plain text does in UTF-16, in either order.
pub(crate) fn is_unmarked_utf16(bytes: &[u8]) -> bool {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    bytes.as_chunks::<2>().0.get(..4).is_some_and(|units| {
        units.iter().all(|&[low, high]| is_text(low) && high == 0)
            || units.iter().all(|&[high, low]| is_text(low) && high == 0)
    })
}

/// The stored form of a source's bytes.
pub fn encode(encoding: Encoding, bytes: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy;
    let marked = |bytes| format!("\u{feff}{}", text(bytes));
    match encoding {
        Encoding::Plain => bytes.to_vec(),
        Encoding::Declared(charset) => charset.encode(&text(bytes)).into_owned(),
        Encoding::Utf8Bom => ["\u{feff}".as_bytes(), bytes].concat(),
        Encoding::Utf16Le => marked(bytes).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Be => marked(bytes).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

impl Project {
    /// The stated encoding, or else UTF-8.
    pub fn charset(&self) -> Charset {
        self.encoding.or(self.config.as_ref().and_then(|it| it.encoding)).unwrap_or_default()
    }
}

fn undecoded(span: Span, charset: Charset) -> Diagnostic {
    Diagnostic::new(UNDECODED_TEXT, span, format!("this text is not in {}", charset.label()))
        .label("the game gets it as it is, but trigc can only show such bytes by number")
        .help("name its encoding in trigc.toml, as in `encoding = \"koi8-r\"`, or pass --encoding")
}

impl Compilation {
    /// Gives its project's encoding to each file that the game reads as bytes, and notes the first
    /// of each project that is not in it.
    pub(crate) fn assign_charsets(&mut self) {
        let Self { sources, origins, projects, inputs, findings, .. } = self;
        let is_bytes = |(dialect, input): &&(&str, Input)| {
            input.role.is_engine_text() && frontend(dialect).is_ok_and(|it| !it.reads_unicode())
        };
        let mut inputs: Vec<_> = inputs.iter().filter(is_bytes).map(|(_, input)| input).collect();
        inputs.sort_by_key(|input| input.role != Role::Script);
        let mut is_noted = vec![false; projects.len()];
        for &Input { file, .. } in inputs {
            let project = origins[file].project;
            let charset = projects[project].charset();
            sources.assume(file, charset);
            if !is_noted[project]
                && let Some(at) = sources[file].first_undecoded()
            {
                findings.push(undecoded(Span { file, start: at, end: at + 1 }, charset));
                is_noted[project] = true;
            }
        }
    }

    /// The charset of the names and texts in its modules.
    pub fn charset(&self) -> Charset {
        common_charset(&self.sources, self.inputs.iter().map(|(_, input)| input))
    }
}

/// Names the cause of a finding that marks the second byte of a character, which the game takes
/// for ASCII and the author cannot see.
pub(crate) fn explain_half_character(sources: &Sources, finding: &mut Diagnostic) {
    let explain = |span: Span| {
        let source = Some(&sources[span.file]).filter(|it| it.charset() != Charset::UTF8)?;
        let byte = source.bytes().get(span.start as usize).filter(|byte| byte.is_ascii())?;
        let start = Some(source.before(span.start).bytes).filter(|&start| start < span.start)?;
        let character = sources.text(Span { start, end: span.start + 1, ..span });
        Some(format!(
            "the game reads bytes, and takes the second half of {} for `{}`; use another character",
            quote(&*character),
            char::from(*byte)
        ))
    };
    let mut marked = [finding.span].into_iter().chain(finding.related.iter().map(|it| it.span));
    if let Some(help) = marked.find_map(explain) {
        finding.help = Some(help);
    }
}

/// The charset for a word that may come from any of these files.
pub(crate) fn common_charset<'a>(
    sources: &Sources,
    inputs: impl Iterator<Item = &'a Input> + Clone,
) -> Charset {
    let read = inputs.filter(|it| it.role.is_engine_text()).map(|it| &sources[it.file]);
    let Some(stated) = read.clone().map(Source::charset).find(|&it| it != Charset::UTF8) else {
        return Charset::UTF8;
    };
    let mut unicode = read.filter(|it| it.charset() != stated && !it.bytes().is_ascii());
    if unicode.next().is_some() { stated.beside_unicode() } else { stated }
}

/// Runs `work`, and whatever it does in parallel, with `charset` as the [current](Charset::current)
/// one. Each stated charset has threads of its own, so that no job meets another's.
pub fn with_charset<T: Send>(charset: Charset, work: impl FnOnce() -> T + Send) -> T {
    static POOLS: LazyLock<Mutex<HashMap<Charset, Arc<ThreadPool>>>> =
        LazyLock::new(Mutex::default);
    let is_in_pool = rayon::current_thread_index().is_some();
    if charset == Charset::current() && (is_in_pool || charset == Charset::UTF8) {
        return work();
    }
    // A browser has one thread, so there is no other job to meet.
    if cfg!(target_family = "wasm") {
        let outer = Charset::current();
        charset.make_current();
        let result = work();
        outer.make_current();
        return result;
    }
    let start = || {
        let builder = ThreadPoolBuilder::new().start_handler(move |_| charset.make_current());
        Arc::new(builder.build().expect("threads can be started"))
    };
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    let pool = pools.entry(charset).or_insert_with(start).clone();
    drop(pools);
    pool.install(work)
}
