//! The Universal Doom Map Format: a `TEXTMAP` lump of blocks such as `vertex { x = 0; y = 64; }`.

use logos::{Lexer, Logos};

use crate::{Damage, Map, Sector, StoredLine, Thing, presence};

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false)]
#[logos(skip br"(?-u)[\s\x00\x1a]+")]
#[logos(skip(br"(?-u)//[^\r\n]*", allow_greedy = true))]
#[logos(skip br"(?-u)/\*([^*]|\*+[^*/])*\*+/")]
enum Token {
    #[regex(br"(?-u)[\w.+-]+")]
    Word,
    #[regex(br#"(?s-u)"([^"\\]|\\.)*""#)]
    Text,
    #[token(b"{")]
    Open,
    #[token(b"}")]
    Close,
    #[token(b"=")]
    Equals,
    #[token(b";")]
    End,
}

const SLOPE_KEYS: [&str; 4] = ["zfloor", "zceiling", "floorplane_a", "ceilingplane_a"];

pub fn read(text: &[u8]) -> Result<Map, Damage> {
    let mut parser = Parser(Token::lexer(text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text)));
    let (mut map, mut block) = (Map::default(), Block::default());
    let (mut vertices, mut sides, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    // The engine's own namespace has one tag for a line, as the binary format does.
    let mut has_targets = false;
    while let Some(token) = parser.0.next() {
        let name = parser.0.slice();
        let is = |word: &str| name.eq_ignore_ascii_case(word.as_bytes());
        match (token, parser.0.next()) {
            (Ok(Token::Word), Some(Ok(Token::Open))) => parser.block(&mut block)?,
            (Ok(Token::Word), Some(Ok(Token::Equals))) => {
                let value = parser.value()?;
                has_targets |= is("namespace") && value != b"\"edge-classic\"";
                continue;
            }
            _ => return Err(parser.lacks("a block or a setting")),
        }
        map.has_slopes |= SLOPE_KEYS.iter().any(|key| block.get(key).is_some());
        if is("vertex") {
            vertices.push([block.float("x"), block.float("y")]);
        } else if is("sidedef") {
            sides.push(block.index("sector").unwrap_or_default());
        } else if is("linedef") {
            lines.push(block.line(has_targets));
        } else if is("sector") {
            map.sectors.push(block.sector());
        } else if is("thing") {
            map.things.push(block.thing());
        }
    }
    map.link(lines.into_iter(), &vertices, &sides)
}

struct Parser<'a>(Lexer<'a, Token>);

impl<'a> Parser<'a> {
    /// What follows a `{`.
    fn block(&mut self, block: &mut Block<'a>) -> Result<(), Damage> {
        block.0.clear();
        while self.expect(&[Token::Word, Token::Close], "a key or `}`")? == Token::Word {
            let key = self.0.slice();
            self.expect(&[Token::Equals], "`=`")?;
            block.0.push((key, self.value()?));
        }
        Ok(())
    }

    /// What follows a `=`.
    fn value(&mut self) -> Result<&'a [u8], Damage> {
        self.expect(&[Token::Word, Token::Text], "a value")?;
        let value = self.0.slice();
        self.expect(&[Token::End], "`;`").map(|_| value)
    }

    fn expect(&mut self, tokens: &[Token], what: &str) -> Result<Token, Damage> {
        let token = self.0.next().and_then(Result::ok);
        token.filter(|token| tokens.contains(token)).ok_or_else(|| self.lacks(what))
    }

    fn lacks(&self, what: &str) -> Damage {
        let line = self.0.source()[..self.0.span().start].split(|&byte| byte == b'\n').count();
        Damage::fatal(format!("line {line} of its TEXTMAP should have {what}"))
    }
}

/// Keys and their values. One that is left out, or is of another type, counts as its default.
#[derive(Default)]
struct Block<'a>(Vec<(&'a [u8], &'a [u8])>);

impl Block<'_> {
    fn get(&self, key: &str) -> Option<&[u8]> {
        self.0.iter().rfind(|it| it.0.eq_ignore_ascii_case(key.as_bytes())).map(|it| it.1)
    }

    fn number(&self, key: &str) -> Option<f64> {
        let text = str::from_utf8(self.get(key)?).ok()?;
        let number = match text.strip_prefix("0x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?.into(),
            None => text.parse::<f64>().ok()?,
        };
        (number.abs() <= i32::MAX.into()).then_some(number)
    }

    fn float(&self, key: &str) -> f32 {
        self.number(key).unwrap_or_default() as f32
    }

    fn positive(&self, key: &str) -> i32 {
        (self.number(key).unwrap_or_default() as i32).max(0)
    }

    fn index(&self, key: &str) -> Option<usize> {
        self.number(key).filter(|&index| index >= 0.0).map(|index| index as usize)
    }

    fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.eq_ignore_ascii_case(b"true"))
    }

    fn line(&self, has_targets: bool) -> StoredLine {
        StoredLine {
            vertices: ["v1", "v2"].map(|key| self.index(key).unwrap_or_default()),
            sides: ["sidefront", "sideback"].map(|key| self.index(key)),
            special: self.positive("special"),
            tag: self.positive("id"),
            target: self.positive(if has_targets { "arg0" } else { "id" }),
        }
    }

    fn sector(&self) -> Sector {
        Sector {
            floor: self.float("heightfloor"),
            ceiling: self.float("heightceiling"),
            light: self.number("lightlevel").unwrap_or(160.0) as f32,
            special: self.positive("special"),
            tag: self.positive("id"),
        }
    }

    fn thing(&self) -> Thing {
        let [one, two, three, four, five] =
            ["skill1", "skill2", "skill3", "skill4", "skill5"].map(|key| self.flag(key));
        let modes = ["single", "coop", "dm"].map(|key| self.flag(key));
        let (skills, modes) = presence([one || two, three, four || five], modes);
        let position = ["x", "y", "height"].map(|key| self.float(key));
        Thing { position, number: self.positive("type"), tag: self.positive("id"), skills, modes }
    }
}
