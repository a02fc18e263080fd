//! Cuts a source file into tokens, leaves out what `#if 0` disables, and pairs the brackets.

use logos::Logos;

/// No real code nests so deep. Brackets past this are not paired, which bounds every search.
const DEEPEST: usize = 100;

#[derive(Logos, Clone, Copy, PartialEq, Eq)]
#[logos(utf8 = false)]
enum Class {
    #[regex(r"[ \t\x0b\x0c]+")]
    #[regex(r"\\(\r\n?|\n)")]
    #[token("//", line_comment)]
    #[token("/*", block_comment)]
    Space,
    #[regex(r"\r\n?|\n")]
    LineEnd,
    #[regex("[A-Za-z0-9_]+")]
    #[regex(r"[-+=!<>|&]=|<<|->|&&|\|\|")]
    #[token("\"", quoted)]
    #[token("'", quoted)]
    Text,
}

fn is_in_line(byte: &u8) -> bool {
    !matches!(byte, b'\r' | b'\n')
}

fn line_comment(lexer: &mut logos::Lexer<'_, Class>) {
    lexer.bump(lexer.remainder().iter().take_while(|byte| is_in_line(byte)).count());
}

fn block_comment(lexer: &mut logos::Lexer<'_, Class>) {
    let rest = lexer.remainder();
    lexer.bump(rest.windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |at| at + 2));
}

/// A quote that is not closed ends with its line.
fn quoted(lexer: &mut logos::Lexer<'_, Class>) {
    let (quote, rest) = (lexer.slice()[0], lexer.remainder());
    let mut length = 0;
    while let Some(&byte) = rest.get(length).filter(|byte| is_in_line(byte)) {
        length += match byte {
            b'\\' if rest[length + 1..].starts_with(b"\r\n") => 3,
            b'\\' => 2,
            _ => 1,
        };
        if byte == quote {
            break;
        }
    }
    lexer.bump(length.min(rest.len()));
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a [u8],
    /// How many tokens it spans: for an opening bracket, up to and with its partner.
    pub(crate) width: usize,
    /// How many tokens there are from here to the end of the statement.
    pub(crate) statement: usize,
}

#[derive(Default)]
pub(crate) struct File<'a> {
    pub(crate) tokens: Vec<Token<'a>>,
    /// Each `#define`, from its name on.
    pub(crate) defines: Vec<Vec<Token<'a>>>,
}

/// An `#if` that is open.
struct Conditional {
    is_skipped: bool,
    is_in_skipped: bool,
    braces_before: isize,
}

pub(crate) fn read(bytes: &[u8]) -> File<'_> {
    let (mut file, mut open) = (File::default(), Vec::<Conditional>::new());
    let (mut lexer, mut line, mut braces) = (Class::lexer(bytes), Vec::new(), 0);
    loop {
        let class = lexer.next();
        match class {
            Some(Ok(Class::Space)) => continue,
            // Any other byte is a token by itself.
            Some(Ok(Class::Text) | Err(_)) => {
                line.push(Token { text: lexer.slice(), width: 1, statement: 1 });
                continue;
            }
            Some(Ok(Class::LineEnd)) | None => {}
        }
        let is_skipped = open.last().is_some_and(|it| it.is_skipped || it.is_in_skipped);
        let word = |at: usize| line.get(at).map_or(&b""[..], |token: &Token<'_>| token.text);
        match (word(0), word(1)) {
            (b"#", b"if" | b"ifdef" | b"ifndef") => open.push(Conditional {
                is_skipped: word(2) == b"0",
                is_in_skipped: is_skipped,
                braces_before: braces,
            }),
            // Both arms are read, unless each opens or closes the same block.
            (b"#", b"else" | b"elif") => {
                if let Some(it) = open.last_mut() {
                    it.is_skipped = braces != it.braces_before;
                }
            }
            (b"#", b"endif") => _ = open.pop(),
            _ if is_skipped => {}
            (b"#", b"define") => file.defines.push(paired(line[2..].to_vec())),
            (b"#", _) => {}
            _ => {
                let change =
                    |it: &Token<'_>| isize::from(it.text == b"{") - isize::from(it.text == b"}");
                braces += line.iter().map(change).sum::<isize>();
                file.tokens.extend_from_slice(&line);
            }
        }
        line.clear();
        if class.is_none() {
            return File { tokens: paired(file.tokens), ..file };
        }
    }
}

fn paired(mut tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut open: Vec<usize> = Vec::new();
    for at in 0..tokens.len() {
        let opener: &[u8] = match tokens[at].text {
            b"(" | b"[" | b"{" => {
                open.extend((open.len() < DEEPEST).then_some(at));
                continue;
            }
            b")" => b"(",
            b"]" => b"[",
            b"}" => b"{",
            _ => continue,
        };
        // A brace also closes the parentheses that a mistake has left open.
        while opener == b"{" && open.pop_if(|start| tokens[*start].text != opener).is_some() {}
        if let Some(start) = open.pop_if(|start| tokens[*start].text == opener) {
            tokens[start].width = at + 1 - start;
        }
    }
    for at in (0..tokens.len()).rev() {
        let Token { text, width, .. } = tokens[at];
        tokens[at].statement = match text {
            b"}" => 0,
            b";" | b"{" => width,
            _ => width + tokens.get(at + width).map_or(0, |next| next.statement),
        };
    }
    tokens
}
