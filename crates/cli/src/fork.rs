//! What `trigc init` does with the source of a MUD.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use bstr::ByteSlice;
use trigc_driver::{Compilation, Config, OutputFile, Project, Survey, frontend};
use trigc_report::counted;

use crate::Context;
use crate::context::Stream;

const VOCABULARY_NAME: &str = "dg.tsv";
pub(crate) const VOCABULARY_SETTING: &str = "# The words of this MUD. `trigc init --engine` brings them up to date.\nvocabulary.dg = [\"dg.tsv\"]\n\n";

pub(crate) struct Fork {
    pub survey: Survey,
    /// The source folder, as messages show it.
    source: String,
}

impl Fork {
    /// Reads the folder that is `given`, or else a `src` beside the world if that is a MUD's.
    pub(crate) fn find(
        project: &Project,
        compilation: &Compilation,
        given: Option<&Path>,
    ) -> Result<Option<Self>> {
        let around = compilation.world_folders();
        let beside = around.iter().map(|folder| folder.join("src")).filter(|it| it.is_dir());
        let candidates: Vec<PathBuf> =
            given.map_or_else(|| beside.collect(), |it| vec![it.to_owned()]);
        for folder in candidates {
            let source = match given {
                Some(_) => project.name(&folder),
                None => trigc_driver::paths::relative(&project.folder, &folder),
            };
            match project.survey_engine(&folder, &around)? {
                Some(survey) => return Ok(Some(Self { survey, source })),
                None if given.is_some() => bail!(
                    "no C or C++ file in `{source}` defines `script_driver`; give the folder that holds dg_scripts.c"
                ),
                None => {}
            }
        }
        Ok(None)
    }

    /// Writes the vocabulary beside the configuration, or where `config` already keeps it.
    pub(crate) fn write(
        &self,
        project: &Project,
        folder: &Path,
        config: Option<&Config>,
        context: &Context,
    ) -> Result<()> {
        let path = config.and_then(vocabulary_of).unwrap_or_else(|| folder.join(VOCABULARY_NAME));
        let name = trigc_driver::paths::relative(&project.folder, &path);
        let earlier = match project.disk.read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| format!("cannot read `{name}`"))?,
        };
        let Ok(earlier) = String::from_utf8(earlier) else {
            bail!("`{name}` is not UTF-8, so its rows cannot be kept; save it as UTF-8");
        };
        let (text, kept) = self.survey.vocabulary(&earlier);
        OutputFile { path, name: name.clone() }.write(text.as_bytes())?;

        let Survey { target, version, learnt, missed, .. } = &self.survey;
        let version = version.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        context.say(
            Stream::Out,
            format!("Read the engine in {}{version}. Its target is {target}.", self.source),
        )?;
        let counts: Vec<_> =
            learnt.iter().map(|&(count, noun)| counted(count, noun).to_string()).collect();
        if !counts.is_empty() {
            context.say(Stream::Out, format!("Learnt {}.", counts.join(", ")))?;
        }
        for gap in missed {
            context.say(Stream::Out, format!("Not found: {gap}."))?;
        }
        let own = if kept == 0 {
            String::new()
        } else {
            format!(", and kept {} of your own", counted(kept, "row"))
        };
        context.say(Stream::Out, format!("Wrote {name}{own}."))
    }

    /// The text of a configuration that is there already, with this fork's target and vocabulary.
    pub(crate) fn updated(&self, config: &Config) -> Result<Vec<u8>> {
        let (mut text, choices) = (config.source.bytes().to_vec(), frontend("dg")?.targets());
        if let Some(old) = config.targets.iter().find(|it| choices.contains(&it.as_str())) {
            let rename = |line: &[u8]| {
                let (setting, comment) = line.split_at(line.find_byte(b'#').unwrap_or(line.len()));
                let quoted = |quote: char, name: &str| format!("{quote}{name}{quote}");
                let renamed = ['"', '\''].into_iter().fold(setting.to_vec(), |it, quote| {
                    it.replace(quoted(quote, old), quoted(quote, self.survey.target))
                });
                [&renamed[..], comment].concat()
            };
            text = text.lines_with_terminator().flat_map(rename).collect();
        }
        if config.vocabularies.is_empty() {
            text.splice(..0, VOCABULARY_SETTING.bytes());
        }
        Ok(text)
    }
}

fn vocabulary_of(config: &Config) -> Option<PathBuf> {
    let ours =
        config.vocabularies.iter().find(|(dialect, path)| *dialect == "dg" && path.is_file());
    ours.map(|(_, path)| path.clone())
}
