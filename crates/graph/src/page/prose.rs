//! A page of the manual as a tree, so that the page needs no Markdown and takes no markup.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Prose {
    Text(String),
    /// The name of an HTML element, and its children.
    Element(&'static str, Vec<Prose>),
}

impl Prose {
    pub fn parse(markdown: &str) -> Vec<Self> {
        children(&mut Parser::new_ext(markdown, Options::ENABLE_TABLES))
    }
}

/// Reads to the end of the element that is open.
fn children(events: &mut Parser) -> Vec<Prose> {
    let mut found = Vec::new();
    while let Some(event) = events.next() {
        found.push(match event {
            Event::End(_) => break,
            Event::Start(tag) => Prose::Element(element(&tag), children(events)),
            Event::Code(text) => Prose::Element("code", vec![Prose::Text(text.into_string())]),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                Prose::Text(text.into_string())
            }
            _ => Prose::Text(" ".to_owned()),
        });
    }
    found
}

/// A link is only its words, since the manual is not at hand.
fn element(tag: &Tag) -> &'static str {
    match tag {
        Tag::Paragraph => "p",
        Tag::Heading { .. } => "h4",
        Tag::CodeBlock(_) => "pre",
        Tag::List(_) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis | Tag::Strong => "em",
        _ => "span",
    }
}
