use crate::choice::Choice;
use crate::math::Rounded;
use alloc::{format, string::String, vec::Vec};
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
