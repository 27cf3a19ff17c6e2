//! Reading within limits.

use crate::{memory, terminal};
use anyhow::{Context, Error, Result, anyhow, ensure};
use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;
use wobble_op_script::{ScriptError, is_recording};
use wobble_replay::Tape;

/// The first word of a hash file.
const HASH_FILE: &str = "wobble-hashes";
/// The longest line of an op script or a file of hashes, in bytes.
const MAX_LINE: usize = 1 << 20;
/// The most memory that parsing a tape takes for each JSON list, in bytes.
const MEMORY_PER_LIST: u64 = 32;

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// What `wobble replay` can play.
pub enum Playable {
    Tape(Tape),
    /// The text of a recording or an op script.
    Script(String),
}

/// Reads a recording, an op script or a tape, and passes on a tape's warnings.
pub fn read_playable(path: &Path) -> Result<Playable> {
    let file = open(path)?;
    let name = path.display();
    let limit = Tape::MAX_BYTES as u64;
    ensure!(file.metadata()?.len() <= limit, "{name}: over a tape's limit of {} MiB", limit >> 20);
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit, "{name}: over a tape's limit of {} MiB", limit >> 20);
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let start = text.trim_start_matches('\u{feff}').trim_start();
    ensure!(
        !start.starts_with(HASH_FILE),
        "{name} is a hash file; replay its tape or its recording, and give this to --check"
    );
    if is_script(path, start) {
        let lines = lines(bytes.as_slice(), name.to_string());
        return lines.map(|line| Ok(line? + "\n")).collect::<Result<_>>().map(Playable::Script);
    }
    let lists = bytes.iter().filter(|byte| **byte == b'[').count() as u64;
    memory::ensure_free(lists * MEMORY_PER_LIST).with_context(|| format!("cannot read {name}"))?;
    let (tape, warnings) = Tape::parse(&bytes).map_err(|error| anyhow!("{name}:{error}"))?;
    for warning in warnings {
        terminal::print_stderr(format_args!("warning: {name}: {warning}"));
    }
    Ok(Playable::Tape(tape))
}

/// A recording is known by its header. An op script has none, and is known by its name.
fn is_script(path: &Path, text: &str) -> bool {
    let is_json = text.starts_with('{');
    is_recording(text)
        || !is_json && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ops"))
}

/// An error that starts `NAME:LINE`.
pub fn script_error(name: impl Display, ScriptError { line, cause }: ScriptError) -> Error {
    anyhow!("{name}:{line}: {cause}")
}

/// The lines of `reader` as they arrive. Each ends in LF, CRLF or CR. An error starts `NAME:LINE`.
pub fn lines(reader: impl BufRead, name: String) -> impl Iterator<Item = Result<String>> {
    let mut bytes = reader.bytes();
    // Looking past a CR for an LF would keep a program at the other end of a pipe waiting.
    let mut previous = 0;
    let mut read_line = move || {
        let mut line = Vec::new();
        for byte in &mut bytes {
            let byte = byte?;
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => return decode(line).map(Some),
                _ => line.push(byte),
            }
            ensure!(line.len() <= MAX_LINE, "over a line's limit of {} MiB", MAX_LINE >> 20);
        }
        if line.is_empty() { Ok(None) } else { decode(line).map(Some) }
    };
    (1_u64..).map_while(move |number| {
        read_line().with_context(|| format!("{name}:{number}")).transpose()
    })
}

fn decode(line: Vec<u8>) -> Result<String> {
    // UTF-16 without a byte-order mark passes for UTF-8, but for its NULs.
    let text = String::from_utf8(line).ok().filter(|text| !text.contains('\0'));
    text.context("not UTF-8 text; save it as UTF-8")
}
