//! The compiler as the page in a browser asks for it. Internal to trigc.
//!
//! Invariant: no file, clock or thread in here, and no judgement of scripts. Each request is
//! answered by the code that the command line runs, on a disk that is only in memory.
//!
//! `page/protocol.ts` describes the requests and answers as the page sees them.

mod compare;
mod editing;
mod explore;
mod files;
mod fixing;
mod play;
#[cfg(target_family = "wasm")]
mod wasm;

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::json;
use trigc_diagnostics::Charset;
use trigc_driver::{BuildOptions, Compilation, FRONTENDS, Obstacle, Progress, Project};
use trigc_graph::{Page, ViewId};
use trigc_ir::{Goal, Role};

use self::files::{Files, Settings, Shelf, StoredEdit};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Request {
    /// The version, the dialects and their targets.
    About,
    /// Which of these paths a search would read.
    Wanted {
        paths: Vec<String>,
    },
    /// A name for the attached text, by which it is read as its dialect.
    NamePasted {
        dialect: Option<String>,
    },
    /// Starts afresh. The attachment has each file's bytes in turn.
    Open {
        files: Vec<(Shelf, String, usize)>,
    },
    Check {
        settings: Settings,
    },
    Layout {
        view: usize,
    },
    Text {
        name: String,
    },
    Edit {
        name: String,
        text: String,
    },
    /// The fix of one finding of the last check, or else all that are safe.
    Fix {
        finding: Option<usize>,
    },
    /// Gives what `Restore` takes.
    Edits,
    Restore {
        edits: Vec<StoredEdit>,
    },
    /// A file or archive with its edits.
    Download {
        name: String,
    },
    Build,
    /// The page as one file, as `trigc graph` writes it.
    Snapshot,
    /// What a scenario can say in a dialect's game.
    Phrases {
        dialect: String,
    },
    Play(play::Request),
    Explore(explore::Request),
    Compare,
}

/// JSON, and any bytes that go with it.
#[derive(Debug, Default)]
pub struct Answer {
    pub json: String,
    pub attachment: Vec<u8>,
}

/// What one page has open.
pub struct Workspace {
    files: Files,
    old_files: Files,
    settings: Settings,
    /// The last check that could be done.
    checked: Option<Checked>,
    progress: fn(Progress),
}

struct Checked {
    compilation: Compilation,
    page: Page,
}

impl Workspace {
    pub fn new(progress: fn(Progress)) -> Self {
        let (files, old_files, settings) = Default::default();
        Self { files, old_files, settings, checked: None, progress }
    }

    /// The answer's JSON has either `value`, or `error` with a message for the author.
    pub fn answer(&mut self, request: &str, attachment: &[u8]) -> Answer {
        let request = serde_json::from_str(request).context("the request cannot be read");
        request.and_then(|it| self.serve(it, attachment)).unwrap_or_else(|error| {
            let json = json!({"error": describe(&error)}).to_string();
            Answer { json, attachment: Vec::new() }
        })
    }

    fn serve(&mut self, request: Request, attachment: &[u8]) -> Result<Answer> {
        match request {
            Request::About => Answer::of(about()),
            Request::Wanted { paths } => {
                Answer::of(Vec::from_iter(paths.iter().map(|it| files::is_wanted(Path::new(it)))))
            }
            Request::NamePasted { dialect } => {
                Answer::of(files::name_pasted(attachment, dialect.as_deref())?)
            }
            Request::Open { files } => {
                [self.files, self.old_files] = Files::unpack(files, attachment)?;
                self.checked = None;
                Answer::of(())
            }
            Request::Check { settings } => {
                self.settings = settings;
                self.check()
            }
            Request::Layout { view } => {
                Answer::of(self.checked()?.page.lay_out(ViewId(view)).context("no such view")?)
            }
            Request::Text { name } => Answer::of(editing::text(&self.document(&name)?.source)),
            Request::Edit { name, text } => Answer::of(self.edit(&name, &text)?),
            Request::Fix { finding } => Answer::of(self.fix(finding)?),
            Request::Edits => {
                let (edits, bytes) = self.files.pack_edits();
                Answer::with(edits, bytes)
            }
            Request::Restore { edits } => Answer::of(self.files.restore_edits(edits, attachment)?),
            Request::Download { name } => {
                let path = self.document(&name)?.key.path;
                Answer::with(&path, self.files.edited(&path)?.to_vec())
            }
            Request::Build => Answer::with((), self.build()?),
            Request::Snapshot => {
                let mut html = Vec::new();
                self.page(&self.checked()?.compilation).write_html(&mut html)?;
                Answer::with((), html)
            }
            Request::Phrases { dialect } => Answer::of(play::phrases(&dialect)),
            Request::Play(request) => Answer::of(self.play(&request)?),
            Request::Explore(request) => Answer::of(self.explore(&request)?),
            Request::Compare => Answer::of(self.compare()?),
        }
    }

