//! A rounded box with smooth edges. Unlike embedded-graphics' own, it can lean and can sit between
//! two pixels, so a spring's last small swings still show.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use wobble_core::Vec2;
use wobble_core::math::{clamp, max, min};

/// The radius of the corners of a box that has room for them, in px.
const CORNER: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundedBox {
    pub centre: Vec2,
    pub half_size: Vec2,
    /// How far a row is moved to the right for each px that it is below the centre.
    pub shear: f32,
    pub fill: Rgb565,
    /// What the edge fades to. A display cannot be read, so this has to be given.
    pub background: Rgb565,
}

impl RoundedBox {
    /// The colour of a pixel that is `x` and `y` from the centre, if the box covers any of it.
    fn colour_at(&self, x: f32, y: f32) -> Option<Rgb565> {
        let radius = min(CORNER, min(self.half_size.x, self.half_size.y));
        let x = max(x.abs() - self.half_size.x + radius, 0.0);
        let y = max(y.abs() - self.half_size.y + radius, 0.0);
        // Near the edge this is the distance from it, without a square root.
        let distance = (x * x + y * y - radius * radius) / (2.0 * radius);
        let coverage = clamp(0.5 - distance, 0.0, 1.0);
        let mix = |under: u8, over: u8| {
            (f32::from(under) * (1.0 - coverage) + f32::from(over) * coverage + 0.5) as u8
        };
        let [under, over] = [self.background, self.fill];
        (coverage > 0.0).then(|| {
            Rgb565::new(
                mix(under.r(), over.r()),
                mix(under.g(), over.g()),
                mix(under.b(), over.b()),
            )
        })
    }
}

impl Drawable for RoundedBox {
    type Color = Rgb565;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), D::Error> {
        let rows = target.bounding_box().rows();
        let top = (self.centre.y - self.half_size.y) as i32;
        let bottom = (self.centre.y + self.half_size.y) as i32 + 1;
        for row in top.max(rows.start)..bottom.min(rows.end) {
            let y = row as f32 + 0.5 - self.centre.y;
            let middle = self.centre.x + y * self.shear;
            let right = (middle + self.half_size.x) as i32;
            let straight_end = right - CORNER as i32 - 1;
            let mut column = (middle - self.half_size.x) as i32 - 1;
            while column <= right {
                let x = column as f32 + 0.5 - middle;
                // Between the corners, a row has one colour.
                let is_straight = x > CORNER - self.half_size.x && column < straight_end;
                let width = if is_straight { straight_end - column } else { 1 };
                if let Some(colour) = self.colour_at(x, y) {
                    let run = Rectangle::new(Point::new(column, row), Size::new(width as u32, 1));
                    target.fill_solid(&run, colour)?;
                }
                column += width;
            }
        }
        Ok(())
    }
}
