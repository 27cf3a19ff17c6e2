//! The text of documents: a header, a line for each thing, and `end`.
//!
//! A line is a word, then `name=value` fields and bare words. `#` starts a comment.

mod fields;

pub use fields::Fields;

use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// The last line, without which a file has been cut off.
pub const END: &str = "end";

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The line number, counted from 1.
    pub line: usize,
    /// A description of the problem.
    pub cause: String,
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

impl core::error::Error for ReadError {}

/// A line that is neither blank nor a comment.
#[derive(Debug)]
pub struct Line<'a> {
    number: usize,
    /// Its first word, in lower case.
    pub word: String,
    /// The rest of the line, including any comment.
    pub rest: &'a str,
}

impl Line<'_> {
    /// An error at this line.
    pub fn error(&self, cause: impl Into<String>) -> ReadError {
        ReadError { line: self.number, cause: cause.into() }
    }

    /// Passes the line's fields to `parse`, and fails if any are left unparsed.
    pub fn read<T>(
        &self,
        parse: impl FnOnce(&mut Fields) -> Result<T, String>,
    ) -> Result<T, ReadError> {
        let normalized = fields::normalized(self.rest);
        let mut fields = Fields::new(&normalized);
        parse(&mut fields)
            .and_then(|taken| fields.finish().map(|()| taken))
            .map_err(|cause| self.error(cause))
    }
}

/// Checks a document's header, version and `end` line, and returns the lines between them. Any
/// version up to `newest` is accepted.
pub fn body<'a>(text: &'a str, header: &str, newest: u32) -> Result<Vec<Line<'a>>, ReadError> {
    body_up_to(text, header, newest, usize::MAX)
}

/// Like [`body`], but refuses more than `max_lines` lines. A short line takes far more memory than
/// its text does, so use this for files that come from elsewhere.
pub fn body_up_to<'a>(
    text: &'a str,
    header: &str,
    newest: u32,
    max_lines: usize,
) -> Result<Vec<Line<'a>>, ReadError> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let mut lines = (1..).zip(lines).filter_map(|(number, line)| {
        let line = line.trim();
        let (word, rest) = line.split_at(
            line.find(|next: char| next.is_whitespace() || next == '#').unwrap_or(line.len()),
        );
        (!word.is_empty()).then(|| Line {
            number,
            word: word.to_ascii_lowercase(),
            rest: rest.trim_start(),
        })
    });
    let foreign =
        |line| ReadError { line, cause: format!("it should start with \"{header} {newest}\"") };
    let first = lines.next().ok_or_else(|| ReadError { line: 1, cause: "it is empty".into() })?;
    match fields::normalized(first.rest).parse::<u32>() {
        Ok(version @ 1..) if first.word == header && version <= newest => {}
        Ok(version @ 1..) if first.word == header => {
            return Err(first.error(format!("version {version} needs a newer Wobble")));
        }
        _ => return Err(foreign(first.number)),
    }
    let mut body: Vec<Line> = Vec::new();
    while let Some(line) = lines.next() {
        if line.word == END {
            return lines
                .next()
                .map_or(Ok(body), |extra| Err(extra.error("it comes after \"end\"")));
        }
        if body.len() == max_lines {
            return Err(line.error(format!("a file holds at most {max_lines} lines")));
        }
        body.push(line);
    }
    Err(body.last().unwrap_or(&first).error("there is no \"end\" after it, so it may be cut off"))
}
