//! The declarations of `trigc.h`.

use std::fs;

use anyhow::Result;
use bstr::ByteSlice;
use regex::bytes::Regex;

use super::Promises;

/// An enum may grow, so each of its values is a promise. A struct's layout is one.
pub(super) fn declarations() -> Result<Promises> {
    let header = fs::read(crate::root().join("crates/capi/include/trigc.h"))?;
    let code = Regex::new(r"(?s-u)/\*.*?\*/|//[^\n]*")?.replace_all(&header, b"");
    let forms = [
        r"#define \w+ [^\n]+",
        r"\w+ = -?\d+",
        r"typedef (?:struct|union) \{[^}]*\} \w+;",
        r"typedef [^;{]+;",
        r"\} \w+;",
        r"(?m:^)\w[\w *]*\([^;{]*\);",
    ];
    let declaration = Regex::new(&format!("(?-u){}", forms.join("|")))?;
    let on_one_line = |text: &[u8]| bstr::join(" ", text.fields_with(char::is_whitespace));
    let found =
        declaration.find_iter(&code).map(|it| String::from_utf8(on_one_line(it.as_bytes())));
    Ok(found.collect::<Result<_, _>>()?)
}
