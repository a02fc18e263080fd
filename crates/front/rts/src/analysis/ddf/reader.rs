//! Reads as much of a DDF file as it takes to know its names, and what bears on scripts.

use logos::{Lexer, Logos, Skip};
use trigc_diagnostics::{FileId, Span, Spanned};

use super::Kind;
use super::details::{Details, Effects};
use crate::name;

#[derive(Debug, Default)]
pub(super) struct File {
    pub kind: Option<Kind>,
    pub clears: bool,
    pub entries: Vec<Section>,
}

#[derive(Debug)]
pub(super) struct Section {
    pub name: Spanned<Vec<u8>>,
    /// A thing's number in map editors.
    pub number: Option<Vec<u8>>,
    /// Whether it adds to an earlier entry, as `[++NAME]` does.
    pub extends: bool,
    pub template: Option<Vec<u8>>,
    pub states: Vec<Vec<u8>>,
    pub details: Details,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false)]
#[logos(skip br"(?-u)[\s]+")]
#[logos(skip(br"(?i-u)(//|#DEFINE|#VERSION|#NOPATCHMENUS)[^\r\n]*", allow_greedy = true))]
enum Token {
    #[token(b"{", skip_remark)]
    Remark,
    #[regex(br#"(?s-u)"([^"\\]|\\.)*"?"#)]
    String,
    #[regex(br"(?i-u)#CLEARALL")]
    ClearAll,
    #[regex(br"(?-u)<\s*\w+\s*>")]
    Tag,
    #[token(b"[")]
    Open,
    #[token(b"]")]
    Close,
    #[token(b"=")]
    Equals,
    #[token(b";")]
    End,
    #[regex(br"(?-u)[\w:+().]+")]
    Word,
}

/// Remarks in braces nest.
fn skip_remark(lexer: &mut Lexer<Token>) -> Skip {
    let mut depth = 1;
    let end = lexer.remainder().iter().position(|&byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + 1));
    Skip
}

pub(super) fn read(id: FileId, bytes: &[u8], effects: &mut Effects) -> File {
    let mut file = File::default();
    // The engine drops the spaces within a name, so the words of one are joined.
    let mut words = Spanned::new(Vec::new(), Span::default());
    // Between `=` and `;`, brackets are sprite frames and not headers.
    let mut field: Option<Vec<u8>> = None;
    for (token, range) in Token::lexer(bytes).spanned() {
        let span = Span::new(id, range.clone());
        match (token, &field) {
            (Ok(Token::Word), _) => {
                words.span = if words.value.is_empty() { span } else { words.span.to(span) };
                words.value.extend(&bytes[range.clone()]);
                field.iter().for_each(|field| effects.take_word(field, &bytes[range.clone()]));
                continue;
            }
            (Ok(Token::String), Some(_)) if file.kind != Some(Kind::LanguageKey) => {
                words.value.extend(name::unquoted(&bytes[range]));
                continue;
            }
            (Ok(Token::Tag), None) => {
                file.kind = file.kind.or(Kind::from_tag(&bytes[range.start + 1..range.end - 1]));
            }
            (Ok(Token::ClearAll), None) => file.clears = true,
            (Ok(Token::Close), None) if file.kind != Some(Kind::LanguageKey) => {
                file.entries.push(Section::new(&words));
            }
            (Ok(Token::Equals), None) => {
                if file.kind == Some(Kind::LanguageKey) {
                    file.entries.push(Section::new(&words));
                }
                field = Some(name::loose(&words.value));
            }
            (Ok(Token::End), Some(name)) => {
                if let Some(entry) = file.entries.last_mut() {
                    entry.take_field(name, &words.value);
                }
                effects.take_field(name, &words.value);
                field = None;
            }
            (Ok(Token::Open | Token::Close | Token::End), None) => {}
            _ => continue,
        }
        words.value.clear();
    }
    file
}

impl Section {
    fn new(header: &Spanned<Vec<u8>>) -> Self {
        let extended = header.value.strip_prefix(b"++");
        let mut parts = extended.unwrap_or(&header.value).splitn(2, |&byte| byte == b':');
        Self {
            name: Spanned::new(parts.next().unwrap_or_default().to_vec(), header.span),
            number: parts.next().map(<[u8]>::to_vec),
            extends: extended.is_some(),
            template: None,
            states: Vec::new(),
            details: Details::default(),
        }
    }

    fn take_field(&mut self, field: &[u8], value: &[u8]) {
        self.details.take_field(field, value);
        if field == b"TEMPLATE" {
            self.template = Some(value.to_vec());
        } else if let Some([label @ .., b')']) = field.strip_prefix(b"STATES(") {
            self.states.push(label.to_vec());
        }
    }
}
