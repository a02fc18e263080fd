//! From a scenario file to the scripts that it plays, and then to a stage.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use trigc_diagnostics::{
    Charset, Diagnostic, FileId, Findings, Sources, Span, Spanned, bytes_of, quote,
};
use trigc_driver::{BuildOptions, Compilation, FRONTENDS, Project, with_charset};
use trigc_ir::{ParamRole, PortKind, Type};
use trigc_runtime::{Program, Unit};
use trigc_scenario::trace::Place;
use trigc_scenario::{
    ActionParameter, Catalogue, Draft, Lexicon, Outcome, Refusal, Scenario, Stage, Takes,
};

use crate::Error;
use crate::reload::rebuild;

/// A scenario as it was read. The default one stands for a run without any.
#[derive(Clone, Debug, Default)]
pub struct ScenarioFile {
    /// Absolute.
    pub path: Option<PathBuf>,
    pub sources: Sources,
    draft: Draft,
    findings: Findings,
}

/// What the command line says about a run. It overrides the scenario's header.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub unit: Option<String>,
    /// A time, as a scenario writes it.
    pub ticks: Option<String>,
    pub seed: Option<u64>,
    pub players: Option<u32>,
    pub start: Option<String>,
    /// A trigger of interest: with no unit named, the first that may hold it is played.
    pub subject: Option<String>,
    /// How the program was built. A reload is built alike, or every trigger would seem edited.
    pub build: BuildOptions,
    /// `None` for a built program.
    pub names: Option<SourceNames>,
}

/// Every name that some scripts and their reference files define or use.
#[derive(Clone, Debug)]
pub struct SourceNames(Arc<[Vec<u8>]>);

impl SourceNames {
    pub fn of(compilation: &Compilation) -> Self {
        let names = compilation.modules.iter().flat_map(|it| it.level.symbols.names.iter());
        Self(names.map(<[u8]>::to_vec).collect())
    }
}

/// Everything that [`trigc_scenario::play`] needs.
#[derive(Debug)]
pub struct Performance {
    pub stage: Stage,
    pub scenario: Scenario,
    pub catalogue: Catalogue,
    /// The scripts that each reload goes on with, by its span.
    pub reloads: BTreeMap<Span, Compilation>,
}

impl ScenarioFile {
    pub fn read(project: &Project, path: &Path) -> Result<Self, Error> {
        let (name, path) = (project.name(path), project.absolute(path));
        let source =
            project.disk.source(&path, &name).map_err(trigc_driver::Error::unreadable(&name))?;
        let (mut sources, mut findings) = (Sources::default(), Findings::default());
        let file = sources.add(source);
        // The header names the scripts, so it is read before their charset is known.
        let draft = with_charset(Charset::UTF8, || Draft::read(&sources, file, &mut findings));
        Ok(Self { path: Some(path), sources, draft, findings })
    }

    /// As a save that failed leaves it.
    pub(crate) fn is_blank(&self) -> bool {
        self.sources.iter().all(|(_, source)| source.bytes().trim_ascii().is_empty())
    }

    /// The same scenario for scripts in the [current](Charset::current) charset.
    pub fn in_current_charset(&self) -> Self {
        let (charset, file) = (Charset::current(), FileId::default());
        let mut respelt = self.clone();
        if self.path.is_some() && charset != Charset::UTF8 {
            respelt.findings = Findings::default();
            respelt.draft = Draft::read(&self.sources, file, &mut respelt.findings);
            if self.sources[file].first_undecoded().is_some() {
                respelt.sources.assume(file, charset);
            }
        }
        respelt
    }

    /// The words and the line of an [event](trigc_scenario::trace::Occurrence::Event).
    pub fn event(&self, span: Span) -> (String, Place) {
        let file = self.sources[span.file].file_name().into();
        (self.sources.text(span).into_owned(), Place { file, line: self.sources.line_number(span) })
    }

    /// Whether the scenario says which scripts it is for.
    pub fn names_scripts(&self) -> bool {
        !self.draft.header.scripts.is_empty()
    }

    /// The project to compile: `base`, with the header filling in what it leaves open.
    ///
    /// With no paths in either, the scripts are those beside the scenario that have its name, or
    /// else the configured project, or else the scenario's folder.
    pub fn project(&self, base: &Project, finds_config: bool) -> Result<Project, Error> {
        let (mut project, header) = (base.clone(), &self.draft.header);
        let Some(path) = &self.path else { return Ok(project) };
        let folder = path.parent().unwrap_or(path);
        let resolve = |written: &Spanned<String>| base.disk.resolve(folder, &written.value);
        if project.paths.is_empty() {
            if finds_config {
                (project.config, project.paths) = (None, vec![folder.to_owned()]);
                match &header.config {
                    Some(config) => project.load_config(&resolve(config))?,
                    None => project.find_config()?,
                }
            }
            let named = header.scripts.iter().map(resolve);
            project.paths =
                if self.names_scripts() { named.collect() } else { base.scripts_beside(path) };
            if project.paths.is_empty() && project.config.is_none() {
                project.paths.push(folder.to_owned());
            }
        }
        project.references.extend(header.references.iter().map(resolve));
        project.encoding = project.encoding.or(header.encoding);
        project.lenient |= header.lenient;
        project.dialect = project.dialect.or_else(|| value(&header.dialect));
        let is_chosen = |target: &str| {
            let has = |targets: &[&str], name: &str| {
                targets.iter().any(|it| it.eq_ignore_ascii_case(name))
            };
            let mut dialects = FRONTENDS.iter().map(|frontend| frontend.targets());
            dialects.any(|targets| {
                has(&targets, target) && base.targets.iter().any(|it| has(&targets, it))
            })
        };
        let targets = header.targets.iter().map(|target| target.value.clone());
        project.targets.extend(targets.filter(|target| !is_chosen(target)));
        Ok(project)
    }

