//! Opens the page in a real browser, where `use_page.js` handles it as a reader would.

use std::process::Command;

use serde_json::{Value, json};
use trigc_graph::Format;

use crate::{MARKUP, graph, written};

#[test]
#[ignore = "needs `chromium` on the PATH; .ci/run runs it"]
fn the_page_works_in_chromium() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.html");
    let script = format!("<script>{}</script></body>", include_str!("use_page.js"));
    std::fs::write(&path, written(&graph(), Format::Html).replace("</body>", &script)).unwrap();
    let output = Command::new("chromium")
        .args(["--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run"])
        .args(["--disable-background-networking", "--window-size=1400,900", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(&path)
        .output()
        .expect("chromium starts");

    let dom = String::from_utf8_lossy(&output.stdout);
    let seen = dom.split_once("<script id=\"seen\" type=\"application/json\">");
    let (seen, _) =
        seen.and_then(|(_, rest)| rest.split_once("</script>")).expect("the script ran to its end");
    let expected = json!({
        "overview": "5 triggers",
        "boxes": 8,
        "found": ["alarm"],
        "chosen": "alarm",
        "sections": ["Incoming (2)", "Source"],
        "followed": ["lever", "Findings (1)", "Outgoing (3)", "Source"],
        "neighbours": ["5", "alarm", "nobody", "lever"],
        "wholeIsHidden": true,
        "panned": [30, -20],
        "zoomedIn": true,
        "markupName": MARKUP,
        "markupLine": format!("%echo% {MARKUP} %visited%"),
        "images": 0,
        "requests": 0,
    });
    assert_eq!(serde_json::from_str::<Value>(seen).unwrap(), expected);
}
