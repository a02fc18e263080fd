//! Edits and fixes, as the page asks for them, and the bytes that it then offers to download.

use std::io::{Cursor, Read, Write};

use serde_json::{Value, json};
use trigc_web::Workspace;

const SCRIPT: &str = "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\nNAME door\nTIP \"Hello\"\n\
                      END_RADIUS_TRIGGER\nEND_MAP\n";

struct Page(Workspace);

impl Page {
    fn open(name: &str, bytes: &[u8], encoding: Option<&str>) -> Self {
        let mut page = Self(Workspace::new(|_| {}));
        page.send(json!({"do": "open", "files": [["project", name, bytes.len()]]}), bytes);
        page.ask(json!({"do": "check", "settings": {"encoding": encoding}}));
        page
    }

    fn send(&mut self, request: Value, attachment: &[u8]) -> (Value, Vec<u8>) {
        let answer = self.0.answer(&request.to_string(), attachment);
        (serde_json::from_str(&answer.json).unwrap(), answer.attachment)
    }

    fn ask(&mut self, request: Value) -> Value {
        let (answer, _) = self.send(request, &[]);
        answer.get("value").unwrap_or_else(|| panic!("{answer}")).clone()
    }

    /// Gives the answer to the edit.
    fn replace(&mut self, name: &str, old: &str, new: &str) -> Value {
        let text = self.ask(json!({"do": "text", "name": name}));
        let text = text.as_str().unwrap().replace(old, new);
        self.send(json!({"do": "edit", "name": name, "text": text}), &[]).0
    }

    fn download(&mut self, name: &str) -> Vec<u8> {
        self.send(json!({"do": "download", "name": name}), &[]).1
    }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn with_tip(tip: &[u8], script: &str) -> Vec<u8> {
    let (before, after) = script.split_once("Hello").unwrap();
    [before.as_bytes(), tip, after.as_bytes()].concat()
}

#[test]
fn an_edit_keeps_how_a_file_was_saved() {
    type Saving = fn(&str) -> Vec<u8>;
    let ways: [(Option<&str>, Saving); 7] = [
        (None, |it| it.replace('\n', "\r\n").into()),
        (None, |it| it.replace('\n', "\r").into()),
        (None, |it| it.trim_end().replace("64\n", "64\r\r\n").into()),
        (None, |it| format!("\u{feff}{it}").into()),
        (None, utf16),
        (None, |it| with_tip(b"caf\xe9 \\xe9", it)),
        // Shift JIS has two codes for this sign, and writes the other.
        (Some("shift_jis"), |it| with_tip(b"\x87\x90", it)),
    ];
    for (encoding, saved) in ways {
        let mut page = Page::open("a.rts", &saved(SCRIPT), encoding);
        page.replace("a.rts", "\"\nEND_R", "\" 5\nWAIT 1\nEND_R");
        let expected = saved(&SCRIPT.replace("\"\nEND_R", "\" 5\nWAIT 1\nEND_R"));
        assert_eq!(
            page.download("a.rts").escape_ascii().to_string(),
            expected.escape_ascii().to_string()
        );
        page.replace("a.rts", " 5\nWAIT 1", "");
        assert_eq!(page.ask(json!({"do": "edits"})), json!([]));
    }
}

#[test]
fn typed_text_is_in_the_chosen_encoding_or_is_refused() {
    let mut page = Page::open("a.rts", SCRIPT.as_bytes(), Some("koi8-r"));
    page.replace("a.rts", "Hello", "да");
    let refusal = page.replace("a.rts", "да", "é");
    assert!(refusal["error"]["message"].as_str().unwrap().contains("koi8-r"), "{refusal}");
    assert_eq!(page.download("a.rts"), with_tip(b"\xc4\xc1", SCRIPT));
}

#[test]
fn a_fix_reaches_a_lump_of_a_wad_in_a_zip() {
    let flawed = SCRIPT.replace("TIP", "TIIP");
    let size = (flawed.len() as u32).to_le_bytes();
    let directory = (12 + flawed.len() as u32).to_le_bytes();
    let parts: [&[u8]; 6] =
        [b"PWAD\x01\0\0\0", &directory, flawed.as_bytes(), b"\x0c\0\0\0", &size, b"RSCRIPT\0"];
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("title.png", &b"pixels"[..]), ("maps/a.wad", &parts.concat())] {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    let mut page = Page::open("mod.epk", writer.finish().unwrap().get_ref(), None);
    assert_eq!(page.ask(json!({"do": "fix", "finding": 0})), 1);

    let mended = page.download("mod.epk!maps/a.wad!RSCRIPT");
    let mut image = String::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(&mended)).unwrap();
    archive.by_name("title.png").unwrap().read_to_string(&mut image).unwrap();
    assert_eq!(image, "pixels");
    let text = json!({"do": "text", "name": "mod.epk!maps/a.wad!RSCRIPT"});
    assert_eq!(Page::open("mod.epk", &mended, None).ask(text), SCRIPT);
}

#[test]
fn pasted_text_is_named_for_its_dialect() {
    let cases = [
        (SCRIPT, "pasted.rts"),
        ("RADIUS_TRIGGER 0 0 64\nEND_RADIUS_TRIGGER", "pasted.rts"),
        ("[Triggers]\na=GDI,<none>,A,0,1,1,1,0", "pasted.map"),
        ("<Resource type=\"aamap\"><Map/></Resource>", "pasted.aamap.xml"),
        ("wait 1 s\nsay Hello", "pasted trigger"),
    ];
    for (text, name) in cases {
        let request = json!({"do": "name-pasted", "dialect": null});
        assert_eq!(Page(Workspace::new(|_| {})).send(request, text.as_bytes()).0["value"], name);
    }
}