    fn check(&mut self) -> Result<Answer> {
        #[derive(Serialize)]
        struct Outcome<'a> {
            page: &'a Page,
            documents: Vec<Document<'a>>,
            scenarios: Vec<&'a str>,
        }
        let mut compilation = self.findings()?;
        compilation.sum_up_widespread();
        self.checked = Some(Checked { page: self.page(&compilation), compilation });
        let Checked { compilation, page } = self.checked()?;
        Answer::of(Outcome {
            page,
            documents: documents(compilation),
            scenarios: self.files.scenarios(),
        })
    }

    /// What `trigc check` finds, with the fixes that it leaves unmade in archives.
    fn findings(&self) -> Result<Compilation> {
        let mut compilation = self.sifted(&self.project()?, Goal::Check)?;
        fixing::offer_fixes_in_archives(&mut compilation);
        Ok(compilation)
    }

    fn page(&self, compilation: &Compilation) -> Page {
        let (titles, report) = (self.files.titles(), compilation.report());
        Page::new(&titles, &compilation.modules, &report, &|rule| compilation.explain(rule))
    }

    fn build(&self) -> Result<Vec<u8>> {
        let compilation =
            self.sifted(&Project { has_probes: false, ..self.project()? }, Goal::Build)?;
        match compilation.obstacle(false) {
            None => Ok(compilation.build(BuildOptions::default())?),
            Some(it @ Obstacle::Errors) => {
                bail!(
                    "nothing was built, because {it}. “Lenient” in Settings goes on as the game would"
                )
            }
            Some(it) => bail!("nothing was built, because {it}"),
        }
    }

    fn project(&self) -> Result<Project> {
        self.files.project(&self.settings)
    }

    /// Without what the project's baseline records.
    fn sifted(&self, project: &Project, goal: Goal) -> Result<Compilation> {
        let mut compilation = self.compile(project, goal)?;
        if project.pasted.is_none() {
            project.baseline(None).sift(&mut compilation)?;
        }
        Ok(compilation)
    }

    /// From here on, this thread shows script text in the charset of this project.
    fn compile(&self, project: &Project, goal: Goal) -> Result<Compilation> {
        Charset::UTF8.make_current();
        let mut compilation = project.compile_reporting(goal, &self.progress)?;
        compilation.charset().make_current();
        files::rename_pasted(project, &mut compilation);
        Ok(compilation)
    }

    fn checked(&self) -> Result<&Checked> {
        self.checked.as_ref().context("no script has been read")
    }

    /// A view's module, and the name of its unit in a compilation to build.
    fn unit_of(&self, view: usize, built: &Compilation) -> Result<(usize, String)> {
        let view = self.checked()?.page.views().get(view).context("no such view")?;
        let module = built.modules.get(view.module).context("the scripts have changed")?;
        let (units, places) = (module.code.units.values(), module.level.places.values());
        let place = view.place.and_then(|id| places.get(id.0 as usize));
        let own = match place {
            Some(place) => units.iter().find(|it| it.name.eq_ignore_ascii_case(&place.name)),
            None => units.iter().find(|unit| unit.fallback),
        };
        // The driver may have renamed the unit of a file that has only one.
        let unit = own.or(units.first().filter(|_| units.len() == 1));
        Ok((view.module, unit.context("the game would not play this map")?.name.clone()))
    }
}

impl Answer {
    fn of(value: impl Serialize) -> Result<Self> {
        Self::with(value, Vec::new())
    }

    fn with(value: impl Serialize, attachment: Vec<u8>) -> Result<Self> {
        #[derive(Serialize)]
        struct Success<T> {
            value: T,
        }
        Ok(Self { json: serde_json::to_string(&Success { value })?, attachment })
    }
}

/// A source that can be shown in the editor.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    name: &'a str,
    file: u32,
    dialect: Option<&'static str>,
    is_script: bool,
}

fn documents(compilation: &Compilation) -> Vec<Document<'_>> {
    let mut inputs = vec![None; compilation.origins.len()];
    for &(dialect, input) in &compilation.inputs {
        inputs[input.file.0 as usize] = Some((dialect, input.role));
    }
    let sources =
        compilation.sources.iter().zip(inputs).filter(|((_, source), input)| match input {
            Some((_, role)) => *role != Role::Asset,
            None => !source.bytes().is_empty(),
        });
    let documents = sources.map(|((file, source), input)| Document {
        name: &source.name,
        file: file.0,
        dialect: input.map(|it| it.0),
        is_script: input.is_some_and(|it| it.1 == Role::Script),
    });
    documents.collect()
}

fn about() -> impl Serialize {
    let dialects = FRONTENDS.iter().map(|it| json!({"name": it.name(), "targets": it.targets()}));
    json!({"version": env!("CARGO_PKG_VERSION"), "dialects": Vec::from_iter(dialects)})
}

/// The command line's messages name its options, which a page does not have.
fn describe(error: &anyhow::Error) -> impl Serialize {
    let (mut message, mut detail, mut document) = (format!("{error:#}"), String::new(), None);
    match error.downcast_ref() {
        Some(trigc_driver::Error::NoScript { passed_over, .. }) => {
            message = "no trigger script was found in these files. If a file is one, open it \
                       alone and choose its dialect in Settings"
                .to_owned();
            let (sources, mut text) = (Default::default(), Vec::new());
            let report = trigc_report::Report::new(&sources, &[]);
            _ = trigc_report::Report { passed_over, show_notes: false, ..report }
                .write_passed_over(&mut text);
            detail = String::from_utf8_lossy(&text).into_owned();
        }
        Some(trigc_driver::Error::Mistakes(mistakes)) => {
            detail = mistakes.report().render();
            document =
                mistakes.findings.first().map(|it| mistakes.sources[it.span.file].name.clone());
        }
        _ => {}
    }
    json!({"message": message, "detail": detail, "document": document})
}
