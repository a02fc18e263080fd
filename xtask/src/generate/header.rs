//! The C headers that declare the libraries' own functions.

use regex::Regex;

use super::Generated;

pub(super) fn files() -> Vec<Generated> {
    let headers = [("capi", "trigc.h"), ("compiler-capi", "trigc_compiler.h")];
    let header = |(folder, name)| {
        (format!("crates/{folder}/include/{name}"), declare(folder, "cbindgen.toml", "src/lib.rs"))
    };
    headers.map(header).into()
}

/// The C declarations of one source file of a crate, with its modules.
pub(super) fn declare(folder: &str, config: &str, source: &str) -> String {
    let home = crate::root().join("crates").join(folder);
    let config = cbindgen::Config::from_file(home.join(config)).expect("the config reads");
    let builder = cbindgen::Builder::new().with_config(config).with_src(home.join(source));
    let mut header = Vec::new();
    builder.generate().expect("the C library parses").write(&mut header);
    in_c89(&String::from_utf8_lossy(&header))
}

/// C89 has no `//` comments, and no comma after an enum's last value.
fn in_c89(header: &str) -> String {
    let rewrites = [
        (r"(?m-u)^(\}|#endif) +// (\w+)$", "$1 /* $2 */"),
        (r#"(?m-u)^\} +// extern "C"$"#, "}"),
        (r"(?-u),(\n\} \w+;)", "$1"),
        // A comment of one line needs no more.
        (r"/\*\n *([^\n]+)\n *\*/", "/* $1 */"),
    ];
    rewrites.into_iter().fold(header.to_owned(), |header, (from, to)| {
        Regex::new(from).expect("the pattern is sound").replace_all(&header, to).into_owned()
    })
}
