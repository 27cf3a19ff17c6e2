use alloc::{format, string::String, vec::Vec};
use wobble_core::math::sanitize;

/// A longer word is cut short in a message.
const QUOTED: usize = 24;

/// A line in lower case, with no comment, and with spaces only between its fields.
pub fn normalized(line: &str) -> String {
    let mut tidy = String::with_capacity(line.len());
    for word in line.split('#').next().unwrap_or_default().split_whitespace() {
        if !tidy.is_empty() && !tidy.ends_with(['=', ',']) && !word.starts_with(['=', ',']) {
            tidy.push(' ');
        }
        tidy += word;
    }
    tidy.make_ascii_lowercase();
    tidy
}

/// The words of a line that have not been parsed yet. Errors are messages for the player.
#[derive(Debug)]
pub struct Fields<'a>(Vec<&'a str>);

impl<'a> Fields<'a> {
    pub(super) fn new(normalized: &'a str) -> Self {
        Self(normalized.split_ascii_whitespace().collect())
    }

    /// The value of the field `name`.
    pub fn text(&mut self, name: &str) -> Option<&'a str> {
        let value = |(index, word): (usize, &&'a str)| {
            Some((index, word.strip_prefix(name)?.strip_prefix('=')?))
        };
        let (index, value) = self.0.iter().enumerate().find_map(value)?;
        self.0.remove(index);
        Some(value)
    }

    /// A field that is a number in a range.
    pub fn number(&mut self, name: &str, range: [f32; 2]) -> Result<Option<f32>, String> {
        let [least, most] = range;
        self.parsed(
            name,
            |text| number(text, range),
            || format!("a number from {least} to {most}, with a dot for decimals"),
        )
    }

    /// A field that is `N` numbers in a range, with commas between.
    pub fn numbers<const N: usize>(
        &mut self,
        name: &str,
        range: [f32; 2],
    ) -> Result<Option<[f32; N]>, String> {
        let [least, most] = range;
        self.parsed(
            name,
            |text| numbers(text, range),
            || format!("{N} numbers from {least} to {most} with commas between"),
        )
    }

    /// Whether a word stands on its own in the line.
    pub fn flag(&mut self, word: &str) -> bool {
        self.0.iter().position(|own| *own == word).map(|index| self.0.remove(index)).is_some()
    }

    /// Every word that is `N` numbers in a range.
    pub fn points<const N: usize>(&mut self, range: [f32; 2]) -> Vec<[f32; N]> {
        let mut points = Vec::new();
        self.0.retain(|word| numbers(word, range).map(|point| points.push(point)).is_none());
        points
    }

    /// Parses a field with `parse`. On failure, `wanted` describes the expected value for the
    /// error.
    pub fn parsed<T>(
        &mut self,
        name: &str,
        parse: impl Fn(&str) -> Option<T>,
        wanted: impl Fn() -> String,
    ) -> Result<Option<T>, String> {
        let refusal =
            |text: &str| format!("{name} is \"{text:.QUOTED$}\", but should be {}", wanted());
        self.text(name).map(|text| parse(text).ok_or_else(|| refusal(text))).transpose()
    }

    pub(super) fn finish(self) -> Result<(), String> {
        self.0.first().map_or(Ok(()), |word| Err(format!("\"{word:.QUOTED$}\" has no place here")))
    }
}

fn number(text: &str, [least, most]: [f32; 2]) -> Option<f32> {
    let number = sanitize(text.parse::<f32>().ok().filter(|number| number.is_finite())?);
    (least..=most).contains(&number).then_some(number)
}

fn numbers<const N: usize>(text: &str, range: [f32; 2]) -> Option<[f32; N]> {
    let mut parts = text.split(',');
    let mut numbers = [0.0; N];
    for slot in &mut numbers {
        *slot = number(parts.next()?, range)?;
    }
    parts.next().is_none().then_some(numbers)
}
