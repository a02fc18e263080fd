//! Rule pages: what a mistake does in the game, with examples that also run as tests.
//!
//! A crate's `rules.md` has a `## rule-name` section for each rule, holding prose and fenced
//! `bad` and `good` examples. A fence may name a target, as in `bad target=edge-classic`.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};
use trigc_diagnostics::Rule;

use crate::{Compilation, RuleSet, rule_sets};

/// A rule's page as plain Markdown. One that several dialects have gets a section for each.
pub(crate) fn markdown(rule: &Rule) -> Option<String> {
    markdown_among(rule, rule_sets())
}

impl Compilation {
    /// A rule's page as Markdown, for the dialects that were read.
    pub fn explain(&self, rule: &Rule) -> Option<String> {
        let is_read = |dialect| self.inputs.iter().any(|it| it.0 == dialect);
        markdown_among(rule, rule_sets().filter(|set| set.dialect.is_none_or(is_read)))
    }
}

fn markdown_among(rule: &Rule, sets: impl Iterator<Item = RuleSet>) -> Option<String> {
    let of_set = |set: RuleSet| {
        let page = Page::parse_all(set.pages).find(|page| page.rule == rule.name)?;
        let parts = page.parts.iter().map(|part| match part {
            Part::Prose(prose) => format!("{prose}\n"),
            Part::Example(it) => format!("{}:\n\n```text\n{}```\n", it.caption(), it.text),
        });
        Some((set.dialect.unwrap_or("every dialect"), Vec::from_iter(parts).join("\n")))
    };
    let sets = sets.filter(|set| set.rules.iter().any(|it| it.name == rule.name));
    let mut pages: Vec<_> = sets.filter_map(of_set).collect();
    if pages.len() < 2 {
        return pages.pop().map(|(_, page)| page);
    }
    let sections = pages.iter().map(|(dialect, page)| format!("## In {dialect}\n\n{page}"));
    Some(Vec::from_iter(sections).join("\n"))
}

/// One rule's section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page<'a> {
    pub rule: &'a str,
    pub parts: Vec<Part<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    /// Markdown.
    Prose(&'a str),
    Example(Example<'a>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example<'a> {
    /// Whether it breaks the rule.
    pub is_bad: bool,
    pub target: Option<&'a str>,
    /// A script. A line `//- NAME` starts another file.
    pub text: &'a str,
}

impl<'a> Page<'a> {
    /// The pages of a `rules.md`.
    pub fn parse_all(markdown: &'a str) -> impl Iterator<Item = Self> {
        let mut pages: Vec<Self> = Vec::new();
        let mut prose_start = 0;
        for (event, range) in Parser::new(markdown).into_offset_iter() {
            let block = &markdown[range.clone()];
            let example = match event {
                Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => None,
                Event::Start(Tag::CodeBlock(_)) if let Some(it) = Example::parse(block) => Some(it),
                _ => continue,
            };
            if let Some(page) = pages.last_mut() {
                page.add_prose(&markdown[prose_start..range.start]);
                page.parts.extend(example.clone().map(Part::Example));
            }
            if example.is_none() {
                pages.push(Self { rule: block.trim_start_matches('#').trim(), parts: Vec::new() });
            }
            prose_start = range.end;
        }
        pages.last_mut().into_iter().for_each(|page| page.add_prose(&markdown[prose_start..]));
        pages.into_iter()
    }

    fn add_prose(&mut self, prose: &'a str) {
        self.parts.extend(Some(prose.trim()).filter(|it| !it.is_empty()).map(Part::Prose));
    }

    pub fn examples(&self) -> impl Iterator<Item = &Example<'a>> {
        self.parts.iter().filter_map(|part| match part {
            Part::Example(example) => Some(example),
            Part::Prose(_) => None,
        })
    }
}

impl<'a> Example<'a> {
    /// The words that introduce it.
    pub fn caption(&self) -> String {
        let verdict = if self.is_bad { "Bad" } else { "Good" };
        self.target.map_or(verdict.to_owned(), |target| format!("{verdict}, on `{target}`"))
    }

    fn parse(fenced: &'a str) -> Option<Self> {
        let (info, text) = fenced.trim_matches('`').split_once('\n')?;
        let mut words = info.split_whitespace();
        let is_bad = words.next().filter(|word| matches!(*word, "bad" | "good"))? == "bad";
        Some(Self { is_bad, target: words.find_map(|word| word.strip_prefix("target=")), text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_are_told_from_other_fences() {
        let text = "# Rules\n\n## a\nWhy.\n```toml\nx\n```\n```bad target=t\nB\n```\n\n## b\n```good\nG\n```";
        let pages: Vec<_> = Page::parse_all(text).collect();
        let example = |is_bad, target, text| Part::Example(Example { is_bad, target, text });
        let prose = Part::Prose("Why.\n```toml\nx\n```");
        assert_eq!(pages[0].parts, [prose, example(true, Some("t"), "B\n")]);
        assert_eq!(pages[1], Page { rule: "b", parts: vec![example(false, None, "G\n")] });
    }
}
