//! Reads the words of a statement.

use alloc::format;
use alloc::string::String;
use wobble_core::{LayoutBox, Surface, Vec2, vec2};

/// The most characters of a word that a message repeats.
pub const MAX_QUOTED: usize = 40;

/// Why a line failed.
pub type Cause = String;

/// A line's words, without any byte-order mark or comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default().split_whitespace()
}

/// The lines of a text. Each ends in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The message for a statement that is written wrong, if `first` starts one of `forms`.
pub fn expected_form(forms: &[&str], first: &str) -> Option<Cause> {
    let form = forms.iter().find(|form| form.split(' ').next() == Some(first))?;
    Some(format!("expected `{form}`"))
}

pub fn surface(word: &str) -> Result<Surface, Cause> {
    (word.parse().ok().and_then(|number: usize| Surface::ALL.get(number).copied()))
        .ok_or_else(|| format!("a surface is 0 or 1, not {}", quoted(word)))
}

/// Reads a number as the wire does: as an `f64`, which is then rounded.
pub fn float(word: &str) -> Result<f32, Cause> {
    number(word).map(|number| number as f32)
}

/// The wire number of something given by its name or its number.
pub fn wire<T>(
    word: &str,
    what: &str,
    from_name: fn(&str) -> Option<T>,
    number: fn(T) -> u32,
) -> Result<u32, Cause> {
    (from_name(word).map(number).or_else(|| word.parse().ok()))
        .ok_or_else(|| format!("{} is not {what}", quoted(word)))
}

pub fn number(word: &str) -> Result<f64, Cause> {
    word.parse().map_err(|_| format!("{} is not a number", quoted(word)))
}

pub fn whole_number(word: &str) -> Result<u32, Cause> {
    word.parse()
        .map_err(|_| format!("{} is not a whole number from 0 to {}", quoted(word), u32::MAX))
}

/// A word of the script, short and safe to show in a terminal.
pub fn quoted(word: &str) -> String {
    match word.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("`{}…`", word[..end].escape_debug()),
        None => format!("`{}`", word.escape_debug()),
    }
}

pub fn point(x: &str, y: &str) -> Result<Vec2, Cause> {
    Ok(vec2(float(x)?, float(y)?))
}

pub fn layout_box(screen: &str, [x, y, width, height]: [&str; 4]) -> Result<LayoutBox, Cause> {
    Ok(LayoutBox::new(surface(screen)?, point(x, y)?, point(width, height)?))
}
