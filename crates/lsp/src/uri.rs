//! Between the editor's URIs and paths.
//!
//! Editors are not strict about URIs. They leave `[` unescaped, which map names hold, and they
//! escape a host's name that is not ASCII. So a URI is kept as it was spelt, and only read here.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use trigc_driver::{Disk, paths};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A buffer that was never saved has a made-up path. Other schemes, such as an old version that is
/// shown in a diff, are no part of a project.
pub(crate) fn path_of(Uri(uri): &Uri) -> Option<PathBuf> {
    let (scheme, rest) = uri.split_once(':')?;
    if scheme == "untitled" {
        // On Windows the root needs a drive, and a name cannot hold a colon.
        return Some(std::path::absolute("/").ok()?.join(uri.replace(['/', '\\', ':'], "_")));
    }
    let rest = rest.split(['?', '#']).next().filter(|_| scheme.eq_ignore_ascii_case("file"))?;
    let bytes = path_bytes(rest, cfg!(windows))?;
    #[cfg(unix)]
    let path =
        PathBuf::from(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes));
    #[cfg(not(unix))]
    let path = PathBuf::from(String::from_utf8(bytes).ok()?);
    // An editor keeps the case in which a path was first typed.
    Some(Disk::default().locate(&paths::absolute(Path::new(""), &path), Path::new("")))
}

pub(crate) fn uri_of(path: &Path) -> Option<Uri> {
    path.is_absolute().then(|| file_uri(path.as_os_str().as_encoded_bytes(), cfg!(windows)))
}

/// `rest` is what follows `file:`.
fn path_bytes(rest: &str, is_windows: bool) -> Option<Vec<u8>> {
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    let [host, path] = [host, path].map(|part| Vec::from_iter(percent_decode_str(part)));
    let is_local = host.is_empty() || host.eq_ignore_ascii_case(b"localhost");
    let path = match (is_windows, is_local, &path[..]) {
        (false, true, [b'/', ..]) => return Some(path),
        (true, true, [b'/', _, b':', ..]) => path[1..].to_vec(),
        (true, true, [b'/', b'/', ..]) => path,
        (true, ..) if !host.is_empty() => [b"//", &host[..], &path].concat(),
        _ => return None,
    };
    Some(bstr::ByteSlice::replace(&path[..], "/", "\\"))
}

fn file_uri(path: &[u8], is_windows: bool) -> Uri {
    let slashed = || bstr::ByteSlice::replace(path, "\\", "/");
    let path = if is_windows { slashed() } else { path.to_vec() };
    Uri(match &path[..] {
        [b'/', b'/', ..] if is_windows => format!("file:{}", percent_encode(&path, ESCAPED)),
        [drive, b':', rest @ ..] if is_windows => {
            format!("file:///{}:{}", char::from(*drive), percent_encode(rest, ESCAPED))
        }
        _ => format!("file://{}", percent_encode(&path, ESCAPED)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_each_system_come_back_from_their_uris() {
        for (is_windows, path, uri) in [
            (false, "/maps/[2] é#.map", "file:///maps/%5B2%5D%20%C3%A9%23.map"),
            (true, r"C:\maps\a.map", "file:///C:/maps/a.map"),
            (true, r"\\localhost\maps\a.map", "file://localhost/maps/a.map"),
            (true, r"\\сеть\maps\a.map", "file://%D1%81%D0%B5%D1%82%D1%8C/maps/a.map"),
        ] {
            assert_eq!(file_uri(path.as_bytes(), is_windows).0, uri);
            assert_eq!(path_bytes(&uri["file:".len()..], is_windows).unwrap(), path.as_bytes());
        }
    }

    #[test]
    fn each_editors_spelling_is_read() {
        assert_eq!(path_bytes("///c%3A/[2].map", true).unwrap(), br"c:\[2].map");
        assert_eq!(path_bytes("////host/a", true).unwrap(), br"\\host\a");
        assert_eq!(path_bytes("/a", false).unwrap(), b"/a");
        assert_eq!(path_bytes("//localhost/a", false).unwrap(), b"/a");
        assert_eq!(path_bytes("//host/a", false), None);
    }
}