    /// Sets the stage for `program`, which is `project` built. The inner error is the scenario's
    /// own mistakes.
    pub fn prepare(
        &self,
        project: &Project,
        program: &Program,
        settings: &Settings,
    ) -> Result<Result<Performance, Vec<Diagnostic>>, Error> {
        let (header, mut findings) = (&self.draft.header, self.findings.clone());
        let start = settings.start.clone().or_else(|| value(&header.start));
        let unit = match (&settings.unit, &header.unit) {
            (Some(name), _) => Stage::pick_unit(program, Some(name))?,
            (None, Some(name)) => match Stage::pick_unit(program, Some(&name.value)) {
                Ok(unit) => unit,
                Err(refusal) => return Ok(Err(vec![refusal.at(name.span)])),
            },
            (None, None) => first_unit(program, start.as_ref(), settings.subject.as_ref())?,
        };
        let mut stage = trigc_games::stage(program, unit)?;
        stage.seed = settings.seed.or_else(|| value(&header.seed)).unwrap_or_default();
        if let Some(count) = settings.players.or_else(|| value(&header.players)) {
            stage.choose_players(count);
        }
        stage.starts.extend(start);

        let (mut builds, mut reloads) = (BTreeMap::new(), BTreeMap::new());
        for reload in self.draft.reloads() {
            match rebuild(self.path.as_deref(), project, &reload, settings.build) {
                Ok((program, compilation)) => {
                    builds.insert(reload.span, program);
                    reloads.insert(reload.span, compilation);
                }
                Err(error) => return Ok(Err(vec![Refusal(error.to_string()).at(reload.span)])),
            }
        }
        let catalogue = catalogue(&stage, builds.values())?;
        let mut scenario = self.draft.bind(&stage.game, &catalogue, &builds, &mut findings);
        let sources = reloads.values().map(SourceNames::of).chain(settings.names.clone()).collect();
        let names = names(&stage, builds.values(), sources)?;
        stage.lexicon = Rc::new(Lexicon::new(&scenario, settings.names.is_some(), names));
        if let Some(ticks) = &settings.ticks {
            let refusal = || {
                Refusal(format!(
                    "{} is not a number of ticks or a time such as `30s`",
                    quote(ticks)
                ))
            };
            scenario.limit_to(stage.game.clock.read(ticks).ok_or_else(refusal)?);
        }
        let mut mistakes: Vec<_> = findings.into_iter().collect();
        mistakes.sort_by_key(|mistake| mistake.span);
        Ok(if mistakes.is_empty() {
            Ok(Performance { stage, scenario, catalogue, reloads })
        } else {
            Err(mistakes)
        })
    }
}

fn value<T: Clone>(setting: &Option<Spanned<T>>) -> Option<T> {
    setting.as_ref().map(|setting| setting.value.clone())
}

/// The first unit that holds the trigger to start or to explain, or else the first of all.
fn first_unit(
    program: &Program,
    start: Option<&String>,
    subject: Option<&String>,
) -> Outcome<Unit> {
    let trigger = start.or(subject);
    let holds = |unit: &Unit| {
        trigger.is_some_and(|wanted| {
            unit.triggers().any(|it| {
                it.key.eq_ignore_ascii_case(wanted) || it.name.eq_ignore_ascii_case(wanted)
            })
        })
    };
    match (program.units().find(holds), start) {
        (Some(unit), _) => Ok(unit),
        (None, None) => Stage::pick_unit(program, None),
        (None, Some(key)) => {
            let units: Vec<_> = program.units().collect();
            let known = units.iter().flat_map(Unit::triggers).flat_map(|it| [it.key, it.name]);
            Err(Refusal::unknown("trigger", key, known.map(|name| name.into_owned())))
        }
    }
}

pub(crate) fn catalogue<'a>(
    stage: &Stage,
    reloads: impl Iterator<Item = &'a Program>,
) -> Result<Catalogue, Error> {
    let mut catalogue = stage.catalogue(reloads);
    let ports = trigc_driver::frontend(stage.game.dialect)?.interface().ports();
    for port in ports.iter().filter(|port| port.kind == PortKind::Action) {
        let parameters = port.params.iter().map(|it| ActionParameter {
            name: it.name.clone(),
            takes: match it.ty {
                Type::Int | Type::Ticks => Takes::Whole,
                Type::Float => Takes::Fraction,
                Type::Bool => Takes::Truth,
                Type::Symbol => Takes::Name,
                Type::Text => Takes::Text,
                _ => Takes::Other,
            },
            is_context: it.role == ParamRole::Context,
        });
        catalogue.add_action(&port.name, parameters);
    }
    Ok(catalogue)
}

/// Lists the names of the engine, of the unit in each of its builds, and of the sources.
fn names<'a>(
    stage: &Stage,
    reloads: impl Iterator<Item = &'a Program>,
    sources: Vec<SourceNames>,
) -> Result<impl FnOnce() -> Vec<Vec<u8>> + 'static, Error> {
    let frontend = trigc_driver::frontend(stage.game.dialect)?;
    let later = reloads.filter_map(|program| program.unit(&stage.unit.name()));
    let units: Vec<_> = later.chain([stage.unit.clone()]).collect();
    Ok(move || {
        let mut names: Vec<_> = sources.iter().flat_map(|it| it.0.iter().cloned()).collect();
        for unit in &units {
            names.extend(unit.symbols().map(<[u8]>::to_vec));
            names.extend(unit.triggers().map(|it| bytes_of(&*it.key).into_owned()));
        }
        names.extend(frontend.stock_names().into_iter().map(String::into_bytes));
        names
    })
}
