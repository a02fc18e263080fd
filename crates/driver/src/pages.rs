//! Rule pages: what a mistake does in the game, with examples that also run as tests.
//!
//! A crate's `rules.md` has a `## rule-name` section for each rule, holding prose and fenced
//! `bad` and `good` examples. A fence may name a target, as in `bad target=edge-classic`.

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
        let sections =
            markdown.strip_prefix("## ").or_else(|| Some(markdown.split_once("\n## ")?.1));
        sections.into_iter().flat_map(|rest| rest.split("\n## ")).map(Self::parse)
    }

    fn parse(section: &'a str) -> Self {
        let (heading, body) = section.split_once('\n').unwrap_or((section, ""));
        let mut parts = Vec::new();
        let (mut prose_start, mut offset) = (0, 0);
        // Pieces between fence marks are prose and code by turns.
        for (index, piece) in body.split("```").enumerate() {
            let end = offset + piece.len() + "```".len();
            if let Some(example) = Example::parse(piece).filter(|_| index % 2 == 1) {
                parts.push(Part::Prose(body[prose_start..offset - "```".len()].trim()));
                parts.push(Part::Example(example));
                prose_start = end.min(body.len());
            }
            offset = end;
        }
        parts.push(Part::Prose(body[prose_start..].trim()));
        parts.retain(|part| *part != Part::Prose(""));
        Self { rule: heading.trim(), parts }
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
        let (info, text) = fenced.split_once('\n')?;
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
