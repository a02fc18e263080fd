//! One quick pass over the markup before the XML parser sees it.
//!
//! The parser recurses on nesting, compares every pair of attributes and expands entities, so this
//! pass bounds all three. It also finds the DOCTYPE's name, which the parser does not keep.

use std::ops::Range;

use bstr::ByteSlice;

const DEEPEST: usize = 64;
/// A build takes a few kilobytes for each.
const MOST_ELEMENTS: usize = 500_000;
const MOST_ATTRIBUTES: usize = 64;
const MOST_DECLARATIONS: usize = 256;
const LONGEST_ENTITY: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Outline {
    /// The last quoted string of the DOCTYPE.
    pub dtd: Option<Range<usize>>,
    /// The name of the first element.
    pub first_name: Option<Range<usize>>,
    /// The name of the element that is open where another's closing tag first comes.
    pub left_open: Option<Range<usize>>,
    pub comments: Vec<Range<usize>>,
    /// How much the parser may read. Past broken markup this pass cannot vouch for anything, so it
    /// keeps just enough for the parser to say what is wrong.
    pub end: usize,
}

/// Fails with the tag that passes a limit, and what it does.
pub(super) fn scan(text: &[u8]) -> Result<Outline, (Range<usize>, String)> {
    let mut outline = Outline { end: text.len(), ..Outline::default() };
    let (mut at, mut declarations, mut elements) = (0, 0, 0);
    let mut open_names: Vec<Range<usize>> = Vec::new();
    while let Some(start) = text[at..].find_byte(b'<').map(|offset| at + offset) {
        let rest = &text[start..];
        let opaque = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((open, close)) = opaque.iter().find(|(open, _)| rest.starts_with_str(open)) {
            let length = rest[open.len()..].find(close).map(|it| open.len() + it + close.len());
            at = start + length.unwrap_or(rest.len());
            let inside = start + open.len()..at - close.len();
            outline.comments.extend((*open == "<!--").then_some(inside));
            continue;
        }
        let tag = Tag::read(rest);
        at = start + tag.length;
        let bytes = &rest[..tag.length];
        let refuse = |what: String| Err((start..at, what));
        if bytes.starts_with(b"<!ENTITY") {
            declarations += 1;
            if !tag.closed || tag.length > LONGEST_ENTITY || bytes.contains(&b'&') {
                return refuse(format!(
                    "an entity that is not plain text of {LONGEST_ENTITY} bytes or less"
                ));
            }
        } else if bytes.starts_with(b"<!DOCTYPE") {
            outline.dtd = tag.last_string.map(|it| start + it.start..start + it.end);
        } else if bytes.starts_with(b"</") {
            let closed = bytes[2..].strip_suffix(b">").unwrap_or_default().trim_ascii();
            let left_open = open_names.pop().filter(|name| text[name.clone()] != *closed);
            outline.left_open = outline.left_open.take().or(left_open);
        } else if !bytes.starts_with(b"<!") {
            let name = bytes[1..].find_byteset(b" \t\r\n/><").unwrap_or(bytes.len() - 1);
            let name = start + 1..start + 1 + name;
            elements += 1;
            outline.first_name.get_or_insert(name.clone());
            declarations += bytes.find_iter("xmlns").count();
            open_names.extend((!bytes.ends_with(b"/>")).then_some(name));
        }
        if open_names.len() > DEEPEST {
            return refuse(format!("elements nested more than {DEEPEST} deep"));
        } else if elements > MOST_ELEMENTS {
            return refuse(format!("more than {MOST_ELEMENTS} elements"));
        } else if tag.strings > MOST_ATTRIBUTES {
            return refuse(format!("a tag with more than {MOST_ATTRIBUTES} attributes"));
        } else if declarations > MOST_DECLARATIONS {
            return refuse(format!("more than {MOST_DECLARATIONS} entities and namespaces"));
        } else if !tag.closed {
            outline.end = at;
            break;
        }
    }
    Ok(outline)
}

#[derive(Default)]
struct Tag {
    length: usize,
    /// False if another `<`, which is then its last byte, or the end of the file cuts it short.
    closed: bool,
    strings: usize,
    last_string: Option<Range<usize>>,
}

impl Tag {
    fn read(bytes: &[u8]) -> Self {
        let is_doctype = bytes.starts_with(b"<!DOCTYPE");
        let mut tag = Self::default();
        let mut open_quote = None;
        for (index, &byte) in bytes.iter().enumerate().skip(1) {
            match (byte, open_quote) {
                (b'<', _) => return Self { length: index + 1, ..tag },
                (b'"' | b'\'', None) => open_quote = Some(index),
                (_, Some(open)) if byte == bytes[open] => {
                    tag.strings += 1;
                    tag.last_string = Some(open + 1..index);
                    open_quote = None;
                }
                (b'>' | b'[', None) if byte == b'>' || is_doctype => {
                    return Self { length: index + 1, closed: true, ..tag };
                }
                _ => {}
            }
        }
        Self { length: bytes.len(), ..tag }
    }
}
