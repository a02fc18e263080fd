//! The manual as web pages, since a double click on Windows does not open Markdown.

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html};

use super::Contents;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The trigc manual</title>
<style>
  :root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
  body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem }
  pre { padding: 1rem; overflow-x: auto; line-height: 1.2; background: #8882 }
  code { font-family: Consolas, Menlo, monospace }
  table { border-collapse: collapse }
  th, td { padding: .3rem .6rem; border: 1px solid #8886; text-align: left }
  img { max-width: 100% }
</style>
"#;

/// A page to stand beside each Markdown file.
pub(super) fn as_web_pages(files: &Contents) -> Contents {
    let page = |(name, bytes): (&String, &Vec<u8>)| {
        Some((format!("{}.html", name.strip_suffix(".md")?), render(str::from_utf8(bytes).ok()?)))
    };
    files.iter().filter_map(page).collect()
}

fn render(markdown: &str) -> Vec<u8> {
    let mut events = Vec::from_iter(Parser::new_ext(markdown, Options::ENABLE_TABLES));
    for at in 0..events.len() {
        match &mut events[at..] {
            [Event::Start(Tag::Heading { id, .. }), rest @ ..] => *id = Some(anchor(rest)),
            [Event::Start(Tag::Link { dest_url, .. }), ..] if !dest_url.contains("://") => {
                *dest_url = dest_url.replacen(".md", ".html", 1).into();
            }
            _ => {}
        }
    }
    let mut page = HEAD.to_owned();
    html::push_html(&mut page, events.into_iter());
    page.into()
}

/// As GitHub names the heading that these events begin with, so that the same links work.
fn anchor(events: &[Event]) -> CowStr<'static> {
    let heading = events.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let words = String::from_iter(heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase()),
        _ => None,
    }));
    words
        .replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "")
        .replace(' ', "-")
        .into()
}
