//! The C header.

use super::Generated;

pub(super) fn files() -> Vec<Generated> {
    let capi = crate::root().join("crates/capi");
    let config = cbindgen::Config::from_file(capi.join("cbindgen.toml")).expect("the config reads");
    let builder = cbindgen::Builder::new().with_config(config).with_src(capi.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().expect("the C library parses").write(&mut header);
    vec![("crates/capi/include/trigc.h".into(), String::from_utf8_lossy(&header).into_owned())]
}
