//! Where text comes from: standard input, a file, or the argument itself.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use upstar_values::error::{Error, Limit, quote};
use upstar_values::short::notation::{MAX_TEXT, text_limit};

use crate::api::files::decode_text;

fn unreadable(name: &str, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::input(format!("{}: no such file", name.escape_debug())),
        _ => Error::input(format!("cannot read {}: {error}", quote(name))),
    }
}

fn open_bytes(name: &str) -> Result<Box<dyn Read + Send>, Error> {
    Ok(match name {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(name).map_err(|error| unreadable(name, &error))?),
    })
}

/// Opens a file, or standard input for `-`. Text with a byte-order mark is converted to UTF-8.
pub(super) fn open(name: &str) -> Result<impl BufRead + use<>, Error> {
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(open_bytes(name)?)))
}

fn decoded(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_TEXT && bytes.len() > text_limit(bytes) {
        return Err(Limit::Text.into());
    }
    Ok(String::from_utf8_lossy(bytes).into_owned())
}

pub(super) fn read_all(name: &str) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut reader = open_bytes(name)?.take(MAX_TEXT as u64 + 1);
    reader.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    // Read again only if the first read stopped at the limit. After the end of the input, a
    // terminal would wait for the user to end it a second time.
    if bytes.len() > MAX_TEXT {
        let limit = text_limit(decode_text(&bytes)?.as_bytes());
        reader.set_limit((limit - MAX_TEXT) as u64);
        reader.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        if bytes.len() > limit {
            return Err(Limit::Text.into());
        }
    }
    decode_text(&bytes)
}

/// Yields each line of `reader` as soon as it arrives. A line may end with LF, CRLF or CR.
pub(super) fn lines(reader: impl BufRead) -> impl Iterator<Item = Result<String, Error>> {
    let mut bytes = reader.bytes();
    let mut last = 0;
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let mut limit = MAX_TEXT;
        while line.len() <= limit {
            limit = if line.len() == MAX_TEXT { text_limit(&line) } else { limit };
            let byte = match bytes.next() {
                Some(Ok(byte)) => byte,
                Some(Err(error)) => return Some(Err(unreadable("the input", &error))),
                None if line.is_empty() => return None,
                None => break,
            };
            match (std::mem::replace(&mut last, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => break,
                _ => line.push(byte),
            }
        }
        Some(decoded(&line))
    })
}

/// Parses a file, or standard input for `-`.
pub(super) fn parse_file<T>(
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    parse(&read_all(name)?).map_err(|error| match error {
        Error::Input(error) if name != "-" => {
            Error::input(format!("{}: {error}", name.escape_debug()))
        }
        error => error,
    })
}

/// The text of a file with a line break at its end, which tells it from a text typed inline.
pub(super) fn with_line_break(text: &str) -> String {
    let is_bare_line = !text.is_empty() && !text.contains(['\n', '\r']);
    if is_bare_line { format!("{text}\n") } else { text.to_owned() }
}

/// Parses standard input if the argument is `-`, the file of that name if there is one, and
/// otherwise the argument itself.
pub(super) fn parse<T>(
    argument: &str,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    // `.` and `..` are boards as well as directories.
    let path = Path::new(argument);
    // Windows ignores dots at the end of a file name, so it would take the board `x..` for the file
    // `x`.
    let is_there = path.exists() && !(cfg!(windows) && argument.ends_with(['.', ' ']));
    if argument == "-" || is_there && (!path.is_dir() || looks_like_path(argument)) {
        return parse_file(argument, |text| parse(&with_line_break(text)));
    }
    parse(argument).map_err(|error| {
        let missing = unreadable(argument, &io::ErrorKind::NotFound.into());
        match error {
            _ if !looks_like_path(argument) => error,
            // A single word could be either a file name or a mistyped position.
            Error::Input(error) if !argument.contains(['.', '/', '\\']) => {
                Error::input(format!("this is neither a position ({error}) nor a file ({missing})"))
            }
            _ => missing,
        }
    })
}

/// Whether a text is more likely to be a file name than a position. The letters that appear on
/// boards are not counted.
fn looks_like_path(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic() && !"xXoOqQTF".contains(*c)).count();
    let extension = Path::new(text).extension().and_then(|extension| extension.to_str());
    let has_extension =
        extension.is_some_and(|extension| extension.chars().all(char::is_alphanumeric));
    let is_name = text.chars().all(|c| c.is_alphanumeric() || "_/\\~".contains(c));
    letters >= 2
        && !text.contains(['|', '\n', '{'])
        && (has_extension || is_name || text.starts_with(['/', '.']))
}
