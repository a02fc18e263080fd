//! The declarations of the C headers. The typed ones follow from the ports, which the runtime's list has.

use std::fs;

use anyhow::Result;
use bstr::ByteSlice;
use regex::bytes::Regex;

use super::Promises;

/// An enum may grow, so each of its values is a promise. A struct's layout is one.
pub(super) fn declarations() -> Result<Promises> {
    let read = |name: &str| fs::read_to_string(crate::root().join("crates").join(name));
    let dg = read("capi/include/trigc_dg.h")?;
    let interpreter =
        dg.split("/* THE ").nth(1).map(|part| format!("/*{part}")).unwrap_or_default();
    let header = read("capi/include/trigc.h")? + &read("compiler-capi/include/trigc_compiler.h")?;
    let header = (header + &interpreter).into_bytes();
    let code = Regex::new(r"(?s-u)/\*.*?\*/|//[^\n]*")?.replace_all(&header, b"");
    // Both are C's own `_Bool`.
    let code = code.replace("trigc_bool trigc_", "bool trigc_");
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
    let mut promises: Promises = found.collect::<Result<_, _>>()?;
    // The level rises, and the other is the headers' own.
    promises.retain(|it| !it.contains("TRIGC_API_LEVEL") && !it.contains("TRIGC_INLINE"));
    Ok(promises)
}
