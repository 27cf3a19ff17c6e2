//! Reads and writes the fields of a line.

use crate::choice::Choice;
use crate::math::Rounded;
use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Display, Formatter};
use wobble_core::Vec2;
use wobble_kit::text::Fields;

/// The allowed range of any coordinate or speed in a scene.
pub const ANY: [f32; 2] = [-20_000.0, 20_000.0];

/// A line's fields, as a scene holds them: numbers are kept to hundredths.
pub trait SceneFields {
    fn rounded_number(&mut self, name: &str, range: [f32; 2]) -> Result<Option<f32>, String>;

    fn pair(&mut self, name: &str, range: [f32; 2]) -> Result<Option<Vec2>, String>;

    fn choice<C: Choice>(&mut self, name: &str) -> Result<Option<C>, String>;

    /// Every word that is a point.
    fn path(&mut self) -> Vec<Vec2>;
}

impl SceneFields for Fields<'_> {
    fn rounded_number(&mut self, name: &str, range: [f32; 2]) -> Result<Option<f32>, String> {
        Ok(self.number(name, range)?.map(Rounded::rounded))
    }

    fn pair(&mut self, name: &str, range: [f32; 2]) -> Result<Option<Vec2>, String> {
        Ok(self.numbers(name, range)?.map(|pair: [f32; 2]| Vec2::from(pair).rounded()))
    }

    fn choice<C: Choice>(&mut self, name: &str) -> Result<Option<C>, String> {
        self.parsed(name, C::named, || format!("one of {}", C::words()))
    }

    fn path(&mut self) -> Vec<Vec2> {
        self.points::<2>(ANY).into_iter().map(Vec2::from).collect()
    }
}

pub fn required<T>(field: Option<T>, name: &str) -> Result<T, String> {
    field.ok_or_else(|| format!("{name}= is missing"))
}

/// Writes a vector as `x,y`.
pub struct Pair(pub Vec2);

impl Display for Pair {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.0.x.rounded(), self.0.y.rounded())
    }
}

pub fn number(out: &mut Formatter<'_>, name: &str, value: f32) -> fmt::Result {
    if value == 0.0 { Ok(()) } else { write!(out, " {name}={value}") }
}

pub fn pair(out: &mut Formatter<'_>, name: &str, value: Vec2) -> fmt::Result {
    if value == Vec2::ZERO { Ok(()) } else { write!(out, " {name}={}", Pair(value)) }
}

pub fn flag(out: &mut Formatter<'_>, word: &str, is_set: bool) -> fmt::Result {
    if is_set { write!(out, " {word}") } else { Ok(()) }
}

pub fn points(out: &mut Formatter<'_>, points: &[Vec2]) -> fmt::Result {
    points.iter().try_for_each(|point| write!(out, " {}", Pair(*point)))
}
