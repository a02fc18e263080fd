//! One HTML file that holds its data, style and script, and may load nothing else.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};
use trigc_diagnostics::printable_json;

use super::Page;
use crate::ViewId;

macro_rules! modules {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

/// The page's JavaScript. An import map holds each module, so that no bundler is needed.
const MODULES: &[(&str, &str)] = modules![
    "camera.js",
    "details.js",
    "diagram.js",
    "digest.js",
    "dom.js",
    "findings.js",
    "graph.js",
    "labels.js",
    "list.js",
    "minimap.js",
    "overview.js",
    "plan.js",
    "project.js",
    "relief.js",
    "router.js",
    "search.js",
    "standalone.js",
    "viewer.js",
    "words.js",
];

const STYLE: &str = concat!(
    include_str!("../../page/theme.css"),
    include_str!("../../page/frame.css"),
    include_str!("../../page/text.css"),
    include_str!("../../page/drawings.css"),
);

/// What a `data:` URL cannot hold as it is.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?');

impl Page {
    pub fn write_html(mut self, out: &mut dyn Write) -> io::Result<()> {
        for view in 0..self.views.len() {
            self.views[view].layout = self.lay_out(ViewId(view));
        }
        write!(
            out,
            include_str!("../../page/page.html"),
            title = self.title.replace('&', "&amp;").replace('<', "&lt;"),
            style = STYLE,
            imports = embedded(&import_map().to_string()),
            data = embedded(&serde_json::to_string(&self)?),
        )
    }
}

/// With no `<` left, nothing in the JSON can end its element.
fn embedded(json: &str) -> String {
    printable_json(json).replace('<', "\\u003c")
}

/// A module in a `data:` URL has no folder, so each is imported by a name of the map's.
fn import_map() -> Value {
    let entry = |(name, text): &(&str, &str)| {
        let text = text.replace("from \"./", "from \"trigc/");
        let url =
            format!("data:text/javascript;charset=utf-8,{}", utf8_percent_encode(&text, ESCAPED));
        (format!("trigc/{name}"), Value::from(url))
    };
    json!({"imports": MODULES.iter().map(entry).collect::<Map<_, _>>()})
}
